# shellcheck shell=bash disable=SC2034
# Sourced by examples/play, tests/run and .ci: installs missing packages and configures a build.

# Debian's and Ubuntu's names, by purpose. Each list includes the one before it.
library_packages=(gcc libc6-dev meson ninja-build pkg-config libxxhash-dev libzstd-dev)
example_packages=(
    "${library_packages[@]}"
    fonts-inter
    fonts-jetbrains-mono
    libchipmunk-dev
    libcsv-dev
    libdw-dev
    libenet-dev
    libfontconfig-dev
    libinih-dev
    libjansson-dev
    liblua5.4-dev
    libpng-dev
    libsdl2-dev
    libsdl2-image-dev
    libsdl2-ttf-dev
    libzip-dev
)
imgui_packages=("${example_packages[@]}" g++ libgl-dev libimgui-dev)
test_packages=(
    "${imgui_packages[@]}"
    cmake
    ffmpeg
    make
    libcriterion-dev
    xdotool
    xvfb
)
ci_packages=(
    "${test_packages[@]}"
    abigail-tools
    clang
    clang-format
    clang-tidy
    doxygen
    gcovr
    doxygen-awesome-css
    xz-utils
    git
    libclang-rt-dev
    linkchecker
    mypy
    python3-selenium
    qemu-user
    shellcheck
)
if [[ $(uname -m) == x86_64 ]]; then
    ci_packages+=(
        gcc-aarch64-linux-gnu libc6-dev-arm64-cross
        gcc-i686-linux-gnu libc6-dev-i386-cross
        gcc-s390x-linux-gnu libc6-dev-s390x-cross
        gcc-mingw-w64-x86-64-win32 wine wine64
        xz-utils
    )
fi

root=$(CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")/.." && pwd)
build=${TASLINE_BUILD:-$root/build}

say() {
    printf '%s\n' "$*" >&2
}

has_apt() {
    command -v apt-get >/dev/null && command -v dpkg-query >/dev/null
}

apt_as_root() {
    local command=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300 "$@")
    if ((EUID != 0)); then
        command=(sudo "${command[@]}")
    fi
    "${command[@]}" </dev/null >/dev/null
}

# install_packages NAME...
install_packages() {
    if ! has_apt; then
        say "This needs your system's equivalents of these Debian packages: $*"
        return
    fi
    local package missing=()
    for package; do
        if [[ $(dpkg-query -W -f '${db:Status-Abbrev}' "$package" 2>/dev/null) != *[ih]i* ]]; then
            missing+=("$package")
        fi
    done
    if ((${#missing[@]} == 0)); then
        return
    fi
    if ((EUID != 0)) && ! command -v sudo >/dev/null; then
        say "Packages are missing, and there is no sudo. As root: apt-get install ${missing[*]}"
        return 1
    fi
    say "Installing with apt-get: ${missing[*]}"
    apt_as_root update || say "Could not update the package lists; trying the ones at hand."
    apt_as_root install -y --no-install-recommends "${missing[@]}"
}

use_emscripten() {
    install_packages emscripten
    # Its optimiser needs Debian's Node modules, where only Debian's own Node looks.
    export NODE_PATH=/usr/share/nodejs${NODE_PATH:+:$NODE_PATH}
    export EMSDK_PYTHON=/usr/bin/python3
}

# unpack_packages FOLDER NAME...: downloads and unpacks without installing, and without root.
unpack_packages() (
    mkdir -p "$1/lists/partial" && cd "$1" && shift || return
    local archive apt=(apt-get -qq -o "APT::Sandbox::User=$(id -un)")
    if ! "${apt[@]}" download "$@" 2>/dev/null; then
        # The system's package lists are stale or absent, so fetch a private set.
        apt+=(-o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD")
        "${apt[@]}" update && "${apt[@]}" download "$@" || return
    fi
    for archive in ./*.deb; do
        dpkg-deb -x "$archive" . || return
    done
)

# Puts libretro's header, a NES core and a game in $build/libretro. Installing their packages
# would bring whole desktop emulators.
fetch_libretro() {
    local folder=$build/libretro
    if [[ -f $folder/libretro.h && -f $folder/nestopia_libretro.so && -f $folder/efp.nes ]]; then
        return
    fi
    if has_apt; then
        say "Unpacking retroarch-dev, libretro-nestopia and efp into $folder"
        if unpack_packages "$folder/packages" retroarch-dev libretro-nestopia efp; then
            find "$folder/packages" -type f \
                \( -name libretro.h -o -name nestopia_libretro.so -o -name efp.nes \) \
                -exec cp {} "$folder" \;
            rm -rf "$folder/packages"
            return
        fi
    fi
    say "The libretro example needs libretro.h, nestopia_libretro.so and efp.nes in $folder."
    say "Debian has them in retroarch-dev, libretro-nestopia and efp."
    return 1
}

# quietly COMMAND...: shows the output only if it fails.
quietly() {
    local output
    if ! output=$("$@" 2>&1); then
        say "$output"
        return 1
    fi
}

# configure OPTION...: looks for dependencies every time, so that new packages are found.
configure() {
    if [[ -f $build/build.ninja ]]; then
        quietly meson configure "$build" "$@"
        quietly ninja -C "$build" reconfigure
    else
        quietly meson setup "$build" "$root" "$@"
    fi
}
