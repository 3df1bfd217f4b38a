# shellcheck shell=bash disable=SC2154
# Sourced after stage.sh. CI cannot reach the wraps' own downloads, so it gives their build overlays
# the source of the system's packages.

# Writes a deb-src line for each repository that offers one of the libraries.
list_source_repositories() {
    apt-cache madison libxxhash-dev libzstd-dev | awk -F '|' '$3 ~ /Packages$/ {
        split($3, words, " ")
        component = words[2]
        sub(/.*\//, "", component)
        sub(/\/[^\/]*$/, "", words[2])
        print "deb-src", words[1], words[2], component
    }' | sort -u
}

# Runs apt-get or apt-cache on the sources list and the state in the current folder.
private_apt() {
    "$1" -qq -o "APT::Sandbox::User=$(id -un)" -o "Dir::Etc::SourceList=$PWD/sources.list" \
        -o "Dir::Etc::SourceParts=$PWD/none" -o "Dir::State::Lists=$PWD/lists" \
        -o "Dir::Cache=$PWD" "${@:2}"
}

# unpack_source PACKAGE FOLDER: a mirror may list a version that it lacks, so this tries each.
unpack_source() {
    local version
    for version in $(private_apt apt-cache showsrc --only-source "$1" | sed -n 's/^Version: //p'); do
        if quietly private_apt apt-get source --only-source --download-only "$1=$version"; then
            mkdir "$2"
            tar -xf "$1"_*.orig.tar.?z -C "$2" --strip-components=1
            return
        fi
        rm -f "$1"_*
    done
    say "Could not download the source of $1."
    return 1
}

# fetch_sources FOLDER: makes FOLDER/xxhash and FOLDER/zstd, unless they are there.
fetch_sources() (
    [[ -f $1/complete ]] && return
    rm -rf "$1"
    mkdir -p "$1"/{none,lists/partial}
    cd "$1" || return
    list_source_repositories >sources.list
    if [[ ! -s sources.list ]]; then
        apt_as_root update
        list_source_repositories >sources.list
    fi
    private_apt apt-get update
    unpack_source xxhash xxhash
    unpack_source libzstd zstd
    rm -rf lists ./*.bin
    touch complete
)

# mirror_project FOLDER SOURCES: makes FOLDER a view of this project in which the wraps are already
# unpacked, so that the real subprojects/ is left alone.
mirror_project() {
    local name unpacked
    mkdir -p "$1/subprojects"
    ln -sfn "$root"/{meson.build,meson_options.txt,include,lib,examples,tests,docs} "$1"
    for name in xxhash zstd; do
        ln -sfn "$root/subprojects/$name.wrap" "$1/subprojects"
        unpacked=$1/subprojects/$(sed -n 's/^directory = //p' "$root/subprojects/$name.wrap")
        [[ -d $unpacked ]] || cp -a "$2/$name" "$unpacked"
        cp -a "$root/subprojects/packagefiles/$name/." "$unpacked"
    done
}
