#!/usr/bin/env bash
# usage: flags.sh TOY. The player's flags, with no display.
# shellcheck source=tests/support/tap.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/../support/tap.sh"

toy=$(realpath "$1")
unset DISPLAY WAYLAND_DISPLAY SDL_VIDEODRIVER
export XDG_DATA_HOME=$scratch/data XDG_RUNTIME_DIR=$scratch
cd "$scratch" || exit

last_line() {
    "$toy" --headless "$@" | tail -n 1
}

# refuses STATUS WORDS ARGUMENT...
refuses() {
    local status=0
    "$toy" "${@:3}" >printed 2>error || status=$?
    grep -F -- "$2" error
    ((status == $1))
    [[ ! -s printed ]]
}

the_last_lines_tell_the_history_and_the_result() {
    "$toy" --headless --demo --check --frames 100 >printed
    head -n 1 printed | grep -E '^history_bytes=[0-9]+ budget=[0-9]+ '
    tail -n 1 printed | grep -Ex 'frame=100 hash=[0-9a-f]{16} result=win'
    last_line --frames=7 | grep -x 'frame=7 .* result=playing'
    last_line --place -20 --frames 9 | grep -x 'frame=1 .* result=lose'
    last_line --demo | grep '^frame=36000 '
    [[ ! -e data ]]
}

a_movie_keeps_its_seed_and_the_games_flags() {
    local line
    line=$(last_line --demo --seed 18446744073709551615 --place 7 --frames 60 --save-movie a.tasl)
    [[ $line == $(last_line --movie a.tasl --check) ]]
    [[ $line == $(last_line --movie a.tasl --frames 999 --seed 3) ]]
    [[ $line != $(last_line --demo --place 7 --frames 60) ]]
}

seeking_to_a_frame_equals_stopping_there() {
    local line
    line=$(last_line --demo --frames 41)
    [[ $line == $(last_line --demo --seek 41) ]]
    [[ $line == $(last_line --demo --frames 90 --seek 41 --save-movie a.tasl) ]]
    [[ $line == $(last_line --movie a.tasl --frames 41) ]]
    [[ $line == $(last_line --movie a.tasl --seek 41) ]]
    [[ $(last_line --demo --frames 120) == $(last_line --movie a.tasl --demo --frames 120) ]]
}

a_screenshot_needs_no_video_driver() {
    SDL_VIDEODRIVER=none last_line --demo --frames 5 --screenshot a.png
    # The signature's letters, and 1280 by 800.
    [[ $(od -An -tx1 -j1 -N3 a.png) == " 50 4e 47" ]]
    [[ $(od -An -tx1 -j16 -N8 a.png) == " 00 00 05 00 00 00 03 20" ]]
}

probe() {
    ffprobe -v error -count_frames -select_streams "$1" -show_entries "stream=$2" -of csv=p=0 "file:$3"
}

a_video_has_every_frame_at_the_games_rate_and_its_sound() {
    local name='-a: b;.mkv'
    [[ $(TOY_AT_50=1 "$toy" --demo --frames 10 --video="$name" | tail -n 1) == $(last_line --demo --frames 10) ]]
    [[ $(probe v width,height,r_frame_rate,nb_read_frames "$name") == 800,600,50/1,10 ]]
    ffmpeg -i "file:$name" -af volumedetect -vn -f null - 2>&1 | grep -E 'max_volume: -[123]?[0-9]\.'
    refuses 1 "could not write absent/a.mkv" --frames 3 --video absent/a.mkv
}

bad_flags_exit_with_2() {
    "$toy" --help | grep -- '--place N'
    "$toy" -h | grep -- '--place N'
    refuses 2 "no flag --fast" --fast
    refuses 2 '"demo" is not a flag' demo
    refuses 2 "--movie needs a value" --movie --headless
    refuses 2 "--movie needs a value" --headless --movie
    refuses 2 "--movie needs a value" --movie=
    refuses 2 "no flag -xy" --demo -xy
    refuses 2 "no flag --see" --see 1
    refuses 2 "--demo takes no value" --demo=yes
    refuses 2 'not "-1"' --frames -1
    refuses 2 'not "1e3"' --seek 1e3
    refuses 2 "0 to 100000000" --frames 100000001
    refuses 2 "past the cliff" --place -21
    refuses 2 "--seed takes" --seed 18446744073709551616
}

failures_exit_with_1() {
    last_line --frames 5 --save-movie a.tasl
    echo words >words.tasl
    refuses 1 "no display" --frames 1
    refuses 1 "absent.tasl" --headless --movie absent.tasl
    refuses 1 "words.tasl" --headless --movie words.tasl
    refuses 1 "absent/a.tasl" --headless --save-movie absent/a.tasl
    refuses 1 "absent/a.png" --headless --screenshot absent/a.png
    refuses 1 "nothing to film" --video a.mkv
    (PATH=$scratch "$toy" --frames 1 --video a.mkv 2>&1 || true) | grep "needs ffmpeg"
    refuses 1 "place" --headless --flaky yes --frames 5 --check
    refuses 1 "frame" --headless --flaky yes --movie a.tasl
}

check the_last_lines_tell_the_history_and_the_result
check a_movie_keeps_its_seed_and_the_games_flags
check seeking_to_a_frame_equals_stopping_there
check a_screenshot_needs_no_video_driver
if command -v ffprobe >/dev/null; then
    check a_video_has_every_frame_at_the_games_rate_and_its_sound
else
    echo "ok - video # SKIP ffmpeg is missing"
fi
check bad_flags_exit_with_2
check failures_exit_with_1
