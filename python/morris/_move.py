"""The names and the numbers of points and moves."""

from __future__ import annotations

import operator
import re

from ._errors import IllegalMoveError

_RANKS = ("a7 d7 g7", "b6 d6 f6", "c5 d5 e5", "a4 b4 c4 e4 f4 g4", "c3 d3 e3", "b2 d2 f2", "a1 d1 g1")

POINTS = tuple(name for rank in _RANKS for name in rank.split())
"""The names of the points by number, in reading order. OpenSpiel has the same numbers."""

MOVES = (*POINTS, *(f"{a}-{b}" for a in POINTS for b in POINTS), *(f"x{point}" for point in POINTS), "pass")
"""The names of the 625 steps by number: the placements, the slides and flights, the captures, and the pass."""

NUMBERS = {name: number for number, name in enumerate(MOVES)}

_POINT = "|".join(POINTS)
_MOVE = re.compile(f"pass|(?=.)(?:(?:({_POINT})-)?({_POINT}))?(?:x({_POINT}))?(?:x({_POINT}))?")


class Move(str):
    """A move such as "d6", "d6-d5", "b6xf2", "pass", or "xf2" if a capture is owed. A str that knows its points."""

    __slots__ = ()

    def __new__(cls, text: str) -> Move:
        if not isinstance(text, str):
            raise TypeError(f"a move is a str such as 'd6-d5', not {type(text).__name__}")
        if not _MOVE.fullmatch(text.lower()):
            raise IllegalMoveError(f"{text[:30]!r} is not a move such as d6, d6-d5 or b6xf2")
        return super().__new__(cls, text.lower())

    @classmethod
    def from_numbers(cls, *numbers: int) -> Move:
        """The move that is made of the steps of these numbers. It skips the -1 with which an array fills up a row."""
        steps = [step for step in map(operator.index, numbers) if step != -1]
        if not all(0 <= step < len(MOVES) for step in steps):
            raise IllegalMoveError(f"the numbers of steps run from 0 to {len(MOVES) - 1}, unlike {steps}")
        return cls("".join(MOVES[step] for step in sorted(steps)))  # which is the order in which a move is written

    @property
    def numbers(self) -> tuple[int, ...]:
        """The numbers of its steps, which are their places in `MOVES`."""
        return tuple(NUMBERS[step] for step in re.findall("x?[^x]+", self))

    @property
    def from_point(self) -> int | None:
        """The point that the man leaves, or None for a placement, a lone capture or a pass."""
        return self._points()[0]

    @property
    def to_point(self) -> int | None:
        """The point on which the man lands, or None for a lone capture or a pass."""
        return self._points()[1]

    @property
    def captures(self) -> tuple[int, ...]:
        """The points of the men that it takes."""
        return tuple(point for point in self._points()[2:] if point is not None)

    def _points(self) -> list[int | None]:
        return [POINTS.index(name) if name else None for name in _MOVE.findall(self)[0]]
