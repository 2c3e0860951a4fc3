"""Watching child processes, such as a loader's workers. Only their totals can be seen."""

import contextlib
import dataclasses
import itertools
from typing import NamedTuple

import psutil

from membridge._growth import curves, descriptions, gauge, places, source, trends
from membridge._growth.finding_log import Suspicion, Trail
from membridge._growth.measures import Census
from membridge._growth.units import Unit
from membridge._sizes import count, format_size

_MOST_POINTS = 48
_LEAST_RISE, _LEAST_RATE = 32e6, 4000
_COPY_FIX = "keep them in one numpy array or a `membridge.Store`, which the workers can share"
_KEPT_FIX = "keep nothing from item to item in the dataset, since each worker has its own copy"


class _Reading(NamedTuple):
    step: int
    private: float
    resident: float


class Workers:
    def __init__(self, unit: Unit) -> None:
        self._unit = unit
        self._ids: set[int] = set()
        self._readings: list[_Reading] = []
        self._file: str | None = None
        self.most = 0
        self.bytes = 0

    def count(self, step: int, file: str | None) -> None:
        sizes = {}
        for child in psutil.Process().children(recursive=True):
            with contextlib.suppress(psutil.Error):
                info = child.memory_full_info()
                sizes[child.pid] = info.uss, info.rss - getattr(info, "shared", 0)
        if sizes.keys() != self._ids:
            self._ids, self._readings = set(sizes), []
        self.most, self._file = max(self.most, len(sizes)), self._file or file
        self.bytes = sum(private for private, _ in sizes.values())
        if sizes:
            self._readings.append(_Reading(step, self.bytes, sum(s for _, s in sizes.values())))
            curves.thin(self._readings, _MOST_POINTS)

    def is_rising(self) -> bool:
        last = self._readings[-2:]
        return len(last) == 2 and last[1].private - last[0].private > _LEAST_RISE / 8

    def verdict(self, patience: trends.Patience, census: Census | None) -> list[Suspicion]:
        # A new worker takes some batches to fill its queue and to copy what it writes to.
        settled = [r for r in self._readings if r.step >= self._readings[0].step + 8]
        private = [(reading.step, reading.private) for reading in settled]
        if len(private) < 3 or private[-1][1] - private[0][1] < _LEAST_RISE or census is None:
            return []
        rise, own = private[-1][1] - private[0][1], settled[-1].resident - settled[0].resident
        rises = sum(b[1] - a[1] > rise / 10 for a, b in itertools.pairwise(private))
        if own < rise / 2:
            return self._copied(private, census) if rises > 1 else []
        goes_on = trends.steady_rate(private, patience) or curves.staircase(private, patience)
        if not goes_on or trends.pace(private) < _LEAST_RATE:
            return []
        location = self._file and source.line_in_a_dataset(self._file, stores=True)
        text = "each keeps something of every item"
        return [self._suspicion(private, text, _KEPT_FIX, None, location, follow=True)]

    def _copied(self, private: trends.Series, census: Census) -> list[Suspicion]:
        """Reading an object writes its reference count, so a forked worker copies its page."""
        least = (private[-1][1] - private[0][1]) / len(self._ids) / 2
        lists = [(m.items, len(h.path), h) for h, m in census.measures.items() if m.bytes >= least]
        items, _, holder = max(lists, key=lambda each: each[:2], default=(0, 0, None))
        if holder is None or items < 1000:
            # In `for batch in DataLoader(Dataset())` no variable leads to it.
            location = self._file and source.line_in_a_dataset(self._file, stores=False)
            text = "each is copying the Python objects of the dataset as it reads them"
            found = self._suspicion(private, text, _COPY_FIX, None, location, follow=False)
            return [found] if private[-1][1] - private[0][1] > 2 * _LEAST_RISE else []
        path, measure = "".join(holder.path), census.measures[holder]
        text = (
            f"each is copying the {count(round(items), 'Python object')} of `{path}` "
            f"({format_size(measure.bytes)}) as it reads them"
        )
        location = descriptions.location_of(holder, measure)
        return [self._suspicion(private, text, _COPY_FIX, path, location, follow=False)]

    def _suspicion(
        self,
        private: trends.Series,
        text: str,
        fix: str,
        holder: str | None,
        location: str | None,
        follow: bool,
    ) -> Suspicion:
        (since, before), (step, now) = private[0], private[-1]
        rate, unit, readings = trends.pace(private), self._unit, self._readings
        where = f"{places.short(location)}: " if location else ""
        summary = (
            f"{where}{count(len(self._ids), 'worker')} grew by {format_size(now - before)} in "
            f"{unit.span(step - since)}: {text}"
        )
        figures = step, rate, unit, holder, location, gauge.HOST
        finding = descriptions.growing("workers", summary, fix, *figures)
        if not follow:  # Copying ends when each worker has it all, and that is waste enough.
            finding = dataclasses.replace(finding, steps_left=None)
        trail = Trail(
            lambda: readings[-1].private,
            rate,
            (step - since) // 2,
            lambda _: "it levelled off" if readings is self._readings else None,
        )
        return Suspicion(
            "workers", finding, trail if follow else None, lambda: [each[:2] for each in readings]
        )
