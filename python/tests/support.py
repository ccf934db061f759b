"""Small solved games, and the program that gives a second opinion. "make test-lib" runs these tests."""

import functools
import json
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

import morris

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = ROOT / "bin" / "morris"
ENDING = "white d7 g7 g1 black d5 a4 g4 b"
BLOCKED = "white a7 d7 g7 a4 black b4 d6 g4 a1 w"
LONGEST_RULES = "lasker+double-capture+no-protection+fly-at-4+blocked-passes+full-board-draws+limit-100"

_scratch = tempfile.TemporaryDirectory()


def new_folder():
    return Path(tempfile.mkdtemp(dir=_scratch.name))


def bare():
    """The environment of a new user, who has no Go and no other program."""
    return {"PYTHONPATH": os.environ["PYTHONPATH"], "HOME": str(new_folder()), "PATH": ""}


def run(*command, **options):
    """Returns what a command prints. The time-out turns a hang into a failure."""
    done = subprocess.run([str(word) for word in command], capture_output=True, text=True, timeout=300, **options)
    if done.returncode:
        raise AssertionError(f"{command} ends with the status {done.returncode}:\n{done.stderr}")
    return done.stdout


def run_python(script, *arguments, **options):
    return run(sys.executable, "-c", script, *arguments, **options)


@functools.cache
def solved(flags="--men 3"):
    folder = new_folder()
    run(PROGRAM, "solve", "--db", folder, *flags.split())
    return folder


def packed(kind):
    """A pack of the standard rules that holds the endgame of three men against three."""
    return ROOT / "db" / "testdata" / f"{kind}.pack"


def query(database, positions):
    lines = run(PROGRAM, "query", "--db", database, "--json", "-", input="\n".join(p.plain() for p in positions))
    return [json.loads(line) for line in lines.splitlines()]


def random_positions(start, count):
    """Positions from random games, some of them finished and some with a capture owed."""
    chance, positions = random.Random(1), [start]
    while len(positions) < count:
        if moves := positions[-1].legal_moves:
            move = chance.choice(moves)
            positions.append(positions[-1].play(move.partition("x")[0] or move if chance.random() < 0.5 else move))
        else:
            positions.append(start)
    return positions


def probe_many(db: morris.Database, positions):
    boards, sides, hands, owed, counters = zip(
        *((p.board, p.turn, p.hands, p.owed, p.counter) for p in positions), strict=True
    )
    return db.probe_many(boards, sides, hands, owed=owed, counters=counters)
