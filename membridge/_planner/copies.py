"""Turning a rehearsal into a schedule: which copies are needed, when they start, what they cost."""

import math
from collections import deque
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from membridge._planner.rehearsal import Absence, Rehearsal
from membridge._planner.schedules import Action, Link, Schedule
from membridge._trace.lifetimes import Lifetimes

_LEAD = 2.0  # A fetch starts this many times its own duration ahead, as speeds vary.


def schedule(rehearsal: Rehearsal, lives: Lifetimes, budget: int, link: Link | None) -> Schedule:
    steps, levels = rehearsal.steps, np.array(rehearsal.levels, np.int64)
    seconds = [lives.segments[step.index].seconds for step in steps]
    absences = _needed(rehearsal.absences, lives, levels, budget)
    if link is not None and link.overlaps:
        _fetch_ahead(absences, lives, levels, budget, link, seconds)
    before: dict[int, list[Action]] = {}
    for step, value in rehearsal.frees:
        before.setdefault(step + 1, []).append(Action("free", value))
    for absence in absences:
        if not absence.inherited:
            before.setdefault(absence.after + 1, []).append(Action("page", absence.value))
    for absence in absences:
        if absence.fetched:
            before.setdefault(absence.before, []).append(Action("fetch", absence.value))
    actions: list[Action] = []
    for position, action in enumerate(steps):
        actions += before.get(position, ())
        actions.append(action)
    actions += before.get(len(steps), ())
    total = sum(seconds)
    if link is not None and absences:
        total = _duration(actions, lives, (budget - levels).tolist(), link)
    worst = int(levels.argmax())
    return Schedule(actions, int(levels[worst]), total, True, steps[worst].index)


def _needed(
    absences: list[Absence], lives: Lifetimes, levels: NDArray[np.int64], budget: int
) -> list[Absence]:
    """Keep in memory what later evictions made room for. The rest is in order of return."""
    needed = []
    for absence in sorted(absences, key=lambda absence: -lives.sizes[absence.value]):
        size, span = lives.sizes[absence.value], levels[absence.after + 1 : absence.before]
        if absence.inherited or (len(span) and int(span.max()) + size > budget):
            needed.append(absence)
        else:
            span += size
    return sorted(needed, key=lambda absence: absence.before)


def _fetch_ahead(
    absences: list[Absence],
    lives: Lifetimes,
    levels: NDArray[np.int64],
    budget: int,
    link: Link,
    seconds: list[float],
) -> None:
    fetches = [absence for absence in absences if absence.fetched]
    starts = [0.0, *accumulate(seconds)]
    deadlines, deadline = [], math.inf
    for absence in reversed(fetches):  # They share one link, so each must end before the next.
        copy = lives.sizes[absence.value] / link.back
        deadline = min(deadline, starts[absence.before] - (_LEAD - 1) * copy) - copy
        deadlines.append(deadline)
    wishes = np.searchsorted(starts, deadlines[::-1], side="right") - 1
    earliest = 0
    for absence, wish in zip(fetches, wishes.tolist(), strict=True):
        size, start = lives.sizes[absence.value], max(wish, earliest, absence.after + 1)
        if len(full := np.flatnonzero(levels[start : absence.before] > budget - size)):
            start += int(full[-1]) + 1
        levels[start : absence.before] += size
        absence.before = earliest = min(start, absence.before)


def _duration(actions: list[Action], lives: Lifetimes, spare: list[int], link: Link) -> float:
    """A segment waits for what it reads, and for the copies out whose memory it needs."""
    clock = sent = fetched = 0.0
    copied = set(lives.copied)
    arrivals: dict[int, float] = {}
    leaving: deque[tuple[float, int]] = deque()
    step = in_flight = 0

    def room_is_made() -> float:
        """When enough copies out have ended for the next segment."""
        ends, excess = 0.0, in_flight - spare[min(step, len(spare) - 1)]
        for done, size in leaving:
            if excess <= 0:
                break
            ends, excess = done, excess - size
        return ends

    for kind, index in actions:
        if kind == "free":
            copied.discard(index)
        elif kind == "fetch":
            start = max(fetched, clock, room_is_made() if link.is_duplex else sent)
            arrivals[index] = fetched = start + lives.sizes[index] / link.back
        elif kind == "page":
            if index not in copied:
                copied.add(index)
                start = max(sent, clock, 0.0 if link.is_duplex else fetched)
                sent = start + lives.sizes[index] / link.out
                leaving.append((sent, lives.sizes[index]))
                in_flight += lives.sizes[index]
        else:
            if not link.overlaps:
                clock = max(clock, sent, fetched)
            while in_flight > spare[step]:
                done, size = leaving.popleft()
                clock, in_flight = max(clock, done), in_flight - size
            for value in lives.reads[index]:
                if value in arrivals:
                    clock = max(clock, arrivals.pop(value))
            clock += lives.segments[index].seconds
            step += 1
    return max(clock, sent, fetched)
