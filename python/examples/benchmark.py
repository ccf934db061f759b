"""Times a cached probe, and probe_many on random positions of a database. Every arrangement is equally likely.

With --moves it times the values of all moves instead, for positions from play.
"""

import argparse
import copy
import csv
import resource
import statistics
import subprocess
import sys
import time
import timeit
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import morris

Numbers = NDArray[np.uint8]


def sector_sizes(program: str, database: str) -> Counter[tuple[int, ...]]:
    """Counts the arrangements in each sector."""
    table = subprocess.run([program, "stats", "--db", database, "--tsv"], stdout=subprocess.PIPE, text=True, check=True)
    sizes: Counter[tuple[int, ...]] = Counter()
    for row in csv.DictReader(table.stdout.splitlines(), delimiter="\t"):
        sector = tuple(int(row[name]) for name in ("mover", "opponent", "mover_hand", "opponent_hand"))
        sizes[sector] += int(row["positions"])
    return sizes


def draw(sizes: Counter[tuple[int, ...]], count: int, seed: int) -> tuple[Numbers, Numbers, Numbers]:
    """Picks sectors by their sizes, and shuffles their men over the board."""
    boards, sides, hands, weights = [], [], [], []
    for (white, black, white_hand, black_hand), size in sorted(sizes.items()):
        sides.append(morris.BLACK if white_hand > black_hand else morris.WHITE)  # as in an even game
        if sides[-1] == morris.BLACK:
            white, black, white_hand, black_hand = black, white, black_hand, white_hand
        boards.append([1] * white + [2] * black + [0] * (24 - white - black))
        hands.append((white_hand, black_hand))
        weights.append(size)
    chance = np.random.default_rng(seed)
    picked = chance.choice(len(weights), count, p=np.array(weights) / sum(weights))
    shuffled = chance.permuted(np.array(boards, np.uint8)[picked], axis=1)
    return shuffled, np.array(sides, np.uint8)[picked], np.array(hands, np.uint8)[picked]


def write(path: Path, boards: Numbers, sides: Numbers, hands: Numbers) -> None:
    symbols = bytes.maketrans(b"\0\1\2", b".WB")
    with path.open("w") as file:
        for board, side, (white, black) in zip(boards, sides, hands, strict=True):
            print(board.tobytes().translate(symbols).decode(), "wb"[side], white, black, file=file)


def time_probe(db: morris.Database, position: str | morris.Position) -> float:
    """Returns the median, over several runs, of the microseconds that a probe takes."""
    probes = 20_000
    return statistics.median(timeit.repeat(lambda: db.probe(position), number=probes, repeat=5)) / probes * 1e6


def time_moves(db: morris.Database, count: int, seed: int) -> None:
    positions = db.sample(count, seed=seed, games="all").positions
    singles = list(positions)
    ways: dict[str, Callable[[morris.Database], object]] = {
        "move_values": lambda fresh: fresh.move_values(positions),
        "moves_many": lambda fresh: fresh.moves_many(positions),
        "moves in a loop": lambda fresh: sum(len(fresh.moves(single)) for single in singles),
    }
    for name, way in ways.items():
        with copy.copy(db) as fresh:  # with nothing in its cache
            began, used = time.perf_counter(), time.process_time()
            way(fresh)
            print(f"{name}: {time.perf_counter() - began:.2f} s, and {time.process_time() - used:.2f} s of CPU")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("database", help="a folder, a pack or a pack's URL")
    parser.add_argument("--count", type=int, default=1_000_000, help="the number of positions")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--write", type=Path, metavar="FILE", help='write the positions for "morris query -", and stop')
    parser.add_argument("--morris", default="bin/morris", metavar="PATH", help="the program, which lists the sectors")
    parser.add_argument("--moves", action="store_true", help="time the values of all moves")
    arguments = parser.parse_args()
    if arguments.moves:
        time_moves(morris.open(arguments.database), arguments.count, arguments.seed)
        return

    positions = draw(sector_sizes(arguments.morris, arguments.database), arguments.count, arguments.seed)
    if arguments.write:
        write(arguments.write, *positions)
        return
    with morris.open(arguments.database) as db:
        began = time.perf_counter()
        results, _ = db.probe_many(*positions)
        seconds = time.perf_counter() - began
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        print(f"probe_many: {len(results):,} positions in {seconds:.2f} s, {len(results) / seconds:,.0f} a second")
        names = {"won": morris.WIN, "drawn": morris.DRAW, "lost": morris.LOSS, "unknown": morris.UNKNOWN}
        print("results:", ", ".join(f"{np.count_nonzero(results == code):,} {name}" for name, code in names.items()))
        print(f"peak memory: {peak:.0f} MiB")
        text = "white d7 g7 g1 black d5 a4 g4 b"
        print(f"a cached probe of text: {time_probe(db, text):.1f} µs")
        print(f"a cached probe of a Position: {time_probe(db, morris.Position(text, db.rules)):.1f} µs")


if __name__ == "__main__":
    main()
