"""The calls for many positions, against those for one."""

import csv
import pickle
import unittest

import numpy as np
from support import BLOCKED, ENDING, PROGRAM, new_folder, packed, random_positions, run, solved

import morris
from morris import MOVES, Move, Position, Positions
from morris._arrays import CODES


def first_steps(position):
    """The steps that `play` accepts, by trying them all."""
    for number, name in enumerate(MOVES):
        try:
            position.play(name)
        except morris.IllegalMoveError:
            continue
        yield number


def coded(value):
    return CODES[value.result], -1 if value.plies is None else value.plies


def owing_two():
    """White may take b6 and then d6, but not the other way round, as b6 stands in a second mill."""
    return Position("white d7 g7 a4 a1 black b6 d6 f6 b4 b2 w 1 0", "wmd-2009").play("a7")


class TestNumbers(unittest.TestCase):
    def test_the_numbers_are_those_of_the_manual(self):
        want = {"a7": 0, "g1": 23, "a7-d7": 25, "g1-d1": 598, "xa7": 600, "xg1": 623, "pass": 624}
        self.assertEqual(({name: MOVES.index(name) for name in want}, len(set(MOVES))), (want, 625))
        self.assertEqual(Move("a7-d7xb6xd6").numbers, (25, 603, 604))
        self.assertEqual(Move.from_numbers(*np.array([25, 604, 603])), "a7-d7xb6xd6")
        self.assertEqual((Move.from_numbers(624, -1, -1), Move("PASS").to_point), ("pass", None))
        for numbers in (625,), (-2,), (), (0, 1), (624, 600):
            with self.subTest(numbers), self.assertRaises(morris.IllegalMoveError):
                Move.from_numbers(*numbers)


class TestPositions(unittest.TestCase):
    def each_rule_set(self):
        yield [owing_two(), owing_two().play("xb6")]
        yield [Position(BLOCKED, "standard+blocked-passes")]
        for rules in "standard", "tournament", "twelve", "lasker+double-capture+no-protection+fly-at-5":
            yield random_positions(Position(rules=rules), 240)[::8]

    def test_masks_steps_and_children(self):
        for singles in self.each_rule_set():
            positions = pickle.loads(pickle.dumps(Positions.of(singles)))
            self.assertEqual(list(positions), singles)
            mask, (parents, numbers, after) = positions.legal_mask(), positions.children()
            for i, single in enumerate(singles):
                steps = list(first_steps(single))
                self.assertEqual(mask[i].nonzero()[0].tolist(), steps, single)
                played = positions[[i] * len(steps)].play(steps)
                self.assertEqual(list(played), [single.play(MOVES[step]) for step in steps])
                rows = numbers[parents == i]
                self.assertEqual([Move.from_numbers(*row) for row in rows], single.legal_moves)
                want = [single.play(*(MOVES[step] for step in row if step >= 0)) for row in rows]
                self.assertEqual(list(after[parents == i]), want)

    def test_images_keep_the_moves(self):
        self.assertEqual(len(np.unique(morris.SYMMETRIES, axis=0)), 16)
        for singles in self.each_rule_set():
            positions = Positions.of(singles)
            mask, images = positions.legal_mask(), positions.images()
            self.assertEqual(list(images[::16]), singles)
            for symmetry in range(16):
                turned = images[symmetry::16]
                np.testing.assert_array_equal(turned.boards[:, morris.SYMMETRIES[symmetry]], positions.boards)
                np.testing.assert_array_equal(turned.legal_mask()[:, morris.MOVE_SYMMETRIES[symmetry]], mask)

    def test_no_positions(self):
        none, db = Positions.of([]), morris.open(solved())
        shapes = none.legal_mask().shape, none.children().numbers.shape, db.move_values(none).plies.shape
        self.assertEqual((shapes, len(none.images()), len(none.play([]))), (((0, 625), (0, 3), (0, 625)), 0, 0))

    def test_bad_arguments(self):
        two, db = Positions.of([ENDING, Position()]), morris.open(solved())
        for exception, words, attempt in (
            (morris.IllegalMoveError, "position 0: a7 is illegal", lambda: two.play(0)),
            (morris.InvalidError, r"numbers\[1\] is 625", lambda: two.play([0, 625])),
            (morris.InvalidError, "different rules", lambda: Positions.of([Position(), Position(rules="wmd")])),
            (morris.InvalidError, "position 0: impossible", lambda: Positions([[1] * 24], 0, (0, 0)).legal_mask()),
            (morris.InvalidError, "wmd rules", lambda: db.move_values(Positions.of([ENDING], "wmd"))),
            (TypeError, "Positions.of", lambda: db.moves_many([ENDING])),
            (TypeError, "Positions alone", lambda: db.probe_many(two.boards)),
            (TypeError, "one str", lambda: Positions.of(ENDING)),
            (ValueError, "read-only", lambda: two.boards.fill(0)),
        ):
            with self.subTest(words), self.assertRaisesRegex(exception, words):
                attempt()


class TestMoveValues(unittest.TestCase):
    def assert_agrees_with_single_calls(self, db, singles):
        positions = Positions.of(singles)
        moves, steps = db.moves_many(positions), db.move_values(positions)
        got = zip(moves.parents, moves.numbers, moves.results, moves.plies, strict=True)
        want = [(i, m.move, *coded(m)) for i, single in enumerate(singles) for m in db.moves(single)]
        self.assertEqual([(i, Move.from_numbers(*row), *value) for i, row, *value in got], want)
        np.testing.assert_array_equal(steps.results != morris.ILLEGAL, positions.legal_mask())
        for i, step in zip(*np.nonzero(steps.results != morris.ILLEGAL), strict=True):
            after = singles[i].play(MOVES[step])
            if after.owed:  # the same side moves again. A pack may know the distance only now that the hand is empty
                result, plies = coded(db.probe(after))
                plies = plies if db.probe(singles[i]).plies is not None or db.kind == "exact" else -1
            else:
                result, plies = coded(next(m for m in db.moves(singles[i]) if m.move == MOVES[step]))
            self.assertEqual((steps.results[i, step], steps.plies[i, step]), (result, plies), (singles[i], step))

    def test_folders(self):
        for flags in "--hands 4,3", "--men 3 --rules tournament", "--men 3 --rules lasker --drop":
            with self.subTest(flags), morris.open(solved(flags)) as db:
                outside = Position(rules=db.rules)
                self.assert_agrees_with_single_calls(db, [outside, *random_positions(db.start, 60)])

    def test_packs(self):
        for kind in "play", "results":
            with self.subTest(kind), morris.open(packed(kind)) as db:
                self.assert_agrees_with_single_calls(db, random_positions(Position(ENDING), 20))

    def test_two_captures_that_are_owed(self):
        with morris.solve(new_folder(), position=owing_two(), progress=False) as db:
            self.assert_agrees_with_single_calls(db, [owing_two()])

    def test_images_have_the_same_values(self):
        with morris.open(solved()) as db:
            positions = Positions.of(random_positions(db.start, 100))
            np.testing.assert_array_equal(
                db.probe_many(positions.images()), np.repeat(db.probe_many(positions), 16, axis=1)
            )


class TestSample(unittest.TestCase):
    def test_it_has_the_rows_of_the_command(self):
        db = morris.open(solved("--hands 4,3"))
        for flags, options in (
            ("--sector 3-3 --sector 4-3", {"sectors": ["3-3", "4-3"]}),
            (
                "--games beginner,casual --seed 7 --part test",
                {"games": ["beginner", "casual"], "seed": 7, "part": "test"},
            ),
        ):
            sample = db.sample(50, move_values=True, **options)
            table = run(PROGRAM, "export", "--db", solved("--hands 4,3"), "--sample", 50, *flags.split())
            want = [" ".join(row[:4]) for row in csv.reader(table.splitlines()[1:])]
            self.assertEqual([position.plain() for position in sample.positions], want)
            np.testing.assert_array_equal((sample.results, sample.plies), db.probe_many(sample.positions))
            np.testing.assert_array_equal(sample.moves, db.move_values(sample.positions))

    def test_a_part_for_training_hides_values_and_falsifies_none(self):
        db = morris.open(solved())
        sample = db.sample(50, part="train", move_values=True)
        true, shown = db.move_values(sample.positions), sample.moves.results != morris.UNKNOWN
        self.assertFalse(shown.all())
        np.testing.assert_array_equal(np.array(sample.moves)[:, shown], np.array(true)[:, shown])

    def test_bad_options(self):
        with morris.open(solved()) as db:
            with self.assertRaisesRegex(morris.InvalidError, "unknown level"):
                db.sample(1, games="master")
            with self.assertRaisesRegex(morris.InvalidError, "at least 1"):
                db.sample(0)
        with self.assertRaises(morris.ClosedError):
            db.sample(1)
