#!/usr/bin/env python3
"""Puts the benchmark's figures into docs/performance.md and its chart: bench ... | publish.py

A row of the page is replaced where the input has one with the same heading and first cell, so the
page chooses its rows, and a partial run updates a part of it."""

import math
import sys
from collections.abc import Iterator
from pathlib import Path

DOCS = Path(__file__).resolve().parents[2] / "docs"
COLOURS = {"zstd": "#b8bec9", "prefix": "#8c95a6", "runs": "#5b6578", "tasline": "#e8772e"}
CHARTED_ROWS = 5  # the traces
WIDTH, LEFT, TOP, BAR, GAP, DECADE = 760, 130, 64, 14, 16, 108

Cells = tuple[str, ...]


def table_rows(lines: list[str]) -> Iterator[tuple[int, Cells, Cells]]:
    """The line number, heading and cells of each row of each table."""
    heading: Cells = ()
    for number, line in enumerate(lines):
        cells = tuple(cell.strip() for cell in line.split("|")[1:-1])
        if not line.startswith("|"):
            heading = ()
        elif not heading:
            heading = cells
        elif not line.startswith("|-"):
            yield number, heading, cells


def text(x: float, y: float, words: str, anchor: str = "start") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}">{words}</text>'


def box(x: float, y: float, width: float, height: float, colour: str) -> str:
    return f'<rect x="{x:.0f}" y="{y:.0f}" width="{width:.0f}" height="{height:.0f}" fill="{colour}"/>'


def draw(sizes: list[dict[str, str]]) -> list[str]:
    group = len(COLOURS) * BAR + GAP
    height = TOP + len(sizes) * group
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" '
        'font-family="sans-serif" font-size="12" fill="#222">',
        box(0, 0, WIDTH, height, "#fff"),
        text(LEFT, 22, "Bytes a frame with every frame kept, on a logarithmic scale"),
    ]
    for place, (name, colour) in enumerate(COLOURS.items()):
        parts += [box(LEFT + place * 90, 34, 12, 12, colour), text(LEFT + place * 90 + 17, 44, name)]
    for index, row in enumerate(sizes):
        top = TOP + index * group
        parts.append(text(LEFT - 10, top + 2 * BAR + 3, row["bytes a frame"], "end"))
        for place, (name, colour) in enumerate(COLOURS.items()):
            length = math.log10(max(float(row[name].replace(",", "")), 1)) * DECADE
            y = top + place * BAR
            parts += [box(LEFT, y, length, BAR - 2, colour)]
            parts += [text(LEFT + length + 5, y + BAR - 4, row[name])]
    return [*parts, "</svg>"]


def main() -> None:
    measured = {(heading, cells[0]): cells for _, heading, cells in table_rows(list(sys.stdin))}
    page = DOCS / "performance.md"
    lines = page.read_text(encoding="utf-8").splitlines()
    replaced = 0
    sizes: list[dict[str, str]] = []
    for number, heading, cells in list(table_rows(lines)):
        if (heading, cells[0]) in measured:
            cells = measured[heading, cells[0]]
            lines[number] = f"| {' | '.join(cells)} |"
            replaced += 1
        if heading[0] == "bytes a frame":
            sizes.append(dict(zip(heading, cells)))
    if not replaced:
        sys.exit(f"publish.py: the input has none of the rows of {page}")
    try:
        chart = draw(sizes[:CHARTED_ROWS])
    except ValueError:
        sys.exit("publish.py: the chart needs every contender; run without --contenders")
    page.write_text("\n".join(lines) + "\n", encoding="utf-8")
    (DOCS / "images" / "sizes.svg").write_text("\n".join(chart) + "\n", encoding="utf-8")
    print(f"Replaced {replaced} rows of {page}.")


if __name__ == "__main__":
    main()
