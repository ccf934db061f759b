"""Many positions at once. Every rule is the library's."""

from __future__ import annotations

import ctypes
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _library
from ._errors import IllegalMoveError, InvalidError
from ._move import MOVES
from ._position import Board, Position, _describe, _restore
from ._symmetry import SYMMETRIES


class Children(NamedTuple):
    """The M legal moves of some positions, those of one position after those of another."""

    parents: NDArray[np.intp]
    """The index of the position in which each move is made."""
    numbers: NDArray[np.int16]
    """M rows of three: the numbers of each move's steps, in an order in which they can be played, and then -1."""
    positions: Positions
    """Where each move leads."""


class ValuedChildren(NamedTuple):
    """`Children`, each position's best first, with the values of the moves for the side that plays them."""

    parents: NDArray[np.intp]
    numbers: NDArray[np.int16]
    positions: Positions
    results: NDArray[np.int8]
    plies: NDArray[np.int16]


class Positions:
    """N positions under the same rules, as arrays that never change. An index gives a `Position`."""

    __slots__ = ("_records", "_rules")
    _records: NDArray[Any]
    _rules: bytes

    def __init__(
        self,
        boards: ArrayLike,
        sides: ArrayLike,
        hands: ArrayLike,
        *,
        owed: ArrayLike = 0,
        counters: ArrayLike = 0,
        rules: str = "standard",
    ) -> None:
        """Takes what `Database.probe_many` does. An impossible position fails the first call that needs the rules."""
        self._records, self._rules = _arrays.records(boards, sides, hands, owed, counters), _describe(rules)[1]

    @classmethod
    def of(cls, positions: Iterable[str | Position | Board], rules: str | None = None) -> Positions:
        """Gathers single positions, as `Position` reads them. They must all have the same rules."""
        if isinstance(positions, str):
            raise TypeError("give a list of positions, not one str")
        singles = [Position(position, rules) for position in positions]
        names = {single._rules for single in singles} or {Position(rules=rules)._rules}
        if len(names) > 1:
            raise InvalidError(f"the positions have different rules: {b', '.join(sorted(names)).decode()}")
        records = b"".join(bytes(single._record) for single in singles)
        return cls._of(np.frombuffer(records, np.dtype(_library.Position)), names.pop())

    @classmethod
    def _of(cls, records: NDArray[Any], rules: bytes) -> Positions:
        positions = cls.__new__(cls)
        positions._records, positions._rules = np.ascontiguousarray(records), rules
        return positions

    @property
    def rules(self) -> str:
        return self._rules.decode()

    @property
    def boards(self) -> NDArray[np.uint8]:
        """N rows of 24 in the order of `POINTS`: 0 for no man, 1 for White's and 2 for Black's."""
        return self._field("board")

    @property
    def sides(self) -> NDArray[np.uint8]:
        """The side to move: 0 for White and 1 for Black."""
        return self._field("turn")

    @property
    def hands(self) -> NDArray[np.uint8]:
        """N pairs: the men that White and Black have yet to place."""
        return self._field("hands")

    @property
    def owed(self) -> NDArray[np.uint8]:
        """The captures that the side to move owes."""
        return self._field("owed")

    @property
    def counters(self) -> NDArray[np.uint16]:
        """The plies since the last capture, under a draw limit."""
        return self._field("counter")

    def _field(self, name: str) -> NDArray[Any]:
        view: NDArray[Any] = self._records[name]
        view.flags.writeable = False
        return view

    def __len__(self) -> int:
        return len(self._records)

    @overload
    def __getitem__(self, index: int | np.integer[Any]) -> Position: ...

    @overload
    def __getitem__(self, index: slice | list[int] | NDArray[Any]) -> Positions: ...

    def __getitem__(self, index: Any) -> Position | Positions:
        chosen = self._records[index]
        if chosen.ndim > 1:
            raise IndexError("positions have one axis: give a number, a slice, or a flat array")
        return self._of(chosen, self._rules) if chosen.ndim else _restore(chosen.tobytes(), self._rules)

    def __iter__(self) -> Iterator[Position]:
        return (self[i] for i in range(len(self)))

    def __repr__(self) -> str:
        return f"<{len(self)} morris.Positions of the {self.rules} rules>"

    def legal_mask(self) -> NDArray[np.bool_]:
        """N rows of 625, true for each of `MOVES` that can come next. A finished game has none."""
        steps, mask = self._children(by_steps=True), np.zeros((len(self), len(MOVES)), np.bool_)
        mask[steps["parent"], steps["numbers"][:, 0]] = True
        return mask

    def play(self, numbers: ArrayLike) -> Positions:
        """The positions after one step in each. A step that closes a mill leaves the capture owed."""
        wanted = np.empty(len(self), np.int16)
        _arrays.fill(wanted, numbers, "numbers", len(MOVES) - 1, "the numbers of steps, as in MOVES")
        steps = self._children(by_steps=True)
        steps = steps[steps["numbers"][:, 0] == wanted[steps["parent"]]]
        if len(steps) < len(self):
            i = np.setdiff1d(np.arange(len(self)), steps["parent"])[0]
            raise IllegalMoveError(f"position {i}: {MOVES[wanted[i]]} is illegal in {self[i]!r}")
        return self._of(steps["position"], self._rules)

    def children(self) -> Children:
        """Every legal move, each with its captures, and the position after it."""
        return self._unpack(self._children(by_steps=False))

    def images(self) -> Positions:
        """16 N positions: the images of the first under each of `SYMMETRIES`, then those of the second, and so on."""
        records = np.repeat(self._records, len(SYMMETRIES))
        records["board"] = self.boards[:, np.argsort(SYMMETRIES)].reshape(-1, 24)
        return self._of(records, self._rules)

    def _room(self, by_steps: bool) -> NDArray[Any]:
        total = ctypes.c_size_t()
        _library.call("morris_children", self._rules, self._records.ctypes, len(self), by_steps, None, 0, total)
        return np.empty(total.value, np.dtype(_library.Child))

    def _children(self, by_steps: bool) -> NDArray[Any]:
        children = self._room(by_steps)
        room = children.ctypes, len(children), ctypes.c_size_t()
        _library.call("morris_children", self._rules, self._records.ctypes, len(self), by_steps, *room)
        return children

    def _unpack(self, children: NDArray[Any]) -> Children:
        positions = self._of(children["position"], self._rules)
        return Children(children["parent"].astype(np.intp), children["numbers"].copy(), positions)
