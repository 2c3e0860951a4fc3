"""Growth of the process's memory beyond what the user's variables hold."""

from typing import NamedTuple

from membridge._growth import curves, gauge, trends
from membridge._own_work import moved_out

_MOST_POINTS, _RECENT_CENSUSES = 256, 12
_FAST, _SLOW = 128_000, 1000  # Bytes a step.
_BEYOND_VARIABLES = 3
_FEWEST_STEPS = 5
LEAST_RISE = 3e6


class Rise(NamedTuple):
    pool: str
    since: int
    step: int
    rate: float
    is_steady: bool
    """Whether the rise was fast, and the same from each census to the next."""

    @property
    def bytes(self) -> float:
        return self.rate * (self.step - self.since)


class _Reading(NamedTuple):
    step: int
    pools: dict[str, int]
    held: float
    reserved: int | None
    moved_out: dict[str, int]

    def moved_in_since(self, earlier: "_Reading", pool: str) -> int:
        """The bytes that paging has brought into a pool between two readings."""
        return max(0, earlier.moved_out.get(pool, 0) - self.moved_out.get(pool, 0))


class Pools:
    def __init__(self) -> None:
        self.curves: dict[str, list[tuple[int, float]]] = {}
        self._censuses: list[_Reading] = []

    def add(self, step: int, pools: dict[str, int]) -> None:
        for name, used in pools.items():
            curve = self.curves.setdefault(name, [])
            if curve and curve[-1][0] == step:
                curve.pop()
            curve.append((step, used))
            curves.thin(curve, _MOST_POINTS)

    def forget(self) -> None:
        self.curves.clear()
        del self._censuses[:-1]

    def beyond_variables(self) -> float:
        """How far the fullest pool has risen since the warm-up, beyond what variables gained."""
        if not self._censuses:
            return 0
        first, last = self._censuses[1:2] or self._censuses[:1], self._censuses[-1]
        rises = (used - first[0].pools.get(pool, used) for pool, used in last.pools.items())
        return max(rises) - (last.held - first[0].held)

    def add_census(self, step: int, held: float) -> None:
        pools = gauge.read()
        moved = {name: moved_out(gauge.HOST if name == gauge.HEAP else name) for name in pools}
        self._censuses.append(_Reading(step, pools, held, gauge.reserved(), moved))
        curves.thin(self._censuses, _MOST_POINTS)
        self.add(step, pools)

    def longest_rise(self) -> tuple[int, int]:
        """The intervals and the steps for which a pool has grown fast."""
        rises = self._fast_rises().values()
        return max(((len(r) - 1, r[-1][0] - r[0][0]) for r in rises), default=(0, 0))

    def steady(self, patience: trends.Patience) -> Rise | None:
        for pool, rise in self._fast_rises().items():
            if rate := trends.steady_rate(rise, patience):
                return Rise(pool, rise[0][0], rise[-1][0], rate, is_steady=True)
        return None

    def climbs(self) -> list[Rise]:
        """Slow lines and staircases, with the pools that count only live memory first."""
        found = []
        for pool in sorted(self.curves, key=lambda name: name == gauge.HOST):
            if floors := curves.climb(self.curves[pool]):
                since, step = floors[0][0], self.curves[pool][-1][0]
                rise = Rise(pool, since, step, trends.pace(floors), is_steady=False)
                if rise.rate >= _SLOW and rise.bytes >= LEAST_RISE and step > _FEWEST_STEPS:
                    found.append(rise)
        return found

    def is_in_variables(self, rise: Rise) -> bool:
        """Do the user's variables, bounded buffers among them, hold a good part of this rise?"""
        held = [(each.step, each.held) for each in self._censuses]
        grown = curves.value_at(held, rise.step) - curves.value_at(held, rise.since)
        return _BEYOND_VARIABLES * grown >= rise.bytes

    def was_reserved(self, rise: Rise) -> bool:
        return rise.pool == gauge.HOST and _was_reserved(self._start_of(rise), self._censuses[-1])

    def was_moved_in(self, rise: Rise) -> bool:
        """Did paging bring in most of this rise?"""
        return 2 * self._censuses[-1].moved_in_since(self._start_of(rise), rise.pool) >= rise.bytes

    def _start_of(self, rise: Rise) -> _Reading:
        return min(self._censuses, key=lambda reading: abs(reading.step - rise.since))

    def _fast_rises(self) -> dict[str, trends.Series]:
        """For each pool, the latest censuses over which it grew much faster than the variables."""
        readings = self._censuses[-_RECENT_CENSUSES:]
        return {
            pool: _fast_rise(readings, pool) for pool in (readings[-1].pools if readings else ())
        }


def _fast_rise(readings: list[_Reading], pool: str) -> trends.Series:
    rise = readings[-1:]
    for reading in reversed(readings[:-1]):
        later = rise[0]
        steps, held = later.step - reading.step, later.held - reading.held
        least = max(_FAST * steps, _BEYOND_VARIABLES * held, 1)
        least += later.moved_in_since(reading, pool)
        if (
            not steps
            or pool not in reading.pools
            or later.pools[pool] - reading.pools[pool] < least
        ):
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
