#!/usr/bin/env python3
"""Checks that each block of C or C++ in the manual is code that the tests or the examples compile."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BLOCK = re.compile(r"^ *```c(?:pp)?\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)


def unindented(code: str) -> str:
    """Whole lines, each between two line breaks."""
    return "\n" + "".join(line.strip() + "\n" for line in code.splitlines())


def main() -> int:
    sources = [
        unindented(path.read_text(encoding="utf-8"))
        for folder in ("tests", "examples")
        for pattern in ("*.[ch]", "*.cpp")
        for path in (ROOT / folder).rglob(pattern)
    ]
    results: list[bool] = []
    for page in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]:
        text = page.read_text(encoding="utf-8")
        for block in BLOCK.finditer(text):
            code = unindented(block[1])
            found = any(code in source for source in sources)
            line = text.count("\n", 0, block.start()) + 1
            verdict = "ok" if found else "not ok"
            print(f"{verdict} - the code at {page.relative_to(ROOT)}:{line} is in a source file")
            results.append(found)
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
