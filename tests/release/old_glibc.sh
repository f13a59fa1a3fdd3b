# shellcheck shell=bash source-path=SCRIPTDIR
# The shim and mcheap, built against glibc 2.28 and run on it. That glibc, and a libgc and a libffi
# that are old enough for it, come from conda-forge.
. "$(dirname "$0")/common.sh"

prefix=$REPOSITORY/build-tools/glibc-2.28
[ -d "$prefix/conda-meta" ] || micromamba create -q -y -p "$prefix" --override-channels \
    -c conda-forge sysroot_linux-64=2.28 bdw-gc libffi
root=$prefix/x86_64-conda-linux-gnu/sysroot

mkdir -p include/sys
cp /usr/include/*/sys/sdt*.h include/sys
cat >old.ini <<NATIVE
[properties]
pkg_config_libdir = '$prefix/lib/pkgconfig'
NATIVE
compile_flags="--sysroot=$root -isystem $PWD/include"
link_flags="--sysroot=$root -B$root/usr/lib64 -L$root/lib64 -L$root/usr/lib64 \
    -Wl,--dynamic-linker=$root/lib64/ld-linux-x86-64.so.2,--disable-new-dtags \
    -Wl,-rpath,$root/lib64:$prefix/lib"
clone sources
CFLAGS=$compile_flags LDFLAGS=$link_flags meson setup build sources --native-file old.ini \
    -Dcli=disabled -Dtests=disabled -Dlibffi=static -Dwerror=true
meson compile -C build

shim=$PWD/build/shim/libgctap.so
logged() { GCTAP_LOG=gc.xml GCTAP_STACKS=1 LD_PRELOAD=$shim "$@"; }
# compile OUTPUT ARGUMENT...
compile() {
    # shellcheck disable=SC2086 # they are lists of flags
    cc -O2 -D_GNU_SOURCE -pthread $compile_flags $link_flags -I"$prefix/include" -L"$prefix/lib" \
        -Isources/collector/include -Isources/shim/include -o "$@" -ldl
}

build/examples/binary-trees-malloc 14 >expected
for collector in mcheap marksweep libgc; do
    logged "build/examples/binary-trees-$collector" 14 | diff expected -
    holds gc.xml "count(//af[minimum][stack/frame[@symbol = '__libc_start_main']
        [starts-with(@object, '$root/')]]) > 2"
done

# pkg-config gives all that the header needs.
echo 'int main(void) { return !gctap_open("mine", "1"); }' >reporter.c
# shellcheck disable=SC2046,SC2086 # they are lists of flags
cc $compile_flags $link_flags -include sources/shim/include/gctap.h reporter.c -o reporter \
    $(pkg-config --libs build/meson-private/gctap.pc)
logged ./reporter

# Where each object lies differs from run to run.
for _ in {1..20}; do
    logged build/examples/empty-pauses-mcheap 1
    holds gc.xml "//sys/stack/frame/@symbol = '__libc_start_main'"
done

for collector in mcheap libgc; do
    GCTAP_LEAKS=1 logged "build/examples/two-threads-$collector" >/dev/null
    holds gc.xml "//time/@threads > 0 and count(//row/stack/frame) > 0"
done

# Collectors that are loaded late, unloaded, and loaded again.
programs=sources/tests/shim/programs
compile loader $programs/loader.c
compile libgc.plugin -shared -fPIC $programs/libgc_plugin.c -lgc
compile mcheap.plugin -shared -fPIC $programs/source_mcheap.c build/collector/libmcheap.a
logged ./loader lazy ./libgc.plugin ./mcheap.plugin
holds gc.xml "count(//initialized) = 4 and
    count(//sys[stack/frame/@symbol = '__libc_start_main']) = 6"

GCTAP_WRAP='pool_trim:size(ptr); strlen:size(ptr)' logged build/examples/pool-demo
holds gc.xml "//call[@name = 'pool_trim']/@result > 1000000"

GCTAP_LOG=expected/gc.xml LD_PRELOAD=$shim build/examples/binary-trees-mcheap 4 2>errors >/dev/null
grep 'cannot open .*: Not a directory' errors

# A shim that was built on this system's glibc does not keep such a program from running.
meson setup new sources -Dcli=disabled -Dtests=disabled
meson compile -C new gctap-shim
for collector in mcheap marksweep libgc; do
    GCTAP_LOG=gc.xml LD_PRELOAD=$PWD/new/shim/libgctap-usher.so \
        "build/examples/binary-trees-$collector" 14 2>&1 | diff expected -
done
