"""The watch and the lock inside a guard."""

import numbers
import sys
import threading
from threading import get_ident
from time import perf_counter

from membridge._errors import UsageError
from membridge._growth.builds import hub
from membridge._growth.findings import Finding, tell
from membridge._growth.locks import Rule
from membridge._growth.protocol import Build
from membridge._growth.watcher import Watcher
from membridge._own_work import is_own_work

# A quicker call has built nothing, and a slower one does not notice the cost of listening.
_SLOW_CALL = 0.001
_CALLS_HEARD_AFTER_A_SLOW_ONE = 50


class _Call(threading.local):
    def __init__(self) -> None:
        self.depth, self.start, self.listening = 0, 0.0, False


class StepMonitor:
    """`with monitor:` counts a call as a step, and after `finalize_after` calls locks it."""

    membridge_holds = ()

    def __init__(self, name: str, *, watch: bool, finalize_after: int | None) -> None:
        whole = isinstance(finalize_after, numbers.Integral) and type(finalize_after) is not bool
        if finalize_after is not None and not (whole and finalize_after >= 0):
            raise UsageError(
                f"finalize_after must be a number of calls or None, not {finalize_after!r}."
            )
        self._watcher = Watcher() if watch else None
        self._locked_from = sys.maxsize if finalize_after is None else finalize_after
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

    # `__enter__` and `__exit__` run on every guarded call, so they call as little as they can.
    def __enter__(self) -> None:
        call = self._call
        if not call.depth:
            if not self._listen_until <= self._calls < self._locked_from:
                hub.add(self._hear, get_ident())
                call.listening = True
            call.start = perf_counter()
        call.depth += 1

    def __exit__(self, kind: type[BaseException] | None, error: object, trace: object) -> None:
        call = self._call
        call.depth = depth = call.depth - 1
        if depth:
            return
        now = perf_counter()
        if call.listening:
            call.listening = False
            hub.remove(self._hear, get_ident())
        if kind is not None or is_own_work():
            return
        self._calls += 1
        if (watcher := self._watcher) is not None:
            if now - call.start > _SLOW_CALL:
                self._listen_until = self._calls + _CALLS_HEARD_AFTER_A_SLOW_ONE
            watcher.steps += 1
            if now >= watcher.due_time or watcher.steps == watcher.census_step:
                for news, told in watcher.look():
                    if not told:
                        tell(news)

    def _hear(self, build: Build) -> None:
        if self._rule is not None and self._calls >= self._locked_from:
            self._rule.check(build)
        if self._watcher is not None:
            self._watcher.note(build)
