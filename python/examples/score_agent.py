"""Scores an agent against perfect play, by the share of its moves that keep the value of the position.

    python3 score_agent.py ~/.morris/standard

To score your own, write a function like `random_agent` and give it to `score`.
"""

import argparse
import random
from collections import Counter
from collections.abc import Callable

import morris

Agent = Callable[[morris.Position], str]

PHASES = ("placing", "moving", "three men")


def random_agent(chance: random.Random) -> Agent:
    return lambda position: chance.choice(position.legal_moves)


def perfect_agent(db: morris.Database, chance: random.Random) -> Agent:
    """Plays any of the best moves, so that its games differ."""

    def choose(position: morris.Position) -> str:
        moves = db.moves(position)
        return chance.choice([m.move for m in moves if (m.result, m.plies) == (moves[0].result, moves[0].plies)])

    return choose


def phase(position: morris.Position) -> str:
    if position.hands[position.turn] > 0:
        return "placing"
    return "moving" if len(position.men(position.turn)) > 3 else "three men"


def score(db: morris.Database, agent: Agent, games: int, chance: random.Random) -> dict[str, tuple[int, int]]:
    """Returns for each phase how many of the agent's moves kept the result, and how many were judged.

    A move is judged only where some move would give the result away. Otherwise an agent that
    blunders early would earn full marks for the rest of its lost game.
    """
    kept: Counter[str] = Counter()
    judged: Counter[str] = Counter()
    opponent = perfect_agent(db, chance)
    for game in range(games):
        board, side = morris.Board(db.start), (morris.WHITE, morris.BLACK)[game % 2]
        # Random openings of all lengths let a weak agent meet the later phases before it has lost.
        opening = chance.randrange(3 * sum(db.start.hands))
        while not board.is_game_over() and len(board.move_stack) < opening + 60:
            position = board.position
            if len(board.move_stack) < opening:
                board.push(chance.choice(board.legal_moves))
            elif board.turn != side:
                board.push(opponent(position))
            else:
                moves = db.moves(position)
                if any(m.result == "unknown" for m in moves):
                    raise morris.NotSolvedError(f'the database does not hold {position!r}: run "morris solve"')
                board.push(agent(position))
                if moves[0].result != moves[-1].result:
                    judged[phase(position)] += 1
                    kept[phase(position)] += result_for(db, board, side) == moves[0].result
    return {name: (kept[name], judged[name]) for name in PHASES}


def result_for(db: morris.Database, board: morris.Board, side: int) -> str:
    """A probe gives the result for the side to move, which is still the agent if it owes a capture."""
    result = db.probe(board).result
    return result if board.turn == side else {"win": "loss", "loss": "win"}.get(result, result)


def share(kept: int, judged: int) -> str:
    return f"{kept / judged:.1%} of {judged}" if judged else "-"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("database", help="a folder, a pack or a pack's URL")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    chance = random.Random(arguments.seed)
    with morris.open(arguments.database) as db:
        print(f"{'agent':8}", *(f"{name:>16}" for name in (*PHASES, "all")))
        for name, agent in ("perfect", perfect_agent(db, chance)), ("random", random_agent(chance)):
            counts = list(score(db, agent, arguments.games, chance).values())
            counts.append((sum(kept for kept, _ in counts), sum(judged for _, judged in counts)))
            print(f"{name:8}", *(f"{share(*count):>16}" for count in counts))


if __name__ == "__main__":
    try:
        main()
    except morris.Error as error:
        raise SystemExit(error) from None
