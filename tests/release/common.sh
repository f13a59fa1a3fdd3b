# shellcheck shell=bash
# Steps that the checks share.

clone() { git clone -q "file://$REPOSITORY" "$1"; }

# blocks LANGUAGE FILE [N]: the fenced code blocks of a page, or only the Nth.
blocks() {
    awk -v fence="\`\`\`$1" -v wanted="${3:-0}" '
        inside && /^```/ { inside = 0 }
        inside && (!wanted || seen == wanted)
        $0 == fence { inside = 1; seen++ }' "$2"
}

# holds LOG XPATH
holds() {
    xmllint --noout --schema "$REPOSITORY/docs/gctap.xsd" "$1"
    [ "$(xmllint --xpath "boolean($2)" "$1")" = true ]
}

# install_and_remove SOURCES PREFIX [OPTION...], where pkg-config knows no test or peer library.
install_and_remove() {
    local sources=$1 prefix=$2 name
    shift 2
    mkdir essentials
    for name in libffi libxml-2.0 zlib jansson libelf libdw \
        $(pkg-config --print-requires-private libelf libdw | cut -d" " -f1); do
        cp "$(pkg-config --variable=pcfiledir "$name")/$name.pc" essentials
    done
    PKG_CONFIG_LIBDIR=$PWD/essentials meson setup "$sources/build" "$sources" --prefix "$prefix" "$@"
    [ "$(meson introspect --tests "$sources/build")" = "[]" ]
    meson install -C "$sources/build"
    rm -r "$sources"
}

# use_installation PREFIX: as a user would, with nothing but what was installed.
use_installation() {
    local prefix=$1 libdir file
    libdir=$(dirname "$(find "$prefix" -name libgctap.so)")
    for file in "$libdir"/{libgctap-usher.so,libmcheap.{a,so},pkgconfig/{gctap,mcheap}.pc} \
        "$prefix"/{include/{gctap,mcheap}.h,share/{gctap/gctap.xsd,man/man1/gctap.1,man/man3/mcheap.3}} \
        "$prefix/share/bash-completion/completions/gctap"; do
        [ -s "$file" ]
    done
    export PATH=$prefix/bin:$PATH PKG_CONFIG_PATH=$libdir/pkgconfig LD_LIBRARY_PATH=$libdir

    gctap run --log guile.xml -- guile -c '(make-list 1000000 0) (gc)' 2>summary
    grep libgc summary
    holds guile.xml 'count(//af) > 1 and count(//sys) = 1'

    local flags
    read -ra flags < <(pkg-config --cflags --libs mcheap gctap)
    blocks c "$REPOSITORY/docs/embedding.md" 1 >tutorial.c
    cc -std=c11 -Wall -Wextra -Werror tutorial.c "${flags[@]}" -o tutorial
    expect_tutorial_output ./tutorial

    c++ -std=c++11 -Wall -Wextra -Wpedantic -Werror "$REPOSITORY/tests/release/both_headers.cpp" \
        "${flags[@]}" -o both-headers
    GCTAP_LOG=both.xml LD_PRELOAD=$(pkg-config --variable=shim gctap) ./both-headers
    holds both.xml 'count(//sys) = 2 and count(//initialized) = 2'
}

expect_tutorial_output() {
    blocks text "$REPOSITORY/docs/embedding.md" 1 >expected
    [ -s expected ]
    "$1" | diff expected -
}
