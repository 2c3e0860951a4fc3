"""The watch itself: told of each step, it decides when to look and what to report."""

import contextlib
import dataclasses
import itertools
import logging
import threading
import weakref
from collections.abc import Hashable, Iterator
from time import perf_counter, thread_time

from membridge._growth import gauge, places, trends
from membridge._growth.budget import Budget
from membridge._growth.causes import Inquiry
from membridge._growth.finding_log import FindingLog, News
from membridge._growth.findings import Finding
from membridge._growth.leaks import Leak, Search
from membridge._growth.measures import Holder
from membridge._growth.pools import Pools
from membridge._growth.protocol import Build
from membridge._growth.repeats import BuildLog
from membridge._growth.units import Unit
from membridge._growth.workers import Workers

logger = logging.getLogger("membridge")

_MOST_AT_ONCE = 4
_SIGNAL_SHARE = 0.0012  # Of the running time, for reading how much memory is in use.
_FAST_BYTES_PER_STEP = 500_000

_watchers: "weakref.WeakSet[Watcher]" = weakref.WeakSet()


def forget_all() -> None:
    for watcher in list(_watchers):
        watcher.forget()


class Watcher:
    """`thread` is the one that runs the loop, if another reports its steps."""

    membridge_holds = ()

    def __init__(self, unit: Unit | None = None, thread: int | None = None) -> None:
        self.unit, self.log = unit or Unit(), FindingLog()
        self.steps = 0
        self.loop: Hashable = None
        """Which of a script's loops is running."""
        self.workers = Workers(self.unit)
        self._thread = thread
        self._busy = threading.Lock()
        self._crowd: list[Holder] = []
        self._failed = False
        self.forget()
        _watchers.add(self)

    @property
    def findings(self) -> list[Finding]:
        return [suspicion.finding for suspicion in self.log.standing]

    def forget(self) -> None:
        """Start the trends afresh. What has been reported stays reported."""
        self.pools, self.search, self._builds = Pools(), Search(self.unit), BuildLog()
        self.inquiry = Inquiry(self.pools, self.search, self._builds, self.unit, self._thread)
        self.log.stop_following()
        self._gauge, self._budget = gauge.Gauge(), Budget(self.steps)
        short = trends.PASS_GAPS if self.unit.gathers else ()
        self._gaps = itertools.chain(trends.OPENING_GAPS[1:], short, itertools.cycle(trends.GAPS))
        self.census_step = self._wanted_step = self.steps + trends.OPENING_GAPS[0]
        self.due_time = self._rise = self._left_at = self._worked_from = 0.0
        self._planned_at = self._signal_step = self.steps
        self._signal: dict[str, int] = {}
        self._urgent = False

    def note(self, build: Build) -> None:
        with _harmless():
            if self._builds.note(build, self.steps + 1):
                self.due_time = 0.0

    def step(self) -> News:
        """Count a step, and look if that is due."""
        self.steps += 1
        is_due = perf_counter() >= self.due_time or self.steps == self.census_step
        return self.look() if is_due else []

    def note_failure(self) -> None:
        """A backward pass has run out of memory. See which variables hold its graph."""
        if not self._failed:
            with self._busy, _harmless():
                self._count()
                self._failed = True
                self.census_step = self._wanted_step = self.steps + 1

    def forget_failure(self) -> None:
        """Nobody caught it, so no later step lacks that memory."""
        self._failed = False

    def end(self, locals_are_gone: bool = False) -> News:
        """The loop is over, so judge it on the evidence so far."""
        return self.look(True, locals_are_gone)

    def leak(self, count: bool = True) -> Finding | None:
        """Memory has run out. The leak that holds a real share of it, if there is one."""
        with self._busy, _harmless():
            if count and self.steps > self.search.step:
                self._count()
            for leak in self.search.leaks(trends.OUT_OF_MEMORY):
                if self.search.is_large(self.search.held(leak.holder)):
                    return dataclasses.replace(self.search.suspicion(leak).finding, steps_left=None)
            standing = {each.key: each.finding for each in self.log.standing}
            # By the clock, data that is being loaded grows just as a leak in native code does.
            if self.unit.name != "second" and self.pools.steady(trends.URGENT):
                return standing.get("process")
        return None

    def look(self, ended: bool = False, locals_are_gone: bool = False) -> News:
        if not self._busy.acquire(blocking=False):
            return []
        news: News = []
        try:
            with _harmless():
                self._read_signal()
                builds = self._builds.suspicions(self.steps, ended, self._rise, self.unit)
                news += self.log.enter(builds)
                if ended:
                    self._last_judgement(locals_are_gone, news)
                elif self.steps >= self._wanted_step:
                    self._take_census(news)
            self._left_at, self._worked_from = perf_counter(), thread_time()
            return news
        finally:
            self._busy.release()

    def _read_signal(self) -> None:
        start, steps = perf_counter(), self.steps - self._signal_step
        if self._left_at and steps and self._thread is None:
            work = max(0, thread_time() - self._worked_from) / steps
            self.unit.work += (work - self.unit.work) * steps / self.steps
        self._budget.pay_off(start - self._left_at, steps, bool(self._rise))
        self.log.advance(self.loop, steps)
        self._signal_step, self._signal = self.steps, self._gauge.sample(self.steps)
        self.pools.add(self.steps, self._signal)
        graph_is_growing = self._builds.poll(self.steps)
        pool, self._rise = self._gauge.rise()
        if not self._urgent and self._runs_out_soon(pool, self._rise):
            self._urgent = self._budget.pursuing = True
            self._wanted_step = min(self._wanted_step, self.search.step + trends.URGENT_GAP)
            self.census_step = max(self._wanted_step, self.steps + 1)
        # The pause is capped, or one slow reading would put off the next for minutes.
        pause = min((perf_counter() - start) / _SIGNAL_SHARE, 2.0)
        self.due_time = start if graph_is_growing else start + pause

    def _runs_out_soon(self, pool: str | None, rate: float) -> bool:
        if rate < _FAST_BYTES_PER_STEP or self._holders():
            return False
        free = gauge.free(pool)
        return free is not None and free < rate * trends.URGENT_STEPS_LEFT

    def _take_census(self, news: News) -> None:
        if not self._budget.allows(self.steps, self._signal):
            self.census_step = self._budget.free_step()
            return
        self._count()
        news += self.log.review()
        self._judge(trends.URGENT if self._urgent or self.unit.gathers else trends.STEADY, news)
        self._plan()

    def _count(self) -> None:
        start, frame = perf_counter(), places.frame_of(self._thread)
        self.search.count(self.steps, frame, quiet=self._thread is None)
        self.pools.add_census(self.steps, self.search.last.bytes if self.search.last else 0)
        self.workers.count(self.steps, places.user_file(frame))
        self._budget.spend(self.steps, perf_counter() - start, self._signal)

    def _plan(self) -> None:
        rises = [self.search.longest_rise(self._holders())]
        intervals, span = max(rises if self.findings else [*rises, self.pools.longest_rise()])
        is_followed = any(each.trail for each in self.log.standing)
        self._urgent = self._runs_out_soon(None, self.search.fastest())
        self._budget.pursuing = bool(intervals or is_followed or self.workers.is_rising())
        confirming = intervals >= trends.STEADY.intervals - 1 and span >= sum(trends.GAPS)
        if self._urgent:
            gap = trends.URGENT_GAP
        elif confirming and self.steps - self._planned_at > trends.CONFIRMING_GAP:
            gap = trends.CONFIRMING_GAP
        else:
            gap = next(self._gaps)
        self._planned_at = self.steps
        self.census_step = self._wanted_step = self.steps + gap

    def _last_judgement(self, locals_are_gone: bool, news: News) -> None:
        is_behind = self.steps - self.search.step >= trends.URGENT_GAP and self.search.step
        if is_behind or self._failed:
            # A script that has ended has freed its locals, so they are judged on earlier censuses.
            if locals_are_gone:
                leaks = self.search.leaks(trends.AT_THE_END)
                news += self._name([x for x in leaks if x.holder.scope.function_line is not None])
                news += self.log.enter(self.workers.verdict(trends.AT_THE_END, self.search.last))
            if locals_are_gone and self.unit.gathers:
                return  # The evaluation may have ended long before the script did.
            self._count()
            news += self.log.review(only_level=locals_are_gone)
        self._judge(trends.AT_THE_END, news)

    def _judge(self, patience: trends.Patience, news: News) -> None:
        news += self._name(self.search.leaks(patience))
        if self.unit.name == "step":
            news += self.log.enter(self.search.stale_graphs(self._failed))
            self._failed = False
        news += self.log.enter(self.workers.verdict(patience, self.search.last))
        # A reported leak or a recent compile also raises memory, which is not reported twice.
        if all(finding.kind in ("leak", "workers") for finding in self.findings):
            known = sum(each.bytes_per_step * self.unit.size for each in self.findings)
            news += self.log.enter(self.inquiry.verdict(patience, known))

    def _holders(self) -> list[Holder]:
        keys = [suspicion.key for suspicion in self.log.standing]
        return [*self._crowd, *(key for key in keys if isinstance(key, Holder))]

    def _name(self, leaks: list[Leak]) -> News:
        known = self._holders()
        leaks = [leak for leak in leaks if not leak.holder.is_among(known)]
        self._crowd += [leak.holder for leak in leaks[_MOST_AT_ONCE:]]
        return self.log.enter([self.search.suspicion(leak) for leak in leaks[:_MOST_AT_ONCE]])


@contextlib.contextmanager
def _harmless() -> Iterator[None]:
    """Training goes on if looking at it fails: memory may be short, and objects may be odd."""
    try:
        yield
    except Exception:
        logger.debug("The watch could not take this look.", exc_info=True)
