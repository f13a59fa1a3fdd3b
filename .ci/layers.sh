#!/usr/bin/env bash
# layers.sh [TREE]: checks that the folders of the shim and of the command include each other in one
# direction, and that the command keeps what it knows of each collector in one place.
set -euo pipefail
cd "${1:-$(dirname "$0")/..}"

# A folder may include those before it. The files at the top, written ".", come last.
declare -A order=(
    [shim]="include limits base host hooking settings records format outputs log leaks sources ."
    [cli]="common model collectors naming read analyse render html export launch tune commands ."
)

status=0
complain() {
    echo "$*" >&2
    status=1
}

# layer_of PATH: sets `layer` for a path such as cli/read/xml.h.
layer_of() {
    layer=${1#*/}
    if [[ $layer = */* ]]; then layer=${layer%%/*}; else layer=.; fi
}

# included_file FILE NAME: the file that the compiler finds for an #include, if it is in the tree.
included_file() {
    realpath -eq --relative-to=. "${1%/*}/$2" || realpath -eq --relative-to=. "${1%%/*}/$2" || true
}

check_includes() {
    local top=$1 layer from folder file line name target count=0
    local -A rank=()
    for layer in ${order[$top]}; do rank[$layer]=$((++count)); done
    for folder in "$top"/*/; do
        layer_of "$folder"
        [ -v "rank[$layer]" ] || complain "$folder: .ci/layers.sh gives this folder no place"
    done
    while IFS=: read -r file line name; do
        target=$(included_file "$file" "$name")
        [[ $target = "$top"/* ]] || continue
        layer_of "$file" && from=$layer
        layer_of "$target"
        [ "${rank[$layer]:-0}" -le "${rank[$from]:-$count}" ] ||
            complain "$file:$line: includes $target, which comes later in: ${order[$top]}"
    done < <(grep -rnE --include='*.[ch]' '^\s*#\s*include\s*("|<[^>]*/)' "$top" |
        sed -E 's/\s*#\s*include\s*["<]([^">]*).*/\1/')
}

# Of the lines that `grep -n` prints.
without_comments() { sed -E 's,(/\*|//|: +\* ).*,:,'; }

# A name cannot be compared without being spelt out, as a string of its own.
check_collector_names() {
    local names name use
    mapfile -t names < <(grep -rhoP '^ {4}\.name = "\K[^"]+' cli/collectors)
    [ ${#names[@]} -gt 0 ] || complain "cli/collectors: no .name of a collector was found"
    for name in "${names[@]}"; do
        while read -r use; do
            complain "$use: names the collector $name, which only cli/collectors and cli/read may"
        done < <(grep -rn --include='*.[ch]' --include='*.js' --exclude-dir={collectors,read} . cli |
            without_comments | grep -F -e "\"$name\"" -e "'$name'" | cut -d: -f1,2)
    done
}

check_includes shim
check_includes cli
check_collector_names
exit "$status"
