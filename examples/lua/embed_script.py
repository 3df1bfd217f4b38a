#!/usr/bin/env python3
"""Turns NAME.lua into a C file that defines NAME_script, so that the program needs no files."""

import sys
from pathlib import Path


def main(source: Path, target: Path) -> None:
    values = [f"{byte}," for byte in source.read_bytes()]
    rows = "\n".join("".join(values[at : at + 24]) for at in range(0, len(values), 24))
    target.write_text(
        '#include "lua/script.h"\n'
        f"static const unsigned char text[] = {{\n{rows}\n0}};\n"
        f'const lua_script {source.stem}_script = {{"@{source.name}", (const char *)text}};\n',
        encoding="utf-8",
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
