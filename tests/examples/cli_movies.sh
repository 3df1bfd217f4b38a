#!/usr/bin/env bash
# usage: cli_movies.sh TOOL. Converts published movies, and compares with their known totals.
# shellcheck source=tests/support/tap.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/../support/tap.sh"

tool=$1
movies=$root/../shared/movies
if [[ ! -f $movies/expected.tsv ]]; then
    echo "ok - movies # SKIP there is no ../shared/movies"
    exit 77
fi

converts_with_frames_and_total() {
    "$tool" convert "$movies/$1" "$scratch/a.tasl"
    "$tool" convert "$scratch/a.tasl" "$scratch/a.csv"
    local counted
    counted=$(awk -F, 'NR > 1 { for (i = 2; i < NF; i++) sum += $i }
        END { printf "%d %d", NR - 1, sum }' "$scratch/a.csv")
    [[ $counted == "$2 $3" ]]
    "$tool" diff "$movies/$1" "$scratch/a.csv"
}

while IFS=$'\t' read -r file frames total _; do
    check converts_with_frames_and_total "$file" "$frames" "$total"
done < <(tail -n +2 "$movies/expected.tsv")
