"""Running a script in this process just as `python SCRIPT` or `python -m MODULE` would."""

import builtins
import contextlib
import importlib.util
import os
import runpy
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from importlib.machinery import SourceFileLoader
from types import ModuleType

from membridge._callers import adopt_file

_ENDING_SIGNALS = [getattr(signal, n) for n in ("SIGTERM", "SIGHUP") if hasattr(signal, n)]

# Our own `__main__`, which is still running.
_replaced: list[ModuleType] = []


def execute(argv: list[str], finish: Callable[[int, BaseException | None], None]) -> int:
    """Run `python *argv`. `finish(exit_code, error)` is called once, unless it is killed."""
    process, finished = os.getpid(), threading.Lock()

    def finish_once(code: int, error: BaseException | None = None) -> int:
        # A child that the script has forked ends here too.
        if os.getpid() == process and finished.acquire(blocking=False):
            for stream in (sys.stdout, sys.stderr):
                with contextlib.suppress(Exception):
                    stream.flush()
            finish(code, error)
        return code

    try:
        with _before_ending_signals(finish_once):
            code, error = _outcome_of(argv)
            _wait_for_threads()
    except KeyboardInterrupt as interrupt:
        _print_traceback(interrupt)
        finish_once(128 + signal.SIGINT)
        # Python ends by that signal itself when nothing catches this.
        sys.excepthook = lambda *error: None
        raise
    return finish_once(code, error)


def _outcome_of(argv: list[str]) -> tuple[int, BaseException | None]:
    try:
        run_as_main(argv)
    except SystemExit as request:
        if request.code is None or isinstance(request.code, int):
            code = request.code or 0
            return code % 256 if os.name == "posix" else code, None
        print(request.code, file=sys.stderr)
        return 1, None
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        _print_traceback(error)
        return 1, error
    return 0, None


def _wait_for_threads() -> None:
    # As Python does at exit. Merely joining them would wait for ever on an idle thread pool.
    getattr(threading, "_shutdown", lambda: None)()


def run_as_main(argv: list[str]) -> None:
    # runpy would put the old `__main__` back at the end, before exit handlers and threads finish.
    module = ModuleType("__main__")
    vars(module).update(__builtins__=builtins)
    _replaced.append(sys.modules["__main__"])
    sys.modules["__main__"], sys.argv = module, list(argv)
    if argv[0] == "-m":
        del sys.argv[1]
        if not sys.flags.safe_path:
            sys.path[0] = os.getcwd()
        spec = importlib.util.find_spec(argv[1].partition(".")[0])
        if spec is not None:  # An installed package that is run is the user's own.
            adopt_file(spec.origin or "")
        runpy._run_module_as_main(argv[1])  # type: ignore[attr-defined]  # What Python calls.
        return
    path = os.path.abspath(argv[0])
    loader = SourceFileLoader("__main__", path)
    vars(module).update(__file__=path, __cached__=None, __loader__=loader)
    if not sys.flags.safe_path:
        sys.path[0] = os.path.dirname(os.path.realpath(path))
    exec(compile(loader.get_data(path), path, "exec", dont_inherit=True), vars(module))


def _print_traceback(error: BaseException) -> None:
    traceback = error.__traceback__
    while traceback is not None and traceback.tb_frame.f_globals is globals():
        traceback = traceback.tb_next
    sys.last_value = error  # As Python does. Exit handlers tell a failed script by it.
    sys.excepthook(type(error), error.with_traceback(traceback), traceback)


@contextlib.contextmanager
def _before_ending_signals(finish: Callable[[int], object]) -> Iterator[None]:
    """A signal that would end the script still does, after the summary."""

    def end(number: int, frame: object) -> None:
        # Otherwise the script has a handler of its own, which calls the one that it replaced.
        if signal.getsignal(number) is end:
            signal.signal(number, signal.SIG_DFL)
            try:
                finish(128 + number)
            finally:
                signal.raise_signal(number)

    def restore() -> None:
        for number in _ENDING_SIGNALS:
            if signal.getsignal(number) is end:
                signal.signal(number, signal.SIG_DFL)

    if threading.current_thread() is threading.main_thread():
        for number in _ENDING_SIGNALS:
            if signal.getsignal(number) == signal.SIG_DFL:
                signal.signal(number, end)
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=restore)
    try:
        yield
    finally:
        restore()
