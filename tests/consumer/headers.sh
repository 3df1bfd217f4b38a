#!/usr/bin/env bash
# Each public header stands alone, in both languages.
# shellcheck source=tests/support/tap.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/../support/tap.sh"

flags=(-fsyntax-only -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror -I "$root/include")

compiles_alone_as_c11_and_cpp17() {
    "${cc[@]}" "${flags[@]}" -std=c11 -x c - <<<"#include <tasline/$1>"
    "${CXX:-c++}" "${flags[@]}" -std=c++17 -x c++ - <<<"#include <tasline/$1>"
}

tasline_h_includes_every_header() {
    diff <(basename -a "$root"/include/tasline/*.h | sort) \
        <("${cc[@]}" -MM -I "$root/include" "$root/include/tasline/tasline.h" |
            grep -o '[a-z0-9_]*\.h\b' | sort -u)
}

for header in "$root"/include/tasline/{,adopt/}*.h; do
    check compiles_alone_as_c11_and_cpp17 "${header##*/include/tasline/}"
done
check tasline_h_includes_every_header
