"""Positions and games. Every rule is the library's."""

from __future__ import annotations

import copy
import functools
import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import _arrays, _library
from ._move import Move

WHITE, BLACK = 0, 1


class Outcome(NamedTuple):
    """How a game has ended."""

    winner: int | None
    """WHITE, BLACK, or None for a draw."""
    reason: str
    """Such as "no legal move" or "threefold repetition"."""


@functools.lru_cache
def _describe(rules: str) -> tuple[_library.Position, bytes]:
    """Returns the start of a game under some rules, and their whole name in its one spelling."""
    info = _library.RulesInfo()
    _library.call("morris_describe_rules", _library.encode(rules), info)
    return info.start, _library.text_of(info.name, info.start, _library.RULES_NAME).encode()


class _View:
    """What a `Position` and a `Board` can both tell. Neither ever writes into its record, so they may share one."""

    __slots__ = ("_record", "_rules")
    _record: _library.Position
    _rules: bytes

    def _set(self, position: str | Position | Board | None, rules: str | None) -> None:
        if isinstance(position, _View) and rules is None:
            self._record, self._rules = position._record, position._rules
            return
        self._record, self._rules = _describe("standard" if rules is None else rules)
        if position is not None:
            text = position.plain() if isinstance(position, _View) else position
            self._record = _library.Position()
            _library.call("morris_parse", self._rules, _library.encode(text), self._record)

    @property
    def rules(self) -> str:
        """The name of the rules, such as "standard"."""
        return self._rules.decode()

    @property
    def board(self) -> tuple[int, ...]:
        """What stands on each of the `POINTS`: 0 for no man, 1 for White's and 2 for Black's."""
        return tuple(self._record.board)

    @property
    def turn(self) -> int:
        """WHITE (0) or BLACK (1)."""
        return int(self._record.turn)

    @property
    def hands(self) -> tuple[int, int]:
        """The men that White and Black have yet to place."""
        return self._record.hands[WHITE], self._record.hands[BLACK]

    @property
    def owed(self) -> int:
        """The captures that the side to move owes for a mill that it has just closed."""
        return int(self._record.owed)

    @property
    def counter(self) -> int:
        """The plies since the last capture. Only a draw limit advances it."""
        return int(self._record.counter)

    def men(self, side: int) -> tuple[int, ...]:
        """The points on which a side's men stand."""
        wanted = {WHITE: 1, BLACK: 2}[side]
        return tuple(point for point, man in enumerate(self.board) if man == wanted)

    @property
    def legal_moves(self) -> list[Move]:
        """Every legal move, each with its captures."""
        return [Move(m.text.decode()) for m in _library.list_moves("morris_legal_moves", self._rules, self._record)]

    def outcome(self) -> Outcome | None:
        """How the game has ended, or None while it goes on."""
        return self._play(self._record, ())[1]

    def is_game_over(self) -> bool:
        return self.outcome() is not None

    def plain(self) -> str:
        """The position in plain form, such as "........................ w 9 9"."""
        return self._format(_library.PLAIN)

    def fen(self) -> str:
        """The position as Sanmill writes it."""
        return self._format(_library.FEN)

    def svg(self, size: int = 320) -> str:
        """A picture of the position, so many pixels wide and high."""
        picture = self._format(_library.SVG)
        return re.sub(r'width="\d+" height="\d+"', f'width="{size:d}" height="{size:d}"', picture, count=1)

    def _repr_svg_(self) -> str:
        return self.svg()

    def __str__(self) -> str:
        """A diagram, with the rest of the plain form below it."""
        return self._format(_library.DIAGRAM) + self.plain().partition(" ")[2]

    def __repr__(self) -> str:
        rules = "" if self.rules == "standard" else f", rules={self.rules!r}"
        return f"{type(self).__name__}({self.plain()!r}{rules})"

    def _format(self, notation: int) -> str:
        return _library.text_of(self._rules, self._record, notation)

    def _play(self, start: _library.Position, moves: Sequence[Move]) -> tuple[_library.Position, Outcome | None]:
        after, end = _library.Position(), _library.Outcome()
        _library.call("morris_play", self._rules, start, " ".join(moves).encode(), after, end)
        return after, Outcome(None if end.winner < 0 else end.winner, end.reason.decode()) if end.over else None


class Position(_View):
    """A position under some rules. It never changes, so it can be a key or a member of a set."""

    __slots__ = ()

    def __init__(self, position: str | Position | Board | None = None, rules: str | None = None) -> None:
        """Reads a position in any notation, or gives the empty board. The default rules are the standard ones."""
        self._set(position, rules)

    @classmethod
    def from_board(
        cls, board: ArrayLike, turn: int, hands: ArrayLike, *, owed: int = 0, counter: int = 0, rules: str = "standard"
    ) -> Position:
        """Makes a position from numbers, which mean what its properties of the same names do."""
        records = _arrays.records(np.asarray(board)[np.newaxis], turn, hands, owed, counter)
        return _restore(records.tobytes(), _describe(rules)[1]).play()

    @classmethod
    def _of(cls, record: _library.Position, rules: bytes) -> Position:
        position = cls.__new__(cls)
        position._record, position._rules = record, rules
        return position

    def play(self, *moves: str) -> Position:
        """The position after some moves. One that closes a mill and names no man leaves the capture owed."""
        return self._of(self._play(self._record, [Move(move) for move in moves])[0], self._rules)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position):
            return NotImplemented
        return bytes(self._record) == bytes(other._record) and self._rules == other._rules

    def __hash__(self) -> int:
        return hash(bytes(self._record))

    def __reduce__(self) -> tuple[object, ...]:
        """Unpickling must not call the library. A pool's worker would die of a ForkError there, and the pool hang."""
        return _restore, (bytes(self._record), self._rules)


def _restore(record: bytes, rules: bytes) -> Position:
    return Position._of(_library.Position.from_buffer_copy(record), rules)


class Board(_View):
    """A game in progress. Unlike a `Position` it changes as moves are made, and knows the draw by repetition."""

    __slots__ = ("_moves", "_past")

    def __init__(self, position: str | Position | Board | None = None, rules: str | None = None) -> None:
        """Starts a game from what `Position` would make of the same arguments."""
        self._set(position, rules)
        self._moves: list[Move] = []
        self._past: list[_library.Position] = []  # before each move

    @property
    def position(self) -> Position:
        """The current position."""
        return Position(self)

    @property
    def move_stack(self) -> list[Move]:
        """The moves so far."""
        return list(self._moves)

    def push(self, move: str) -> None:
        """Makes a move. One that closes a mill and names no man leaves the capture owed."""
        move = Move(move)
        after = self._play(self._record, [move])[0]
        self._moves.append(move)
        self._past.append(self._record)
        self._record = after

    def pop(self) -> Move:
        """Takes back the last move, and returns it."""
        if not self._moves:
            raise IndexError("there is no move to take back")
        self._record = self._past.pop()
        return self._moves.pop()

    def outcome(self) -> Outcome | None:
        """How the game has ended, or None while it goes on. The third occurrence of a position is a draw."""
        return self._play(self._past[0] if self._past else self._record, self._moves)[1]

    def copy(self) -> Board:
        """Another board with the same moves."""
        return copy.copy(self)

    def __copy__(self) -> Board:
        board = type(self)(self)
        board._moves, board._past = list(self._moves), list(self._past)
        return board

    def __eq__(self, other: object) -> bool:
        """Boards are equal if their current positions are."""
        if not isinstance(other, Board):
            return NotImplemented
        return self.position == other.position
