"""`membridge run --restarts`: start a script again when it is killed."""

import contextlib
import logging
import os
import signal
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from membridge._checkpoint import progress

logger = logging.getLogger("membridge")


def _signals(*names: str) -> list[signal.Signals]:
    return [getattr(signal, name) for name in names if hasattr(signal, name)]


# The kernel kills with SIGKILL and daemons such as earlyoom with SIGTERM. An allocator that fails
# inside a framework aborts or crashes.
_KILLS = _signals("SIGKILL", "SIGTERM", "SIGABRT", "SIGSEGV", "SIGBUS")
_STOPS = _signals("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT")
_MESSAGES = _signals("SIGUSR1", "SIGUSR2")
_FROM_KEYBOARD = _signals("SIGINT", "SIGQUIT")


class _Child:
    """The running command. Signals sent to this process are passed on to it."""

    def __init__(self) -> None:
        self.told_to_stop = False
        self._process: subprocess.Popen[bytes] | None = None
        self._unsent: list[int] = []

    def run(self, command: list[str], environment: dict[str, str]) -> int:
        """Its exit code, or the negative number of the signal that killed it."""
        with subprocess.Popen(command, env=environment) as self._process:
            while self._unsent:
                self._process.send_signal(self._unsent.pop())
            code = self._process.wait()
        self._process = None
        return code

    @contextlib.contextmanager
    def receiving_signals(self) -> Iterator[None]:
        # An ignored signal stays ignored, so that the command inherits what nohup asked for.
        numbers = [n for n in _STOPS + _MESSAGES if signal.getsignal(n) != signal.SIG_IGN]
        previous = {number: signal.signal(number, self._pass_on) for number in numbers}
        try:
            yield
        finally:
            for number, handler in previous.items():
                signal.signal(number, handler)

    def _pass_on(self, number: int, frame: object) -> None:
        self.told_to_stop |= number in _STOPS
        if self._process is None:
            self._unsent.append(number)
        elif not (number in _FROM_KEYBOARD and _has_the_terminal()):
            self._process.send_signal(number)


def _has_the_terminal() -> bool:
    """If so, Ctrl-C has reached the command already, and a second would cut its clean-up short."""
    if not hasattr(os, "tcgetpgrp"):
        return True
    for descriptor in (0, 1, 2):
        with contextlib.suppress(OSError):
            return os.tcgetpgrp(descriptor) == os.getpgrp()
    return False


def supervise(command: list[str], restarts: int) -> int:
    """Run `command`, and again up to `restarts` times if it is killed. Returns its exit code."""
    child, used = _Child(), 0
    with tempfile.TemporaryDirectory(prefix="membridge-") as folder, child.receiving_signals():
        marker = Path(folder, "progress")
        marker.touch()
        while True:
            before = marker.read_text()
            status = child.run(command, os.environ | {progress.VARIABLE: str(marker)})
            code = status if status >= 0 else 128 - status  # As a shell reports it.
            if child.told_to_stop or code - 128 not in _KILLS:
                return code
            name = signal.Signals(code - 128).name
            # A shell passes a signal on as this code, but a script can also choose it.
            how = "was killed by" if status < 0 else f"exited with code {code}, the code for"
            killed = f"The script {how} {name}"
            if used and marker.read_text() == before:
                logger.error(
                    "%s, and has saved no new checkpoint since its restart, so it is not started "
                    "again. Use a membridge.Session, with a save_every that it can reach.",
                    killed,
                )
                return code
            if used == restarts:
                logger.error("%s, and all %d restarts are used.", killed, restarts)
                return code
            used += 1
            logger.warning("%s. Restart %d of %d.", killed, used, restarts)
