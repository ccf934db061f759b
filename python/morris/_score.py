"""Scoring an agent against perfect play."""

import random
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from ._database import Database, ValuedMove
from ._errors import NotSolvedError
from ._position import BLACK, WHITE, Board, Position

Agent = Callable[[Position], str]
"""A function from a position to a move. If its move closes a mill and names no man, it is asked for the capture."""

_PHASES = ("placing", "moving", "three men", "all")
_PLIES = 60  # that a game lasts at most, after its opening


class Score(NamedTuple):
    """How many of an agent's moves kept the result, of those that were judged."""

    kept: int
    judged: int

    def __str__(self) -> str:
        return f"{self.kept / self.judged:.1%} of {self.judged}" if self.judged else "-"


def score(db: Database, agent: Agent, games: int = 200, seed: int = 1) -> dict[str, Score]:
    """Lets an agent play from random openings against perfect play, with each colour by turns.

    Returns its score in the phases "placing", "moving" and "three men", and in "all". A move is judged only
    where some move would give the result away. Otherwise an agent that blunders early would earn full marks
    for the rest of its lost game.
    """
    chance = random.Random(seed)
    kept: Counter[str] = Counter()
    judged: Counter[str] = Counter()
    for game in range(games):
        board, side = Board(db.start), (WHITE, BLACK)[game % 2]
        # Openings of all lengths let a weak agent meet the later phases before it has lost.
        opening = chance.randrange(3 * sum(db.start.hands))
        while not board.is_game_over() and len(board.move_stack) < opening + _PLIES:
            position = board.position
            if len(board.move_stack) < opening:
                board.push(chance.choice(board.legal_moves))
                continue
            moves = _known_moves(db, position)
            if board.turn != side:
                board.push(chance.choice([m.move for m in moves if m[1:] == moves[0][1:]]))
                continue
            board.push(agent(position))
            if moves[0].result != moves[-1].result:
                for phase in _phase(position), "all":
                    judged[phase] += 1
                    kept[phase] += _result_for(db, board, side) == moves[0].result
    return {phase: Score(kept[phase], judged[phase]) for phase in _PHASES}


def _known_moves(db: Database, position: Position) -> list[ValuedMove]:
    moves = db.moves(position)
    if any(m.result == "unknown" for m in moves):
        raise NotSolvedError(f"the database does not hold {position!r}: morris.solve adds it")
    return moves


def _phase(position: Position) -> str:
    if position.hands[position.turn] > 0:
        return "placing"
    return "moving" if len(position.men(position.turn)) > 3 else "three men"


def _result_for(db: Database, board: Board, side: int) -> str:
    """A probe gives the result for the side to move, which is still the agent if it owes a capture."""
    result = db.probe(board).result
    return result if board.turn == side else {"win": "loss", "loss": "win"}.get(result, result)
