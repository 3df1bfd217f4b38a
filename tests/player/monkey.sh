#!/usr/bin/env bash
# usage: monkey.sh TOY. Edits at random, ends the player in every way, and opens it again. Whatever
# the window has shown must come back. TASLINE_SEEDS says how many monkeys there are.
# shellcheck source=tests/support/window.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/../support/window.sh"

toy=$(realpath "$1")
journals=$XDG_DATA_HOME/libtasline/toy
cd "$scratch" || exit

# The model: a word for each frame, as `tasline-toy print` has them.
frames=()
saved=()

# Sets $roll. The shell's own generator differs between its versions.
roll() {
    state=$(((state * 1103515245 + 12345) % 2147483648))
    roll=$((state / 65536 % $1))
}

# Keys are taken in order, so all before this have been once the title shows it.
go_to() {
    type_line g "$1"
    await "frame $1 of ${#frames[@]} .*paused"
}

record_at() {
    local keys=(Right Left space) words=(r l h)
    roll 3
    xdotool key r keydown "${keys[roll]}" key period keyup "${keys[roll]}" key r
    frames=("${frames[@]:0:$1}" "${words[roll]}")
}

edit() {
    roll $((${#frames[@]} - 1))
    local at=$roll
    go_to "$at"
    roll 6
    echo "edit $roll at $at"
    if ((roll == 0 || ${#frames[@]} < 6)); then
        xdotool key Insert
        frames=("${frames[@]:0:at}" . "${frames[@]:at}")
    elif ((roll == 1)); then
        xdotool key Delete
        frames=("${frames[@]:0:at}" "${frames[@]:at+1}")
    elif ((roll == 2)); then
        xdotool key ctrl+d
        frames=("${frames[@]:0:at+1}" "${frames[at]%%:*}" "${frames[@]:at+1}")
    elif ((roll == 3)) && [[ $at -gt 3 && ${frames[*]:at} != *:* ]]; then
        record_at "$at"
    elif ((roll == 4)); then
        xdotool key Delete ctrl+z
    else
        type_line m "$at"
        [[ ${frames[at]} == *:* ]] || frames[at]+=:
        frames[at]+=$at
    fi
    go_to 0
    echo "  gives ${frames[*]}"
    changed=1
}

end_somehow() {
    roll 6
    echo "end $roll"
    case $roll in
    0) close_window ;;
    1) kill -TERM "$pid" && await_exit ;;
    2) xdotool key ctrl+q Return && await_exit && saved=("${frames[@]}") changed=0 ;;
    3) xdotool key ctrl+q && await asking && kill_window ;;
    *) kill_window ;;
    esac
}

# The journal must be whole before anything has had the chance to mend it.
reopen() {
    [[ $("$toy" print run.tasl) == "${saved[*]}" ]]
    if ((!changed)); then
        open_window "$toy" --movie run.tasl --seek 0
        return
    fi
    [[ $("$toy" print "$(compgen -G "$journals/*[0-9].tasl")") == "${frames[*]}" ]]
    roll 2
    if ((roll)); then
        open_window "$toy" --movie run.tasl
    else
        open_window "$toy"
    fi
    await asking
    xdotool key Return
    await "^run.tasl\* - .* of ${#frames[@]} - playing back, paused"
}

no_edit_is_lost() {
    local state=$1 changed=0 edits
    rm -rf "$journals"
    "$toy" --headless --demo --frames 9 --save-movie run.tasl
    read -ra frames < <("$toy" print run.tasl)
    saved=("${frames[@]}")
    for _ in {1..5}; do
        reopen
        roll 2
        for ((edits = roll + 1; edits > 0; edits--)); do
            edit
        done
        end_somehow
    done
    reopen
    xdotool key ctrl+s
    close_window
    [[ $("$toy" print run.tasl) == "${frames[*]}" ]]
}

# The game's own time is the clock, so that a slow machine changes nothing.
a_kill_while_recording_loses_under_a_second() {
    rm -rf "$journals"
    open_window "$toy" --seed 1
    xdotool key space
    await '\* - .*frame ([7-9][0-9]|[0-9]{3,}) of'
    local shown=${BASH_REMATCH[1]}
    kill_window
    (($("$toy" print "$journals/autosave-1.tasl" | wc -w) > shown - 60))
}

for ((seed = 1; seed <= ${TASLINE_SEEDS:-1}; seed++)); do
    check no_edit_is_lost "$seed"
done
check a_kill_while_recording_loses_under_a_second
