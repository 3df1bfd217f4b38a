# shellcheck shell=bash
# Sourced by each stage.
set -euo pipefail
# shellcheck source=examples/setup.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/../examples/setup.sh"
cd "$root"
install_packages "${ci_packages[@]}"

# The status of a stage that lacks a tool which Debian does not have.
# shellcheck disable=SC2034
skipped=77

# use_build NAME: CI's builds have options of their own, so they keep out of the user's.
use_build() {
    build=$root/build-ci/$1
    export TASLINE_BUILD=$build
    mkdir -p "$build"
}

# The build that the tests stage runs, and whose compile commands clang-tidy reads.
configure_gcc_build() {
    use_build gcc
    fetch_libretro
    CC=${ccache}gcc configure --werror -Dexamples=enabled -Dtests=enabled
}

# It counts coverage too, so that libFuzzer needs no build of its own.
configure_sanitizer_build() {
    use_build sanitizers
    fetch_libretro
    CC=${ccache}clang CXX=${ccache}clang++ configure --werror -Db_sanitize=address,undefined \
        -Db_lundef=false -Doptimization=1 \
        -Dc_args='-fno-sanitize-recover=all -fsanitize-coverage=inline-8bit-counters,pc-table'
}

use_wine() {
    export WINEPREFIX=$root/build-ci/platforms/wine WINEDEBUG=-all LC_ALL=C.UTF-8
    # With these off, Wine neither offers Mono and Gecko nor writes to the desktop's menus.
    export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=d'
    mkdir -p "$WINEPREFIX"
}

# tracked PATTERN...: file names, each ended by a null.
tracked() {
    git -c safe.directory="$root" ls-files -z -- "$@"
}

ccache=
if command -v ccache >/dev/null; then
    ccache='ccache '
fi
