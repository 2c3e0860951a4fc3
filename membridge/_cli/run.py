"""`membridge run`: protect and watch a script that is not changed at all."""

import argparse
import os
import re
import shutil
import subprocess
import sys
from typing import Any

from membridge._cli.options import Options
from membridge._errors import UsageError
from membridge._io.folders import check_spill_folder

_PYTHON = re.compile(r"python[\d.]*(\.exe)?")


def add_parser(commands: Any) -> None:
    parser = commands.add_parser(
        "run",
        help="keep a script inside its memory, and report its leaks and graph growth",
        description="Run a Python script unchanged, page, tile or recompute what would not fit, "
        "and report its leaks and graph growth. Options go before the script. "
        "Everything after it is the script's.",
        usage="%(prog)s [-h] [--limit SIZE] [--spill DIR] [--no-protect] [--report FILE] "
        "[--restarts N] (SCRIPT | -m MODULE | COMMAND) [ARGUMENT ...]",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("--limit", metavar="SIZE", help='cap host memory: "8GB", or "auto"')
    add("--spill", metavar="DIR", help="the folder in which paged tensors wait")
    add("--no-protect", action="store_true", help="only watch, and page nothing")
    add("-m", action="store_true", dest="module", help="run a module, as Python does")
    add("--report", metavar="FILE", help="write a report: FILE.json or FILE.html")
    restarts = "start the script again, up to N times, if it is killed"
    add("--restarts", metavar="N", type=int, default=0, help=restarts)
    # One positional, since argparse would drop a "--" that follows a separate one for the script.
    script = "the script, or a command such as python or torchrun, and its arguments"
    add("script", metavar="SCRIPT", nargs=argparse.REMAINDER, help=script)
    parser.set_defaults(command=run)


def run(arguments: argparse.Namespace) -> int:
    argv = arguments.script[1:] if arguments.script[:1] == ["--"] else arguments.script
    if not argv:
        raise UsageError("Name the script to run: membridge run train.py [ARGUMENT ...]")
    if arguments.restarts < 0:
        raise UsageError(f"--restarts must be 0 or more, not {arguments.restarts}.")
    # The script may change folder.
    report, spill = (x and os.path.abspath(x) for x in (arguments.report, arguments.spill))
    options = Options(arguments.limit, arguments.no_protect, report, spill)
    options.check()
    check_spill_folder(spill, "--spill")
    is_script = arguments.module or _is_script(argv[0])
    if arguments.restarts:
        from membridge._cli.restarts import supervise

        command = _again([sys.executable], options, ["-m"] * arguments.module + argv)
        return supervise(command, arguments.restarts)
    if is_script:
        from membridge._cli import script, watched

        argv = ["-m"] * arguments.module + argv
        return script.execute(argv, watched.Run(argv, options).finish)
    if _PYTHON.fullmatch(os.path.basename(argv[0])) and (start := _start_of_script(argv)):
        python = shutil.which(argv[0]) or sys.executable
        return _become(_again([python, *argv[1:start]], options, argv[start:]), {})
    return _become(argv, options.environment(has_parent=False))


def _is_script(word: str) -> bool:
    if os.path.isfile(word) and (word.endswith(".py") or not shutil.which(word)):
        return True
    if not shutil.which(word) and word != "python":
        raise UsageError(f"Cannot run {word}: it is neither a file nor a command.")
    return False


def _start_of_script(argv: list[str]) -> int | None:
    """Where Python's own options end. None if no script or module follows them."""
    index = 1
    while index < len(argv) and argv[index].startswith("-") and argv[index] != "-m":
        if re.match(r"-[^XW]*[cm]|-$", argv[index]):
            return None
        index += 2 if argv[index] in ("-X", "-W") else 1
    return index if index < len(argv) else None


def _again(python: list[str], options: Options, argv: list[str]) -> list[str]:
    script = ["-m", "--", *argv[1:]] if argv[0] == "-m" else ["--", *argv]
    return [*python, "-m", "membridge", "run", *options.flags(), *script]


def _become(command: list[str], variables: dict[str, str]) -> int:
    """The command takes this process's place, so signals and its exit code need no passing on."""
    try:
        if os.name == "posix":
            os.execvpe(command[0], command, os.environ | variables)
        return subprocess.call(command, env=os.environ | variables)
    except OSError as error:
        raise UsageError(f"Cannot run {command[0]}: {error.strerror}.") from None
