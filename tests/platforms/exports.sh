#!/usr/bin/env bash
# The shared library exports the public API and nothing else: exports.sh LIBRARY.
# shellcheck source=tests/support/tap.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/../support/tap.sh"

library=$1

declared() {
    grep -h '^TAS_API' "$root"/include/tasline/*.h | sed -E 's/\(.*//; s/.*[ *]//' | sort
}

exported() {
    if [[ $library == *.dll ]]; then
        objdump -p "$library" | sed -n '/Ordinal\/Name Pointer/,/^$/s/^\t\[ *[0-9]*\].*[ ]//p'
    else
        readelf -W --dyn-syms "$library" | awk '$5 ~ /GLOBAL|WEAK/ && $7 != "UND" { print $8 }'
    fi | sort
}

the_library_exports_exactly_the_api() {
    declared | grep tas_state_create
    diff <(declared) <(exported)
}

the_dll_needs_only_those_of_windows() {
    objdump -p "$library" | sed -n 's/^\tDLL Name: //p' >"$scratch/needed"
    diff <(printf '%s.dll\n' ADVAPI32 KERNEL32 msvcrt) <(LC_ALL=C sort "$scratch/needed")
}

check the_library_exports_exactly_the_api
if [[ $library == *.dll ]]; then
    check the_dll_needs_only_those_of_windows
fi
