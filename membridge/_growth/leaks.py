"""The search for a leak: which holders grow from census to census."""

import functools
from collections import Counter
from collections.abc import Hashable
from types import FrameType
from typing import NamedTuple

from membridge._growth import census, curves, descriptions, gauge, source, trends, units
from membridge._growth.finding_log import Suspicion, Trail
from membridge._growth.measures import Census, Holder, Measure
from membridge._sizes import format_size

_MOST_POINTS, _RECENT_POINTS = 48, 12
_ITEMS_TOLD_AS_ONE = 3
_MOST_SUSPECTS = 200
_FIGURES = ("tensors", "chain", "elements", "items")
# The least growth per step that counts. A log of a dozen numbers a step stays below the second.
_CHAIN_NODES, _PLAIN_BYTES = 0.5, 4000
_SMALL_CACHE, _CACHE_PATIENCE = 256e6, 2000
_LEAST_STALE, _SHORTEST_WAIT = 16e6, 24
_LEAST_LARGE = 1_000_000
_REAL_SHARE = 0.1

History = list[tuple[int, Measure]]


class Leak(NamedTuple):
    holder: Holder
    figure: str
    """The field of `Measure` that grows."""
    rate: float
    """In bytes."""
    stride: float = 0
    """The steps from one rise to the next, if it does not rise at every step."""


class Search:
    def __init__(self, unit: units.Unit) -> None:
        self.last: Census | None = None
        self.step = 0
        self._unit = unit
        self._histories: dict[Holder, History] = {}

    def count(self, step: int, frame: FrameType | None, quiet: bool) -> None:
        """Take a census. A holder is followed from the first time that it has grown."""
        now, histories = census.take(frame, self.last, quiet), self._histories
        for holder, measure in now.measures.items():
            before = self.last.measures.get(holder, Measure()) if self.last else measure
            if holder not in histories and (_has_grown(before, measure) or measure.nodes):
                histories[holder] = [(self.step, before)] if self.last else []
        for holder, history in histories.items():
            history.append((step, now.measures.get(holder, Measure())))
            curves.thin(history, _MOST_POINTS)
        if len(histories) > _MOST_SUSPECTS:
            ranked = sorted(histories.items(), key=lambda item: _rank(item[1]), reverse=True)
            self._histories = dict(ranked[:_MOST_SUSPECTS])
        self.last, self.step = now, step

    def longest_rise(self, known: list[Holder]) -> tuple[int, int]:
        """The intervals and the steps for which the oldest open suspect has grown."""
        rises = [rise for holder, rise in self._rises().items() if not holder.is_among(known)]
        return max(((len(rise) - 1, rise[-1][0] - rise[0][0]) for rise in rises), default=(0, 0))

    def fastest(self) -> float:
        """Bytes a step of the fastest suspect that has grown twice running."""
        return max((_pace(rise) for rise in self._rises().values() if len(rise) > 2), default=0)

    def reshaped(self) -> Holder | None:
        """A variable whose one batch keeps changing its size."""
        sizes = {
            holder: len({measure.elements for _, measure in history})
            for holder, history in self._histories.items()
            if len({measure.tensors for _, measure in history[1:]}) == 1
        }
        return next((holder for holder, count in sizes.items() if count >= 4), None)

    def leaks(self, patience: trends.Patience) -> list[Leak]:
        """The innermost holders whose growth goes on and matters, fastest first."""
        free = functools.cache(gauge.free)
        found: dict[Holder, Leak] = {}
        caches: list[Leak] = []
        for holder, history in self._histories.items():
            for leak in reversed(_growth(holder, history, patience)):
                if self._matters(leak, history, free(None)):
                    found[holder] = leak
            if holder in found and self._may_be_filling(holder, history, patience):
                caches.append(found.pop(holder))
        for cache in caches:
            found = {
                holder: leak
                for holder, leak in found.items()
                if not holder.contains(cache.holder) or leak.rate > 2 * cache.rate
            }
        rising = [holder for holder in {*self._rises(), *found} if holder.path[-1][0] == "["]
        items = Counter(holder.parent() for holder in rising)
        kept = [
            h for h in found if items[h.parent()] < _ITEMS_TOLD_AS_ONE or h.parent() not in found
        ]
        inner = [h for h in kept if not any(h != other and h.contains(other) for other in kept)]
        return sorted((found[holder] for holder in inner), key=lambda leak: -leak.rate)

    def stale_graphs(self, failed: bool) -> list[Suspicion]:
        """Large graphs that outlive their step, as when a backward pass has `failed`."""
        found = []
        for holder, history in self._histories.items():
            (then, before), (step, now) = history[-2:][0], history[-1]
            is_stale = len(history) > 1 and now.mark and now.mark == before.mark
            is_stale = is_stale and (failed or step > then + 1)
            if is_stale and now.bytes >= _LEAST_STALE and (failed or self.is_large(now.bytes)):
                finding = descriptions.stale_graph(holder, now, step, failed)
                found.append(Suspicion(holder, finding))
        return found[:1]

    def held(self, holder: Holder) -> float:
        return self._measure(holder).bytes

    @staticmethod
    def is_large(size: float) -> bool:
        """When nothing is free, even a few bytes are all of the room, and still explain nothing."""
        return size >= max(_LEAST_LARGE, _REAL_SHARE * (size + (gauge.free(None) or 0)))

    def suspicion(self, leak: Leak) -> Suspicion:
        holder, history = leak.holder, self._histories[leak.holder]
        now = history[-1][1]
        finding = descriptions.leak(holder, leak.figure, now, self.step, leak.rate, self._unit)

        def reason(ending: curves.Ending) -> str | None:
            peak = max(measure.bytes for _, measure in history)
            if ending == "level":
                saturated = self._measure(holder).chain >= census.MOST_NODES
                return None if saturated else f"it levelled off at {format_size(peak)}"
            gathered = self._unit.name == "batch" and peak >= units.LEAST_GATHERED
            return None if gathered or self.is_large(peak) else "it was emptied"

        counts = _series(history, leak.figure)
        trail = Trail(
            lambda: getattr(self._measure(holder), leak.figure),
            trends.pace(counts[curves.since_last_fall(counts) :][-4:]),
            round(max(_SHORTEST_WAIT, 2 * leak.stride)),
            reason,
        )
        # Every parameter's gradient has the same cause.
        key: Hashable = (
            finding.location if "gradient" in now.traits and finding.location else holder
        )
        if descriptions.is_hooks(holder):  # All of a layer's hooks make one finding too.
            key = holder.parent(), "hooks"
        return Suspicion(key, finding, trail, lambda: _series(history, "bytes"))

    def _measure(self, holder: Holder) -> Measure:
        return self.last.measures.get(holder, Measure()) if self.last else Measure()

    def _rises(self) -> dict[Holder, History]:
        """The latest censuses of each holder that has grown from each to the next."""
        found = {}
        for holder, history in self._histories.items():
            start = len(history) - 1
            while start and _has_grown(history[start - 1][1], history[start][1]):
                start -= 1
            rise = history[start:]
            if len(rise) == 2 or (len(rise) > 2 and _could_be_a_leak(holder, rise)):
                found[holder] = rise
        return found

    def _may_be_filling(self, holder: Holder, history: History, patience: trends.Patience) -> bool:
        step, now = history[-1]
        if (
            (cache := now.cache)
            and cache.most
            and now.bytes * cache.most < _SMALL_CACHE * cache.now
        ):
            return True
        # A cache fills and stops, so it gets until the loop's end unless it grows large.
        young = step - history[0][0] < _CACHE_PATIENCE and patience == trends.STEADY
        return young and descriptions.is_cache(holder, now) and not self.is_large(now.bytes)

    def _matters(self, leak: Leak, history: History, free: int | None) -> bool:
        now, least = history[-1][1], min(measure.bytes for _, measure in history)
        by_clock = self._unit.name == "second"
        may_gather = self._unit.gathers or leak.holder.scope.caller is not None
        is_small = now.bytes - least < units.LEAST_GATHERED and not now.nodes
        if is_small and (may_gather or (by_clock and leak.figure == "items")):
            return False
        if leak.figure == "items":
            return leak.rate >= _PLAIN_BYTES
        if by_clock and (leak.figure == "chain" or "weight" in now.traits):
            return False  # To the clock, a slow forward pass or a model's building looks the same.
        return leak.figure == "chain" or self._unit.matters(leak.rate, free)


def _series(history: History, figure: str) -> list[tuple[int, float]]:
    return [(step, getattr(measure, figure)) for step, measure in history]


def _has_grown(before: Measure, now: Measure) -> bool:
    if now.tensors > before.tensors or now.chain > before.chain or now.chain >= census.MOST_NODES:
        return True
    return now.bytes > before.bytes and (now.elements > before.elements or now.items > before.items)


def _rank(history: History) -> tuple[int, int]:
    sizes = _series(history, "bytes")
    sizes = sizes[curves.since_last_fall(sizes) :]
    return len({size for _, size in sizes}), history[0][0]


def _could_be_a_leak(holder: Holder, rise: History) -> bool:
    """Batches that are sorted by length grow as steadily as an array that is added to."""
    (_, before), (_, now) = rise[0], rise[-1]
    if not now.tensors and _pace(rise) < _PLAIN_BYTES:
        return False
    name, *parts = holder.path
    if now.tensors > max(before.tensors, rise[1][1].tensors) or now.chain:
        return True
    if any(part[0] != "[" for part in parts) or now.cache:
        return True
    scope = holder.scope
    return not source.is_made_anew(scope.file, name, scope.function_line, bool(parts))


def _pace(history: History) -> float:
    return max(0, trends.pace(_series(history, "bytes")[-3 if len(history) > 3 else -2 :]))


def _growth(holder: Holder, history: History, patience: trends.Patience) -> list[Leak]:
    """Each way in which this holder grows: at a steady pace, or now and then."""
    found = []
    for figure in _FIGURES if len(history) > 2 else ():
        series = _series(history, figure)
        if series[-1][1] <= series[0][1] or curves.is_below_earlier_peaks(series):
            continue
        least = _CHAIN_NODES if figure == "chain" else 1e-9
        if trends.steady_rate(series[-_RECENT_POINTS:], patience, figure == "tensors") >= least:
            found.append(Leak(holder, figure, _pace(history)))
        elif figure == "chain" and series[-1][1] >= census.MOST_NODES and len(series) > 3:
            found.append(Leak(holder, figure, 0))  # The graph has outgrown what a census walks.
        elif (stairs := curves.staircase(series, patience)) is not None:
            start, stride = stairs
            if trends.pace(series[start:]) >= least:
                rate = trends.pace(_series(history[start:], "bytes"))
                found.append(Leak(holder, figure, rate, stride))
    is_batch = found and found[0].figure in ("elements", "items")
    return [] if is_batch and not _could_be_a_leak(holder, history[-3:]) else found
