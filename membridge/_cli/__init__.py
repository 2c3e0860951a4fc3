"""The `membridge` command. Each subcommand is a module with `add_parser(commands)`."""

import argparse
import sys
from collections.abc import Sequence
from importlib import import_module

from membridge import __version__
from membridge._errors import Error

_COMMANDS = ("run", "estimate", "pack")


def main(argv: Sequence[str] | None = None) -> int:
    argv = list(sys.argv[1:] if argv is None else argv)
    parser = argparse.ArgumentParser(
        prog="membridge", description="Keep training inside its memory."
    )
    parser.add_argument("--version", action="version", version=f"membridge {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    # `run` shares its process with the user's script, so only the command asked for is imported.
    for name in argv[:1] if argv and argv[0] in _COMMANDS else _COMMANDS:
        import_module(f"membridge._cli.{name}").add_parser(commands)
    arguments = parser.parse_args(argv)
    try:
        return int(arguments.command(arguments))
    except Error as error:
        print(f"membridge: {error}", file=sys.stderr)
        return 1
