"""Which examples go into which batch. It sees only lengths, and reads no data."""

from dataclasses import dataclass

import numpy as np

_JITTER = 0.1  # Sorting by exact length would put the same examples together in every epoch.


@dataclass(frozen=True)
class Costs:
    """What each example adds to a padded batch."""

    ragged: np.ndarray
    """Its elements in each column of varying length, once rounded to a bucket."""
    fixed: int
    """Its elements in the other columns."""
    bucketed: bool


class Draws:
    """Random numbers that depend on nothing but the seed and the epoch."""

    def __init__(self, seed: int, epoch: int) -> None:
        # numpy keeps a bit generator's stream from version to version, and not Generator's.
        self._bits = np.random.PCG64([seed, epoch])

    def order(self, count: int) -> np.ndarray:
        return np.argsort(self._bits.random_raw(count), kind="stable")

    def uniform(self, count: int) -> np.ndarray:
        return self._bits.random_raw(count) / 2.0**64


def by_count(count: int, size: int, draws: Draws | None, drop_last: bool) -> list[np.ndarray]:
    return _cut(np.arange(count) if draws is None else draws.order(count), size, drop_last)


def by_length(
    costs: Costs, size: int | None, budget: int | None, draws: Draws | None, drop_last: bool
) -> list[np.ndarray]:
    """Batches of similar length, each within `size` examples and `budget` elements."""
    count = len(costs.ragged)
    size = size or count
    order = np.arange(count) if draws is None else draws.order(count)
    if costs.bucketed or not costs.ragged.size:
        groups = _by_bucket(costs, order, size, budget, drop_last)
    else:
        keys = costs.ragged[order].sum(axis=1, dtype=np.float64)
        if draws is not None:
            keys *= 1 + _JITTER * draws.uniform(count)
        order = order[np.argsort(keys, kind="stable")]
        groups = _cut(order, size, False) if budget is None else _fill(costs, order, size, budget)
    return groups if draws is None else [groups[index] for index in draws.order(len(groups))]


def in_unused_buckets(costs: Costs, groups: list[np.ndarray]) -> np.ndarray:
    """The examples whose bucket gave none of `groups`. No shuffle brings them in."""
    which = np.unique(costs.ragged, axis=0, return_inverse=True)[1].reshape(-1)
    return np.flatnonzero(~np.isin(which, [which[group[0]] for group in groups]))


def _cut(order: np.ndarray, size: int, drop_last: bool) -> list[np.ndarray]:
    end = len(order) - size + 1 if drop_last else len(order)
    return [order[start : start + size] for start in range(0, end, max(size, 1))]


def _by_bucket(
    costs: Costs, order: np.ndarray, size: int, budget: int | None, drop_last: bool
) -> list[np.ndarray]:
    """All of a bucket's batches but its last have one shape."""
    buckets, which = np.unique(costs.ragged[order], axis=0, return_inverse=True)
    groups = []
    for index, bucket in enumerate(buckets):
        each = int(bucket.sum()) + costs.fixed
        rows = size if budget is None else min(size, budget // max(each, 1))
        groups += _cut(order[which.reshape(-1) == index], rows, drop_last)
    return groups


def _fill(costs: Costs, order: np.ndarray, size: int, budget: int) -> list[np.ndarray]:
    starts, longest = [0], [0] * costs.ragged.shape[1]
    for position, elements in enumerate(zip(*costs.ragged[order].T.tolist(), strict=True)):
        longest = list(map(max, longest, elements))
        rows = position - starts[-1] + 1
        if rows > size or rows * (sum(longest) + costs.fixed) > budget:
            starts.append(position)
            longest = list(elements)
    return np.split(order, starts[1:])
