"""`batches`: an epoch of batches from arrays, lists and stores."""

import random
from collections.abc import Iterator
from typing import Any

import numpy as np

from membridge import _backends
from membridge._arrays import trees
from membridge._data import grouping
from membridge._data.columns import Column
from membridge._data.epochs import Epochs, Schedule, schedule
from membridge._data.padding import Buckets, length_rule
from membridge._data.parts import find_columns
from membridge._errors import UsageError
from membridge._objects.loaders import DrawnSeed
from membridge._sizes import whole_number


def batches(
    data: Any,
    size: Schedule | None = None,
    *,
    shuffle: bool | None = None,
    seed: int | None = None,
    max_elements: Schedule | None = None,
    buckets: Buckets = None,
    drop_last: bool = False,
) -> "Batches":
    """Batches of `size` examples from `data`, as often as they are iterated over.

    `data` is an array, a list of examples or a `Store`, or a tuple or dict of these, and each batch
    has its structure. Lists and stores give lists, ready for `pad`. `size` may be a list with an
    entry for each epoch, or a function of the epoch. `shuffle=True` or a `seed` shuffles, in an
    order that depends only on the seed and the epoch. With no seed, one is drawn from the global
    generator that you have seeded.

    `max_elements` groups examples of similar length, so that no batch has more elements once it is
    padded. `buckets`, as in `pad`, keeps each batch within one bucket.

        for clips, y in batches((store, labels), max_elements=2_000_000, seed=0):
            x, mask = pad(clips)
    """
    if size is None and max_elements is None:
        raise UsageError("batches() needs a size, max_elements=, or both.")
    if drop_last and max_elements is not None and buckets is None:
        raise UsageError(
            "drop_last with max_elements needs buckets=. Without them no batch size is the full "
            "one, and the longest examples would be dropped every time."
        )
    if seed is not None:
        seed = whole_number(seed, "seed", least=0)
    shuffle = seed is not None if shuffle is None else shuffle
    return Batches(data, size, max_elements, buckets, shuffle, seed, drop_last)


def _draw_seed() -> int:
    """From whichever global generator the user seeded: numpy's, a framework's, or Python's."""
    # `np.random.seed` discards the seed sequence with which numpy seeded itself.
    if np.random.get_bit_generator().seed_seq is None:  # type: ignore[attr-defined,unused-ignore]
        return int(np.random.randint(2**62, dtype=np.int64))
    drawn = (convert.draw_seed() for convert in _backends.parts("convert"))
    return next(filter(None, drawn), None) or random.getrandbits(62)


class Batches(Epochs):
    """What `batches` returns. `len()` counts the batches of the next pass."""

    def __init__(
        self,
        data: Any,
        size: Schedule | None,
        budget: Schedule | None,
        buckets: Buckets,
        shuffle: bool,
        seed: int | None,
        drop_last: bool,
    ) -> None:
        self._size = None if size is None else schedule(size, "size")
        self._budget = None if budget is None else schedule(budget, "max_elements")
        self._given_seed, self._drop_last = seed if shuffle else None, drop_last
        self.generator = DrawnSeed(_draw_seed()) if shuffle and seed is None else None
        self._tree, self._columns = find_columns(data)
        self._costs = None if budget is None and buckets is None else _costs(self._columns, buckets)
        self._planned = ((0, self._seed), self._plan(0))
        if drop_last and self._costs is not None:
            self._refuse_unused_buckets(self._costs)

    @property
    def _seed(self) -> int | None:
        return self._given_seed if self.generator is None else self.generator.value

    def __len__(self) -> int:
        return len(self._groups(self.epoch))

    def _batches(self, epoch: int) -> Iterator[Any]:
        return map(self._take, self._groups(epoch))

    def _take(self, rows: np.ndarray) -> Any:
        return trees.map_leaves(lambda part: None if part is None else part.take(rows), self._tree)

    def _groups(self, epoch: int) -> list[np.ndarray]:
        if (planned := self._planned)[0] != (epoch, self._seed):
            planned = self._planned = ((epoch, self._seed), self._plan(epoch))
        return planned[1]

    def _refuse_unused_buckets(self, costs: grouping.Costs) -> None:
        if len(rows := grouping.in_unused_buckets(costs, self._groups(0))):
            raise UsageError(
                f"With drop_last, batches() would never give {len(rows):,} examples, such as "
                f"{self._columns[0].label(int(rows[0]))}: their bucket holds less than one "
                "batch. Use fewer buckets or smaller batches, or leave those examples out."
            )

    def _plan(self, epoch: int) -> list[np.ndarray]:
        count = self._columns[0].count
        size = None if self._size is None else self._size(epoch)
        budget = None if self._budget is None else self._budget(epoch)
        draws = None if self._seed is None else grouping.Draws(self._seed, epoch)
        if self._costs is None or not count:
            return grouping.by_count(count, size or 1, draws, self._drop_last)
        totals = self._costs.ragged.sum(axis=1) + self._costs.fixed
        if budget is not None and totals.max() > budget:
            raise UsageError(
                f"{self._columns[0].label(int(totals.argmax()))} alone has {totals.max():,} "
                f"elements, and max_elements is {budget:,}. It counts every number in the padded "
                "batch: examples x length x features. Raise it, or shorten that example."
            )
        return grouping.by_length(self._costs, size, budget, draws, self._drop_last)


def _costs(columns: list[Column], buckets: Buckets) -> grouping.Costs:
    round_up = length_rule(buckets)
    ragged, fixed = [], 0
    for column in columns:
        if (extents := column.extents()) is None:
            # A label or a name is too little to count, and would spoil round batch sizes.
            fixed += elements if (elements := column.elements()) > 1 else 0
            continue
        lengths, widths = extents
        distinct, first, which = np.unique(lengths, return_index=True, return_inverse=True)
        pairs = zip(distinct.tolist(), first.tolist(), strict=True)
        rounded = np.array([round_up(length, column.label(row)) for length, row in pairs])
        ragged.append(rounded[which] * widths.max())
    table = np.array(ragged, np.int64).reshape(len(ragged), columns[0].count).T
    return grouping.Costs(table, fixed if ragged else max(fixed, 1), bucketed=buckets is not None)
