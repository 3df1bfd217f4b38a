#!/usr/bin/env bash
# usage: window.sh PROGRAM. Edits the minimal game through the panel, in a real window.
# shellcheck source=tests/support/window.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/../../support/window.sh"

program=$1
movie=$scratch/run.tasl
# With no input, the game ends against the first wall.
crash=194

an_edit_is_saved_and_plays_back() {
    open_window "$program" "$movie"
    await "frame $crash of $crash"
    xdotool key comma
    await "frame $((crash - 1)) of $crash"
    local delete_button=(820 91)
    xdotool mousemove --window "$window" "${delete_button[@]}" sleep 0.2 mousedown 1 sleep 0.2 mouseup 1
    await "of $((crash - 1))"
    close_window

    open_window "$program" "$movie"
    await "frame $((crash - 1)) of $((crash - 1))"
    close_window
}

a_file_that_is_not_a_movie_is_refused_and_kept() {
    echo "a shopping list" >"$scratch/list.txt"
    if "$program" "$scratch/list.txt" 2>"$scratch/complaint"; then
        return 1
    fi
    grep list.txt "$scratch/complaint"
    [[ $(<"$scratch/list.txt") == "a shopping list" ]]
}

check an_edit_is_saved_and_plays_back
check a_file_that_is_not_a_movie_is_refused_and_kept
