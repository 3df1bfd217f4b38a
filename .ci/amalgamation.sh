# shellcheck shell=bash disable=SC2034,SC2154
# Sourced after stage.sh, by stages that compile the amalgamation as another build system would.
# shellcheck source=.ci/wraps.sh
source .ci/wraps.sh

# Sets $amalgamation to tasline.c, and the compiler's arguments for xxHash and zstd: `includes` for
# their headers, and `dependencies` to build them.
amalgamate() {
    local sources=$root/build-ci/sources folder=$root/build-ci/amalgamation
    fetch_sources "$sources"
    [[ -f $folder/build.ninja ]] ||
        quietly meson setup "$folder" -Dexamples=disabled -Dtests=disabled -Dadopt=disabled
    quietly meson compile -C "$folder" amalgamation
    amalgamation=$folder/lib/package/tasline.c
    includes=("-I$sources/xxhash" "-I$sources/zstd/lib")
    dependencies=(
        -DZSTD_DISABLE_ASM -DZSTD_TRACE=0 -DZSTD_NO_INLINE -DXXH_NO_INLINE_HINTS
        "$sources/xxhash/xxhash.c" "$sources"/zstd/lib/{common,compress,decompress}/*.c
    )
}
