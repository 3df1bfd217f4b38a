#!/usr/bin/env python3
"""What the public headers promise, as Clang reads them.

    headers.py INCLUDE           prints the promises
    headers.py INCLUDE RECORD    lists those in RECORD that are broken, and fails if there are any
"""

import json
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

# A layout must be the same on all the targets of one row, which align 64-bit values differently.
TARGETS = [
    ["x86_64-linux-gnu", "aarch64-linux-gnu", "s390x-linux-gnu", "x86_64-windows-msvc"],
    ["i686-linux-gnu", "armv7-linux-gnueabihf", "i686-windows-msvc"],
]
HEADERS = ["tasline", "adopt/module", "adopt/doctor"]
HANDED_OUT_BY_POINTER = {"tas_control", "tas_value"}
CHANGING_MACROS = re.compile(r"TAS_VERSION_(MINOR|PATCH)|TAS_API|TAS_\w+_DECLS|TAS_MEMBER_SIZE")

Promises = dict[str, str]


def clang(include: str, target: str, *options: str) -> str:
    command = ["clang", "-target", target, "-ffreestanding", "-std=c11", "-I", include, *options]
    source = "".join(f"#include <tasline/{name}.h>\n" for name in HEADERS)
    return subprocess.check_output([*command, "-x", "c", "-"], input=source, text=True)


def declarations(include: str) -> Iterator[tuple[str, str]]:
    tree = json.loads(clang(include, TARGETS[0][0], "-fsyntax-only", "-Xclang", "-ast-dump=json"))
    for node in tree["inner"]:
        if node["kind"] in ("FunctionDecl", "TypedefDecl") and node["name"].startswith("tas_"):
            kind = "function" if node["kind"] == "FunctionDecl" else "type"
            yield f"{kind} {node['name']}", node["type"]["qualType"]
        elif node["kind"] == "EnumDecl":
            for item in node["inner"]:
                if item["kind"] == "EnumConstantDecl":
                    value = re.search(r'"value": "(-?\d+)"', json.dumps(item))
                    if not value:
                        sys.exit(f"{item['name']} needs a value of its own")
                    yield f"enum {item['name']}", value[1]


def macros(include: str) -> Iterator[tuple[str, str]]:
    """The body of a macro that fills a struct follows the struct, so it is no promise."""
    text = clang(include, TARGETS[0][0], "-E", "-dM")
    for name, parameters, body in sorted(re.findall(r"#define (TAS_\w+)(\(.*?\))? ?(.*)", text)):
        if not CHANGING_MACROS.fullmatch(name):
            yield f"macro {name}", parameters + ("" if "{" in body else body)


def layouts_on(include: str, target: str) -> dict[str, tuple[str, str]]:
    """Each struct's size, and each member's offset and type."""
    text = clang(include, target, "-fsyntax-only", "-Xclang", "-fdump-record-layouts-complete")
    found: dict[str, tuple[str, str]] = {}
    for name, body, size in re.findall(r"\| struct (tas_\w+)\n(.*?)\[sizeof=(\d+)", text, re.S):
        found[f"struct {name}"] = size, ""
        for offset, kind, member in re.findall(r"(\d+) \|   (\S.*) (\w+)$", body, re.M):
            found[f"member {name}.{member}"] = offset, kind
    return found


def layouts(include: str) -> Iterator[tuple[str, str]]:
    rows = [layouts_on(include, targets[0]) for targets in TARGETS]
    for row, (first, *others) in zip(rows, TARGETS):
        for target in others:
            for name, layout in layouts_on(include, target).items():
                if layout != row[name]:
                    sys.exit(f"{name}: {row[name][0]} on {first}, but {layout[0]} on {target}")
    for name, (wide, kind) in rows[0].items():
        yield name, f"{wide} {rows[1][name][0]} {kind}".strip()


def may_change(name: str) -> bool:
    return name.endswith(".reserved") or name.removeprefix("struct ") in HANDED_OUT_BY_POINTER


def breaks(recorded: Promises, present: Promises) -> Iterator[str]:
    for name, promise in recorded.items():
        if present.get(name) != promise and not may_change(name):
            yield f"{name}: was {promise}, is {present.get(name, 'gone')}"
    for name in sorted(present.keys() - recorded.keys()):
        # Older programs leave anything in padding.
        reserved = recorded.get(name.partition(".")[0] + ".reserved")
        if reserved and int(present[name].split()[0]) < int(reserved.split()[0]):
            yield f"{name}: is new, and lies outside the reserved words"


def main(include: str, record: str | None = None) -> int:
    present = dict([*declarations(include), *macros(include), *layouts(include)])
    if record is None:
        print("# Sizes and offsets come twice: with 64-bit pointers, and with 32-bit ones.")
        print("\n".join(f"{name}: {promise}" for name, promise in present.items()))
        return 0
    lines = Path(record).read_text(encoding="utf-8").splitlines()
    recorded = dict(line.split(": ", 1) for line in lines if not line.startswith("#"))
    broken = list(breaks(recorded, present))
    print("\n".join(broken) or f"The headers keep all {len(recorded)} promises.")
    return 1 if broken else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
