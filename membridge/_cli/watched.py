"""One process under `membridge run`, from its first finding to its summary."""

import atexit
import contextlib
import json
import multiprocessing.process
import os
import sys
import threading
from pathlib import Path
from typing import Any

from membridge._cli import report
from membridge._cli.options import Options, is_page
from membridge._cli.profile import StepProfile
from membridge._diagnosis import gathering
from membridge._growth.findings import Finding, Withdrawal
from membridge._growth.steps import ScriptWatch
from membridge._io.atomic import Draft
from membridge._memory import limit
from membridge._memory.data_limit import host_caps
from membridge._paging.protect import Protection
from membridge._patch import Patch
from membridge._progress import above_bars

# Each launcher's variables for a process's rank and for the number of ranks.
_RANKS = (
    ("RANK", "WORLD_SIZE"),
    ("SLURM_PROCID", "SLURM_NTASKS"),
    ("OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"),
    ("LOCAL_RANK", "WORLD_SIZE"),
)


class Run:
    membridge_holds = ()
    is_running = False

    def __init__(self, argv: list[str], options: Options, child_of: str | None = None) -> None:
        """`child_of` is "script" or "launcher", for a process that one of those has started."""
        Run.is_running = True
        self._argv, self._report, self._child_of = list(argv), options.report, child_of
        self._stack, before = contextlib.ExitStack(), dict(os.environ)
        if child_of != "script":
            # A launcher such as accelerate imports a framework too, but writes no report.
            is_script = child_of is None or argv[0].endswith(".py")
            variables = options.environment(has_parent=is_script)
            os.environ.update(variables)
            self._stack.callback(_restore, {name: before.get(name) for name in variables})
        self._profile = StepProfile() if options.report else None
        self._watch = ScriptWatch(self._announce, self._profile.at_step if self._profile else None)
        self._watch.start()
        if options.limit is not None:
            self._stack.enter_context(limit(options.limit))
        self._protection = None
        if not options.no_protect:
            self._protection = Protection(report.name(argv), options.spill, explains=False)

    def finish(self, exit_code: int | None, error: BaseException | None) -> None:
        # The limit still counts, for the diagnosis and the forecasts, but refuses nothing.
        with self._stack, host_caps.lifted():
            if self._profile is not None:
                self._profile.stop()
            protection, leak = self._protection, self._watch.leak() if error else None
            # After a signal this is in the middle of a step, and the process is about to end.
            if protection is not None and (exit_code or 0) <= 128:
                protection.lift()
            name, culprit = report.name(self._argv), protection.culprit if protection else None
            death = gathering.diagnosis(name, error, culprit, leak, paged=protection is not None)
            self._watch.stop(error)
            result = self._result(exit_code)
        Run.is_running = False
        result["out_of_memory"] = death and {"cause": death.cause, "message": str(death)}
        if self._child_of is None or report.has_news(result):
            _say(report.summary(result))
            if (path := self._path()) is not None and _write(result, path):
                _say(f"The report is in {path}.")

    def _announce(self, news: Finding | Withdrawal) -> None:
        _say(str(news))
        # The kernel may kill a leaking script, and then there is no end to write it at.
        if (path := self._path()) is not None and not is_page(path):
            _write(self._result(None), path)

    def _result(self, exit_code: int | None) -> report.Result:
        result = report.of_watch(self._argv, exit_code, self._watch)
        result["step_memory"] = self._profile and self._profile.best
        if self._protection is not None:
            result["saved"] = self._protection.saved()
        elif not result["protection"]["messages"]:
            result["protection"] = None
        return result

    def _path(self) -> Path | None:
        if self._report is None:
            return None
        path, rank = Path(self._report), _rank()
        if rank is None and self._child_of != "script":
            return path
        return path.with_suffix((f".rank{rank}" if rank else f".pid{os.getpid()}") + path.suffix)


def start_in_child(shared: dict[str, Any]) -> None:
    """A process below `membridge run` is about to import its first framework."""
    if Run.is_running or threading.current_thread() is not threading.main_thread():
        return
    parent = "script" if shared["has_parent"] else "launcher"
    run = Run(sys.argv if sys.argv[0] != "-m" else ["python"], Options(*shared["options"]), parent)
    errors: list[BaseException | None] = []

    def run_target(original: Any, process: Any) -> None:
        try:
            original(process)
        except BaseException as error:  # torch's wrapper exits while it handles the real error.
            errors.append(error.__context__ if isinstance(error, SystemExit) else error)
            raise

    def finish(process: int = os.getpid()) -> None:
        if process == os.getpid():
            error = errors.pop() if errors else getattr(sys, "last_value", None)
            run.finish(1 if error else None, error)

    Patch(multiprocessing.process.BaseProcess, "run", run_target, every_thread=True).__enter__()
    atexit.register(finish)


def _restore(variables: dict[str, str | None]) -> None:
    for name, value in variables.items():
        os.environ.pop(name, None)
        os.environ.update({} if value is None else {name: value})


def _write(result: report.Result, path: Path) -> bool:
    try:
        if is_page(path):
            from membridge._cli import page  # It imports matplotlib.
        text = page.render(result) if is_page(path) else json.dumps(result, indent=1) + "\n"
        with Draft(path) as file:  # A kill in mid-write leaves the earlier report whole.
            file.write(text.encode(errors="replace"))
    except Exception as error:  # The exit code stays the script's.
        _say(f"Cannot write the report to {path}: {getattr(error, 'strerror', None) or error}.")
        return False
    return True


def _rank() -> str | None:
    ranks = (os.environ.get(rank) for rank, size in _RANKS if os.environ.get(size) != "1")
    return next(filter(None, ranks), None)


def _say(text: str) -> None:
    # The script may have replaced or closed `sys.stderr`.
    with contextlib.suppress(OSError, ValueError), above_bars():
        rank = "" if _rank() is None else f" (rank {_rank()})"
        # In one write, so that the ranks' lines do not mix.
        print(f"membridge{rank}: {text}\n", end="", file=sys.__stderr__, flush=True)
