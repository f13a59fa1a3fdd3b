# shellcheck shell=bash source-path=SCRIPTDIR
# A release archive installs, and serves as a Meson subproject.
. "$(dirname "$0")/common.sh"

clone origin
meson setup origin/build origin
meson dist -C origin/build --no-tests
mkdir -p sources consumer/subprojects/gctap
for place in sources consumer/subprojects/gctap; do
    tar -xf origin/build/meson-dist/gctap-*.tar.xz -C "$place" --strip-components=1
done
rm -rf origin

blocks c "$REPOSITORY/docs/embedding.md" 1 >consumer/tutorial.c
cat >consumer/meson.build <<'MESON'
project('consumer', 'c')
libraries = [dependency('mcheap', fallback: 'gctap'), dependency('gctap')]
executable('tutorial', 'tutorial.c', dependencies: libraries)
MESON
PKG_CONFIG_LIBDIR=/nonexistent meson setup consumer/build consumer
meson compile -C consumer/build
expect_tutorial_output consumer/build/tutorial

install_and_remove sources "$PWD/opt/gctap" --buildtype=release
use_installation "$PWD/opt/gctap"
