"""Scores an agent against perfect play, by the share of its moves that keep the value of the position.

    python3 score_agent.py ~/.morris/standard

To score your own, write a function like `random_agent` and give it to `morris.score`.
"""

import argparse
import random

import morris


def random_agent(chance: random.Random) -> morris.Agent:
    return lambda position: chance.choice(position.legal_moves)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("database", help="a folder, a pack or a pack's URL")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    with morris.open(arguments.database) as db:
        agents: dict[str, morris.Agent] = {
            "perfect": lambda position: db.moves(position)[0].move,
            "random": random_agent(random.Random(arguments.seed)),
        }
        scores = {name: morris.score(db, agent, arguments.games, arguments.seed) for name, agent in agents.items()}
    print(f"{'agent':8}", *(f"{phase:>16}" for phase in scores["perfect"]))
    for name, by_phase in scores.items():
        print(f"{name:8}", *(f"{score!s:>16}" for score in by_phase.values()))


if __name__ == "__main__":
    try:
        main()
    except morris.Error as error:
        raise SystemExit(error) from None
