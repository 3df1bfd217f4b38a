#!/usr/bin/env bash
# Builds a program that has the library as a Meson subproject.
# shellcheck source=tests/support/tap.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/../support/tap.sh"

cd "$scratch" || exit
mkdir subprojects
ln -s "$root" subprojects/tasline
cp "$root/tests/consumer/main.c" .
cat >meson.build <<'END'
project('game', 'c')
executable('game', 'main.c', dependencies: dependency('tasline'))
END

a_subproject_provides_the_dependency() {
    meson setup build --buildtype=plain --force-fallback-for=tasline
    ninja -C build
    build/game
}

a_subproject_builds_no_examples_or_tests() {
    test -d build/subprojects/tasline/lib
    test ! -e build/subprojects/tasline/examples
    test ! -e build/subprojects/tasline/tests
}

check a_subproject_provides_the_dependency
check a_subproject_builds_no_examples_or_tests
