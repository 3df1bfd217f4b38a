"""Prints `N passed, N failed` for the test cases in Meson's JSON logs."""

import json
import re
import sys
from collections import Counter
from pathlib import Path

TAP_CASE = re.compile(r"^(not )?ok\b(.*)$", re.MULTILINE)


def count_cases(result: str, output: str) -> Counter[str]:
    """A program that prints TAP counts once for each case; any other counts once."""
    cases: Counter[str] = Counter()
    for negated, description in TAP_CASE.findall(output):
        if negated:
            cases["failed"] += 1
        else:
            cases["skipped" if "# SKIP" in description else "passed"] += 1
    if result not in ("OK", "EXPECTEDFAIL", "SKIP"):
        # A crash, a timeout or a leak fails the program without failing any case.
        cases["failed"] = max(cases["failed"], 1)
    elif not cases:
        cases["skipped" if result == "SKIP" else "passed"] = 1
    return cases


def main(logs: list[Path]) -> int:
    total: Counter[str] = Counter()
    for log in filter(Path.exists, logs):
        for line in log.read_bytes().splitlines():
            test = json.loads(line)
            output: str = test.get("stdout") or ""
            total += count_cases(test["result"], output)
            for _, description in TAP_CASE.findall(output):
                if "# SKIP" in description:
                    print(f"Skipped{description}")
    skipped = f", {total['skipped']} skipped" if total["skipped"] else ""
    print(f"{total['passed']} passed, {total['failed']} failed{skipped}")
    return 1 if total["failed"] else 0


if __name__ == "__main__":
    sys.exit(main([Path(argument) for argument in sys.argv[1:]]))
