"""Draws a position as SVG."""

from collections.abc import Sequence

from ._move import POINTS

# In the picture's units a file or a rank is 10 wide.
_PLACES = [(10 * (ord(name[0]) - ord("a")), 10 * (7 - int(name[1]))) for name in POINTS]
_INK = "#5b4123"
_MEN = (f'r=".8" fill="{_INK}"', 'r="3.4" fill="#fffdf9"', 'r="3.4" fill="#26221c"')  # by what stands on the point


def draw(board: Sequence[int], lines: Sequence[Sequence[int]], caption: str, size: int) -> str:
    path = "".join("M{} {}L{} {}".format(*_PLACES[line[0]], *_PLACES[line[2]]) for line in lines)
    men = "".join(f'<circle cx="{x}" cy="{y}" {_MEN[man]}/>' for (x, y), man in zip(_PLACES, board, strict=True))
    files = "".join(f'<text x="{10 * i}" y="67.5">{name}</text>' for i, name in enumerate("abcdefg"))
    ranks = "".join(f'<text x="-6.5" y="{10 * i + 1}">{name}</text>' for i, name in enumerate("7654321"))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-11 -7 82 82" width="{size:d}" height="{size:d}" role="img">'
        f"<title>{caption}</title>"
        '<rect x="-11" y="-7" width="82" height="82" rx="2" fill="#e9cf9f"/>'
        f'<g stroke="{_INK}" stroke-width=".5"><path d="{path}"/>{men}</g>'
        f'<g fill="{_INK}" font-family="sans-serif" font-size="3" text-anchor="middle">'
        f'{files}{ranks}<text x="30" y="72.5">{caption}</text></g></svg>'
    )
