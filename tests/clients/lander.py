#!/usr/bin/env python3
"""A game in Python, bound with ctypes alone. Its argument is the shared library's path."""

import sys
import tempfile
from ctypes import (
    CDLL, CFUNCTYPE, POINTER, Array, Structure, addressof, byref, c_bool, c_char_p, c_int32,
    c_int64, c_size_t, c_uint32, c_uint64, c_void_p, sizeof, string_at,
)  # fmt: skip
from pathlib import Path

TAS_BOOL, TAS_I32 = 1, 8
TAS_ERROR_CALLBACK = 4
STEP = CFUNCTYPE(c_int32, c_void_p, c_void_p, c_void_p)


class Field(Structure):
    _fields_ = [
        ("name", c_char_p), ("offset", c_size_t), ("size", c_size_t), ("kind", c_uint32),
        ("flags", c_uint32), ("fields", c_void_p), ("field_count", c_size_t),
        ("struct_size", c_size_t), ("reserved", c_void_p * 2),
    ]  # fmt: skip


class BlockDesc(Structure):
    _fields_ = [
        ("name", c_char_p), ("data", c_void_p), ("size", c_size_t), ("fields", POINTER(Field)),
        ("field_count", c_size_t), ("struct_size", c_size_t), ("io", c_void_p), ("heap", c_void_p),
        ("tracking", c_uint32), ("check", c_void_p), ("check_io", c_void_p),
        ("restored", c_void_p), ("hash", c_void_p), ("user", c_void_p),
        ("reserved", c_void_p * 12),
    ]  # fmt: skip


class TimelineDesc(Structure):
    _fields_ = [
        ("state", c_void_p), ("step", STEP), ("user", c_void_p), ("input_size", c_size_t),
        ("input_fields", POINTER(Field)), ("input_field_count", c_size_t), ("budget", c_size_t),
        ("level", c_int32), ("seek_shows_step", c_bool), ("hash_interval", c_uint32),
        ("keyframe_interval", c_uint32), ("reserved", c_void_p * 12),
    ]  # fmt: skip


class Event(Structure):
    _fields_ = [
        ("frame", c_int64), ("data", c_void_p), ("size", c_size_t), ("age", c_uint32),
        ("cancelled", c_bool), ("reserved", c_void_p * 4),
    ]  # fmt: skip


class Ship(Structure):
    _fields_ = [("height", c_int32), ("speed", c_int32), ("fuel", c_int32)]


class Pad(Structure):
    _fields_ = [("thrust", c_bool)]


tas = CDLL(str(Path(sys.argv[1]).resolve()))
tas.tas_last_error.restype = c_char_p
tas.tas_timeline_frame.restype = c_int64
tas.tas_timeline_poll.restype = c_bool


def must(status: int) -> None:
    if status != 0:
        raise RuntimeError(tas.tas_last_error().decode())


def describe(struct: type[Structure], **kinds: int) -> "Array[Field]":
    """What TAS_FIELD does in C."""
    table = (Field * len(kinds))()
    for field, (name, kind) in zip(table, kinds.items()):
        member = getattr(struct, name)
        field.name, field.kind = name.encode(), kind
        field.offset, field.size = member.offset, member.size
    return table


class Lander:
    def __init__(self) -> None:
        self.ship = Ship(height=10000, fuel=20)
        self.state, self.timeline = c_void_p(), c_void_p()
        self.callback = STEP(self.guarded_step)  # the library calls it for as long as it lives

        must(tas.tas_state_create(None, byref(self.state)))
        fields = describe(Ship, height=TAS_I32, speed=TAS_I32, fuel=TAS_I32)
        block = BlockDesc(b"ship", addressof(self.ship), sizeof(Ship), fields, len(fields))
        must(tas.tas_state_add(self.state, byref(block)))
        controls = describe(Pad, thrust=TAS_BOOL)
        desc = TimelineDesc(self.state, self.callback, None, sizeof(Pad), controls, len(controls))
        must(tas.tas_timeline_create(byref(desc), byref(self.timeline)))

    def close(self) -> None:
        tas.tas_timeline_destroy(self.timeline)
        tas.tas_state_destroy(self.state)

    def guarded_step(self, _user: int | None, pad: int, step: int) -> int:
        """ctypes would swallow an exception, and the library would take the step for done."""
        try:
            self.step(Pad.from_address(pad), c_void_p(step))
        except Exception as error:
            return int(tas.tas_fail(str(error).encode()))
        return 0

    def step(self, pad: Pad, step: c_void_p) -> None:
        self.ship.speed += 1
        if pad.thrust:
            if self.ship.fuel == 0:
                raise ValueError("the tank is empty")
            self.ship.fuel -= 1
            self.ship.speed -= 3
            must(tas.tas_step_emit(step, b"roar", c_size_t(4)))
        self.ship.height -= self.ship.speed

    def record(self, thrust: bool) -> int:
        return int(tas.tas_timeline_record(self.timeline, byref(Pad(thrust))))

    def seek(self, frame: int) -> None:
        must(tas.tas_timeline_seek(self.timeline, c_int64(frame)))

    def sounds(self) -> list[tuple[int, bytes]]:
        event, heard = Event(), []
        while tas.tas_timeline_poll(self.timeline, byref(event)):
            heard.append((event.frame, string_at(event.data, event.size)))
        return heard

    def hash(self) -> int:
        value = c_uint64()
        must(tas.tas_state_hash(self.state, byref(value)))
        return value.value


def main() -> None:
    assert tas.tas_version() // 10000 == 1, "these declarations are for version 1"
    game, replay = Lander(), Lander()
    heights = []
    for frame in range(60):
        heights.append(game.ship.height)
        must(game.record(frame % 3 == 0))
        assert game.sounds() == ([(frame, b"roar")] if frame % 3 == 0 else [])
    last_hash = game.hash()

    assert game.record(True) == TAS_ERROR_CALLBACK
    assert b"the tank is empty" in tas.tas_last_error()
    assert tas.tas_timeline_frame(game.timeline) == 60 and game.hash() == last_hash

    for frame in reversed(range(60)):
        game.seek(frame)
        assert game.ship.height == heights[frame]

    with tempfile.TemporaryDirectory() as folder:
        path = str(Path(folder) / "mön.tasl").encode()
        must(tas.tas_timeline_save_file(game.timeline, path))
        must(tas.tas_timeline_load_file(replay.timeline, path))
    replay.seek(60)
    assert replay.hash() == last_hash
    game.close()
    replay.close()


if __name__ == "__main__":
    main()
