import copy
import pickle
import unittest
from xml.etree import ElementTree

from support import ENDING, LONGEST_RULES, PROGRAM, random_positions, run

import morris
from morris import Board, Move, Position

RULES = ("standard", "wmd", "tournament", "morabaraba", "lasker", "standard+no-flying", "twelve", LONGEST_RULES)


class TestPosition(unittest.TestCase):
    def test_its_parts(self):
        position = Position().play("d6", "D2", "f4")
        self.assertEqual(position.plain(), "....W........W.....B.... b 7 8")
        self.assertEqual((position.turn, position.hands, position.owed), (morris.BLACK, (7, 8), 0))
        self.assertEqual([morris.POINTS[point] for point in position.men(morris.WHITE)], ["d6", "f4"])
        self.assertEqual(len(position.legal_moves), 21)

    def test_points_have_the_numbers_of_the_library(self):
        for number, name in enumerate(morris.POINTS):
            self.assertEqual(Position().play(name).men(morris.WHITE), (number,))

    def test_it_reads_back_all_that_it_prints(self):
        for rules in RULES:
            for position in random_positions(Position(rules=rules), 150):
                for text in position.plain(), position.fen(), str(position):
                    self.assertEqual(Position(text, rules), position, text)
                self.assertEqual(eval(repr(position)), position)
                parts = position.board, position.turn, position.hands
                again = Position.from_board(*parts, owed=position.owed, counter=position.counter, rules=rules)
                self.assertEqual(again, position)

    def test_it_is_a_value(self):
        one, other = Position().play("a7", "a1", "d7"), Position().play("d7", "a1", "a7")
        self.assertEqual(len({one, other, copy.copy(one), copy.deepcopy(one), pickle.loads(pickle.dumps(one))}), 1)
        self.assertNotEqual(one, Position(one, "wmd"))
        self.assertNotEqual(one, one.play("g1"))
        self.assertEqual(Position(rules="wmd+limit-100"), Position(rules="tournament"))
        with self.assertRaises(AttributeError):
            one.turn = morris.WHITE

    def test_a_capture_can_be_a_step_of_its_own(self):
        before = Position().play("a7", "a1", "d7", "d1")
        owing = before.play("g7")
        self.assertEqual((owing.turn, owing.owed, sorted(owing.legal_moves)), (morris.WHITE, 1, ["xa1", "xd1"]))
        self.assertEqual(owing.play("xd1"), before.play("g7xd1"))

    def test_the_end_of_a_game(self):
        self.assertIsNone(Position(ENDING).outcome())
        over = Position("white a7 d7 g7 black a1 d1 b")
        self.assertEqual((over.outcome(), over.legal_moves), ((morris.WHITE, "fewer than three men"), []))

    def test_bad_arguments(self):
        for exception, words, attempt in (
            (morris.InvalidError, "cannot read", lambda: Position("nonsense")),
            (morris.InvalidError, "cannot read", lambda: Position("")),
            (morris.InvalidError, "at most", lambda: Position("." * 10_000)),
            (morris.InvalidError, "impossible", lambda: Position("........................ w 13 13")),
            (morris.InvalidError, "NUL", lambda: Position(ENDING + "\0 1 1")),
            (morris.InvalidError, "unknown rules", lambda: Position(rules="chess")),
            (morris.InvalidError, "impossible", lambda: Position.from_board([1] * 24, 0, (0, 0))),
            (morris.InvalidError, "shape", lambda: Position.from_board([0] * 23, 0, (9, 9))),
            (morris.IllegalMoveError, "occupied", lambda: Position().play("d6", "d6")),
            (morris.IllegalMoveError, "not a move", lambda: Position().play("d4")),
            (morris.IllegalMoveError, "not a move", lambda: Position().play("")),
            (morris.IllegalMoveError, "not a move", lambda: Board().push("d6 d2")),
            (TypeError, "not int", lambda: Position(9)),
            (TypeError, "not NoneType", lambda: Board().push(None)),
            (IndexError, "no move", lambda: Board().pop()),
        ):
            with self.subTest(words), self.assertRaisesRegex(exception, words):
                attempt()

    def test_the_picture_is_the_program_s_in_the_size_asked_for(self):
        fullest = "WBWBWBWBWWBWBWBBWBWBWBW. b 0 1"
        for rules, text in ("standard", ENDING), ("morabaraba", fullest):
            want = ElementTree.fromstring(run(PROGRAM, "query", "--svg", "--rules", rules, text))
            want.attrib |= {"width": "200", "height": "200"}
            got = ElementTree.fromstring(Position(text, rules).svg(200))
            self.assertEqual(ElementTree.tostring(got), ElementTree.tostring(want))
        self.assertEqual(Board()._repr_svg_(), Position().svg())


class TestMove(unittest.TestCase):
    def test_its_points(self):
        for text, points in {
            "a7": (None, 0, ()),
            "a7-d7xg1": (0, 1, (23,)),
            "xa7": (None, None, (0,)),
            "g7xb6xd6": (None, 2, (3, 4)),
        }.items():
            move = Move(text)
            self.assertEqual((move, (move.from_point, move.to_point, move.captures)), (text, points))


class TestBoard(unittest.TestCase):
    def test_push_and_pop(self):
        board = Board()
        board.push("d6")
        kept, copies = board.position, [board.copy(), copy.deepcopy(board), pickle.loads(pickle.dumps(board))]
        board.push("d2")
        with self.assertRaises(morris.IllegalMoveError):
            board.push("d2")
        self.assertEqual((board.move_stack, board.position), (["d6", "d2"], kept.play("d2")))
        self.assertEqual(board.pop(), "d2")
        for other in copies:
            self.assertEqual(other, board)
            self.assertEqual((other.pop(), other.position), ("d6", Position()))
        self.assertEqual(board.position, kept)

    def test_the_third_occurrence_draws(self):
        board = Board(ENDING)
        for move in ("d5-e5", "g1-d1", "e5-d5", "d1-g1") * 2:
            self.assertFalse(board.is_game_over())
            board.push(move)
        self.assertEqual(board.outcome(), (None, "threefold repetition"))
        self.assertFalse(board.position.is_game_over())
