#!/usr/bin/env python3
"""Checks that each link in the manual's Markdown leads to a file, and to a heading if it names one."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
README = ROOT / "README.md"
FENCED = re.compile(r"^ *```.*?^ *```$", re.MULTILINE | re.DOTALL)
LOCAL_LINK = re.compile(r"\]\(([^):#]*)(?:#([^)]*))?\)")
HEADING = re.compile(r"^#+ (.*)$", re.MULTILINE)


def prose(page: Path) -> str:
    return FENCED.sub("", page.read_text(encoding="utf-8"))


def anchors(page: Path) -> set[str]:
    """As GitHub names them."""
    titles: list[str] = HEADING.findall(prose(page))
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def dead_links(page: Path) -> list[str]:
    dead: list[str] = []
    for link in LOCAL_LINK.finditer(prose(page)):
        target = page.parent / link[1] if link[1] else page
        if not target.exists() or (link[2] and link[2] not in anchors(target)):
            dead.append(link[0][2:-1])
    return dead


def verdict(claim: str, faults: list[str]) -> bool:
    print(f"not ok - {claim}, but for {', '.join(faults)}" if faults else f"ok - {claim}")
    return not faults


def main() -> int:
    pages = sorted((ROOT / "docs").glob("*.md"))
    results = [
        verdict(f"the links of {page.relative_to(ROOT)} lead somewhere", dead_links(page))
        for page in [README, *pages]
    ]
    unlisted = [page.name for page in pages if f"(docs/{page.name})" not in prose(README)]
    results.append(verdict("the README lists every page", unlisted))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
