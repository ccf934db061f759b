"""The 16 symmetries of the board, as tables."""

import numpy as np
from numpy.typing import NDArray

from ._move import MOVES, NUMBERS, POINTS


def _image(symmetry: int, point: str) -> str:
    """Bit 2 mirrors left and right, bits 0 and 1 then count turns clockwise, and bit 3 exchanges two rings."""
    x, y = ord(point[0]) - ord("d"), int(point[1]) - 4
    if symmetry & 4:
        x = -x
    for _ in range(symmetry & 3):
        x, y = y, -x
    if symmetry & 8:
        ring = max(abs(x), abs(y))
        x, y = x // ring * (4 - ring), y // ring * (4 - ring)
    return f"{chr(ord('d') + x)}{y + 4}"


def _tables() -> tuple[NDArray[np.int16], NDArray[np.int16]]:
    points = np.array([[NUMBERS[_image(symmetry, point)] for point in POINTS] for symmetry in range(16)], np.int16)
    shifts = NUMBERS["a7-a7"] + 24 * points[:, :, np.newaxis] + points[:, np.newaxis, :]
    passes = np.full((16, 1), len(MOVES) - 1)
    moves = np.hstack([points, shifts.reshape(16, -1), NUMBERS["xa7"] + points, passes]).astype(np.int16)
    points.flags.writeable = moves.flags.writeable = False
    return points, moves


SYMMETRIES, MOVE_SYMMETRIES = _tables()
"""For each symmetry, the number of each point's image and of each step's. The first changes nothing."""
