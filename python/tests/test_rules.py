"""Each switch of the rules changes what it should. The package only hands them on to the C library."""

import unittest

from support import BLOCKED, ENDING, LONGEST_RULES, ROOT, new_folder, run, solved

import morris
from morris import Board, Position, Positions

# Black's last man fills the board, and closes no mill on either board.
ALMOST_FULL = "WBWBWBWBWWBWBWBBWBWBWBW. b 0 1"


class TestRules(unittest.TestCase):
    def test_which_men_a_mill_may_take(self):
        mills = "white a7 d7 g4 black b2 d2 f2 w"
        self.assertIn("g4-g7xb2", Position(mills, "wmd-2009").legal_moves)
        self.assertIn("g4-g7", Position(mills, "wmd").legal_moves)
        loose = "white a7 d7 g4 black b2 d2 f2 a1 w"
        self.assertNotIn("g4-g7xb2", Position(loose).legal_moves)
        self.assertIn("g4-g7xb2", Position(loose, "standard+no-protection").legal_moves)

    def test_four_men_fly(self):
        self.assertEqual(len(Position(BLOCKED, "standard+fly-at-4").legal_moves), 4 * 16)

    def test_a_blocked_side(self):
        for fate, outcome in ("loses", morris.BLACK), ("draws", None):
            self.assertEqual(Position(BLOCKED, f"standard+blocked-{fate}").outcome(), (outcome, "no legal move"))
        with self.assertRaisesRegex(morris.IllegalMoveError, "may not pass"):
            Position(ENDING, "standard+blocked-passes").play("pass")

    def test_a_pass_goes_through_every_call(self):
        folder = new_folder()
        with morris.solve(folder, rules="standard+blocked-passes", position=BLOCKED, progress=False) as db:
            board = Board(BLOCKED, db.rules)
            value, positions = db.probe(board), Positions.of([board])
            self.assertEqual((board.legal_moves, db.moves(board)), (["pass"], [("pass", *value)]))
            self.assertEqual(db.moves_many(positions).numbers.tolist(), [[624, -1, -1]])
            self.assertEqual(db.move_values(positions).results[0, 624], db.probe_many(positions).results[0])
            self.assertIn("White to pass", board.svg())
            board.push(db.best_move(board))
            self.assertEqual((board.turn, board.move_stack, board.position), (1, ["pass"], positions.play(624)[0]))
        self.assertRegex(run(ROOT / "build/c/probe", folder, BLOCKED), rf"^{value.result}.*, by pass\n$")

    def test_twelve_men_fill_the_board(self):
        for rules, result in (
            ("standard", "win"),
            ("standard+full-board-draws", "draw"),
            ("morabaraba", "draw"),
            ("twelve", "win"),
        ):
            with self.subTest(rules), morris.open(solved(f"--endgames 3 --rules {rules}")) as db:
                self.assertEqual(db.probe(ALMOST_FULL).result, result)
                self.assertEqual(Position(ALMOST_FULL, rules).play("g1").outcome().reason, "the board is full")

    def test_a_name_that_is_too_long_for_its_field_in_c(self):
        folder = solved(f"--endgames 3 --rules {LONGEST_RULES}")
        with morris.open(folder) as db:
            self.assertEqual((db.rules, db.start.rules), (LONGEST_RULES, LONGEST_RULES))
            self.assertIn(f"by {db.best_move(ENDING)}", run(ROOT / "build/c/probe", folder, ENDING))
