#!/usr/bin/env python3
"""Draws the benchmark's bytes a frame as an SVG chart: bench TRACE... | chart.py > chart.svg"""

import math
import re
import sys

COLOURS = {"copies": "#b8bec9", "zstd": "#8c95a6", "runs": "#5b6578", "tasline": "#e8772e"}
WIDTH, LEFT, TOP, BAR, GAP, DECADE = 760, 130, 64, 14, 16, 92


def read_sizes(lines: list[str]) -> dict[str, dict[str, float]]:
    sizes: dict[str, dict[str, float]] = {}
    row: dict[str, float] = {}
    for line in lines:
        if heading := re.match(r"(\S+): \d+ \w+ frames", line):
            row = sizes.setdefault(heading[1], {})
        elif (cells := re.match(r"  (\w+) +([\d.]+) ", line)) and cells[1] in COLOURS:
            row[cells[1]] = float(cells[2])
    return sizes


def text(x: float, y: float, words: str, anchor: str = "start") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}">{words}</text>'


def box(x: float, y: float, width: float, height: float, colour: str) -> str:
    return f'<rect x="{x:.0f}" y="{y:.0f}" width="{width:.0f}" height="{height:.0f}" fill="{colour}"/>'


def draw(sizes: dict[str, dict[str, float]]) -> list[str]:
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
    for index, (workload, row) in enumerate(sizes.items()):
        top = TOP + index * group
        parts.append(text(LEFT - 10, top + 2 * BAR + 3, workload, "end"))
        for place, (name, colour) in enumerate(COLOURS.items()):
            length = math.log10(max(row[name], 1)) * DECADE
            y = top + place * BAR
            parts += [box(LEFT, y, length, BAR - 2, colour)]
            parts += [text(LEFT + length + 5, y + BAR - 4, f"{row[name]:,.0f}")]
    return [*parts, "</svg>"]


if __name__ == "__main__":
    print("\n".join(draw(read_sizes(sys.stdin.readlines()))))
