"""Runs the program that the package holds. In a process of its own it can be stopped, and gives its memory back."""

import contextlib
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator, Mapping

from _morris_command import PROGRAM

from ._errors import Error, InvalidError

_BAD_USAGE = 2


def flags(options: Mapping[str, object]) -> list[str]:
    """Writes options as flags. None and False mean that one is not given."""
    words = []
    for name, value in options.items():
        flag = "--" + name.replace("_", "-")
        if isinstance(value, Iterable) and not isinstance(value, str):
            value = ",".join(map(str, value))
        if value is not None and value is not False:
            words.append(flag if value is True else f"{flag}={value}")
    return words


@contextlib.contextmanager
def run(command: str, words: Iterable[str], database: str | None) -> Iterator[Iterable[str]]:
    """Gives the lines that a command prints. An exception, such as that of Ctrl-C, ends the command."""
    # Other users can read a command line, and a signed URL is a secret.
    variables = os.environ | ({} if database is None else {"MORRIS_DB": database})
    line = [str(PROGRAM), command, *words]
    with (
        tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace") as log,
        subprocess.Popen(line, env=variables, stdout=subprocess.PIPE, stderr=log, encoding="utf-8") as process,
    ):
        try:
            yield process.stdout or ()
        except BaseException:
            process.terminate()
            process.communicate()
            raise
        if status := process.wait():
            log.seek(0)
            said = log.read().rpartition(f"morris {command}: ")[2].partition('\nSee "morris')[0].strip()
            said = said.replace("$MORRIS_DB", "the path") if database else said
            raise (InvalidError if status == _BAD_USAGE else Error)(
                said if status > 0 else f"morris {command} was ended by the signal {-status}: it may lack memory"
            )


class Progress:
    """Shows how far long work has come: as a bar in a terminal or a notebook, and as occasional lines in a log."""

    def __init__(self, shown: bool) -> None:
        self._shown = shown and sys.stderr is not None
        self._bar = self._shown and (sys.stderr.isatty() or "ipykernel" in sys.modules)
        self._began = self._last = time.monotonic()

    def update(self, fraction: float, doing: str) -> None:
        now = time.monotonic()
        if not self._shown or now - self._last < (0.2 if self._bar else 5):
            return
        self._last, text = now, f"{fraction:4.0%}  {now - self._began:.0f}s  {doing}"
        text = f"\r[{'#' * int(20 * fraction):20}] {text:56.56}" if self._bar else text + "\n"
        print(text, end="", file=sys.stderr, flush=True)

    def __enter__(self) -> "Progress":
        return self

    def __exit__(self, *exception: object) -> None:
        if self._bar and self._last > self._began:
            print(f"\r{'':79}\r", end="", file=sys.stderr, flush=True)
