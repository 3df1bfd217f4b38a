# shellcheck shell=bash
# Sourced, in place of tap.sh, by tests that play in a real window. It runs them under Xvfb.
if ! command -v Xvfb >/dev/null || ! command -v xdotool >/dev/null; then
    echo "ok - window # SKIP Xvfb or xdotool is missing"
    exit 77
elif [[ -z ${TASLINE_UNDER_XVFB:-} ]]; then
    # The server chooses a free display, so that tests can run side by side.
    coproc server { exec Xvfb -displayfd 1 -screen 0 1280x800x24 -noreset -nolisten tcp; }
    # shellcheck disable=SC2154
    trap 'kill "$server_PID"' EXIT
    read -r display <&"${server[0]}" || exit
    TASLINE_UNDER_XVFB=1 DISPLAY=:$display "$0" "$@"
    exit
fi
# shellcheck source=tests/support/tap.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/tap.sh"

export XDG_DATA_HOME=$scratch/data SDL_VIDEODRIVER=x11 SDL_AUDIODRIVER=dummy
export SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0
# Xlib and D-Bus keep memory to the end.
export ASAN_OPTIONS=${ASAN_OPTIONS:-}:detect_leaks=0
started=()

# open_window PROGRAM [FLAG...]: sets $pid and $window. The window fills the screen, so that the
# screen's coordinates are its own. Whatever a test leaves running is ended with it.
open_window() {
    "$@" >"$scratch/printed" &
    pid=$!
    started+=("$pid")
    trap 'kill -KILL "${started[@]}" 2>/dev/null || true' EXIT
    window=$(timeout 60 xdotool search --sync --all --onlyvisible --pid "$pid" --name ' - frame ')
    xdotool windowfocus --sync "$window"
}

# await PATTERN: until the title matches, such as "frame 12 of 40 - recording, paused".
await() {
    local deadline=$((SECONDS + 60)) title
    until title=$(xdotool getwindowname "$window") && [[ $title =~ $1 ]]; do
        if ((SECONDS > deadline)) || ! kill -0 "$pid"; then
            echo "waited for \"$1\", and the title is \"$title\""
            return 1
        fi
        sleep 0.05
    done
}

# Quits, and sets $last_line. If it asks about unsaved work, that is left for the next start.
close_window() {
    local deadline=$((SECONDS + 60))
    xdotool key ctrl+q
    while kill -0 "$pid" 2>/dev/null; do
        if [[ $(xdotool getwindowname "$window" 2>/dev/null) == *asking* ]]; then
            xdotool key ctrl+q
            break
        fi
        ((SECONDS < deadline))
        sleep 0.05
    done
    await_exit
}

# Sets $last_line.
await_exit() {
    wait "$pid"
    # shellcheck disable=SC2034
    last_line=$(tail -n 1 "$scratch/printed")
}

kill_window() {
    kill -KILL "$pid"
    wait "$pid" 2>/dev/null || true
}

# type_line KEY TEXT: presses a key that starts typing, and then types a line there.
type_line() {
    await '(paused|recording|back|demo)(, ended)?$'
    xdotool key "$1"
    await typing
    xdotool type -- "$2"
    xdotool key Return
}
