#!/usr/bin/env python3
"""Calls every function in the headers with nulls and zeros: once with no object, and once on a
live one. Its argument is the shared library's path."""

import faulthandler
import re
from ctypes import (
    Structure, byref, c_bool, c_float, c_int32, c_int64, c_size_t, c_uint32, c_void_p, cast,
)  # fmt: skip
from pathlib import Path
from typing import NamedTuple

from lander import Lander, must, tas

HEADERS = Path(__file__).resolve().parents[2] / "include" / "tasline"
DECLARATION = re.compile(r"^TAS_API ([^(]*?)(tas_\w+)\(([^)]*)\);", re.MULTILINE)
TAS_ERROR_ARGUMENT = 1


class Function(NamedTuple):
    result: str
    name: str
    parameters: list[str]


class MatchDesc(Structure):
    _fields_ = [
        ("state", c_void_p), ("step", c_void_p), ("user", c_void_p), ("input_size", c_size_t),
        ("tables", c_void_p * 4), ("player_count", c_uint32), ("local_players", c_uint32),
        ("host", c_bool), ("the_rest", c_void_p * 64),
    ]  # fmt: skip


def functions() -> list[Function]:
    text = "".join(path.read_text(encoding="utf-8") for path in sorted(HEADERS.glob("*.h")))
    found = [
        Function(result.strip(), name, [] if parameters == "void" else parameters.split(","))
        for result, name, parameters in DECLARATION.findall(text)
    ]
    assert len(found) == text.count("\nTAS_API "), "a declaration was not understood"
    return found


def zero(parameter: str) -> object:
    if "*" in parameter or "_fn " in parameter:
        return None
    kinds = {"float": c_float, "size_t": c_size_t, "uint32_t": c_uint32, "tas_kind": c_uint32,
             "int32_t": c_int32}  # fmt: skip
    return kinds.get(parameter.split()[0], c_int64)(0)


def call_with_no_object(function: Function) -> None:
    status = getattr(tas, function.name)(*map(zero, function.parameters))
    if function.result == "tas_status" and function.name != "tas_fail":
        assert status == TAS_ERROR_ARGUMENT, f"{function.name} gave {status}"
        assert b"null" in tas.tas_last_error(), f"{function.name}: {tas.tas_last_error()}"


def call_on_a_live_object(function: Function) -> None:
    game, other = Lander(), Lander()
    must(game.record(True))
    tas.tas_timeline_destroy(other.timeline)
    other.timeline = c_void_p()
    heap, snapshot, history, match = c_void_p(), c_void_p(), c_void_p(), c_void_p()
    must(tas.tas_heap_create(None, byref(heap)))
    must(tas.tas_snapshot_take(other.state, byref(snapshot)))
    if function.name.startswith("tas_history"):
        must(tas.tas_history_create((c_void_p * 64)(other.state), byref(history)))
    if function.name.startswith("tas_match"):
        desc = MatchDesc(other.state, cast(other.callback, c_void_p), input_size=1)
        desc.player_count, desc.local_players, desc.host = 1, 1, True
        must(tas.tas_match_create(byref(desc), byref(match)))
    tas.tas_timeline_movie.restype = c_void_p
    objects = {
        "tas_state": other.state, "tas_snapshot": snapshot, "tas_heap": heap,
        "tas_history": history, "tas_timeline": game.timeline, "tas_match": match,
        "tas_movie": c_void_p(tas.tas_timeline_movie(game.timeline)),
    }  # fmt: skip

    first, *rest = function.parameters
    live = objects.get(first.removeprefix("const ").split()[0])
    if live:
        getattr(tas, function.name)(live, *map(zero, rest))

    tas.tas_match_destroy(match)
    tas.tas_history_destroy(history)
    tas.tas_snapshot_destroy(snapshot)
    tas.tas_heap_destroy(heap)
    game.close()
    other.close()


def main() -> None:
    faulthandler.enable()
    for function in functions():
        print(function.name, flush=True)  # the last line names a function that crashed
        call_with_no_object(function)
        if function.parameters and not function.name.endswith("_destroy"):
            call_on_a_live_object(function)


if __name__ == "__main__":
    main()
