# shellcheck shell=bash source-path=SCRIPTDIR
# The architecture page's recipe for a new collector is all that it takes.
. "$(dirname "$0")/common.sh"

clone gctap
blocks c gctap/docs/architecture.md 1 >gctap/shim/sources/tiny.c
blocks c gctap/docs/architecture.md 2 >gctap/cli/collectors/tiny.c
sed -i "/^sources = {/a 'tiny': files('tiny.c')," gctap/shim/sources/meson.build
sed -i "/^collectors = \[/a 'tiny'," gctap/cli/collectors/meson.build
meson setup build gctap -Dtests=disabled -Dbuildtype=plain -Dwerror=true
ninja -C build shim/libgctap.so cli/gctap

cc -shared -fPIC -o libtiny.so -x c - <<'C'
#include <stddef.h>
void (*tiny_hook)(int, size_t, size_t);
void tiny_collect(void) {
    if (tiny_hook) tiny_hook(0, 900, 1000), tiny_hook(1, 100, 1000);
}
C
cc -o host -x c - -x none "$PWD/libtiny.so" <<'C'
void tiny_collect(void);
int main(void) { for (int i = 0; i < 7; i++) tiny_collect(); }
C

build/cli/gctap run --log tiny.xml -- ./host
holds tiny.xml "//collector/@name = 'tiny' and count(//af) = 7"
build/cli/gctap report --fail-if 'live>100' --fail-if 'live<100' tiny.xml
build/cli/gctap tune --runs 3 -- ./host
