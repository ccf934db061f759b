"""The library must leave its host alive, whatever the host does."""

import ctypes
import unittest

from support import ENDING, packed, run_python, solved

import morris
from morris import _library

INVALID, CLOSED, STOPPED = 1, 3, 8

# A web server for a pack. Once `hold` is set it sends Ctrl-C at the next request, and answers when that has arrived.
INTERRUPT = """
import http.server, os, pathlib, signal, sys, threading
import numpy as np
import morris

pack, hold, arrived = pathlib.Path(sys.argv[1]).read_bytes(), threading.Event(), threading.Event()

class Handler(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        if hold.is_set():
            hold.clear()
            os.kill(os.getpid(), signal.SIGINT)
            arrived.wait()
        first, last = (min(int(n), len(pack) - 1) for n in self.headers["Range"].removeprefix("bytes=").split("-"))
        self.send_response(206)
        self.send_header("Content-Range", f"bytes {first}-{last}/{len(pack)}")
        self.end_headers()
        self.wfile.write(pack[first : last + 1])

def interrupt(_, frame):
    arrived.set()
    assert frame.f_code.co_name != "call", "Ctrl-C had to wait until the library returned"
    raise KeyboardInterrupt

server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler)
threading.Thread(target=server.serve_forever, daemon=True).start()
db = morris.open(f"http://127.0.0.1:{server.server_port}/exact.pack", cache_bytes=1)
signal.signal(signal.SIGINT, interrupt)
hold.set()
try:
    db.probe_many(np.tile(morris.Position(sys.argv[2]).board, (1000, 1)), morris.BLACK, (0, 0))
except KeyboardInterrupt:
    print("interrupted", db.probe(sys.argv[2]).result)
"""

FORK = """
import multiprocessing, sys
import morris

def probe():
    try:
        print(morris.open(sys.argv[1]).probe(sys.argv[2]).result, flush=True)
    except morris.ForkError as error:
        print("refused" if "spawn" in str(error) else error, flush=True)

for _ in range(2):
    child = multiprocessing.get_context("fork").Process(target=probe)
    child.start()
    child.join()
    probe()
"""

# The parent has used Morris, so each worker must refuse, and not die while it unpickles its task.
POOL_TOO_LATE = """
import multiprocessing, sys
import morris

def use(thing):
    return thing.probe(sys.argv[2]) if isinstance(thing, morris.Database) else repr(next(iter(thing)))

db = morris.open(sys.argv[1])
with multiprocessing.get_context("fork").Pool(1) as pool:
    for thing in db, [db.start], [morris.Board()], morris.Positions.of([db.start]):
        try:
            pool.map_async(use, [thing]).get(60)
        except morris.ForkError:
            print("refused")
"""

# The parent only receives positions and a database, and hands them on.
POOLS_IN_TURN = """
import multiprocessing, sys
import morris

def make():
    return morris.open(sys.argv[1]), morris.Position(sys.argv[2])

with multiprocessing.get_context("fork").Pool(1) as pool:
    db, position = pool.apply(make)
with multiprocessing.get_context("fork").Pool(1) as pool:
    print(db.rules, len({position, position}), position.hands, pool.apply(db.probe, [position]).result)
"""

SPAWN = """
import multiprocessing, sys
import morris

with multiprocessing.get_context("spawn").Pool(1) as pool:
    print(pool.apply(morris.open(sys.argv[1]).probe, [morris.Position(sys.argv[2])]).result)
"""

BROKEN_PIPE = """
import os
import morris

morris.Position()
reader, writer = os.pipe()
os.close(reader)
try:
    os.write(writer, b"x")
except BrokenPipeError:
    print("alive")
"""


class TestProcesses(unittest.TestCase):
    def test_ctrl_c_arrives_during_a_batch(self):
        self.assertEqual(run_python(INTERRUPT, packed("exact"), ENDING), "interrupted loss\n")

    def test_a_fork_works_before_the_first_use_and_is_refused_after(self):
        self.assertEqual(run_python(FORK, solved(), ENDING).split(), ["loss", "loss", "refused", "loss"])

    def test_a_pool_that_is_forked_too_late_says_so(self):
        self.assertEqual(run_python(POOL_TOO_LATE, solved(), ENDING).split(), ["refused"] * 4)

    def test_a_parent_that_only_receives_can_still_fork(self):
        self.assertEqual(run_python(POOLS_IN_TURN, solved(), ENDING), "standard 1 (0, 0) loss\n")

    def test_a_spawned_process_takes_a_database(self):
        self.assertEqual(run_python(SPAWN, solved(), ENDING), "loss\n")

    def test_the_host_still_ignores_sigpipe(self):
        self.assertEqual(run_python(BROKEN_PIPE), "alive\n")


class TestBadCallsFromC(unittest.TestCase):
    def setUp(self):
        self.db, self.library = morris.open(solved()), _library.load()
        self.addCleanup(self.db.close)
        handle, start, value = self.db._handle, self.db.start._record, _library.Value()
        moves = (_library.Move * 24)(), 24, ctypes.c_size_t()
        children = ctypes.byref(start), 1, 0, (_library.Child * 24)(), 24, ctypes.c_size_t()
        self.good = {
            "morris_open": (bytes(solved()), 0, ctypes.c_uint64()),
            "morris_describe_db": (handle, _library.DatabaseInfo()),
            "morris_probe": (handle, start, value),
            "morris_probe_text": (handle, ENDING.encode(), value),
            "morris_probe_many": (handle, ctypes.byref(start), 1, ctypes.byref(value), None),
            "morris_moves": (handle, start, *moves),
            "morris_moves_many": (handle, *children, None),
            "morris_children": (b"wmd", *children),
            "morris_describe_rules": (b"wmd", _library.RulesInfo()),
            "morris_parse": (b"wmd", ENDING.encode(), _library.Position()),
            "morris_format": (b"wmd", start, _library.PLAIN, ctypes.create_string_buffer(31), 31),
            "morris_legal_moves": (b"wmd", start, *moves),
            "morris_play": (b"wmd", start, b"d6 d2", _library.Position(), _library.Outcome()),
        }

    def call_with(self, name, place, argument):
        arguments = list(self.good[name])
        arguments[place] = argument
        return getattr(self.library, name)(*arguments, None)

    def test_null_pointers_and_stale_handles(self):
        for name, arguments in self.good.items():
            _library.call(name, *arguments)
            for place, argument in enumerate(arguments):
                with self.subTest(name, place=place):
                    if argument is self.db._handle:
                        self.assertEqual([self.call_with(name, place, bad) for bad in (0, 2**63)], [CLOSED] * 2)
                    elif not isinstance(argument, int | None):
                        self.assertEqual(self.call_with(name, place, None), INVALID)
        self.assertEqual(self.library.morris_close(0, None), CLOSED)

    def test_bad_numbers(self):
        for name, place, argument in (
            ("morris_open", 1, -1),
            ("morris_probe", 1, _library.Position(board=(3,), hands=(3, 3))),
            ("morris_probe", 1, _library.Position(turn=2, hands=(3, 3))),
            ("morris_probe_many", 2, -1),
            ("morris_moves", 3, 23),
            ("morris_moves_many", 5, 23),
            ("morris_children", 5, 23),
            ("morris_children", 0, b"#4294967295"),
            ("morris_format", 2, 99),
            ("morris_format", 4, 30),
        ):
            with self.subTest(name, place=place):
                self.assertEqual(self.call_with(name, place, argument), INVALID)

    def test_a_batch_can_be_stopped(self):
        self.assertEqual(self.call_with("morris_probe_many", 4, ctypes.c_int32(1)), STOPPED)
        self.assertEqual(self.call_with("morris_moves_many", 7, ctypes.c_int32(1)), STOPPED)

    def test_a_long_message_is_cut_between_characters(self):
        for start in "", "x":
            with self.assertRaises(morris.NotSolvedError) as caught:
                morris.open(solved().joinpath(start + "é" * 100, "é" * 100, "é" * 100))
            self.assertIn(len(str(caught.exception).encode()), (510, 511))
            self.assertNotIn("\N{REPLACEMENT CHARACTER}", str(caught.exception))

    def test_the_points_of_a_move_are_those_of_its_text(self):
        position = morris.Position("white a7 g7 d6 d5 g4 black a1 b2 c3 e3 w 1 1", "lasker+wmd")
        moves = _library.list_moves("morris_legal_moves", position._rules, position._record)
        self.assertIn(b"d7xb2xa1", [m.text for m in moves])
        for m in moves:
            move, (source, target, *takes) = morris.Move(m.text.decode()), [None if p == 24 else p for p in m.points]
            self.assertEqual(
                (source, target, set(takes) - {None}), (move.from_point, move.to_point, set(move.captures))
            )
