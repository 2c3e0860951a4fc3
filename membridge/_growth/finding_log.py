"""The findings that stand. Each is followed, and withdrawn if its growth ends."""

import weakref
from collections import Counter
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from time import perf_counter
from typing import NamedTuple

from membridge._growth import curves
from membridge._growth.findings import Finding, Withdrawal
from membridge._growth.trends import Series

MOST_FINDINGS = 20
_MOST_POINTS = 64
_REGROWTH = 1.5  # What was withdrawn is reported again only this far above its peak.


class Trail(NamedTuple):
    """How to tell whether a finding's growth goes on."""

    read: Callable[[], float]
    """The figure that grew, as of the last census."""
    rate: float
    wait: int
    """The steps for which it must stay level."""
    reason: Callable[[curves.Ending], str | None]
    """Why that ending clears it. None if it does not."""


class Suspicion(NamedTuple):
    key: Hashable
    finding: Finding
    trail: Trail | None = None
    curve: Callable[[], Series] = list
    """The bytes that it has held, for a chart."""


@dataclass
class _Entry:
    suspicion: Suspicion
    loop: Hashable
    points: list[tuple[int, float]] = field(default_factory=list)


News = list[tuple[Finding | Withdrawal, bool]]
"""What is new, each with whether another watch has reported it."""

_logs: "weakref.WeakSet[FindingLog]" = weakref.WeakSet()


class FindingLog:
    def __init__(self) -> None:
        self.withdrawn: list[Withdrawal] = []
        self._standing: dict[Hashable, _Entry] = {}
        self._peaks: dict[Hashable, float] = {}
        self._told: set[Hashable] = set()
        self._loops: Counter[Hashable] = Counter()
        self._loop: Hashable = None
        self._first_seen = self._last_seen = 0.0
        _logs.add(self)

    @property
    def standing(self) -> list[Suspicion]:
        return [entry.suspicion for entry in list(self._standing.values())]

    def advance(self, loop: Hashable, steps: int) -> None:
        """Count steps by loop, since one loop's leak stands still while another runs."""
        self._loops[loop] += steps
        self._loop, self._last_seen = loop, perf_counter()
        self._first_seen = self._first_seen or self._last_seen

    def enter(self, suspicions: list[Suspicion]) -> News:
        news: News = []
        for suspicion in suspicions:
            key, finding, trail, _ = suspicion
            figure = trail.read() if trail else 0
            is_new = key not in self._standing and figure >= _REGROWTH * self._peaks.get(key, 0)
            if is_new and len(self._standing) < MOST_FINDINGS:
                if any(
                    key in other._standing and other._last_seen >= self._first_seen
                    for other in list(_logs)
                ):
                    self._told.add(key)
                point = self._loops[self._loop], figure
                self._standing[key] = _Entry(suspicion, self._loop, [point])
                news.append((finding, key in self._told))
        return news

    def review(self, only_level: bool = False) -> News:
        """A census has been taken. Withdraw what has stopped growing."""
        news: News = []
        for key, entry in list(self._standing.items()):
            trail = entry.suspicion.trail
            if trail is None or entry.loop != self._loop:
                continue
            entry.points.append((self._loops[self._loop], trail.read()))
            curves.thin(entry.points, _MOST_POINTS)
            ending = curves.ending(entry.points, trail.rate, trail.wait)
            is_over = ending == "level" or (ending is not None and not only_level)
            if ending and is_over and (reason := trail.reason(ending)) is not None:
                del self._standing[key]
                self._peaks[key] = max(figure for _, figure in entry.points)
                withdrawal = Withdrawal(entry.suspicion.finding, reason)
                self.withdrawn = [*self.withdrawn[1 - MOST_FINDINGS :], withdrawal]
                news.append((withdrawal, key in self._told))
        return news

    def stop_following(self) -> None:
        """A reset has ended all growth, and cured none of it."""
        for entry in self._standing.values():
            entry.suspicion = entry.suspicion._replace(trail=None)
