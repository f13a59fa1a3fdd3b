#!/usr/bin/env bash
# run.sh BUILD [WORD...]: tries gctap on Debian's interpreters and on others from conda-forge. With
# words, only the checks whose names have one of them.
set -uo pipefail
here=$(cd "$(dirname "$0")" && pwd)
build=$(cd "$1" && pwd)
shift
words=("$@")
environments=$here/../../build-tools/runtimes

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
passed=0 failed=0 skipped=0

is_chosen() {
    local word
    for word in "${words[@]}"; do
        [[ $1 != *"$word"* ]] || return 0
    done
    [ ${#words[@]} = 0 ]
}

# check NAME COMMAND...: runs it in an empty folder. The first command in it that fails ends it.
check() {
    local name=$1 status
    shift
    is_chosen "$name" || return 0
    (
        set -ex
        cd "$(mktemp -d -p "$scratch")"
        "$@"
    ) >"$scratch/output" 2>&1
    status=$?
    if [ "$status" = 0 ]; then
        echo "ok    $name"
        passed=$((passed + 1))
    else
        tail -n 60 "$scratch/output"
        echo "FAIL  $name"
        failed=$((failed + 1))
    fi
}

install_and() {
    local folder=$1 package=$2 command=$3
    [ -d "$folder" ] ||
        micromamba create -q -y -p "$folder" --override-channels -c conda-forge "$package"
    "$command" "$folder"
}

# check_conda NAME PACKAGE COMMAND: the command gets the folder in which that package is installed.
check_conda() {
    is_chosen "$1" || return 0
    if command -v micromamba >/dev/null; then
        check "$1" install_and "$(realpath -m "$environments/$1")" "$2" "$3"
    else
        echo "skip  $1: micromamba is missing, and conda-forge's $2 needs it"
        skipped=$((skipped + 1))
    fi
}

# logged COMMAND...: runs it with everything switched on. Its logs are in logs/, and must be valid.
logged() {
    mkdir -p logs
    GCTAP_SOURCES=all GCTAP_STACKS=1 GCTAP_LEAKS=1 GCTAP_MIN_PAUSE=0 GCTAP_LOG="$PWD/logs/%pid.xml" \
        LD_PRELOAD="$build/shim/libgctap.so" "$@"
    "$build/cli/gctap" report --json logs/* >report.json
    grep -q '"pauses": [1-9]' report.json
    grep -l '^</verbosegc>' logs/* | xargs xmllint --noout --quiet --schema "$here/../../docs/gctap.xsd"
}

# shellcheck source=tests/runtimes/python.sh
. "$here/python.sh"
# shellcheck source=tests/runtimes/ruby.sh
. "$here/ruby.sh"

echo "$passed passed, $failed failed$([ "$skipped" = 0 ] || echo ", $skipped skipped")"
[ "$failed" = 0 ] && [ $((passed + skipped)) -gt 0 ]
