"""Perfect values and moves for Nine Men's Morris, from a solved database.

Begin with `solve` or `open`, which give a `Database`. A `Position` is a value that never changes, a `Board`
is a game in progress, and `Positions` holds many as arrays. The rules and the probing are those of Morris's C library.
"""

from importlib import metadata as _metadata

from ._arrays import DRAW, ILLEGAL, LOSS, UNKNOWN, WIN, Values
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
from ._move import MOVES, POINTS, Move
from ._position import BLACK, WHITE, Board, Outcome, Position
from ._positions import Children, Positions, ValuedChildren
from ._sample import Sample
from ._score import Agent, Score, score
from ._solve import solve
from ._symmetry import MOVE_SYMMETRIES, SYMMETRIES

__version__ = _metadata.version("morris-solver")

__all__ = [
    "BLACK",
    "DRAW",
    "ILLEGAL",
    "LOSS",
    "MOVES",
    "MOVE_SYMMETRIES",
    "POINTS",
    "SYMMETRIES",
    "UNKNOWN",
    "WHITE",
    "WIN",
    "Agent",
    "Board",
    "Children",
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
    "Positions",
    "ReadError",
    "Result",
    "Sample",
    "Score",
    "Value",
    "ValuedChildren",
    "ValuedMove",
    "Values",
    "open",
    "score",
    "solve",
]
