#!/usr/bin/env python3
"""Joins the library into tasline.c and tasline.h: amalgamate.py FOLDER DEPFILE SOURCE...

Files may use the same private names, since each one's get its number as a suffix: `take` becomes
`take__12`. Its macros are undefined at its end."""

import re
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

LIB = Path(__file__).resolve().parents[1]
PUBLIC = LIB.parent / "include"

INCLUDE = re.compile(r'^#include (?:"(.+)"|<(tasline/.+)>).*\n', re.MULTILINE)
MACRO = re.compile(r"^#define (\w+)", re.MULTILINE)
FEATURE_MACRO = re.compile(r"^#define (_[A-Z]\w+).*\n", re.MULTILINE)
TOKEN = re.compile(
    r"""(?P<skip>/\*.*?\*/|//[^\n]*|^\#include[^\n]*)
    |(?P<directive>^\#)|(?P<newline>(?<!\\)\n)
    |"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\d[\w.]*|\w+|->|\S""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
NOT_NAMES = {"struct", "union", "enum", "alignas", "static_assert"}


@dataclass
class Name:
    """An identifier that is not a member's."""

    text: str
    end: int
    declared: bool  # here, for the whole file
    unique: bool  # as an enum's value or a type with its body, which C allows only once


@dataclass
class File:
    path: Path
    text: str
    names: list[Name]
    includes: list["File"]
    suffixes: dict[str, str] = field(default_factory=dict)  # for the private names that it sees


def opened_by(before: list[str]) -> str:
    """What a brace after these tokens opens."""
    for kind in ("struct", "union", "enum"):
        if before[-1] == kind or (before[-2] == kind and before[-1].isidentifier()):
            return "enum" if kind == "enum" else "members"
    return "{"


def scan(tokens: list[re.Match[str]], outside: list[str]) -> Iterator[Name]:
    words = [""] * 4 + [token[0] for token in tokens] + [""] * 2
    inside = list(outside)
    for at, token in enumerate(tokens, 4):
        word, before, after = words[at], words[at - 4 : at], words[at + 1 : at + 3]
        if word in ("(", "[", "{"):
            inside.append(opened_by(before) if word == "{" else word)
        elif word == "=" and not inside:
            inside.append(word)
        elif word in (")", "]", "}") or (word in (",", ";") and inside == ["="]):
            del inside[-1:]
        elif word.isidentifier() and word not in NOT_NAMES:
            is_pointer = before[2:] == ["(", "*"] and after[0] in (")", "[")
            scope = inside[:-1] if is_pointer else inside
            is_declarator = is_pointer or (
                after[0] in ("(", "[", "=", ",", ";", ":") and after != ["(", "*"]
            )
            is_member = (
                before[3] in (".", "->")
                or before[0] == "offsetof"
                or (is_declarator and scope[-1:] == ["members"])
            )
            if inside[-1:] == ["enum"]:
                declared = before[3] in ("{", ",") and "{" not in inside
            elif before[3] in NOT_NAMES:
                declared = after[0] in ("{", ";") and "{" not in inside
            else:
                declared = is_declarator and not scope
            if not is_member:
                unique = declared and (inside[-1:] == ["enum"] or after[0] == "{")
                yield Name(word, token.end(), declared, unique)


def find_names(text: str) -> list[Name]:
    code: list[re.Match[str]] = []
    directives: list[re.Match[str]] = []
    current = code
    for token in TOKEN.finditer(text):
        if token.lastgroup == "directive":
            current = directives
        elif token.lastgroup == "newline":
            current = code
        elif token.lastgroup != "skip":
            current.append(token)
    # A directive declares nothing, like the inside of a function.
    return sorted([*scan(code, []), *scan(directives, ["{"])], key=lambda name: name.end)


def locate(include: re.Match[str], folder: Path) -> Path:
    if include[2]:
        return PUBLIC / include[2]
    return folder / include[1] if (folder / include[1]).exists() else LIB / include[1]


def read(path: Path, files: dict[Path, File]) -> File:
    """Adds the file to `files`, after the headers that it needs."""
    if path not in files:
        text = path.read_text(encoding="utf-8")
        includes = [read(locate(found, path.parent), files) for found in INCLUDE.finditer(text)]
        files[path] = File(path, text, find_names(text), includes)
    return files[path]


def choose_suffixes(files: list[File]) -> None:
    """Names with the library's prefix are shared, unless two files give one different meanings."""
    unique = [{name.text for name in file.names if name.unique} for file in files]
    meanings = Counter(name for names in unique for name in names)
    for number, file in enumerate(files):
        declared = {name.text for name in file.names if name.declared}
        private = {name for name in declared if not name.startswith(("tas_", "TAS_", "_"))}
        private |= {name for name in unique[number] if meanings[name] > 1}
        file.suffixes = dict.fromkeys(private.difference(MACRO.findall(file.text)), f"__{number}")
        for header in file.includes:
            file.suffixes.update(header.suffixes)


def render(file: File) -> str:
    pieces, start = [], 0
    for name in file.names:
        pieces += [file.text[start : name.end], file.suffixes.get(name.text, "")]
        start = name.end
    text = FEATURE_MACRO.sub("", INCLUDE.sub("", "".join(pieces) + file.text[start:]))
    if file.path.suffix == ".c":
        text += "".join(f"#undef {macro}\n" for macro in sorted(set(MACRO.findall(text))))
    title = file.path.relative_to(LIB.parent).as_posix()
    return f"\n/* ======== {title} ======== */\n" + re.sub(r"\n{3,}", "\n\n", text)


def place(file: File) -> int:
    """Headers come first, and last the files that bring in the system's many macros."""
    if file.path.suffix == ".h":
        return 0
    return 2 if re.search(r"<(windows|unistd)\.h>", file.text) else 1


def main() -> None:
    folder, depfile, *sources = map(Path, sys.argv[1:])
    files: dict[Path, File] = {}
    for path in [PUBLIC / "tasline/tasline.h", *sources]:
        read(path.resolve(), files)
    public = [file for file in files.values() if PUBLIC in file.path.parents]
    private = [file for file in files.values() if PUBLIC not in file.path.parents]
    choose_suffixes(private)
    private.sort(key=place)

    licence = (LIB.parent / "LICENSE").read_text(encoding="utf-8")
    notice = f"/* Generated from libtasline. It needs xxHash and zstd.\n\n{licence}*/\n"
    # These count only before the first of the system's headers.
    features = {
        found[1]: f"#ifndef {found[1]}\n{found[0]}#endif\n"
        for file in private
        for found in FEATURE_MACRO.finditer(file.text)
    }
    for name, parts in {
        "tasline.h": [notice, *map(render, public)],
        "tasline.c": [notice, *features.values(), '#include "tasline.h"\n', *map(render, private)],
    }.items():
        (folder / name).write_bytes("".join(parts).encode())
    needed = " ".join(path.as_posix().replace(" ", "\\ ") for path in files)
    depfile.write_text(f"{(folder / 'tasline.c').as_posix()}: {needed}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
