"""Solving a game."""

import json
import os
from pathlib import Path

from . import _program
from ._database import Database
from ._errors import InvalidError
from ._position import Board, Position


def solve(
    path: str | os.PathLike[str] | None = None,
    *,
    rules: str | None = None,
    men: int | None = None,
    hands: tuple[int, int] | None = None,
    endgames: int | None = None,
    position: str | Position | Board | None = None,
    drop: bool = False,
    force: bool = False,
    threads: int | None = None,
    memory: int | str | None = None,
    progress: bool = True,
    cache_bytes: int = 0,
) -> Database:
    """Solves a game as "morris solve" does, and opens the folder. Ctrl-C stops it, and the next call goes on.

    With no argument it solves the whole standard game, which takes minutes, 4 GB of memory and 12 GB of disk.

    Args:
        path: the folder. The default is the command's: one in ~/.morris that is named after the rules.
        rules: a name such as "lasker" or "standard+no-flying". The default is the folder's own, or "standard".
        men: solve the game with so many men a side.
        hands: solve the game with so many men for White and for Black.
        endgames: solve the positions with no men in hand and at most so many a side.
        position: solve just what this position needs.
        drop: save half the disk, by dropping the sectors that a short search recovers.
        force: start even if the free disk or memory seems too little.
        threads: the number of cores to use.
        memory: the most memory to use, in bytes or as in "3GiB".
        progress: show a bar on standard error.
        cache_bytes: as for `open`.
    """
    if isinstance(position, Position | Board):
        rules, position = rules or position.rules, position.plain()
    if path == "":
        raise InvalidError("the path is empty: give a folder, or None for the default")
    folder = None if path is None else str(Path(path).expanduser())
    game = {"rules": rules, "men": men, "hands": hands, "endgames": endgames, "position": position}
    means = {"drop": drop, "force": force, "threads": threads, "memory": memory, "json": True}
    with _program.Progress(progress) as bar, _program.run("solve", _program.flags(game | means), folder) as lines:
        for event in map(json.loads, lines):
            if event["event"] == "progress":
                bar.update(event["done"], f"{event['doing']} sector {event['sector']}")
    return Database(folder or event["db"], cache_bytes)
