"""Verdicts on a whole curve: staircases, slow lines, and growth that ends. Plain numbers only."""

import itertools
from typing import Literal, TypeVar

from membridge._growth.trends import Patience, Series, pace

Ending = Literal["level", "emptied"]
T = TypeVar("T")

WARM_UP = 10
"""Steps in which optimizers, caches and allocators take what they need."""

_STILL_GROWING = 0.4  # The pace of the later half, as a share of that of the earlier half.
_LEVEL = 0.1  # The share of its old pace below which growth has ended.
_ABOVE_EARLIER_PEAKS = 2.0


def value_at(series: Series, step: int) -> float:
    """On the line between the points on either side, or at the nearer end."""
    for (first, before), (last, after) in itertools.pairwise(series):
        if first < step <= last:
            return before + (after - before) * (step - first) / (last - first)
    return series[0 if step <= series[0][0] else -1][1]


def thin(points: list[T], most: int) -> None:
    """Drop every other point of the older half, once there are `most`."""
    if len(points) >= most:
        del points[1 : most // 2 : 2]


def since_last_fall(series: Series) -> int:
    """Where the stretch begins in which an exact count has not fallen."""
    start = len(series) - 1
    while start > 0 and series[start - 1][1] <= series[start][1]:
        start -= 1
    return start


def is_below_earlier_peaks(series: Series) -> bool:
    """What is emptied now and then can seem to rise at the few steps that were counted."""
    peak = max((figure for _, figure in series[: since_last_fall(series)]), default=0)
    return series[-1][1] < _ABOVE_EARLIER_PEAKS * peak


def staircase(series: Series, patience: Patience) -> tuple[int, float] | None:
    """Where an exact count began a climb that goes on, and the steps from one rise to the next."""
    fall = since_last_fall(series)
    ups = [
        index
        for index in range(fall, len(series) - 1)
        if series[index][1] < series[index + 1][1] and series[index + 1][0] > WARM_UP
    ]
    if len(ups) < patience.stairs:
        return None
    climb = series[ups[0] :]
    first, last_rise, end = climb[0][0], series[ups[-1] + 1][0], climb[-1][0]
    stride = (last_rise - first) / len(ups)
    if end - first < patience.stairs_span or end - last_rise > 1.5 * stride:
        return None
    middle = min(range(1, len(climb) - 1), key=lambda i: abs(climb[i][0] - (first + end) / 2))
    goes_on = pace(climb[middle:]) >= _STILL_GROWING * pace(climb[: middle + 1])
    return (ups[0], stride) if goes_on else None


def climb(series: Series) -> Series:
    """The floor of noisy readings, over the longest last stretch in which it keeps rising.

    A floor ignores what comes and goes, such as a step's activations. The first quarter of the
    run is never counted, since a process takes that long to settle. Empty if it does not rise.
    """
    if not series:
        return []
    first, last = series[0][0], series[-1][0]
    for share in (0.75, 0.5, 0.25):
        floors = _floors([point for point in series if point[0] >= last - share * (last - first)])
        if len(floors) == 3:
            early, late = pace(floors[:2]), pace(floors[1:])
            if min(early, late) > 0 and _STILL_GROWING <= late / early <= 2 / _STILL_GROWING:
                return floors
    return []


def _floors(series: Series) -> Series:
    """The lowest reading of each third, placed at that third's first step."""
    first, span = series[0][0], series[-1][0] - series[0][0] + 1
    thirds = itertools.groupby(series, key=lambda point: 3 * (point[0] - first) // span)
    parts = [list(part) for _, part in thirds]
    return [(part[0][0], min(figure for _, figure in part)) for part in parts]


def ending(series: Series, rate: float, wait: int) -> Ending | None:
    """Has growth that went at `rate` ended? It must have stayed level for `wait` steps."""
    last, now = series[-1]
    if now < max(figure for _, figure in series) / 2:
        return "emptied"
    tail = next((point for point in reversed(series) if last - point[0] >= wait), None)
    return "level" if tail and now - tail[1] <= _LEVEL * rate * (last - tail[0]) else None


def level_from(series: Series, floor: float) -> int:
    """The last step at which these readings were below `floor`."""
    return max((step for step, figure in series if figure < floor), default=series[0][0])
