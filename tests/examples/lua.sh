#!/usr/bin/env bash
# The Lua game's movies replay in new processes, whose addresses and string hashes all differ.
set -euo pipefail

program=$1
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
movie=$folder/night.tasl

run() {
    "$program" --headless "$@" | tail -n 1
}

# expect WHAT GOT WANTED
expect() {
    if [[ $2 != frame=* || $2 != *"$3" ]]; then
        echo "not ok - $1: \"$2\" is not \"$3\""
        exit 1
    fi
    echo "ok - $1"
}

played=$(run --demo --seed 2 --save-movie "$movie")
expect "the bot wins" "$played" "result=win"
replayed=$(run --movie "$movie")
expect "its movie replays" "$replayed" "$played"

reached=$(run --movie "$movie" --frames 900)
checked=$(run --movie "$movie" --frames 900 --check)
expect "every frame simulates again alike" "$checked" "$reached"
sought=$(run --movie "$movie" --frames 2000 --seek 900)
expect "seeking back equals playing forward" "$sought" "$reached"

idle=$(run --frames 5000)
expect "a moon that never moves loses" "$idle" "result=lose"
