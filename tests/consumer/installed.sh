#!/usr/bin/env bash
# Installs the library afresh, and builds a program against it with pkg-config and CMake.
# shellcheck source=tests/support/tap.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/../support/tap.sh"

prefix=$scratch/prefix
export PKG_CONFIG_PATH=$prefix/lib/pkgconfig${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}
cd "$scratch" || exit
cp "$root/tests/consumer/main.c" .

the_library_installs_alone() {
    meson setup build "$root" --prefix="$prefix" --libdir=lib --buildtype=plain \
        -Dexamples=disabled -Dtests=disabled
    meson install -C build
    diff -r "$root/include/tasline" "$prefix/include/tasline"
}

a_program_links_to_the_shared_library_by_its_soname() {
    read -ra flags < <(pkg-config --cflags --libs tasline)
    "${cc[@]}" main.c -o shared "${flags[@]}"
    LD_LIBRARY_PATH=$prefix/lib ./shared
    readelf -d shared | grep -F '[libtasline.so.1]'
}

a_program_links_statically() {
    read -ra flags < <(pkg-config --static --cflags --libs tasline)
    "${cc[@]}" -static main.c -o static "${flags[@]}"
    ./static
}

a_cmake_project_finds_it_under_its_prefix() {
    PKG_CONFIG_PATH='' cmake -S "$root/tests/consumer" -B cmake -DCMAKE_PREFIX_PATH="$prefix"
    cmake --build cmake
    cmake/game
}

configure_with_the_package() {
    cmake -S "$root/tests/consumer/package" -B package -DCMAKE_PREFIX_PATH="$scratch/moved here" "$@"
}

cmakes_package_gives_either_library_from_a_moved_install() {
    cp -a "$prefix" 'moved here'
    configure_with_the_package -Dwanted=1.0
    cmake --build package
    package/game
    ldd package/game | grep -F 'moved here/lib/libtasline.so.1'

    configure_with_the_package -Dtasline_USE_STATIC_LIBS=ON
    cmake --build package
    package/game
    test "$(readelf -d package/game | grep -c libtasline)" = 0
}

cmakes_package_refuses_a_version_that_it_cannot_serve() {
    local wanted
    for wanted in 0.9 1.99 2; do
        (configure_with_the_package -Dwanted="$wanted" 2>&1 || true) | grep 'but not accepted'
    done
}

the_shared_library_exports_exactly_the_headers_functions() {
    "${cc[@]}" -E -P -I "$prefix/include" "$prefix/include/tasline/tasline.h" |
        grep -o '\btas_[a-z0-9_]*(' | tr -d '(' | sort -u >declared
    nm -D --defined-only "$prefix/lib/libtasline.so" | awk '{ print $3 }' | sort >exported
    diff declared exported
}

the_shared_library_needs_only_xxhash_zstd_and_the_c_library() {
    readelf -d "$prefix/lib/libtasline.so" | sed -n 's/.*NEEDED.*\[\(.*\)\.so.*/\1/p' |
        grep -Ev '^(lib[cm]|ld.*)$' | sort | diff - <(printf '%s\n' libxxhash libzstd)
}

# Its source for other systems is built here too, in the real one's place.
the_companion_links_by_its_own_name_and_refuses_elsewhere() {
    cp "$root/tests/consumer/adopt.c" .
    read -ra flags < <(pkg-config --cflags --libs tasline-adopt)
    "${cc[@]}" adopt.c -o adopt "${flags[@]}"
    LD_LIBRARY_PATH=$prefix/lib ./adopt | grep 'absent.so": No such file'
    grep -h '^TAS_API' "$prefix"/include/tasline/adopt/*.h | sed -E 's/\(.*//; s/.*[ *]//' |
        sort >declared
    nm -D --defined-only "$prefix/lib/libtasline-adopt.so" | awk '{ print $3 }' | sort |
        diff declared -

    read -ra flags < <(pkg-config --cflags --libs tasline)
    "${cc[@]}" adopt.c "$root"/lib/adopt/{failure,unsupported}.c -I "$root/lib" \
        '-DTAS_ADOPT_SYSTEM="haiku"' -o elsewhere "${flags[@]}"
    LD_LIBRARY_PATH=$prefix/lib ./elsewhere | grep 'needs 64-bit Linux.*built for haiku'
}

check the_library_installs_alone
check a_program_links_to_the_shared_library_by_its_soname
check a_program_links_statically
check a_cmake_project_finds_it_under_its_prefix
check cmakes_package_gives_either_library_from_a_moved_install
check cmakes_package_refuses_a_version_that_it_cannot_serve
check the_shared_library_exports_exactly_the_headers_functions
check the_shared_library_needs_only_xxhash_zstd_and_the_c_library
if pkg-config --exists libdw; then
    check the_companion_links_by_its_own_name_and_refuses_elsewhere
fi
