"""The wheel is the whole product: these tests have no other program on the path."""

import re
import sys
import unittest
from importlib import metadata
from pathlib import Path

from support import ENDING, ROOT, bare, new_folder, packed, run, run_python

import morris

COMMAND = Path(morris.__file__).parents[1] / "bin" / "morris"

# Sends Ctrl-C to this process alone, as a notebook does, once a notebook's bar shows.
INTERRUPT = """
import os, signal, sys
import morris

class Notebook:
    def write(self, text):
        if "%" in text:
            print(text.strip()[0], flush=True)
            os.kill(os.getpid(), signal.SIGINT)
    flush = isatty = lambda self: False

signal.signal(signal.SIGINT, signal.default_int_handler)  # a job in the background starts with it ignored
sys.modules["ipykernel"], sys.stderr = sys, Notebook()
try:
    morris.solve(men=7, threads=1, force=True)
except KeyboardInterrupt:
    try:
        os.wait()
    except ChildProcessError:
        print("stopped", morris.solve(men=3, progress=False).probe(sys.argv[1]).plies)
"""


class TestWheel(unittest.TestCase):
    def test_the_versions_agree(self):
        for command in [COMMAND], [sys.executable, "-m", "morris"]:
            self.assertRegex(run(*command, "--version", env=bare()), rf"^morris {re.escape(morris.__version__)},")
        self.assertIn(f"\nversion: {morris.__version__}\n", (ROOT / "CITATION.cff").read_text())
        self.assertIn(f"\n## {morris.__version__}\n", (ROOT / "CHANGELOG.md").read_text())

    def test_the_tag_states_the_glibc_that_the_library_needs(self):
        needs = run("readelf", "--version-info", "--dynamic", Path(morris.__file__).with_name("libmorris.so"))
        minor = max(17, *map(int, re.findall(r"GLIBC_2\.(\d+)", needs)), 36 * ("DT_RELR" in needs))
        wheel = metadata.distribution("morris-solver").read_text("WHEEL")
        self.assertRegex(wheel, rf"Root-Is-Purelib: false\nTag: py3-none-manylinux_2_{minor}_")
        allowed = {"libc", "libdl", "libpthread", "libresolv"}  # among those that manylinux lets a wheel count on
        self.assertLessEqual(set(re.findall(r"Shared library: \[(lib\w+)", needs)), allowed)

    def test_the_command_writes_a_site(self):
        folder = new_folder()
        run(COMMAND, "site", "--db", packed("play"), "--out", folder, env=bare())
        self.assertTrue((folder / "index.html").exists())

    def test_solve_uses_the_folder_that_the_command_does(self):
        variables = bare()
        script = "import morris; print(morris.solve(hands=(3, 3), rules='wmd').start.hands)"
        self.assertEqual(run_python(script, env=variables), "(3, 3)\n")
        self.assertIn("win", run(COMMAND, "query", "--rules", "wmd", "--men", 3, "--json", env=variables))

    def test_solve_takes_a_position_with_its_rules(self):
        position = morris.Position(ENDING, "standard+no-flying")
        with morris.solve(new_folder(), position=position, memory=2**30, drop=True) as db:
            self.assertEqual(db.rules, position.rules)
            self.assertNotEqual(db.probe(position).result, "unknown")

    def test_ctrl_c_ends_a_solve_and_leaves_the_folder_sound(self):
        self.assertEqual(run_python(INTERRUPT, ENDING, env=bare()), "[\nstopped 26\n")

    def test_solve_says_what_is_wrong(self):
        for words, options in (
            ("--men is 2", {"men": 2}),
            ("unknown rules", {"rules": "chess"}),
            ("--men and --endgames", {"men": 3, "endgames": 3}),
            ("needs a folder", {"path": packed("play")}),
            ("empty", {"path": ""}),
        ):
            with self.subTest(words), self.assertRaisesRegex(morris.InvalidError, words):
                morris.solve(**{"path": new_folder()} | options)
