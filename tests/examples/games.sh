#!/usr/bin/env bash
# What every game with a bot promises: games.sh PROGRAM.
# TASLINE_SEEDS=20 tries that many seeds instead of two. TASLINE_HOURS=10 adds a run that long.
# shellcheck source=tests/support/tap.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/../support/tap.sh"

program=$1

last_line() {
    "$program" --headless "$@" | tail -n 1
}

same() {
    echo "one:   $1"
    echo "other: $2"
    [[ $1 =~ ^frame=[0-9]+\ hash=[0-9a-f]{16}\ result=(playing|win|lose)$ && $1 == "$2" ]]
}

a_checked_demo_replays_from_its_movie() {
    local recorded replayed
    recorded=$(last_line --demo --seed "$1" --frames 3600 --check --save-movie "$scratch/$1.tasl")
    replayed=$(last_line --movie "$scratch/$1.tasl")
    [[ $recorded == "frame=3600 "* ]]
    same "$recorded" "$replayed"
}

# seeking_agrees_with_stopping SEED LENGTH FRAME
seeking_agrees_with_stopping() {
    local sought stopped
    sought=$(last_line --demo --seed "$1" --frames "$2" --seek "$3")
    stopped=$(last_line --demo --seed "$1" --frames "$3")
    [[ $sought == "frame=$3 "* ]]
    same "$sought" "$stopped"
}

seeds_give_different_games() {
    local one other
    one=$(last_line --demo --seed 1 --frames 600)
    other=$(last_line --demo --seed 2 --frames 600)
    [[ $one != "$other" ]]
}

a_long_run_keeps_its_budget_and_can_be_sought() {
    local frames=$(($1 * 60 * 60 * 60)) report stopped
    local target=$((frames / 7 + 1))
    report=$("$program" --headless --demo --frames "$frames" --seek "$target")
    echo "$report"
    [[ $report =~ history_bytes=([0-9]+)\ budget=([0-9]+) ]]
    ((BASH_REMATCH[1] <= BASH_REMATCH[2]))
    stopped=$(last_line --demo --frames "$target")
    same "${report##*$'\n'}" "$stopped"
}

for ((seed = 1; seed <= ${TASLINE_SEEDS:-2}; seed++)); do
    check a_checked_demo_replays_from_its_movie "$seed"
    check seeking_agrees_with_stopping "$seed" 3600 $((seed * 1237 % 3600))
done
check seeds_give_different_games
if [[ -n ${TASLINE_HOURS:-} ]]; then
    check a_long_run_keeps_its_budget_and_can_be_sought "$TASLINE_HOURS"
fi
