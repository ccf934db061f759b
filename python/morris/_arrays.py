"""Positions and values as NumPy arrays."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _library
from ._errors import InvalidError
from ._move import MOVES

WIN, DRAW, LOSS, ILLEGAL, UNKNOWN = 1, 0, -1, -127, -128
CODES = {"win": WIN, "draw": DRAW, "loss": LOSS, "unknown": UNKNOWN}

_POSITION = np.dtype(_library.Position)


class Values(NamedTuple):
    """The values of many positions, each for its side to move. For moves the result may also be ILLEGAL (-127)."""

    results: NDArray[np.int8]
    """WIN (1), DRAW (0), LOSS (-1), or UNKNOWN (-128) where the database does not hold the position."""
    plies: NDArray[np.int16]
    """As in `Value`, but -1 where there is no distance."""


def no_moves(count: int) -> Values:
    """A row of steps for each of so many positions, all illegal as yet."""
    return Values(np.full((count, len(MOVES)), ILLEGAL, np.int8), np.full((count, len(MOVES)), -1, np.int16))


def records(
    boards: ArrayLike, sides: ArrayLike, hands: ArrayLike, owed: ArrayLike, counters: ArrayLike
) -> NDArray[np.void]:
    """Lays positions out as the library takes them. It is for the library to say whether the rules allow them."""
    boards = np.asarray(boards)
    if boards.ndim != 2 or boards.shape[1] != 24:
        raise InvalidError(f"boards has the shape {boards.shape}: give a row of 24 points for each position")
    laid_out: NDArray[np.void] = np.empty(len(boards), _POSITION)
    fill(laid_out["board"], boards, "boards", 2, "0 for no man, 1 for White's and 2 for Black's")
    fill(laid_out["turn"], sides, "sides", 1, "0 for White and 1 for Black")
    fill(laid_out["hands"], hands, "hands", 255, "the numbers of men in White's and Black's hand")
    fill(laid_out["owed"], owed, "owed", 255, "the number of captures owed")
    fill(laid_out["counter"], counters, "counters", 65535, "the plies since the last capture")
    return laid_out


def fill(field: NDArray[Any], given: ArrayLike, name: str, most: int, meaning: str) -> None:
    """Copies an argument into a field. NumPy alone would round fractions, wrap large numbers and stretch shapes."""
    array = np.asarray(given)
    if array.shape not in (field.shape, field.shape[1:]):
        raise InvalidError(
            f"{name} has the shape {array.shape}: give {field.shape}, or {field.shape[1:]} for all alike"
        )
    if array.size == 0:
        return
    if array.dtype.kind not in "iu":
        raise TypeError(f"{name} has the dtype {array.dtype}: give integers, {meaning}")
    if array.min() < 0 or array.max() > most:
        place = np.unravel_index(np.argmax((array < 0) | (array > most)), array.shape)
        raise InvalidError(f"{name}{''.join(f'[{i}]' for i in place)} is {array[place]}: give {meaning}")
    field[...] = array
