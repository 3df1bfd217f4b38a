#!/usr/bin/env bash
# usage: window.sh TOY. The player's window, with real keys and clicks.
# shellcheck source=tests/support/window.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/../support/window.sh"

toy=$(realpath "$1")
journals=$XDG_DATA_HOME/libtasline/toy
cd "$scratch" || exit

headless_line() {
    "$toy" --headless "$@" | tail -n 1
}

a_person_fails_rewinds_overwrites_and_saves() {
    open_window "$toy" --seed 1
    xdotool keydown Left
    await 'recording, ended'
    xdotool keyup Left key p keydown BackSpace
    await 'frame 0 of'
    xdotool keyup BackSpace keydown Right key period period shift+F1 period keyup Right
    await 'frame 3 of 3 - recording, paused'
    xdotool key F1
    await 'frame 2 of 2'
    xdotool mousemove 400 400 click 1
    await 'frame 3 of 3'
    xdotool key ctrl+s
    close_window
    [[ $last_line == "frame=3 "*playing && $last_line == $(headless_line --movie toy.tasl) ]]
    [[ $(headless_line --movie toy.tasl --frames 2) == $(headless_line --demo --frames 2) ]]
    [[ $last_line != $(headless_line --demo --frames 3) ]]
    [[ ! -e $journals/autosave-1.tasl ]]
}

a_scripted_window_ends_as_a_headless_run_does() {
    rm -rf "$journals"
    [[ $(SDL_AUDIODRIVER=none "$toy" --demo --frames 20 --screenshot a.png | tail -n 1) == \
        $(headless_line --demo --frames 20) ]]
    [[ -s a.png && ! -e $journals ]]
}

a_killed_game_is_recovered_though_another_ran_meanwhile() {
    open_window "$toy"
    local first=$pid first_window=$window
    xdotool key p Home period period period period
    await 'frame 4 of 4'
    until [[ $(headless_line --movie "$journals/autosave-1.tasl") == "frame=4 "* ]]; do
        await 'frame 4 of 4'
    done

    open_window "$toy" --save-movie second.tasl
    await 'frame [1-9].* recording$'
    close_window
    [[ $(xdotool getwindowname "$first_window") == *"frame 4 of 4"* ]]
    kill -KILL "$first"
    wait "$first" || true

    for _ in once again; do
        open_window "$toy"
        await asking
        xdotool key Return
        await 'frame 4 of 4 - recording, paused'
        close_window
    done

    open_window "$toy"
    await asking
    xdotool key Escape
    await 'recording$'
    close_window
    [[ $(headless_line --movie "$journals/autosave-1-old.tasl") == "frame=4 "* ]]
}

check a_person_fails_rewinds_overwrites_and_saves
check a_scripted_window_ends_as_a_headless_run_does
check a_killed_game_is_recovered_though_another_ran_meanwhile
