# shellcheck shell=bash source-path=SCRIPTDIR
# What the build says and does on a system that lacks things.
. "$(dirname "$0")/common.sh"

clone sources
mkdir nothing
set_up_bare() { PKG_CONFIG_LIBDIR=$PWD/nothing CMAKE=false meson setup "$1" sources "${@:2}"; }

if set_up_bare refused -Dlibffi=static >said; then exit 1; fi
for name in libxml2 Jansson libelf libdw 'a static libffi'; do
    grep "^  $name" said
done

set_up_bare none -Dcli=disabled -Dwerror=true | grep 'GCTAP_WRAP *: no; it needs a static libffi'
meson compile -C none gctap-shim pool-demo binary-trees-mcheap
GCTAP_LOG=gc.xml LD_PRELOAD=none/shim/libgctap.so none/examples/binary-trees-mcheap 14
holds gc.xml 'count(//af) > 2'
wrap() { GCTAP_LOG=gc.xml GCTAP_WRAP='pool_trim:size(ptr)' LD_PRELOAD=$1 none/examples/pool-demo; }
wrap none/shim/libgctap.so 2>said
grep 'built without libffi' said

meson setup shared sources -Dcli=disabled -Dtests=disabled -Dlibffi=shared |
    grep 'GCTAP_WRAP *: yes, with a shared libffi'
meson compile -C shared gctap-shim
readelf -d shared/shim/libgctap.so | grep 'NEEDED.*libffi'
wrap shared/shim/libgctap.so
holds gc.xml "//call[@name = 'pool_trim']/@result > 1000000"
