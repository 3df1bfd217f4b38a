#!/usr/bin/env python3
"""embed.py OUTPUT.c MAP...: writes the maps' bytes as the table that levels.h declares."""

import sys
from pathlib import Path


def main(output: Path, maps: list[Path]) -> None:
    lines = ['#include "floodfill/levels.h"']
    for index, path in enumerate(maps):
        numbers = ",".join(str(byte) for byte in path.read_bytes())
        lines.append(f"static const unsigned char map{index}[] = {{{numbers}}};")
    lines.append("const embedded_map floodfill_maps[] = {")
    for index, path in enumerate(maps):
        lines.append(f'    {{"{path.name}", map{index}, sizeof map{index}}},')
    lines += ["};", "const size_t floodfill_map_count = TAS_COUNT(floodfill_maps);", ""]
    output.write_text("\n".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]), [Path(name) for name in sys.argv[2:]])
