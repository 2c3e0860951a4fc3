"""The search for a leak: which holders grow from census to census."""

from collections import Counter, deque
from types import FrameType
from typing import NamedTuple

from membridge._growth import census, descriptions, gauge, source, trends
from membridge._growth.census import Holder, Measure
from membridge._growth.findings import Finding

_POINTS = 12
_ITEMS_TOLD_AS_ONE = 3
_MOST_SUSPECTS = 200
# The least growth per step that counts.
_TENSORS, _LARGE_BYTES, _LONGER_BYTES, _CHAIN_NODES, _UNEXPLAINED = 0.15, 16_000, 64, 0.5, 128_000

History = deque[tuple[int, Measure]]


class _Reading(NamedTuple):
    step: int
    pools: dict[str, int]
    tensors: float
    reserved: int | None


class Search:
    def __init__(self) -> None:
        self._last: census.Census | None = None
        self.step = 0
        self._suspects: dict[Holder, History] = {}
        self._pools: deque[_Reading] = deque(maxlen=_POINTS)

    def count(self, step: int, frame: FrameType | None, quiet: bool) -> None:
        """Take a census. A holder is a suspect for as long as it grows from each to the next."""
        now = census.take(frame, self._last, quiet)
        suspects = {}
        for holder, measure in now.measures.items() if self._last else ():
            before = self._last.measures.get(holder, Measure()) if self._last else Measure()
            if _has_grown(before, measure):
                history = self._suspects.get(holder) or deque([(self.step, before)], _POINTS)
                history.append((step, measure))
                if len(history) < 3 or not _is_only_a_longer_batch(holder, before, measure):
                    suspects[holder] = history
        ranked = sorted(suspects.items(), key=lambda item: len(item[1]), reverse=True)
        self._suspects, self._last, self.step = dict(ranked[:_MOST_SUSPECTS]), now, step
        self._pools.append(_Reading(step, gauge.read(), now.bytes, gauge.reserved()))

    def longest_rise(self, known: list[Holder], unexplained: bool) -> tuple[int, int]:
        """The intervals and the steps for which the oldest open suspect has grown."""
        rises = [
            [step for step, _ in history]
            for holder, history in self._suspects.items()
            if not any(holder.contains(other) or other.contains(holder) for other in known)
        ]
        if unexplained:
            rises += [[step for step, _ in rise] for rise in self._unexplained_rises().values()]
        return max(((len(steps) - 1, steps[-1] - steps[0]) for steps in rises), default=(0, 0))

    def fastest(self) -> float:
        """Bytes a step of the fastest suspect that has grown twice running."""
        histories = [history for history in self._suspects.values() if len(history) > 2]
        return max(map(_bytes_per_step, histories), default=0)

    def leaks(self, patience: trends.Patience) -> list[Holder]:
        """The innermost holders that grow steadily, fastest first."""
        found = [h for h, history in self._suspects.items() if _is_leak(history, patience)]
        items = Counter(h.parent() for h in self._suspects if h.path[-1].startswith("["))
        found = [
            h for h in found if items[h.parent()] < _ITEMS_TOLD_AS_ONE or h.parent() not in found
        ]
        inner = [h for h in found if not any(h != other and h.contains(other) for other in found)]
        return sorted(inner, key=lambda holder: -_bytes_per_step(self._suspects[holder]))

    def held(self, holder: Holder) -> float:
        return self._suspects[holder][-1][1].bytes

    def describe(self, holder: Holder) -> Finding:
        history = self._suspects[holder]
        (_, before), (step, now) = history[-2], history[-1]
        return descriptions.leak(holder, before, now, step, _bytes_per_step(history))

    def unexplained(self, patience: trends.Patience) -> Finding | None:
        for pool, rise in self._unexplained_rises().items():
            if rate := trends.steady_rate(rise, patience):
                return descriptions.unexplained(pool, rise[0][0], self.step, rate)
        return None

    def _unexplained_rises(self) -> dict[str, trends.Series]:
        """For each pool, the latest readings over which it grew much faster than the tensors."""
        readings = list(self._pools)
        pools = readings[-1].pools if readings else ()
        return {pool: _unexplained_rise(readings, pool) for pool in pools}


def _unexplained_rise(readings: list[_Reading], pool: str) -> trends.Series:
    rise = readings[-1:]
    for reading in reversed(readings[:-1]):
        later = rise[0]
        steps, tensors = later.step - reading.step, later.tensors - reading.tensors
        least = max(_UNEXPLAINED * steps, 3 * tensors)
        if pool not in reading.pools or later.pools[pool] - reading.pools[pool] < least:
            break
        rise.insert(0, reading)
    if pool == gauge.HOST and len(rise) > 2 and _was_reserved(rise[1], rise[-1]):
        rise = rise[-1:]
    return [(reading.step, reading.pools[pool]) for reading in rise]


def _was_reserved(first: _Reading, last: _Reading) -> bool:
    """A preallocated buffer becomes resident page by page as it is filled."""
    if first.reserved is None or last.reserved is None:
        return False
    return last.reserved - first.reserved < (last.pools[gauge.HOST] - first.pools[gauge.HOST]) / 4


def _has_grown(before: Measure, now: Measure) -> bool:
    saturated = now.chain >= census.MOST_NODES
    longer = now.elements > before.elements and now.bytes > before.bytes
    return now.tensors > before.tensors or now.chain > before.chain or longer or saturated


def _is_only_a_longer_batch(holder: Holder, before: Measure, now: Measure) -> bool:
    """Batches that are sorted by length grow as steadily as an array that is added to."""
    name, *parts = holder.path
    if now.tensors > before.tensors or now.chain or any(part[0] != "[" for part in parts):
        return False
    file, function_line = holder.scope
    return source.is_made_anew(file, name, function_line, in_loops_only=bool(parts))


def _bytes_per_step(history: History) -> float:
    points = list(history)[-3 if len(history) > 3 else -2 :]
    return max(0, trends.pace([(step, measure.bytes) for step, measure in points]))


def _is_leak(history: History, patience: trends.Patience) -> bool:
    def rate(figure: str, accelerating: bool = False) -> float:
        series = [(step, getattr(measure, figure)) for step, measure in history]
        return trends.steady_rate(series, patience, accelerating)

    size, tensors = _bytes_per_step(history), rate("tensors", accelerating=True)
    if tensors >= _TENSORS or (tensors and size >= _LARGE_BYTES):
        return True
    if rate("chain") >= _CHAIN_NODES or (rate("elements") >= 1 and size >= _LONGER_BYTES):
        return True
    # A chain that has outgrown what a census will walk shows no more growth.
    return len(history) > 3 and history[0][1].chain < census.MOST_NODES <= history[-1][1].chain
