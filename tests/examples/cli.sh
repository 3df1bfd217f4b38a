#!/usr/bin/env bash
# usage: cli.sh TOOL LONG_MOVIE. The tool's commands, exit codes and care for files.
# shellcheck source=tests/support/tap.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/../support/tap.sh"

tool=$(realpath -- "$1")
long_movie=$(realpath -- "$2")
savestates=("$root"/tests/golden/*.tass)
cd "$scratch" || exit
printf 'frame,jump,aim,marker\n0,0,-5,start\n1,1,300,\n' >a.csv
"$tool" convert a.csv a.tasl || exit

# gives CODE WORDS ARGUMENT...
gives() {
    local status=0
    "$tool" "${@:3}" >said 2>&1 || status=$?
    cat said
    ((status == $1))
    grep -qF -- "$2" said
}

exit_codes_tell_the_kind_of_trouble() {
    head -c 60 a.tasl >cut.tasl
    gives 0 "usage:" --help
    gives 0 "tasline 1." --version
    gives 2 "name a command"
    gives 2 "no option --json" dump --json a.tasl
    gives 2 "needs two files" diff a.tasl
    gives 2 ".tasl or .csv" convert a.tasl a.fm2
    gives 3 "cut.tasl" verify cut.tasl a.tasl
    grep -F "a.tasl: ok" said
    gives 3 "not a movie" convert "${savestates[0]}" b.csv
    gives 3 "cannot compare" diff a.tasl "${savestates[0]}"
    gives 4 "No such file" info absent.tasl
    gives 4 "No such file" convert a.tasl absent/a.csv
}

diff_names_frames_controls_and_markers() {
    "$tool" diff a.csv a.tasl
    printf 'frame,aim,jump,duck\n0,-5,0,0\n1,299,1,0\n2,0,0,0\n' >b.csv
    gives 1 "frame 1: aim: 300 -> 299" diff a.tasl b.csv
    grep -Fx "only in the second movie: duck" said
    grep -Fx "length: 2 -> 3" said
    grep -Fx "frame 0: marker: start -> (none)" said
}

savestates_are_described_dumped_and_compared() {
    gives 0 '"type": "savestate"' info --json "${savestates[0]}"
    gives 0 " = " dump "${savestates[0]}"
    "$tool" diff "${savestates[0]}" "${savestates[0]}"
}

text_from_files_is_escaped() {
    printf 'frame,a,marker\n0,1,"x\033[2J\302\233\342\200\256\\""\n"\n' >b.csv
    gives 0 'x\u001b[2J\u009b\u202e\"\n' info b.csv
    gives 0 '"note": "x\u001B[2J\u009B\u202E\\\"\n"' info --json b.csv
    printf 'frame,a\n0,\033c\n' >b.csv
    gives 3 'line 2: column "a": "\u001bc"' verify b.csv
}

like_restores_names_and_kinds() {
    printf 'FRAME;AIM;JUMP\n0;1;TRUE\n' >b.csv
    "$tool" convert b.csv b.tasl --like a.tasl
    gives 0 "aim: i16" info b.tasl
    printf 'frame,jump\n0,2\n' >b.csv
    gives 3 'line 2: column "jump": "2" does not fit' convert b.csv b.tasl --like a.tasl
}

a_failed_conversion_leaves_the_old_file() {
    mkdir kept
    echo old | tee kept/out.csv >kept/out.tasl
    printf 'frame,a\n0,1\n2,1\n' >b.csv
    gives 3 "line 3" convert b.csv kept/out.tasl
    { echo frame,a && seq -f '%g,1' 0 2000; } >b.csv
    (ulimit -f 1 && gives 4 "cannot write" convert b.csv kept/out.csv)
    [[ $(cat kept/*) == $'old\nold' && $(ls -A kept) == $'out.csv\nout.tasl' ]]
}

converting_on_to_the_input_loses_nothing() {
    { echo "My title" && cat a.csv; } | tee b.csv >before
    gives 0 "stays as it is" convert b.csv ./b.csv
    ln -s b.csv link.tasl
    gives 2 "stays as it is" convert b.csv link.tasl
    cmp b.csv before
}

what_is_dropped_is_said() {
    "$tool" convert "$root/tests/fuzz/seeds/text.fm2" b.tasl
    gives 0 "subtitles: 1 Go" info b.tasl
    gives 0 "dropped the credits" convert b.tasl b.csv
    gives 0 "dropped the savestate" convert "$root/tests/fuzz/seeds/small.bk2" b.tasl
    gives 0 '"author": "Ada"' info --json b.tasl
    tr -d ' \n' <said | grep -F '"markers":[{"frame":1,"note":"Boss"}]'
}

every_format_is_read_and_listed() {
    cp "$root/tests/fuzz/seeds/small.bk2" b.gbmv
    cp b.gbmv b.tasproj
    printf 'version 3\nport0 1\nbinary 1\nlength 1\n|\0\1\3\0\0\0MARKERS' >b.fm3
    "$tool" verify b.gbmv b.tasproj b.fm3
    cp a.csv b.txt
    local extension
    for extension in tasl tass csv fm2 fm3 bk2 gbmv tasproj; do
        gives 0 ".$extension" --help
        gives 3 ".$extension" info b.txt
    done
    gives 4 "No such file" info absent.txt
    mkdir folder.tasl
    gives 4 "folder.tasl" info folder.tasl
}

options_may_stand_anywhere() {
    cp a.csv ./-b.csv
    POSIXLY_CORRECT=1 "$tool" convert a.csv --like=a.tasl b.tasl
    "$tool" convert --like a.tasl -- -b.csv b.tasl
    gives 0 "usage:" info --fast -h
    gives 2 "fast" info a.tasl --fast
    gives 2 "like" convert a.csv b.tasl --like
}

every_command_says_when_text_is_not_utf8() {
    printf 'version 3\ncomment author \216\122\223\143\n' >b.fm2
    gives 0 "not UTF-8" info b.fm2
    gives 0 "not UTF-8" verify b.fm2
    gives 0 "not UTF-8" diff b.fm2 b.fm2
    gives 0 "not UTF-8" convert b.fm2 b.tasl
    iconv -t UTF-16 a.csv >b.csv
    gives 0 "read as UTF-16" convert b.csv b.tasl --like a.tasl
    [[ -z $("$tool" convert b.fm2 b.tasl --encoding Shift_JIS 2>&1) ]]
    gives 0 "author: 山田" info b.tasl
    gives 2 'no encoding "Klingon"' info b.fm2 --encoding Klingon
}

the_greatest_rerecord_count_keeps_its_digits() {
    printf 'version 3\nrerecordCount 18446744073709551615\n' >b.fm2
    gives 0 18446744073709551615 info --json b.fm2
}

a_small_file_that_stands_for_a_huge_one_is_refused_first() {
    "$long_movie" huge.tasl
    gives 3 "limit of 8 GiB" convert huge.tasl huge.csv
    gives 3 "limit of 8 GiB" diff huge.tasl huge.tasl
    gives 1 "length: 2 -> 100000000" diff a.tasl huge.tasl
    "$tool" convert huge.tasl b.tasl
    [[ ! -e huge.csv ]]
}

two_savestates_differ_by_field() {
    gives 1 " -> " diff "$root"/tests/golden/{older-,}museum-1.tass
}

damage_that_a_game_would_pass_over_is_reported() {
    local golden=$root/tests/golden
    "$tool" verify "$golden"/*.tasl
    head -c "$(($(wc -c <"$golden/walker-journal-1.tasl") - 1))" "$golden/walker-journal-1.tasl" >torn.tasl
    gives 3 "end is torn" verify torn.tasl
    gives 0 "kept the rest" convert torn.tasl b.tasl
    cat "$golden/walker-1.tasl" >keys.tasl
    gives 0 "dropped the keyframes" convert keys.tasl b.tasl
    printf 'damage' | dd of=keys.tasl bs=1 seek=$(($(wc -c <keys.tasl) - 60)) conv=notrunc
    gives 3 "keyframes are damaged" verify keys.tasl
}

check two_savestates_differ_by_field
check damage_that_a_game_would_pass_over_is_reported
check exit_codes_tell_the_kind_of_trouble
check diff_names_frames_controls_and_markers
check savestates_are_described_dumped_and_compared
check text_from_files_is_escaped
check like_restores_names_and_kinds
check a_failed_conversion_leaves_the_old_file
check converting_on_to_the_input_loses_nothing
check what_is_dropped_is_said
check every_format_is_read_and_listed
check options_may_stand_anywhere
check every_command_says_when_text_is_not_utf8
check the_greatest_rerecord_count_keeps_its_digits
check a_small_file_that_stands_for_a_huge_one_is_refused_first
