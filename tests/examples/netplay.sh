#!/usr/bin/env bash
# Matches between real processes on loopback: netplay.sh FLOODFILL DRIFTER TASLINE.
# shellcheck source=tests/support/tap.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/../support/tap.sh"

program=$(realpath "$1")
drifter=$(realpath "$2")
tool=$(realpath "$3")
declare -A pids
cd "$scratch" || exit

# start NAME FLAG...: a peer that prints to NAME.log, and is patient with a busy machine.
start() {
    local name=$1
    shift
    : >"$name.log"
    "$program" --headless --timeout 90 "$@" >>"$name.log" 2>&1 &
    pids[$name]=$!
    trap 'kill -KILL "${pids[@]}" 2>/dev/null || true; tail -n 20 ./*.log; rm ./*.log' EXIT
}

# await NAME PATTERN
await() {
    until grep -qE -- "$2" "$1.log"; do
        kill -0 "${pids[$1]}" 2>/dev/null || grep -qE -- "$2" "$1.log"
        sleep 0.02
    done
}

# finish NAME STATUS [PATTERN]
finish() {
    local status=0
    wait "${pids[$1]}" || status=$?
    unset "pids[$1]"
    ((status == $2))
    grep -qE -- "${3:-.}" "$1.log"
}

# host FLAG...: sets $address.
host() {
    start host --host 0 "$@"
    await host '^Listening on 127\.0\.0\.1:[1-9]'
    address=$(sed -n 's/^Listening on //p' host.log)
}

last_line() {
    tail -n 1 "$1.log"
}

players_a_late_spectator_and_the_movie_agree() {
    local flags=(--demo --frames 900 --lag 60 --loss 10)
    host "${flags[@]}" --audience 1 --save-movie match.tasl
    start guest --join "$address" "${flags[@]}"
    await host '^confirmed='
    start spectator --spectate "$address" "${flags[@]}"
    finish host 0 'A spectator came at frame [3-9][0-9][0-9]$'
    finish guest 0 'ping=[1-9][0-9]{2,} rollbacks=[1-9]'
    finish spectator 0
    "$program" --headless --movie match.tasl >replay.log
    [[ $(last_line host) =~ ^frame=900\ hash=[0-9a-f]{16}\ result= ]]
    for other in guest spectator replay; do
        [[ $(last_line "$other") == "$(last_line host)" ]]
    done
}

guests_link_up_directly_and_a_crashed_one_takes_its_seat_back() {
    local flags=(--demo --frames 3000 --lag 30)
    host --seat 0 "${flags[@]}"
    start first --join "$address" --seat 1 "${flags[@]}"
    start second --join "$address" "${flags[@]}"
    await first "^Player 2's inputs come over a direct link"
    kill -KILL "${pids[second]}"
    finish second 137
    await host '^Player 2 has fallen silent'
    await first '^Player 2 has fallen silent'
    start second --join "$address" "${flags[@]}"
    finish host 0 '^Player 2 is coming back from a new address'
    finish first 0
    finish second 0 "^Player 1's inputs come over a direct link"
    [[ $(last_line first) == "$(last_line host)" && $(last_line second) == "$(last_line host)" ]]
}

a_host_that_refuses_peers_goes_on_waiting() {
    host --frames 60 --seed 5
    start guest --join "$address" --seed 6
    finish guest 1 'Refused: .*different starting states.*--seed \(6 here\)'
    start guest --join "$address" --seed 5 --level "$root/examples/floodfill/levels/2-chimneys.tmj"
    finish guest 1 'Refused: .*--level'
    start rival --host "$address"
    finish rival 1 "cannot listen on $address: the port is in use"
    start guest --join "$address" --seed 5 --frames 60
    finish guest 0 '^frame=60 '
    finish host 0 'Refused a peer: .*--seed \(5 here\)'
}

# The host is stopped rather than absent, so that the port stays this test's own.
a_guest_keeps_calling_for_the_stated_time() {
    host --frames 60
    kill -STOP "${pids[host]}"
    start guest --join "$address" --frames 60
    start hasty --join "$address" --timeout 2
    finish hasty 1 "found no host at $address in 2 s"
    kill -CONT "${pids[host]}"
    finish guest 0 '^frame=60 '
    finish host 0 '^frame=60 '
}

a_host_with_no_guest_gives_up_and_keeps_the_old_movie() {
    echo precious >old.tasl
    start host --host :0 --timeout 1 --save-movie old.tasl
    finish host 1 'no second player came in 1 s'
    [[ $(<old.tasl) == precious ]]
}

a_match_that_ends_short_of_its_frames_is_a_failure() {
    host --frames 50
    start guest --join "$address" --frames 900
    finish guest 1 'ended the match at frame 50, before frame 900'
    finish host 0 '^frame=50 '
}

a_guest_that_loses_the_host_keeps_its_movie() {
    host --demo --frames 9000 --lag 60
    start guest --join "$address" --demo --frames 9000 --timeout 6 --save-movie lost.tasl
    await host '^confirmed='
    kill -STOP "${pids[host]}"
    finish guest 1 'Disconnected: lost the host at frame'
    "$program" --headless --movie lost.tasl >replay.log
    grep "^frame=$(sed -n 's/.*lost the host at frame //p' guest.log) " replay.log
}

a_desync_names_the_field_and_leaves_both_states() {
    program=$drifter
    host --frames 5000 --lag 20
    start guest --join "$address" --frames 5000 --slip
    finish host 1 'frame 101: .*distance is 101 here and 102 there'
    finish guest 1 '^tasline diff desync-101-host.tass desync-101-guest.tass$'
    "$tool" diff desync-101-host.tass desync-101-guest.tass >diff.log || true
    grep -E 'distance.*101.*102' diff.log
}

# is_a_usage_error MESSAGE FLAG...
is_a_usage_error() {
    start peer "${@:2}"
    finish peer 2 "$1"
}

check players_a_late_spectator_and_the_movie_agree
check guests_link_up_directly_and_a_crashed_one_takes_its_seat_back
check a_host_that_refuses_peers_goes_on_waiting
check a_guest_keeps_calling_for_the_stated_time
check a_host_with_no_guest_gives_up_and_keeps_the_old_movie
check a_match_that_ends_short_of_its_frames_is_a_failure
check a_guest_that_loses_the_host_keeps_its_movie
check a_desync_names_the_field_and_leaves_both_states
check is_a_usage_error 'port of up to 65535' --host 65536
check is_a_usage_error 'write ADDRESS:PORT' --join 127.0.0.1
check is_a_usage_error 'four numbers' --host 127.0.0.256:0
check is_a_usage_error 'IPv4' --host '[::1]:0'
check is_a_usage_error 'not 0' --spectate 127.0.0.1:0
check is_a_usage_error 'from 0 to 100' --host 0 --loss 101
check is_a_usage_error 'from 1 to 2' --join 127.0.0.1:1 --seat 0
check is_a_usage_error 'choose one' --host --join 127.0.0.1:0
check is_a_usage_error 'need --host' --lag 60
check is_a_usage_error 'takes no --movie' --host 0 --movie match.tasl
