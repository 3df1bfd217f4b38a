#!/usr/bin/env bash
# The README shows examples/minimal as it is.
# shellcheck source=tests/support/tap.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/../support/tap.sh"

game=$root/examples/minimal/main.c

the_readmes_game_equals_the_file() {
    awk '/^```$/ && inside { exit } inside; /^```c$/ { inside = 1 }' "$root/README.md" | diff - "$game"
}

the_game_has_under_60_lines() {
    (($(wc -l <"$game") < 60))
}

check the_readmes_game_equals_the_file
check the_game_has_under_60_lines
