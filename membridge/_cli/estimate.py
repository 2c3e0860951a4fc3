"""`membridge estimate`: the memory that a script needs, without allocating it."""

import argparse
import contextlib
import os
import sys
from typing import Any, NoReturn

from membridge._cli import script
from membridge._errors import UsageError
from membridge._estimate.script import ScriptEstimate
from membridge._sizes import parse_size


def add_parser(commands: Any) -> None:
    parser = commands.add_parser(
        "estimate",
        help="print the memory that a script's step needs, without allocating it",
        description="Run a Python script on tensors that hold no data until its steps repeat, and "
        "print the memory that a step needs. Options go before the script.",
        usage="%(prog)s [-h] [--memory SIZE] (SCRIPT | -m MODULE) [ARGUMENT ...]",
        allow_abbrev=False,
    )
    parser.add_argument("--memory", metavar="SIZE", help='what the verdict is about: "16GB"')
    parser.add_argument(
        "-m", action="store_true", dest="module", help="run a module, as Python does"
    )
    parser.add_argument(
        "script", metavar="SCRIPT", nargs=argparse.REMAINDER, help="the script and its arguments"
    )
    parser.set_defaults(command=run)


def run(arguments: argparse.Namespace) -> NoReturn:
    argv = arguments.script[1:] if arguments.script[:1] == ["--"] else arguments.script
    if not argv:
        raise UsageError("Name the script: membridge estimate train.py [ARGUMENT ...]")
    if not arguments.module and not os.path.isfile(argv[0]):
        raise UsageError(f"Cannot estimate {argv[0]}: it is not a file.")
    memory = None if arguments.memory is None else parse_size(arguments.memory, "--memory")
    ScriptEstimate(memory, _end).run(lambda: script.run_as_main(["-m"] * arguments.module + argv))


def _end(text: str, has_failed: bool) -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        with contextlib.suppress(Exception):  # The script may have replaced or closed it.
            stream.flush()
    with contextlib.suppress(OSError, ValueError):
        # The script's progress bar has not ended its line.
        line = f"\nmembridge: {text}" if has_failed else f"\n{text}"
        print(line, file=sys.__stderr__ if has_failed else sys.__stdout__, flush=True)
    os._exit(has_failed)
