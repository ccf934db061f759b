"""The manual's examples and the scripts, run as a user would."""

import re
import sys
import unittest

from support import ENDING, PROGRAM, ROOT, bare, new_folder, run, run_python, solved

import morris


class TestExamples(unittest.TestCase):
    def test_the_manual_prints_what_its_comments_say(self):
        for page in "README.md", "docs/guide/python.md":
            with self.subTest(page):
                variables = bare()
                script = "".join(re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(), re.DOTALL))
                want = re.findall(r"print\(.*\) +# (.*)", script)
                self.assertTrue(want)
                self.assertEqual(run_python(script, cwd=variables["HOME"], env=variables).splitlines(), want)

    def test_perfect_play_scores_full_marks_and_random_play_far_less(self):
        # With three men no move is in the phase "moving", and with the handicap most moves keep the result.
        for flags, columns, ceiling in ("--men 3", 3, 60), ("--hands 4,3", 4, 85):
            table = run(sys.executable, ROOT / "python/examples/score_agent.py", solved(flags), "--games", 50)
            perfect, random = (re.findall(r"([\d.]+)%", row) for row in table.splitlines()[1:])
            self.assertEqual(perfect, ["100.0"] * columns, table)
            self.assertLess(float(random[-1]), ceiling, table)

    def test_the_benchmark_probes_the_positions_that_it_writes(self):
        benchmark = sys.executable, ROOT / "python/examples/benchmark.py", solved(), "--morris", PROGRAM, "--count", 500
        path = new_folder() / "positions.txt"
        run(*benchmark, "--write", path)
        with morris.open(solved()) as db:
            results = [db.probe(line).result for line in path.read_text().splitlines()]
        counts = (results.count(result) for result in ("win", "draw", "loss"))
        self.assertIn("results: {} won, {} drawn, {} lost, 0 unknown".format(*counts), run(*benchmark))

    def test_the_benchmark_of_moves_runs(self):
        times = run(sys.executable, ROOT / "python/examples/benchmark.py", solved(), "--moves", "--count", 50)
        self.assertEqual(re.findall(r"(.*): ", times), ["move_values", "moves_many", "moves in a loop"])

    def test_the_example_in_c(self):
        with morris.open(solved()) as db:
            want = (
                f"win in 23, by {db.best_move(db.start)}\nloss in {db.probe(ENDING).plies}, by {db.best_move(ENDING)}\n"
            )
            self.assertEqual(run(ROOT / "build/c/probe", solved(), db.start.plain(), ENDING), want)
        with self.assertRaisesRegex(AssertionError, "status 1:\nprobe: cannot read the position"):
            run(ROOT / "build/c/probe", solved(), "nonsense")
