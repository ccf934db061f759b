"""A sample of positions, as "morris export" draws it."""

import csv
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _arrays, _program
from ._errors import InvalidError
from ._move import NUMBERS
from ._positions import Positions

_MEN = bytes.maketrans(b".WB", b"\0\1\2")


class Sample(NamedTuple):
    """N positions with their values, each for its side to move."""

    positions: Positions
    results: NDArray[np.int8]
    plies: NDArray[np.int16]
    moves: _arrays.Values | None
    """What `Database.move_values` gives, if it was asked for, but for the values that a part for training hides."""


def draw(
    path: str,
    rules: str,
    count: int,
    sectors: Sequence[str],
    move_values: bool,
    progress: bool,
    options: Mapping[str, object],
) -> Sample:
    if count < 1:
        raise InvalidError(f"the count is {count}: it must be at least 1")
    words = _program.flags({"sample": count, "move_values": move_values, **options})
    words += [f"--sector={sector}" for sector in ([sectors] if isinstance(sectors, str) else sectors)]
    boards, rest = bytearray(), np.empty((count, 5), np.int16)
    moves = _arrays.no_moves(count) if move_values else None
    with _program.Progress(progress) as bar, _program.run("export", words, path) as lines:
        for i, row in enumerate(csv.DictReader(lines)):
            boards += row["board"].encode().translate(_MEN)
            hands = int(row["white_hand"]), int(row["black_hand"])
            rest[i] = row["side"] == "b", *hands, _arrays.CODES[row["result"]], int(row["plies"] or -1)
            if moves:
                _read_moves(row["move_values"], moves.results[i], moves.plies[i])
            bar.update(i / count, "sampling")
    positions = Positions(np.frombuffer(boards, np.uint8).reshape(-1, 24), rest[:, 0], rest[:, 1:3], rules=rules)
    return Sample(positions, rest[:, 3].astype(np.int8), rest[:, 4].copy(), moves)


def _read_moves(text: str, results: NDArray[np.int8], plies: NDArray[np.int16]) -> None:
    """The moves come best first, so a step has the value of the first that it begins, unless another's is hidden."""
    for item in text.split():
        move, result, *distance = item.split(":")
        step = NUMBERS[move.partition("x")[0]]
        if results[step] == _arrays.ILLEGAL or result == "unknown":
            results[step], plies[step] = _arrays.CODES[result], int(distance[0]) if distance else -1
