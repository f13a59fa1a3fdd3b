#!/usr/bin/env bash
# run.sh BUILD [SECONDS [TARGET...]]: fuzzes each target for that long. What it has learnt stays in
# BUILD/corpus for the next time, and an input that fails is left in BUILD/failures.
set -euo pipefail
cd "$(dirname "$0")/../.."
build=$1 seconds=${2:-15}
targets=("${@:3}")
[ ${#targets[@]} -gt 0 ] || targets=(libgc_stats stanzas symbol_table zone)

unset DEBUGINFOD_URLS # the build ids in an input are nobody's

# Each seed_TARGET fills the current folder.
repository=$PWD
seed_libgc_stats() {
    local garbage=(guile -c '(do ((i 0 (+ i 1))) ((= i 100)) (iota 10000))')
    collections() { "$@" 2>&1 | grep -v 'block map\|finaliz\|Grew' | sed -n 1,40p; }
    collections env GC_PRINT_STATS=1 "${garbage[@]}" >plain
    collections env GC_PRINT_STATS=1 GC_ENABLE_INCREMENTAL=1 "${garbage[@]}" >incremental
    sed 's/ ms [0-9]* ns/ msecs/g; s/and initiate sweep took \([0-9]*\) msecs/plus initiate sweep took \1/' \
        plain >old
    sed 's/^/box app[7]: /; 20,$s/box app.7.:/web-1 |/' plain >prefixed
    cat - plain >troubled <<'TEXT'
GC Warning: Out of Memory! Heap size: 9 MiB. Returning NULL!
--> Marking for collection #7 after 10 allocated bytes
Abandoning stopped marking after 5 ms 0 ns (attempt 0)
Abandoned stopped marking after 2 iterations
gctap: this process ran for 90 ms 1 ns
Can't start up: not enough memory
TEXT
}
seed_stanzas() {
    local log
    for log in "$repository"/tests/logs/*.xml; do split -C 3000 "$log" "$(basename "$log")."; done
    # Each heap again, with tables but no pauses, as rotation can leave it.
    sed '/^<\(af\|sys\|short-pauses\|table\|finished\) /,/^$/d; s/pid="[0-9]*"/pid="1"/' \
        "$repository/tests/logs/format-2.xml" | csplit -s -f pauseless. - '/^<initialized/' '{*}'
    for log in pauseless.*; do
        printf '<table timestamp="Dec 25 17:26:17 2026" name="types">
            <origin pid="1" heap="1" uptimeus="%d0000" /><row name="Order" objects="400" />
            </table>\n' 1 2 3 4 >>"$log"
    done
    # The interpreters have code of their own in the command, and no log here.
    for log in format-2.xml.* pauseless.*; do
        grep -q 'name="sliced"' "$log" || continue
        sed 's/name="sliced"/name="python"/' "$log" >"python.$log"
        sed 's/name="sliced"/name="ruby"/' "$log" >"ruby.$log"
    done
}
seed_symbol_table() {
    echo 'char GC_arrays[64]; int GC_init(void) { return 0; }' | cc -x c -c - -o object
}
seed_zone() {
    cp /usr/share/zoneinfo/{UTC,Europe/Dublin,Australia/Lord_Howe} .
    printf 'AAA-3:30BBB,M3.5.0/2,J300/-1:20' >rule
    printf '<-03>3<-02>,60,200/167' >numbered
}

ninja -C "$build" "${targets[@]/#/tests/fuzz/}" >"$build/ninja.log" || { cat "$build/ninja.log"; exit 1; }
mkdir -p "$build/failures"
passed=0 failed=0
for target in "${targets[@]}"; do
    corpus=$build/corpus/$target log=$build/$target.log
    mkdir -p "$corpus"
    (cd "$corpus" && "seed_$target")
    # The readers' warnings about damage would drown libFuzzer's report, so stderr is closed.
    # The entropic schedule would spend two thirds of the time on its own counts.
    if UBSAN_OPTIONS=halt_on_error=1:print_stacktrace=1 "$build/tests/fuzz/$target" "$corpus" \
        -max_total_time="$seconds" -seed=1 -entropic=0 -max_len=8192 -timeout=20 -close_fd_mask=2 \
        -artifact_prefix="$build/failures/$target-" 2>"$log"; then
        echo "$target: $(tail -1 "$log")"
        passed=$((passed + 1))
    else
        grep -v '^#[0-9]' "$log" | tail -50
        echo "$target: FAILED. To repeat it: $build/tests/fuzz/$target $build/failures/$target-*"
        failed=$((failed + 1))
    fi
done
echo "$passed passed, $failed failed"
[ "$failed" = 0 ]
