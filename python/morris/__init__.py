"""Perfect values and moves for Nine Men's Morris, from a solved database.

Begin with `open`, which gives a `Database`. A `Position` is a value that never changes, and a
`Board` is a game in progress. The rules and the probing are those of Morris's C library.
"""

from ._arrays import DRAW, LOSS, UNKNOWN, WIN, Values
from ._database import Database, Result, Value, ValuedMove, open
from ._errors import (
    ClosedError,
    CorruptError,
    Error,
    ForkError,
    IllegalMoveError,
    InvalidError,
    NotSolvedError,
    ReadError,
)
from ._move import POINTS, Move
from ._position import BLACK, WHITE, Board, Outcome, Position

__all__ = [
    "BLACK",
    "DRAW",
    "LOSS",
    "POINTS",
    "UNKNOWN",
    "WHITE",
    "WIN",
    "Board",
    "ClosedError",
    "CorruptError",
    "Database",
    "Error",
    "ForkError",
    "IllegalMoveError",
    "InvalidError",
    "Move",
    "NotSolvedError",
    "Outcome",
    "Position",
    "ReadError",
    "Result",
    "Value",
    "ValuedMove",
    "Values",
    "open",
]
