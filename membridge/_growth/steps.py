"""Watching a script that does not say where its steps are."""

import contextlib
import os
import re
import sys
import threading
from collections.abc import Callable, Hashable, Iterator
from time import perf_counter
from types import FrameType

from membridge._callers import frames, library_frames
from membridge._growth import builds, places
from membridge._growth.finding_log import Suspicion
from membridge._growth.findings import Finding, Withdrawal
from membridge._growth.history import History, Track
from membridge._growth.protocol import Build, Event, Progress, progress
from membridge._growth.units import Unit
from membridge._growth.watcher import Watcher
from membridge._imports import AroundImports
from membridge._own_work import is_own_work
from membridge._sizes import count

_MOST_SOURCES = 1000
_ENOUGH_STEPS, _STEPS_TO_JUDGE = 10, 15
_SHORTEST_TICK, _LONGEST_TICK, _TICK_SHARE = 0.02, 5.0, 0.001
_PAUSE = 3  # The clock runs between steps once this many should have come.
# Loading data looks like a leak, so what is found outside training waits to see whether it begins.
_FINDINGS_WAIT = 120.0
_EVALUATES = re.compile(r"(?i)(?!.*train).*(eval|valid|predict|infer|(^|_)(test|val)(_|$))")


class Cycle:
    """Finds steps among calls: a step begins whenever a call of the current step comes again.

    So two optimizers, or a training and a summary run, make one step between them.
    """

    def __init__(self) -> None:
        self._sources: set[Hashable] = set()

    def begins_step(self, source: Hashable) -> bool:
        is_first = not self._sources
        return self.repeats(source) or is_first

    def repeats(self, source: Hashable) -> bool:
        begins = source in self._sources or len(self._sources) >= _MOST_SOURCES
        if begins:
            self._sources.clear()
        self._sources.add(source)
        return begins

    def clear(self) -> None:
        self._sources.clear()


class ScriptWatch:
    """Follows training by its steps, evaluation by its batches, and the rest by the clock."""

    membridge_holds = ()

    def __init__(
        self,
        announce: Callable[[Finding | Withdrawal], None],
        at_step: Callable[[int], None] | None = None,
    ) -> None:
        """`at_step` is told the number of each step, or with no training of each batch."""
        self._announce, self._at_step = announce, at_step
        self._thread = threading.get_ident()
        self.steps, self.batches = Track("step", Watcher()), _batches()
        self.ticks = self._ticks(gathers=False)
        self._cycle, self._pass = Cycle(), Cycle()
        self._lock = threading.RLock()
        self._stop_clock = threading.Event()
        self._stack = contextlib.ExitStack()
        self._hooked: set[Progress] = set()
        self._process, self._start = os.getpid(), perf_counter()
        self._last_event = self._gap = 0.0
        self._failure: int | None = None
        self._compiles = self._ops = 0
        self._has_updates = False

    @property
    def seconds(self) -> float:
        return perf_counter() - self._start

    @property
    def main(self) -> Track:
        """The track that tells most about this script."""
        tracks = [self.steps, self.batches, self.ticks]
        busy = [t for t in tracks[:2] if t.history.steps >= _ENOUGH_STEPS]
        found = [track for track in tracks if track.watcher.findings]
        return next(iter([*busy, *found]), self.steps if self.steps.history.steps else self.ticks)

    @property
    def history(self) -> History:
        history = self.main.history
        history.compiles, history.ops = self._compiles, self._ops
        history.findings = [suspicion.finding for suspicion in self.standing()]
        return history

    def standing(self) -> list[Suspicion]:
        tracks = [self.ticks, self.batches, self.steps]
        found = {each.key: each for track in tracks for each in track.watcher.log.standing}
        return list(found.values())

    def withdrawn(self) -> list[Withdrawal]:
        tracks = [self.steps, self.batches] if self._is_training() else [self.main]
        return [each for track in tracks for each in track.watcher.log.withdrawn]

    def leak(self) -> str | None:
        """Memory has run out, and the stack is gone. The leak that explains it, if any does."""
        tracks = [self.steps, self.batches, self.ticks] if self._is_training() else [self.main]
        leaks = (track.watcher.leak(count=False) for track in tracks)
        return next((str(leak) for leak in leaks if leak), None)

    def unwatched(self) -> list[str]:
        """What an all-clear does not cover."""
        tracks, steps = [self.steps, self.batches, self.ticks], self.main.history.steps
        workers = max(track.watcher.workers.most for track in tracks)
        last = self.main.watcher.search.last
        gaps = {
            "slow growth, for which this run was too short": steps < _STEPS_TO_JUDGE,
            f"the variables of {count(workers, 'child process')}, only their total": workers,
            "objects beyond the first 30,000 that your variables lead to": last
            and not last.is_whole,
        }
        return [text for text, applies in gaps.items() if applies]

    def start(self) -> None:
        self._stack.enter_context(builds.listening(self._hear))
        self._stack.enter_context(AroundImports(self._hook_afterwards))
        self._hook()
        threading.Thread(target=self._keep_time, name="membridge clock", daemon=True).start()

    def stop(self, error: BaseException | None = None) -> None:
        """`error` is what the script died of."""
        self._stop_clock.set()
        self._stack.close()
        with self._lock:
            if error is not None and id(error) == self._failure:
                self.steps.watcher.forget_failure()
            for track in (self.steps, self.batches, self.ticks):
                if track.history.steps or track is self.main or self._failure:
                    track.end(self.seconds)

    def _ticks(self, gathers: bool) -> Track:
        return Track("tick", Watcher(Unit("second", gathers, _SHORTEST_TICK), self._thread))

    def _is_training(self) -> bool:
        return self.steps.history.steps >= _ENOUGH_STEPS

    @contextlib.contextmanager
    def _hook_afterwards(self) -> Iterator[None]:
        yield
        self._hook()

    def _hook(self) -> None:
        for backend in progress():
            if backend not in self._hooked:
                self._hooked.add(backend)
                for hook in backend.hooks(self._call):
                    self._stack.enter_context(hook)

    def _hear(self, build: Build) -> None:
        self._ops += build.kind == "ops"
        self._compiles += build.kind == "recompile"
        self.steps.watcher.note(build)
        self.batches.watcher.note(build)
        # Building a graph takes many ticks, and may well use one line throughout.
        if build.kind != "ops":
            self.ticks.watcher.note(build)

    def _call(self, tag: Hashable, event: Event = "step") -> None:
        if is_own_work() or os.getpid() != self._process:
            return
        with self._lock:
            if event == "step" and isinstance(tag, str) and _evaluates(tag, sys._getframe(1)):
                event = "batch"
            if event == "failure":
                self._failure = id(sys.exception())
                self.steps.watcher.note_failure()
            elif event == "batch":
                if self._pass.repeats(source := (places.running_line(), tag)):
                    self._count(self.batches, source[0])
            else:
                self._pass.clear()
                self._train((places.running_line(), tag), is_update=event == "step")

    def _train(self, source: tuple[str | None, Hashable], is_update: bool) -> None:
        """Backward passes stand in for the steps of a script that has no optimizer."""
        if is_update and not self._has_updates:
            self._has_updates = True
            if self.steps.history.steps:
                self.steps, self._cycle = Track("step", Watcher()), Cycle()
        if is_update != self._has_updates or not self._cycle.begins_step(source):
            return
        self._count(self.steps, source[0])
        # What was kept before this step, and is no part of training, was data being loaded.
        if self.steps.history.steps == _ENOUGH_STEPS:
            self.batches = _batches()
        if self.steps.history.steps == _ENOUGH_STEPS or self.ticks.history.steps:
            self.ticks = self._ticks(gathers=self._is_training())

    def _count(self, track: Track, loop: Hashable) -> None:
        now = self.seconds
        self._gap += (now - (self._last_event or now) - self._gap) / 8
        track.history.compiles, track.history.ops = self._compiles, self._ops
        track.step(now, loop)
        if self._at_step and (track is self.steps or not self.steps.history.steps):
            self._at_step(track.history.steps)
        self._last_event = self.seconds
        if track is self.steps or now > _FINDINGS_WAIT or self._is_training():
            self._announce_all(track)

    def _keep_time(self) -> None:
        modules, length = 0, _SHORTEST_TICK
        while not self._stop_clock.wait(length):
            with self._lock, contextlib.suppress(MemoryError):
                if self._stop_clock.is_set():
                    return
                if len(sys.modules) != modules or _is_importing(self._thread):
                    self.ticks.watcher.forget()  # Imports take memory too.
                elif self._is_paused(length):
                    if places.framework_call(sys._current_frames().get(self._thread)):
                        self.ticks.watcher.pools.forget()  # One slow call or compile is no leak.
                    self._tick(length)
                modules = len(sys.modules)
            length = min(max(_SHORTEST_TICK, self.seconds * _TICK_SHARE), _LONGEST_TICK)

    def _is_paused(self, length: float) -> bool:
        is_counted = self._is_training() or self.batches.history.steps >= _ENOUGH_STEPS
        return not is_counted or self.seconds - self._last_event > _PAUSE * max(self._gap, length)

    def _tick(self, length: float) -> None:
        track, now = self.ticks, self.seconds
        history, unit = track.history, track.watcher.unit
        if samples := history.samples[-20:]:
            unit.size = (now - samples[0].seconds) / (history.steps + 1 - samples[0].step) or length
        history.compiles, history.ops = self._compiles, self._ops
        track.step(now)
        if history.samples and now - history.samples[0].seconds > _FINDINGS_WAIT:
            self._announce_all(track)

    def _announce_all(self, track: Track) -> None:
        while track.unannounced:
            self._announce(track.unannounced.pop(0))


def _batches() -> Track:
    return Track("batch", Watcher(Unit("batch", gathers=True)))


def _evaluates(function: str, frame: FrameType | None) -> bool:
    """Only its name tells what a compiled function is for, or that of the library's caller."""
    callers = (each.f_code.co_name for each in library_frames(frame))
    names = [function, *(name for name in callers if name.startswith(("evaluate", "predict")))]
    return any(map(_EVALUATES.match, names))


def _is_importing(thread: int) -> bool:
    stack = frames(sys._current_frames().get(thread))
    return any(frame.f_code.co_filename.startswith("<frozen importlib") for frame in stack)
