"""Weighing a mean whose divisor the backend can read, such as cross entropy over its labels.

A slice divides by its own count, and should divide by the batch's. That total is known only after
the last slice. So it is predicted, and confirmed at the end. A wrong prediction costs a second
run, and shows which part of the batch to count next time.
"""

import math
from collections.abc import Callable, Iterator
from typing import Any

from membridge._arrays import trees
from membridge._arrays.values import kind_of, shape_of

Count = Callable[[Any], Any]
"""The divisor that these labels give, as a number or a scalar. None if they cannot be labels."""
Source = tuple[trees.Path, int]
"""A part of the batch, and how many labels are left out at the start of each row."""

_CLOSE = 1e-6


class Divisors:
    """The means of one attempt, by their order within a slice."""

    uncompiled = False
    """Compiled code hides its divisors, so the backend is to run it as plain Python."""

    def __init__(self, parts: Any, sources: dict[int, Source], totals: list[Any]) -> None:
        """`totals` are from an earlier run on the same rows. `sources` is added to."""
        self._parts, self._sources, self._expected = parts, sources, list[Any](totals)
        self._counts: list[Count] = []
        self.totals: list[Any] = []
        self.ignored: set[int | None] = set()
        """The labels that count for nothing, and None if classes have weights."""
        self.position, self._share = 0, 1.0

    def next_slice(self, share: float) -> None:
        self.position, self._share = 0, share

    def divisor(self, labels: Any, count: Count, ignored: int | None) -> Any:
        """What to divide a slice's sum by, so that weighing the slices by rows is right.

        Nothing is read from the device until `confirm`.
        """
        position, self.position, own = self.position, self.position + 1, count(labels)
        if position == len(self.totals):
            self.totals.append(0)
            self._counts.append(count)
            self.ignored.add(ignored)
        if position == len(self._expected):
            self._expected.append(own if self._share == 1 else self._predict(position, labels))
        self.totals[position] = self.totals[position] + own
        return self._expected[position] * self._share

    def _predict(self, position: int, labels: Any) -> Any:
        for source, part in self._labels() if position in self._sources else ():
            if source == self._sources[position]:
                total = self._counts[position](part)
                if total is not None:
                    return total + (total == 0)  # A wrong zero would get the step skipped.
        return math.prod(shape_of(labels)) / self._share or 1.0

    def confirm(self) -> bool:
        """Were the predictions right? If not, learn where the labels are."""
        pairs = enumerate(zip(self.totals, self._expected, strict=False))
        wrong = [position for position, pair in pairs if not _close(*pair)]
        for position in wrong:
            for source, labels in self._labels():
                total = self._counts[position](labels)
                if total is not None and _close(total, self.totals[position]):
                    self._sources[position] = source
                    break
        return not wrong

    def _labels(self) -> Iterator[tuple[Source, Any]]:
        for path, leaf in reversed(list(trees.walk(self._parts))):  # Labels mostly come last.
            if kind_of(leaf) == "integer" and shape_of(leaf):
                yield (path, 0), leaf
                if len(shape_of(leaf)) > 1:  # A causal language model shifts them.
                    yield (path, 1), leaf[..., 1:]


def _close(a: Any, b: Any) -> bool:
    return bool(abs(a - b) <= _CLOSE * abs(a))
