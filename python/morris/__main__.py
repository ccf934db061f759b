"""Runs the command, for "python -m morris"."""

from _morris_command import main

main()
