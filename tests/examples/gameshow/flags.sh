#!/usr/bin/env bash
# usage: flags.sh PROGRAM. The game show as a program, with no display.
# shellcheck source=tests/support/tap.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/../../support/tap.sh"

program=$1

last_line() {
    "$program" --headless "$@" | tail -n 1
}

the_demo_wins_with_every_frame_checked_and_its_movie_replays() {
    local won
    won=$(last_line --demo --check --seed 7 --save-movie "$scratch/show.tasl")
    [[ $won =~ ^frame=[0-9]+\ hash=[0-9a-f]{16}\ result=win$ ]]
    [[ $(last_line --movie "$scratch/show.tasl") == "$won" ]]
}

seeking_back_and_stopping_early_agree_at() {
    local sought
    sought=$(last_line --demo --seed 7 --seek "$1")
    [[ $sought == "frame=$1 "* ]]
    [[ $(last_line --demo --seed 7 --frames "$1") == "$sought" ]]
    [[ $(last_line --movie "$scratch/show.tasl" --frames "$1") == "$sought" ]]
}

a_movie_of_one_minigame_replays_without_the_flag() {
    local won
    won=$(last_line --demo --start typing --save-movie "$scratch/typing.tasl")
    [[ $won == *result=win && $(last_line --movie "$scratch/typing.tasl") == "$won" ]]
}

doing_nothing_loses_a_minigame() {
    [[ $(last_line --start hoop --frames 1000) == "frame=480 "*result=lose ]]
}

an_unknown_minigame_is_refused() {
    local status=0
    "$program" --headless --start darts 2>"$scratch/error" || status=$?
    ((status == 2))
    grep -q 'no minigame called "darts"' "$scratch/error"
}

# Under the sanitizers this is what runs the drawing code.
is_drawn() {
    last_line --demo --start "$1" --ticks 400 --screenshot "$scratch/$1.png"
    [[ $(head -c 4 "$scratch/$1.png" | tail -c 3) == PNG ]]
}

check the_demo_wins_with_every_frame_checked_and_its_movie_replays
for frame in 0 1500 4000 9000; do
    check seeking_back_and_stopping_early_agree_at "$frame"
done
check a_movie_of_one_minigame_replays_without_the_flag
check doing_nothing_loses_a_minigame
check an_unknown_minigame_is_refused
for scene in title after_hoop choice hoop typing slots megaslots duck boss duel prizes; do
    check is_drawn "$scene"
done
