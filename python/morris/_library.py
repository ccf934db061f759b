"""The C library, as lib/morris.h declares it. ctypes releases the GIL during each call."""

import functools
import threading
from concurrent.futures import ThreadPoolExecutor
from ctypes import (
    CDLL,
    POINTER,
    Structure,
    c_char,
    c_char_p,
    c_int,
    c_int8,
    c_int16,
    c_int32,
    c_int64,
    c_size_t,
    c_uint8,
    c_uint16,
    c_uint32,
    c_uint64,
    c_void_p,
    create_string_buffer,
)
from pathlib import Path

from . import _errors

PLAIN, FEN, DIAGRAM, SVG, RULES_NAME = range(5)
MAX_MOVES = 1024
MAX_TEXT = 8192


class Report(Structure):
    _fields_ = (("message", c_char * 512),)


class Position(Structure):
    _fields_ = (
        ("board", c_uint8 * 24),
        ("hands", c_uint8 * 2),
        ("turn", c_uint8),
        ("owed", c_uint8),
        ("counter", c_uint16),
    )


class Value(Structure):
    _fields_ = (("result", c_int16), ("plies", c_int16))


class Move(Structure):
    _fields_ = (("text", c_char * 12), ("points", c_uint8 * 4), ("value", Value))


class Child(Structure):
    _fields_ = (("parent", c_uint32), ("numbers", c_int16 * 3), ("value", Value), ("position", Position))


class DatabaseInfo(Structure):
    _fields_ = (("rules", c_char * 64), ("kind", c_char * 16), ("start", Position))


class RulesInfo(Structure):
    _fields_ = (("name", c_char * 64), ("start", Position), ("line_count", c_uint8), ("lines", c_uint8 * 3 * 20))


class Outcome(Structure):
    _fields_ = (("over", c_int8), ("winner", c_int8), ("reason", c_char * 32))


# The parameters of each function but the last, which is always a Report.
_MOVES = (POINTER(Move), c_size_t, POINTER(c_size_t))
_CHILDREN = (c_void_p, c_size_t, c_int, c_void_p, c_size_t, POINTER(c_size_t))
_PARAMETERS: dict[str, tuple[object, ...]] = {
    "morris_open": (c_char_p, c_int64, POINTER(c_uint64)),
    "morris_close": (c_uint64,),
    "morris_describe_db": (c_uint64, POINTER(DatabaseInfo)),
    "morris_probe": (c_uint64, POINTER(Position), POINTER(Value)),
    "morris_probe_text": (c_uint64, c_char_p, POINTER(Value)),
    "morris_probe_many": (c_uint64, c_void_p, c_size_t, c_void_p, POINTER(c_int32)),
    "morris_moves": (c_uint64, POINTER(Position), *_MOVES),
    "morris_moves_many": (c_uint64, *_CHILDREN, POINTER(c_int32)),
    "morris_describe_rules": (c_char_p, POINTER(RulesInfo)),
    "morris_parse": (c_char_p, c_char_p, POINTER(Position)),
    "morris_format": (c_char_p, POINTER(Position), c_int, c_char_p, c_size_t),
    "morris_legal_moves": (c_char_p, POINTER(Position), *_MOVES),
    "morris_children": (c_char_p, *_CHILDREN),
    "morris_play": (c_char_p, POINTER(Position), c_char_p, POINTER(Position), POINTER(Outcome)),
}

_EXCEPTIONS: dict[int, type[_errors.Error]] = {
    1: _errors.InvalidError,
    2: _errors.IllegalMoveError,
    3: _errors.ClosedError,
    4: _errors.NotSolvedError,
    5: _errors.CorruptError,
    6: _errors.ReadError,
    7: _errors.ReadError,
    9: _errors.ForkError,
}


@functools.cache
def load() -> CDLL:
    """Loads the library on first use, so that a process which has only imported the package can still fork."""
    library = CDLL(str(Path(__file__).with_name("libmorris.so")))
    for name, parameters in _PARAMETERS.items():
        getattr(library, name).argtypes = (*parameters, POINTER(Report))
    return library


def exception(code: int, report: Report) -> _errors.Error:
    return _EXCEPTIONS.get(code, _errors.Error)(report.message.decode(errors="replace"))


def call(name: str, *arguments: object) -> None:
    """Calls a function of the library, and raises an exception if it fails."""
    report = Report()
    if code := getattr(load(), name)(*arguments, report):
        raise exception(code, report)


def call_for_many(count: int, name: str, *arguments: object) -> None:
    """Calls a function whose last argument is a flag that stops it, and sets that at Ctrl-C."""
    stop = c_int32()

    def work() -> None:
        call(name, *arguments, stop)

    # A smaller batch is soon over, and starting a thread for it would take much of its time.
    if count < 256 or threading.current_thread() is not threading.main_thread():
        work()
        return
    # Python sees Ctrl-C only on the main thread, and not while that is in C.
    with ThreadPoolExecutor(1) as pool:
        try:
            pool.submit(work).result()
        finally:
            stop.value = 1


def text_of(rules: bytes, position: Position, notation: int) -> str:
    text = create_string_buffer(MAX_TEXT)
    call("morris_format", rules, position, notation, text, len(text))
    return text.value.decode()


def list_moves(name: str, *arguments: object) -> list[Move]:
    """Calls one of the two functions that list moves."""
    moves, count = (Move * MAX_MOVES)(), c_size_t()
    call(name, *arguments, moves, MAX_MOVES, count)
    return moves[: count.value]


def encode(text: str) -> bytes:
    """Returns a C string. It refuses a NUL, at which C would stop reading without a word."""
    if not isinstance(text, str):
        raise TypeError(f"expected a str, not {type(text).__name__}")
    if "\0" in text:
        raise _errors.InvalidError(f"{text[:60]!r} holds a NUL character")
    return text.encode(errors="surrogateescape")
