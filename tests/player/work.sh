#!/usr/bin/env bash
# usage: work.sh TOY. The ways to lose work, each tried in a real window.
# shellcheck source=tests/support/window.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/../support/window.sh"

toy=$(realpath "$1")
journals=$XDG_DATA_HOME/libtasline/toy
cd "$scratch" || exit

# Starts with no journals, and run.tasl of three frames.
afresh() {
    rm -rf "$journals" ./*.tasl
    "$toy" --headless --demo --frames 3 --save-movie run.tasl
}

mark_the_start() {
    xdotool key Home
    type_line m "$1"
    await '\* - .*paused'
}

recover_and_save() {
    await asking
    xdotool key Return
    await "^$1\* - .*paused"
    xdotool key ctrl+s
    await '^[a-z]*.tasl - '
    close_window
}

closing_asks_about_unsaved_work() {
    afresh
    open_window "$toy" --movie run.tasl
    mark_the_start one
    xdotool key ctrl+q
    await asking
    xdotool key Escape
    await '^run.tasl\* - .*paused'
    xdotool key ctrl+q Return
    await_exit
    [[ $("$toy" print run.tasl) == "r:one r r" ]]

    open_window "$toy" --movie run.tasl
    mark_the_start ", two"
    xdotool key ctrl+q Tab Return
    await_exit
    [[ $("$toy" print run.tasl) == "r:one r r" ]]
    [[ $("$toy" print "$journals/autosave-1-old.tasl") == "r:one, two r r" ]]
    open_window "$toy" --movie run.tasl
    await '^run.tasl - .*frame 3 of 3 - playing back, paused'
    close_window
}

a_journal_is_offered_for_its_own_movie_by_any_path() {
    afresh
    cp run.tasl other.tasl
    open_window "$toy" --movie run.tasl --seek 1
    mark_the_start kept
    close_window
    open_window "$toy" --movie other.tasl
    await 'frame 3 of 3 - playing back, paused'
    close_window
    open_window "$toy" --movie "$scratch/data/../run.tasl"
    recover_and_save run.tasl
    [[ $("$toy" print run.tasl) == "r:kept r r" && -z $(compgen -G "$journals/*.tasl") ]]
}

watching_a_movie_changes_nothing_and_costs_no_journal() {
    afresh
    open_window "$toy" --movie run.tasl
    mark_the_start kept
    kill_window
    for _ in {1..17}; do
        open_window "$toy" --movie run.tasl
        await asking
        xdotool key Escape
        await '^run.tasl - Toy - frame 3 of 3 - playing back, paused'
        close_window
    done
    [[ $(compgen -G "$journals/*.tasl") == "$journals/autosave-1.tasl" ]]
    open_window "$toy" --movie run.tasl
    recover_and_save run.tasl
    [[ $("$toy" print run.tasl) == "r:kept r r" ]]
}

the_latest_journal_is_offered_and_saved_to_its_own_file() {
    afresh
    cp run.tasl later.tasl
    local name
    for name in run later; do
        open_window "$toy" --movie $name.tasl
        mark_the_start $name
        kill -TERM "$pid"
        await_exit
    done
    for name in later run; do
        open_window "$toy"
        recover_and_save $name.tasl
        [[ $("$toy" print $name.tasl) == "r:$name r r" ]]
    done
    [[ ! -e toy.tasl ]]
}

a_running_copys_journal_is_left_alone() {
    afresh
    open_window "$toy"
    xdotool key p Home keydown Left key period period keyup Left
    await 'frame 2 of 2'
    local first=$pid
    open_window "$toy"
    await 'frame [1-9].* recording$'
    close_window
    pid=$first kill_window
    open_window "$toy"
    recover_and_save untitled
    [[ $("$toy" print toy.tasl) == "l l" ]]
}

a_slot_changes_only_by_saving_to_it() {
    afresh
    "$toy" --headless --demo --frames 124 --save-movie run.tasl
    local inputs
    inputs=$("$toy" print run.tasl)
    open_window "$toy" --movie run.tasl --seek 124
    xdotool key shift+F2 n
    type_line g 73
    await 'frame 73 .*paused'
    xdotool key r period period
    await 'frame 75 of 75'
    xdotool key n F2
    await 'frame 124 of 124'
    # The same by its tab, which is the second.
    xdotool key Home mousemove 930 32 click 1
    await 'frame 124 of 124'
    xdotool key Home period
    await 'frame 1 of 1 '
    xdotool key F2 ctrl+s
    await '^run.tasl - .*frame 124 of 124'
    close_window
    [[ $("$toy" print run.tasl) == "$inputs" ]]
}

check closing_asks_about_unsaved_work
check a_journal_is_offered_for_its_own_movie_by_any_path
check watching_a_movie_changes_nothing_and_costs_no_journal
check the_latest_journal_is_offered_and_saved_to_its_own_file
check a_running_copys_journal_is_left_alone
check a_slot_changes_only_by_saving_to_it
