#!/bin/sh
# race_test.sh SHIM SCHEMA HOST...: four threads of each host collect at once, into rotated files,
# and then with their pauses added up.
# Not a Criterion suite, so that it also runs under ThreadSanitizer.
set -eu
preload=$1 schema=$2
shift 2
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

for host in "$@"; do
    rm -f "$folder"/*
    GCTAP_LOG=$folder/gc.xml GCTAP_ROTATE=100,300 GCTAP_STACKS=1 GCTAP_WRAP='malloc_trim:int(size)' \
        LD_PRELOAD=$preload "$host" race 500 2>"$folder/said" || { cat "$folder/said"; exit 1; }
    xmllint --noout --schema "$schema" "$folder"/gc.xml.*
    [ "$(cat "$folder"/gc.xml.* | grep -c '^<sys ')" = 2000 ]

    rm -f "$folder"/*
    GCTAP_LOG=$folder/gc.xml GCTAP_MIN_PAUSE=100s GCTAP_WRAP='malloc_trim:int(size)' \
        LD_PRELOAD=$preload "$host" race 500 2>"$folder/said" || { cat "$folder/said"; exit 1; }
    [ "$(xmllint --xpath 'count(//sys) + sum(//sum[@cause != "nursery"]/@count)' "$folder/gc.xml")" = 2000 ]
done
