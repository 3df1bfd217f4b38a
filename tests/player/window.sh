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
    [[ -s a.png && -z $(ls "$journals") ]]
}

new_open_and_save_as_name_the_file_in_the_title() {
    mkdir 'my runs'
    open_window "$toy" --seed 1
    xdotool key p Home keydown Right key period period keyup Right
    await '^untitled\* - Toy - frame 2 of 2'
    type_line ctrl+shift+s 'my runs/first try'
    await '^first try.tasl - Toy'
    xdotool key ctrl+n
    await '^untitled - Toy - frame 0 of 0 - recording, paused'
    xdotool key period
    await 'of 1 '
    type_line ctrl+shift+s 'my runs/first try'
    await asking
    xdotool key Escape
    type_line ctrl+o 'my runs/first try.tasl'
    await asking
    xdotool key Tab Return
    await '^first try.tasl - Toy - frame 0 of 2 - playing back'
    close_window
    [[ $("$toy" print 'my runs/first try.tasl') == "r r" && -z $(compgen -G "$journals/*[0-9].tasl") ]]
}

frames_and_markers_are_gone_to() {
    headless_line --demo --frames 1200 --save-movie long.tasl
    open_window "$toy" --movie long.tasl --seek 0
    type_line g 1,100
    await 'frame 1100 of'
    type_line m late
    type_line g -1000
    await 'frame 100 of'
    type_line m early
    xdotool key Home shift+bracketright shift+bracketright
    await 'frame 1100 of'
    xdotool key shift+bracketleft
    await 'frame 100 of'
    xdotool key ctrl+s
    close_window
}

a_key_is_rebound_by_a_file_and_by_the_help() {
    local keys=$XDG_DATA_HOME/libtasline/keys.ini
    mkdir -p "${keys%/*}"
    printf '; mine\n[player]\nstep = f\n[toy]\nhop = J' >"$keys"
    open_window "$toy" --seek 0 --save-movie keys.tasl
    xdotool key r period keydown j key f keyup j key h
    # The help's second line is the toy's "left".
    xdotool mousemove 300 130 click 1
    await typing
    xdotool key k Escape keydown k key f keyup k
    await 'frame 2 of 2'
    close_window
    [[ $("$toy" print keys.tasl) == "h l" && $(head -n 1 "$keys") == "; mine" ]]
    open_window "$toy" --seek 0 --save-movie keys.tasl
    xdotool keydown k key f keyup k keydown Left key f keyup Left
    await 'frame 2 of 2'
    close_window
    rm "$keys"
    [[ $("$toy" print keys.tasl) == "l ." ]]
}

check a_person_fails_rewinds_overwrites_and_saves
check a_scripted_window_ends_as_a_headless_run_does
check new_open_and_save_as_name_the_file_in_the_title
check frames_and_markers_are_gone_to
check a_key_is_rebound_by_a_file_and_by_the_help
