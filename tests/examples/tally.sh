#!/usr/bin/env bash
# The last line of tests/run counts what really happened.
# shellcheck source=tests/support/tap.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/../support/tap.sh"

# tallies EXPECTED RESULT OUTPUT
tallies() {
    printf '{"result": "%s", "stdout": "%s"}\n' "$2" "$3" >"$scratch/log.json"
    [[ $(python3 "$root/tests/tally.py" "$scratch/log.json" | tail -n 1) == "$1" ]]
}

each_reported_case_counts() {
    tallies "2 passed, 1 failed, 1 skipped" FAIL 'ok - a\nnot ok - b\nok - c # SKIP why\nok - d\n'
    tallies "1 passed, 0 failed" OK 'no report'
}

a_crash_a_leak_or_a_timeout_counts_as_a_failure() {
    tallies "1 passed, 1 failed" FAIL 'ok - leaks\n'
    tallies "0 passed, 1 failed" TIMEOUT ''
}

check each_reported_case_counts
check a_crash_a_leak_or_a_timeout_counts_as_a_failure
