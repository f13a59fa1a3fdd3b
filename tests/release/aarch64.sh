# shellcheck shell=bash source-path=SCRIPTDIR
# The main job, libgc and GCTAP_WRAP on AArch64, under qemu-user.
. "$(dirname "$0")/common.sh"

root=$REPOSITORY/build-tools/arm64
libraries=$root/usr/lib/aarch64-linux-gnu
cat >cross.ini <<CROSS
[binaries]
c = 'aarch64-linux-gnu-gcc'
ar = 'aarch64-linux-gnu-ar'
strip = 'aarch64-linux-gnu-strip'
pkgconfig = 'pkg-config'
[properties]
sys_root = '$root'
pkg_config_libdir = '$libraries/pkgconfig'
[built-in options]
c_args = ['-isystem', '$root/usr/include/aarch64-linux-gnu']
c_link_args = ['-L$libraries']
[host_machine]
system = 'linux'
cpu_family = 'aarch64'
cpu = 'aarch64'
endian = 'little'
CROSS
clone sources
meson setup build sources --cross-file cross.ini -Dcli=disabled -Dtests=disabled -Dwerror=true
meson compile -C build

emulate() { qemu-aarch64 -L /usr/aarch64-linux-gnu -E "LD_LIBRARY_PATH=$libraries" "$@"; }
logged() { GCTAP_LOG=gc.xml GCTAP_STACKS=1 emulate -E "LD_PRELOAD=$PWD/build/shim/libgctap.so" "$@"; }

emulate build/examples/binary-trees-malloc 14 >expected
for collector in mcheap marksweep libgc; do
    logged "build/examples/binary-trees-$collector" 14 | diff expected -
    holds gc.xml "count(//af[minimum][stack/frame/@symbol = '__libc_start_main']) > 2"
done

GCTAP_WRAP='pool_trim:size(ptr); strlen:size(ptr)' logged build/examples/pool-demo
holds gc.xml "//call[@name = 'pool_trim']/@result > 1000000"
