"""Opening and probing a database."""

from __future__ import annotations

import ctypes
import functools
import operator
import os
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import _arrays, _library
from ._errors import InvalidError, NotSolvedError
from ._move import Move
from ._position import Board, Position, _View

Result = Literal["win", "draw", "loss", "unknown"]

_RESULTS: dict[int, Result] = {
    _arrays.WIN: "win",
    _arrays.DRAW: "draw",
    _arrays.LOSS: "loss",
    _arrays.UNKNOWN: "unknown",
}

# A smaller batch is soon over, and starting a thread for it would take much of its time.
_LONG_BATCH = 256


class Value(NamedTuple):
    """What a position is worth to the side to move."""

    result: Result
    """The end of the game with perfect play. It is "unknown" if the database does not hold the position."""
    plies: int | None
    """The plies to that end, or under a draw limit to the next capture. None for a draw, or if a pack leaves it out."""


class ValuedMove(NamedTuple):
    """A legal move and its value for the side that plays it, the move itself counted."""

    move: Move
    result: Result
    plies: int | None


@functools.cache
def _value(result: int, plies: int) -> Value:
    return Value(_RESULTS[result], None if plies < 0 else plies)


class Database:
    """An open database, which many threads may use at once. See `open`."""

    rules: str
    """The name of the rules under which it was solved."""
    kind: str
    """Which distances it has: "exact", "play" or "results"."""
    start: Position
    """The empty board of the largest game that it holds."""

    def __init__(self, path: str | os.PathLike[str], cache_bytes: int = 0) -> None:
        if not 0 <= operator.index(cache_bytes) < 2**63:
            raise InvalidError(f"cache_bytes is {cache_bytes}: give a number of bytes, or 0 for the default")
        # A Path would fold the two slashes of a URL into one.
        self._path, self._cache_bytes = os.path.expanduser(os.fsdecode(path)), cache_bytes  # noqa: PTH111
        if "://" not in self._path:  # files are opened on first use, perhaps from another working folder
            self._path = os.path.abspath(self._path)  # noqa: PTH100
        self._library, self._handle, info = _library.load(), ctypes.c_uint64(), _library.DatabaseInfo()
        _library.call("morris_open", _library.encode(self._path), cache_bytes, self._handle)
        self._close = weakref.finalize(self, self._library.morris_close, self._handle, None)
        _library.call("morris_describe_db", self._handle, info)
        self._rules: bytes = info.rules
        self.rules, self.kind, self.start = (
            info.rules.decode(),
            info.kind.decode(),
            Position._of(info.start, info.rules),
        )

    def probe(self, position: str | Position | Board) -> Value:
        """The value of a position, which may be text in any notation."""
        # This is _library.call written out, which saves a cached probe a good part of its time.
        value, report = _library.Value(), _library.Report()
        if isinstance(position, str):
            code = self._library.morris_probe_text(self._handle, _library.encode(position), value, report)
        else:
            code = self._library.morris_probe(self._handle, self._record(position), value, report)
        if code:
            raise _library.exception(code, report)
        return _value(value.result, value.plies)

    def moves(self, position: str | Position | Board) -> list[ValuedMove]:
        """Every legal move with its value, best first."""
        if isinstance(position, str):
            position = Position(position, self.rules)
        moves = _library.list_moves("morris_moves", self._handle, self._record(position))
        return [ValuedMove(Move(m.text.decode()), *_value(m.value.result, m.value.plies)) for m in moves]

    def best_move(self, position: str | Position | Board) -> Move | None:
        """The first of `moves`, or None if there is none. It raises NotSolvedError rather than guess."""
        moves = self.moves(position)
        if moves and moves[0].result == "unknown":
            raise NotSolvedError(f'the database does not hold {position!r}: "morris solve --position" adds it')
        return moves[0].move if moves else None

    def probe_many(
        self, boards: ArrayLike, sides: ArrayLike, hands: ArrayLike, *, owed: ArrayLike = 0, counters: ArrayLike = 0
    ) -> _arrays.Values:
        """The values of N positions, found on all cores. All but `boards` may also be given once for all positions.

        Args:
            boards: N rows of 24 integers in the order of `POINTS`: 0 for no man, 1 for White's and 2 for Black's.
            sides: N sides to move: 0 for White and 1 for Black.
            hands: N pairs: the men that White and Black have yet to place.
            owed: N counts of the captures that the side to move owes.
            counters: N counts of the plies since the last capture, which matter under a draw limit.
        """
        records = _arrays.records(boards, sides, hands, owed, counters)
        values, stop = np.empty((len(records), 2), np.int16), ctypes.c_int32()

        def work() -> None:
            _library.call("morris_probe_many", self._handle, records.ctypes, len(records), values.ctypes, stop)

        if len(records) < _LONG_BATCH or threading.current_thread() is not threading.main_thread():
            work()
        else:
            # Python sees Ctrl-C only on the main thread, and not while that is in C.
            with ThreadPoolExecutor(1) as pool:
                try:
                    pool.submit(work).result()
                finally:
                    stop.value = 1
        return _arrays.Values(values[:, 0].astype(np.int8), values[:, 1].copy())

    def close(self) -> None:
        """Releases the files. Later calls raise ClosedError, and so may those under way on other threads."""
        self._close()

    def __enter__(self) -> Database:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[type[Database], tuple[str, int]]:
        """A copy, as in another process, opens the database anew."""
        return type(self), (self._path, self._cache_bytes)

    def __repr__(self) -> str:
        # The path is left out, as a signed URL is a secret.
        return f"<{'' if self._close.alive else 'closed '}morris.Database of the {self.rules} rules, {self.kind}>"

    def _record(self, position: Position | Board) -> _library.Position:
        if not isinstance(position, _View):
            raise TypeError(f"a position is a str, a Position or a Board, not {type(position).__name__}")
        if position._rules != self._rules:
            raise InvalidError(
                f"the position has the {position.rules} rules, and the database the {self.rules} rules: "
                "begin from db.start, or give rules=db.rules"
            )
        return position._record


def open(path: str | os.PathLike[str], cache_bytes: int = 0) -> Database:
    """Opens a folder, a pack or a pack's URL. The cache of decoded blocks has 64 MiB unless `cache_bytes` is given."""
    return Database(path, cache_bytes)
