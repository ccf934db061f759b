import contextlib
import os
import pickle
import shutil
import threading
import unittest
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from support import ENDING, new_folder, packed, probe_many, query, random_positions, solved

import morris

CODES = {"win": morris.WIN, "draw": morris.DRAW, "loss": morris.LOSS, "unknown": morris.UNKNOWN}


class TestValues(unittest.TestCase):
    def assert_agrees_with_the_program(self, path, start=None):
        with morris.open(path) as db:
            positions = random_positions(start or db.start, 300)
            results, plies = probe_many(db, positions)
            for i, (position, want) in enumerate(zip(positions, query(path, positions), strict=True)):
                value = want["result"], want.get("plies")
                self.assertEqual(db.probe(position), value, position)
                self.assertEqual(db.probe(position.plain()), value, position)
                self.assertEqual((results[i], plies[i]), (CODES[want["result"]], want.get("plies", -1)), position)
                moves = [(m["move"], m["result"], m.get("plies")) for m in want["moves"]]
                self.assertCountEqual(db.moves(position), moves, position)
                self.assertCountEqual(position.legal_moves, [move for move, _, _ in moves], position)

    def test_every_rule_set(self):
        for flags in (
            "--men 3",
            "--men 3 --rules tournament",
            "--men 3 --rules morabaraba",
            "--men 3 --rules lasker",
            "--men 3 --no-flying --drop",
            "--men 3 --rules twelve --no-protection --fly-at 4 --blocked draws",
            "--hands 4,3",
        ):
            with self.subTest(flags):
                self.assert_agrees_with_the_program(solved(flags))

    def test_every_kind_of_pack(self):
        for kind in "exact", "play", "results":
            with self.subTest(kind):
                self.assertEqual(morris.open(packed(kind)).kind, kind)
                self.assert_agrees_with_the_program(packed(kind), morris.Position(ENDING))

    def test_best_moves_win_in_as_many_plies_as_the_value_says(self):
        with morris.open(solved()) as db:
            board = morris.Board(db.start)
            self.assertEqual(db.probe(board), ("win", 23))
            while move := db.best_move(board):
                board.push(move)
            self.assertEqual((len(board.move_stack), board.outcome().winner), (23, morris.WHITE))

    def test_a_position_that_is_not_held(self):
        with morris.open(solved()) as db:
            self.assertEqual(db.probe(morris.Position()), ("unknown", None))
            results, plies = db.probe_many(np.zeros((1, 24), int), 0, (9, 9))
            self.assertEqual((results[0], plies[0]), (morris.UNKNOWN, -1))
            with self.assertRaisesRegex(morris.NotSolvedError, "morris solve"):
                db.best_move(morris.Position())


class TestArrays(unittest.TestCase):
    def setUp(self):
        self.db = morris.open(solved())
        self.addCleanup(self.db.close)

    def test_any_integers_in_any_layout(self):
        positions = [p for p in random_positions(self.db.start, 100) if not p.owed]
        arrays = [np.array([getattr(p, name) for p in positions]) for name in ("board", "turn", "hands")]
        want = np.array(probe_many(self.db, positions))
        for dtype in "i1", "u1", ">i4", "u8":
            got = self.db.probe_many(*(np.asfortranarray(array, dtype)[::-1] for array in arrays))
            np.testing.assert_array_equal(got, want[:, ::-1])

    def test_no_positions(self):
        results, plies = self.db.probe_many(np.zeros((0, 24), int), [], (3, 3))
        self.assertEqual((results.shape, results.dtype, plies.shape, plies.dtype), ((0,), np.int8, (0,), np.int16))

    def test_more_positions_than_the_library_takes_at_once(self):
        boards = np.zeros((2**20 + 2, 24), np.uint8)
        boards[:] = morris.Position("white a7 d7 g7 black a1 d1 b").board
        boards[-1] = morris.Position(ENDING).board
        results, plies = self.db.probe_many(boards, morris.BLACK, (0, 0))
        self.assertEqual((plies[-1], plies[:-1].max(), results.max()), (self.db.probe(ENDING).plies, 0, morris.LOSS))

    def test_bad_arrays(self):
        good = {"boards": np.zeros((3, 24), int), "sides": [0, 0, 0], "hands": [(3, 3)] * 3}
        for exception, words, bad in (
            (ValueError, r"boards has the shape \(24,\)", {"boards": np.zeros(24, int)}),
            (ValueError, r"boards has the shape \(24, 3\)", {"boards": np.zeros((24, 3), int)}),
            (ValueError, r"boards has the shape \(\)", {"boards": None}),
            (ValueError, r"sides has the shape \(1,\)", {"sides": [0]}),
            (ValueError, r"hands has the shape \(3, 1\)", {"hands": [[3]] * 3}),
            (TypeError, "boards has the dtype float64", {"boards": np.zeros((3, 24))}),
            (TypeError, "sides has the dtype bool", {"sides": True}),
            (TypeError, "sides has the dtype <U1", {"sides": ["w"] * 3}),
            (ValueError, r"boards\[0\]\[0\] is -1", {"boards": -np.eye(3, 24, dtype=int)}),
            (ValueError, r"sides\[2\] is 256", {"sides": [0, 0, 256]}),
            (ValueError, r"hands\[0\] is 259", {"hands": (259, 3)}),
            (ValueError, "counters is 65536", {"counters": 65536}),
            (ValueError, "position 1: impossible position: White has", {"hands": [(3, 3), (13, 3), (3, 3)]}),
            (ValueError, "position 2: impossible position: White owes", {"owed": [0, 0, 1]}),
        ):
            with self.subTest(words), self.assertRaisesRegex(exception, words):
                self.db.probe_many(**good | bad)


class TestFailures(unittest.TestCase):
    def test_bad_arguments(self):
        db = morris.open(solved())
        for exception, words, attempt in (
            (morris.NotSolvedError, "no database", lambda: morris.open(new_folder())),
            (morris.InvalidError, "NUL", lambda: morris.open(f"{solved()}\0")),
            (morris.InvalidError, "cache_bytes", lambda: morris.open(solved(), 2**64)),
            (morris.InvalidError, "cannot read", lambda: db.probe("nonsense")),
            (morris.InvalidError, "impossible", lambda: db.moves("white a7 black a1 w")),
            (morris.InvalidError, "lasker rules", lambda: db.probe(morris.Position(ENDING, "lasker"))),
            (TypeError, "not bytes", lambda: db.probe(ENDING.encode())),
            (TypeError, "not NoneType", lambda: db.moves(None)),
        ):
            with self.subTest(words), self.assertRaisesRegex(exception, words):
                attempt()

    def test_a_damaged_file(self):
        folder = shutil.copytree(solved(), new_folder() / "copy")
        (folder / "3-3-0-0.sector").write_bytes(b"damaged")
        with morris.open(folder) as db, self.assertRaisesRegex(morris.CorruptError, "3-3-0-0"):
            db.probe(ENDING)

    def test_a_closed_database(self):
        with morris.open(solved()) as db:
            again = pickle.loads(pickle.dumps(db))
        db.close()
        for attempt in db.probe, db.moves, db.best_move, lambda position: probe_many(db, [position]):
            with self.assertRaises(morris.ClosedError):
                attempt(db.start)
        self.assertEqual(again.probe(ENDING).result, "loss")

    def test_a_change_of_working_folder(self):
        self.addCleanup(os.chdir, os.getcwd())  # noqa: PTH109
        os.chdir(solved().parent)
        with morris.open(solved().name) as db:
            os.chdir(new_folder())
            self.assertEqual(db.probe(ENDING).result, "loss")

    def test_closing_while_threads_probe(self):
        def probe_until_closed(db, started):
            started.wait()
            with contextlib.suppress(morris.ClosedError):
                while True:
                    self.assertEqual([db.probe(position) for position in positions], values)
                    np.testing.assert_array_equal(probe_many(db, positions), arrays)

        positions = random_positions(morris.Position(ENDING), 20)
        for path in solved(), packed("exact"):
            with morris.open(path) as db:
                values, arrays = [db.probe(position) for position in positions], probe_many(db, positions)
            for probes in range(10):
                started = threading.Barrier(5)
                with ThreadPoolExecutor(4) as pool, morris.open(path) as db:
                    threads = [pool.submit(probe_until_closed, db, started) for _ in range(4)]
                    started.wait()
                    for position in positions[:probes]:
                        db.probe(position)
                for thread in threads:
                    thread.result()
