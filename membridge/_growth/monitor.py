"""The watch and the lock inside a guard."""

import numbers
import threading
from threading import get_ident
from time import perf_counter

from membridge._callers import warn
from membridge._errors import UsageError
from membridge._growth.builds import hub
from membridge._growth.findings import Finding
from membridge._growth.locks import Rule
from membridge._growth.protocol import Build
from membridge._growth.watcher import Watcher
from membridge._own_work import is_own_work

# A quicker call has built nothing, and a slower one does not notice the cost of listening.
_SLOW_CALL = 0.001
_CALLS_HEARD_AFTER_A_SLOW_ONE = 50


class _Call(threading.local):
    depth = 0
    start = 0.0
    listening = False


class StepMonitor:
    """`with monitor:` counts a call as a step, and after `finalize_after` calls locks it."""

    def __init__(self, name: str, *, watch: bool, finalize_after: int | None) -> None:
        whole = isinstance(finalize_after, numbers.Integral) and type(finalize_after) is not bool
        if finalize_after is not None and not (whole and finalize_after >= 0):
            raise UsageError(
                f"finalize_after must be a number of calls or None, not {finalize_after!r}."
            )
        self._watcher = Watcher() if watch else None
        self._finalize_after = finalize_after
        self._rule = None
        if finalize_after is not None:
            self._rule = Rule(f"in `{name}`, which has finalize_after={finalize_after}")
        self._call = _Call()
        self._calls = 0
        self._listen_until = _CALLS_HEARD_AFTER_A_SLOW_ONE if watch else 0

    @property
    def findings(self) -> list[Finding]:
        return [] if self._watcher is None else list(self._watcher.findings)

    def leak(self) -> Finding | None:
        """Memory has run out. The finding of a leak that explains it, if there is one."""
        return None if self._watcher is None else self._watcher.leak()

    def reset(self) -> None:
        """Forget the trends, and count the calls before the lock from the start."""
        self._calls = 0
        if self._watcher is not None:
            self._listen_until = _CALLS_HEARD_AFTER_A_SLOW_ONE
            self._watcher.forget()

    def __enter__(self) -> None:
        call = self._call
        if not call.depth:
            call.listening = self._calls < self._listen_until or self._is_locked()
            if call.listening:
                hub.add(self._hear, get_ident())
            call.start = perf_counter()
        call.depth += 1

    def __exit__(self, kind: type[BaseException] | None, *error: object) -> None:
        call = self._call
        call.depth -= 1
        if call.depth:
            return
        now = perf_counter()
        if call.listening:
            hub.remove(self._hear, get_ident())
        if kind is not None or is_own_work():
            return
        self._calls += 1
        if self._watcher is not None:
            if now - call.start > _SLOW_CALL:
                self._listen_until = self._calls + _CALLS_HEARD_AFTER_A_SLOW_ONE
            for finding, told in self._watcher.step(now) or ():
                if not told:
                    warn(finding.warning())

    def _is_locked(self) -> bool:
        return self._finalize_after is not None and self._calls >= self._finalize_after

    def _hear(self, build: Build) -> None:
        if self._rule is not None and self._is_locked():
            self._rule.check(build)
        if self._watcher is not None:
            self._watcher.note(build)
