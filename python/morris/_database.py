"""Opening and probing a database."""

from __future__ import annotations

import ctypes
import functools
import operator
import os
import threading
import weakref
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _library, _sample
from ._errors import InvalidError, NotSolvedError
from ._move import Move
from ._position import Board, Position, _describe, _View
from ._positions import Positions, ValuedChildren

Result = Literal["win", "draw", "loss", "unknown"]

_RESULTS: dict[int, Result] = {
    _arrays.WIN: "win",
    _arrays.DRAW: "draw",
    _arrays.LOSS: "loss",
    _arrays.UNKNOWN: "unknown",
}


class Value(NamedTuple):
    """What a position is worth to the side to move."""

    result: Result
    """The end of the game with perfect play. It is "unknown" if the database does not hold the position."""
    plies: int | None
    """The plies to that end, or under a draw limit and in a "compact" pack to the next capture.

    None for a draw, or if a pack leaves it out.
    """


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
    """Which distances it has: "exact", "play", "compact" or "results"."""
    start: Position
    """The empty board of the rules' own game, or else of the largest game that it holds."""

    def __init__(self, path: str | os.PathLike[str], cache_bytes: int = 0) -> None:
        if not 0 <= operator.index(cache_bytes) < 2**63:
            raise InvalidError(f"cache_bytes is {cache_bytes}: give a number of bytes, or 0 for the default")
        # A Path would fold the two slashes of a URL into one.
        self._path, self._cache_bytes = os.path.expanduser(os.fsdecode(path)), cache_bytes  # noqa: PTH111
        if "://" not in self._path:  # files are opened on first use, perhaps from another working folder
            self._path = os.path.abspath(self._path)  # noqa: PTH100
        self._begin()
        info = _library.DatabaseInfo()
        _library.call("morris_describe_db", self._handle, info)
        self._rules = _describe(info.rules.decode())[1]
        self.rules, self.kind = self._rules.decode(), info.kind.decode()
        self.start = Position._of(info.start, self._rules)

    def _begin(self) -> None:
        self._opening = threading.Lock()
        self._number: int | None = None  # the library's handle: None before the first use, and 0 once it is closed

    @property
    def _handle(self) -> int:
        """Opens the files on first use, since unpickling must not call the library."""
        if self._number is not None:
            return self._number
        with self._opening:
            if self._number is None:
                handle = ctypes.c_uint64()
                _library.call("morris_open", _library.encode(self._path), self._cache_bytes, handle)
                self._close = weakref.finalize(self, _library.load().morris_close, handle, None)
                self._number = handle.value
            return self._number

    def probe(self, position: str | Position | Board) -> Value:
        """The value of a position, which may be text in any notation."""
        # This is _library.call written out, which saves a cached probe a good part of its time.
        value, report = _library.Value(), _library.Report()
        if isinstance(position, str):
            code = _library.load().morris_probe_text(self._handle, _library.encode(position), value, report)
        else:
            code = _library.load().morris_probe(self._handle, self._record(position), value, report)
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
        self,
        boards: ArrayLike | Positions,
        sides: ArrayLike | None = None,
        hands: ArrayLike | None = None,
        *,
        owed: ArrayLike = 0,
        counters: ArrayLike = 0,
    ) -> _arrays.Values:
        """The values of N positions, found on all cores. All but `boards` may also be given once for all positions.

        Args:
            boards: N rows of 24 integers in the order of `POINTS`: 0 for no man, 1 for White's and 2 for Black's.
                Or else `Positions`, and then no other argument.
            sides: N sides to move: 0 for White and 1 for Black.
            hands: N pairs: the men that White and Black have yet to place.
            owed: N counts of the captures that the side to move owes.
            counters: N counts of the plies since the last capture, which matter under a draw limit.
        """
        if isinstance(boards, Positions) and sides is None and hands is None:
            records = self._records(boards)
        elif isinstance(boards, Positions) or sides is None or hands is None:
            raise TypeError("give boards, sides and hands, or else Positions alone")
        else:
            records = _arrays.records(boards, sides, hands, owed, counters)
        count, values = len(records), np.empty((len(records), 2), np.int16)
        _library.call_for_many(count, "morris_probe_many", self._handle, records.ctypes, count, values.ctypes)
        return _arrays.Values(values[:, 0].astype(np.int8), values[:, 1].copy())

    def move_values(self, positions: Positions) -> _arrays.Values:
        """N rows of 625 values, one for each of `MOVES`. A step has the value of the best move that it begins."""
        steps = self._children(positions, by_steps=True)
        values, places = _arrays.no_moves(len(positions)), (steps["parent"], steps["numbers"][:, 0])
        values.results[places], values.plies[places] = steps["value"]["result"], steps["value"]["plies"]
        return values

    def moves_many(self, positions: Positions) -> ValuedChildren:
        """What `moves` gives for one position after another, as arrays with a row for each whole move."""
        moves = self._children(positions, by_steps=False)
        results, plies = moves["value"]["result"].astype(np.int8), moves["value"]["plies"].copy()
        return ValuedChildren(*positions._unpack(moves), results, plies)

    def _children(self, positions: Positions, by_steps: bool) -> NDArray[Any]:
        records, count = self._records(positions), len(positions)
        children = positions._room(by_steps)
        given = records.ctypes, count, by_steps, children.ctypes, len(children), ctypes.c_size_t()
        _library.call_for_many(len(children), "morris_moves_many", self._handle, *given)
        return children

    def sample(
        self,
        count: int,
        *,
        seed: int = 1,
        games: str | Sequence[str] | None = None,
        men: int | None = None,
        hands: tuple[int, int] | None = None,
        sectors: Sequence[str] = (),
        balance: str | Sequence[str] | None = None,
        part: Literal["train", "test"] | None = None,
        test_percent: int | None = None,
        move_values: bool = False,
        threads: int | None = None,
        progress: bool = True,
    ) -> _sample.Sample:
        """The rows of "morris export --sample" as arrays. Each option is that command's flag of the same name."""
        _library.call("morris_describe_db", self._handle, _library.DatabaseInfo())  # which fails once it is closed
        options = {"seed": seed, "games": games, "men": men, "hands": hands, "balance": balance, "part": part}
        options |= {"test_percent": test_percent, "threads": threads}
        return _sample.draw(self._path, self.rules, count, sectors, move_values, progress, options)

    def close(self) -> None:
        """Releases the files. Later calls raise ClosedError, and so may those under way on other threads."""
        with self._opening:
            if self._number:
                self._close()
            self._number = 0

    def __enter__(self) -> Database:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __getstate__(self) -> dict[str, object]:
        """A copy, as in another process, opens the database anew."""
        return {name: value for name, value in vars(self).items() if name not in ("_opening", "_number", "_close")}

    def __setstate__(self, state: dict[str, object]) -> None:
        vars(self).update(state)
        self._begin()

    def __repr__(self) -> str:
        # The path is left out, as a signed URL is a secret.
        return f"<{'closed ' if self._number == 0 else ''}morris.Database of the {self.rules} rules, {self.kind}>"

    def _record(self, position: Position | Board) -> _library.Position:
        if not isinstance(position, _View):
            raise TypeError(f"a position is a str, a Position or a Board, not {type(position).__name__}")
        if position._rules != self._rules:
            raise self._other_rules(position.rules)
        return position._record

    def _records(self, positions: Positions) -> NDArray[Any]:
        if not isinstance(positions, Positions):
            raise TypeError(f"give Positions, not {type(positions).__name__}: Positions.of takes a list")
        if positions.rules != self.rules:
            raise self._other_rules(positions.rules)
        return positions._records

    def _other_rules(self, rules: str) -> InvalidError:
        return InvalidError(
            f"the position has the {rules} rules, and the database the {self.rules} rules: "
            "begin from db.start, or give rules=db.rules"
        )


def open(path: str | os.PathLike[str], cache_bytes: int = 0) -> Database:
    """Opens a folder, a pack or a pack's URL. The cache of decoded blocks has 64 MiB unless `cache_bytes` is given."""
    return Database(path, cache_bytes)
