#!/usr/bin/env bash
# usage: tutorial.sh PROGRAM. Takes the tutorial in the real window, with real clicks and keys.
# shellcheck source=tests/support/window.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/../../support/window.sh"

program=$1
movie=$scratch/tutorial.tasl
half_full=(350 330)
half_empty=(675 330)
live_reaction=(765 635)
curtain_frames=30

click() {
    xdotool mousemove "$@" click 1
}

# Sets $frame and $length, once the game has come to rest.
await_pause() {
    await 'frame ([0-9]+) of ([0-9]+) - recording, paused'
    frame=${BASH_REMATCH[1]} length=${BASH_REMATCH[2]}
}

step() {
    xdotool key period
    await "frame $((++frame)) of"
}

saved_result() {
    "$program" --headless --movie "$movie" | tail -n 1
}

fail_rewind_overwrite_pass() {
    open_window "$program" --start choice --save-movie "$movie"
    await 'frame [0-9]{3,} of'
    click "${half_full[@]}"
    await ended
    xdotool key ctrl+s p
    await_pause
    [[ $(saved_result) == "frame=$frame "*result=lose ]]

    local failed_length=$length
    xdotool key comma
    click "${live_reaction[@]}"
    xdotool key comma
    await "frame $((length - 2)) of $length "

    xdotool keydown BackSpace
    await 'frame [0-9]{1,2} of'
    xdotool keyup BackSpace
    await_pause
    ((length == failed_length))
    step
    while ((frame < curtain_frames)); do
        step
    done

    click "${half_empty[@]}"
    await "frame $((frame + 1)) of $((frame + 1)) "
    xdotool key p
    await ended
    close_window
    [[ $last_line == *result=win && $(saved_result) == "$last_line" ]]
}

check fail_rewind_overwrite_pass
