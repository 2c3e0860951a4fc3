"""Putting SIGTERM off until the end of a step."""

import os
import signal
import threading
from types import FrameType
from typing import Any, Self


class Termination:
    """Inside the block SIGTERM only sets `requested`. If still set at the end, it is sent again."""

    def __init__(self) -> None:
        self.requested = False
        self._previous: Any = None
        self._process = os.getpid()

    def __enter__(self) -> Self:
        # A handler that was not installed from Python could not be put back.
        if _is_main_thread() and signal.getsignal(signal.SIGTERM) is not None:
            self._previous = signal.signal(signal.SIGTERM, self._note)
        return self

    def __exit__(self, *error: object) -> None:
        if _is_main_thread() and signal.getsignal(signal.SIGTERM) == self._note:
            signal.signal(signal.SIGTERM, self._previous)
            if self.requested:
                signal.raise_signal(signal.SIGTERM)

    def _note(self, number: int, frame: FrameType | None) -> None:
        if os.getpid() == self._process:
            self.requested = True
        else:  # A forked worker inherited this handler, and reaches no step's end.
            signal.signal(number, self._previous)
            signal.raise_signal(number)

    def carry_out(self) -> None:
        """Do what the signal would have done. Exiting is by `SystemExit`, so that clean-up runs."""
        self.requested = False
        if callable(self._previous):
            # A handler may act only while it is the installed one, as `membridge run`'s does.
            signal.signal(signal.SIGTERM, self._previous)
            self._previous(signal.SIGTERM, None)
            self._previous = signal.signal(signal.SIGTERM, self._note)
        elif self._previous != signal.SIG_IGN:
            raise SystemExit(128 + signal.SIGTERM)


def _is_main_thread() -> bool:
    return threading.current_thread() is threading.main_thread()
