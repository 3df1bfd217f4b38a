#!/usr/bin/env python3
"""Fails if any of the given object files call each other in a circle."""

import subprocess
import sys
from graphlib import CycleError, TopologicalSorter
from pathlib import Path


def symbols(path: Path, flag: str) -> list[str]:
    command = ["nm", "--extern-only", "--format=just-symbols", flag, str(path)]
    return subprocess.check_output(command, text=True).split()


def main(paths: list[Path]) -> int:
    homes = {name: path.name for path in paths for name in symbols(path, "--defined-only")}
    calls = {
        path.name: {homes[name] for name in symbols(path, "--undefined-only") if name in homes}
        for path in paths
    }
    if not any(calls.values()):
        print("None of these files calls another, so they are not the library's.", file=sys.stderr)
        return 1
    try:
        TopologicalSorter(calls).prepare()
    except CycleError as circle:
        print("These call each other in a circle:", *circle.args[1], file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main([Path(argument) for argument in sys.argv[1:]]))
