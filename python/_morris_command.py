"""The command "morris". It is no part of the package, so that it starts without the time that NumPy takes to load."""

import os
import signal
import sys
from pathlib import Path

PROGRAM = Path(__file__).with_name("morris") / "morris"


def main() -> None:
    for ignored in signal.SIGPIPE, signal.SIGXFSZ:  # by Python, and else by the program too
        signal.signal(ignored, signal.SIG_DFL)
    os.execv(PROGRAM, [str(PROGRAM), *sys.argv[1:]])
