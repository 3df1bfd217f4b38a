#!/usr/bin/env bash
# usage: nes.sh HOST FOLDER. Runs the libretro host on the core and the ROM in FOLDER.
# shellcheck source=tests/support/tap.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/../support/tap.sh"

host=$1
core=$2/nestopia_libretro.so
rom=$2/efp.nes
if [[ ! -x $host || ! -f $core || ! -f $rom ]]; then
    echo "ok - nes # SKIP tests/run has not unpacked the NES core and its game"
    exit 77
fi

export LSAN_OPTIONS=suppressions=$root/tests/support/nestopia.supp

every_sought_frame_equals_the_one_played() {
    "$host" "$core" "$rom" --verify --savestates --frames 1200 --seeks 100 |
        grep 'all 200 sought frames equal'
}

a_frames_png_is_the_same_played_or_sought() {
    local run=("$host" "$core" "$rom" --verify --savestates --seeks 1)
    "${run[@]}" --frames 90 --png "$scratch/last.png"
    "${run[@]}" --frames 200 --png "$scratch/sought.png" --at 90
    "${run[@]}" --frames 1 --png "$scratch/blank.png" --at 0
    cmp "$scratch/last.png" "$scratch/sought.png"
    ! cmp "$scratch/last.png" "$scratch/blank.png"
}

the_player_replays_and_seeks_what_its_bot_played() {
    local run=("$host" "$core" "$rom" --savestates --headless) line
    "${run[@]}" --demo --check --frames 200 --save-movie "$scratch/a.tasl"
    line=$("${run[@]}" --demo --frames 90 --screenshot "$scratch/window.png" | tail -n 1)
    [[ $line == frame=90* && -s $scratch/window.png ]]
    [[ $line == $("${run[@]}" --movie "$scratch/a.tasl" --seek 90 | tail -n 1) ]]
    "$host" "$core" "$rom" --verify --savestates --seeks 5 --movie "$scratch/a.tasl" >"$scratch/report"
    grep 'played 200 frames' "$scratch/report"
    grep 'all 10 sought frames equal' "$scratch/report"
    ! grep Caveat "$scratch/report"
}

an_adopted_core_s_movie_gives_the_same_output_in_a_new_process() {
    local run=("$host" "$core" "$rom" --verify --seeks 20)
    "${run[@]}" --adopt --frames 300 --save-movie "$scratch/b.tasl" >"$scratch/first"
    # The game is silent, so the probe cannot vouch for the savestates.
    "${run[@]}" --movie "$scratch/b.tasl" >"$scratch/second"
    grep 'by adopting the core' "$scratch/second"
    diff <(grep -E '^(Output|Caveat)' "$scratch/first") <(grep -E '^(Output|Caveat)' "$scratch/second")
}

# refuses WORDS ARGUMENT...
refuses() {
    local status=0
    "$host" --verify "${@:2}" 2>"$scratch/error" || status=$?
    grep -F -- "$1" "$scratch/error"
    ((status == 1 || status == 2))
}

bad_arguments_are_refused_by_name() {
    refuses "name a core and a ROM" "$core"
    refuses "--frames: needs a number" "$core" "$rom" --frames many
    refuses "--seeks: needs a number" "$core" "$rom" --seeks=0
    refuses "seeks'" "$core" "$rom" --seeks
    refuses "fast'" "$core" "$rom" --fast
    refuses "not both" "$core" "$rom" --adopt --savestates
    refuses "and nothing more" "$core" "$rom" "$rom"
    POSIXLY_CORRECT=1 refuses "--at: past the last frame" "$core" "$rom" --frames 5 --at 6
    "$host" --verify --help | grep -F -- "--hash-ram"
}

bad_files_are_refused_by_name() {
    : >"$scratch/empty.nes"
    refuses "not an ELF shared object" "$rom" "$rom"
    refuses "cannot load the core" "$rom" "$rom" --savestates
    refuses "absent.nes: No such file" "$core" "$scratch/absent.nes"
    refuses "empty.nes: the file is empty" "$core" "$scratch/empty.nes"
    refuses "Is a directory" "$core" "$scratch"
    # Here Nestopia leaks from malloc too. The toy core's suite checks this path for leaks.
    LSAN_OPTIONS=detect_leaks=0 refuses "LICENSE: the core refused this ROM" "$core" "$root/LICENSE"
    refuses "absent/a.png: No such file" "$core" "$rom" --adopt --frames 1 --seeks 1 \
        --png "$scratch/absent/a.png"
}

check every_sought_frame_equals_the_one_played
check a_frames_png_is_the_same_played_or_sought
check the_player_replays_and_seeks_what_its_bot_played
check an_adopted_core_s_movie_gives_the_same_output_in_a_new_process
check bad_arguments_are_refused_by_name
check bad_files_are_refused_by_name
