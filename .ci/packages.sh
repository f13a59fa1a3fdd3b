# shellcheck shell=bash disable=SC2034
# What each task of ./dev needs, and how to get it. Sourced by ./dev.

# Each need is DEBIAN-PACKAGE:PROBE. A probe is a command, NAME.pc, NAME.h or libNAME.so.N.
build_needs=(gcc:cc libc6-dev:stdio.h meson:meson ninja-build:ninja pkg-config:pkg-config
    libffi-dev:libffi.pc systemtap-sdt-dev:sys/sdt.h libxml2-dev:libxml-2.0.pc zlib1g-dev:zlib.pc
    libjansson-dev:jansson.pc libelf-dev:libelf.pc libdw-dev:libdw.pc)
peer_needs=(libgc-dev:bdw-gc.pc liblua5.4-dev:lua5.4.pc guile-3.0:guile w3m:w3m ecl:ecl
    nix-bin:nix-instantiate libjemalloc2:libjemalloc.so.2 libmimalloc2.0:libmimalloc.so.2
    libxml2-utils:xmllint ruby:ruby python3:python3)
suite_needs=("${build_needs[@]}" "${peer_needs[@]}" libcriterion-dev:criterion.pc)
test_needs=("${suite_needs[@]}" valgrind:valgrind
    binutils:nm gdb:gdb strace:strace make:make locales:localedef tzdata:zdump chromium:chromium
    python3-venv:python3 libpython3-dev:python3-embed.pc g++:c++
    libdebuginfod1:libdebuginfod.so.1 crystal:crystal musl-tools:musl-gcc)
lint_needs=("${suite_needs[@]}" git:git clang:clang clang-format:clang-format clang-tidy:clang-tidy
    shellcheck:shellcheck)
release_needs=("${test_needs[@]}" git:git clang:clang xz-utils:xz qemu-user:qemu-aarch64
    gcc-aarch64-linux-gnu:aarch64-linux-gnu-gcc libc6-dev-arm64-cross:aarch64-linux-gnu-gcc)
bench_needs=("${build_needs[@]}" "${peer_needs[@]}" valgrind:valgrind crystal:crystal)

is_debian() { command -v apt-get >/dev/null && command -v dpkg-query >/dev/null; }

has() {
    local package=${1%%:*} probe=${1#*:}
    if is_debian; then
        [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" = installed ]
        return
    fi
    case $probe in
    *.pc) pkg-config --exists "${probe%.pc}" 2>/dev/null ;;
    *.h) echo "#include <$probe>" | cc -E - >/dev/null 2>&1 ;;
    lib*.so.*) PATH=$PATH:/sbin ldconfig -p | grep -F "$probe" >/dev/null ;;
    *) command -v "$probe" >/dev/null ;;
    esac
}

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

need() {
    local entry missing=()
    for entry in "$@"; do
        has "$entry" || missing+=("$entry")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    if ! is_debian || { [ "$(id -u)" != 0 ] && ! command -v sudo >/dev/null; }; then
        echo "dev: install these, then run this again:" >&2
        for entry in "${missing[@]}"; do
            echo "  ${entry#*:} (Debian package ${entry%%:*})" >&2
        done
        exit 1
    fi
    echo "dev: installing ${missing[*]%%:*}" >&2
    as_root apt-get update -qq >&2
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]%%:*}" >/dev/null
}

# Debian 12 ships promtool only with the Prometheus server, which installing would start.
need_promtool() {
    local tools=$PWD/build-tools
    PATH=$PATH:$tools/usr/bin
    command -v promtool >/dev/null && return
    if ! is_debian || apt-cache show promtool 2>/dev/null | grep '^Version' >/dev/null; then
        need promtool:promtool
        return
    fi
    echo "dev: unpacking promtool from Debian's prometheus package into $tools" >&2
    mkdir -p "$tools"
    apt-cache show prometheus >/dev/null 2>&1 || as_root apt-get update -qq >&2
    (cd "$tools" && apt-get download -qq prometheus 2>/dev/null && dpkg-deb -x prometheus_*.deb .)
}

# Unpacked rather than installed, which would add an architecture to the whole system.
need_arm64_libraries() {
    local root=$PWD/build-tools/arm64
    [ -d "$root/usr" ] && return
    if ! is_debian; then
        echo "dev: put AArch64 builds of libffi, libgc and sys/sdt.h in $root/usr" >&2
        exit 1
    fi
    echo "dev: unpacking Debian's arm64 libffi, libgc and sys/sdt.h into $root" >&2
    mkdir -p "$root/lists/partial"
    local package apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64
        -o "Dir::State::Lists=$root/lists" -o "Dir::Cache=$root" -o Dir::State::status=/dev/null
        -o "APT::Sandbox::User=$(id -un)")
    "${apt[@]}" update
    (cd "$root" && "${apt[@]}" download libffi-dev libgc-dev libgc1 systemtap-sdt-dev)
    for package in "$root"/*.deb; do dpkg-deb -x "$package" "$root"; done
}
