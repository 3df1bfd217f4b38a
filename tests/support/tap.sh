# shellcheck shell=bash disable=SC2034
# Sourced by script tests. Gives them $root, a $scratch folder, and `check`.
set -uo pipefail

root=$(CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")/../.." && pwd)
read -ra cc <<<"${CC:-cc}"
scratch=$(mktemp -d)
failures=0
trap 'status=$?; rm -rf "$scratch"; exit $((status ? status : failures > 0))' EXIT

# check FUNCTION [ARGUMENT...]: one test case, reported in TAP. It fails at its first failing command.
check() {
    (
        set -e
        "$@"
    ) >"$scratch/output" 2>&1
    local status=$?
    if ((status == 0)); then
        echo "ok - $*"
    else
        echo "not ok - $*"
        sed 's/^/# /' "$scratch/output"
        failures=$((failures + 1))
    fi
}
