"""The exceptions."""


class Error(Exception):
    """Any failure that Morris reports."""


class InvalidError(Error, ValueError):
    """A position is unreadable or impossible, or another argument is out of range."""


class IllegalMoveError(InvalidError):
    """A move is unreadable, or the rules forbid it."""


class ClosedError(Error, ValueError):
    """The database has been closed."""


class NotSolvedError(Error):
    """There is no database at the path, or it lacks a sector that the answer needs."""


class CorruptError(Error):
    """A file is damaged, cut short, or from other rules."""


class ReadError(Error, OSError):
    """The disk or the web server failed, or a later release wrote the file."""


class ForkError(Error, RuntimeError):
    """The process was forked after its parent had used Morris."""
