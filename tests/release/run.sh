#!/usr/bin/env bash
# run.sh [CHECK...]: runs each check in an empty folder, on a fresh clone of what is committed.
set -uo pipefail
here=$(cd "$(dirname "$0")" && pwd)
REPOSITORY=$(cd "$here/../.." && pwd)
export REPOSITORY

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
[ $# -gt 0 ] || set -- readme archive clone aarch64 old_glibc choices new_collector

passed=0 failed=0
for check in "$@"; do
    mkdir "$scratch/$check"
    if [ "$check" = old_glibc ] && ! command -v micromamba >/dev/null; then
        echo "skip  $check: micromamba is missing, and conda-forge's glibc 2.28 needs it"
    elif (cd "$scratch/$check" && bash -eux -o pipefail "$here/$check.sh") >"$scratch/output" 2>&1; then
        echo "ok    $check"
        passed=$((passed + 1))
    else
        tail -n 60 "$scratch/output"
        echo "FAIL  $check"
        failed=$((failed + 1))
    fi
done
echo "$passed passed, $failed failed"
[ "$failed" = 0 ]
