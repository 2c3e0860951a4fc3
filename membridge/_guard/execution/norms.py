"""Batch norm's running statistics move once for a batch, however many slices it has."""

from collections.abc import Sequence
from typing import Any

from membridge._guard.execution.attempt import Attempt
from membridge._guard.protocol import Norm, Observer


class NormAverages(Observer):
    """Each slice starts from the statistics that the batch met, and their results are averaged."""

    def __init__(self, attempt: Attempt, norms: Sequence[Norm]) -> None:
        self._attempt, self._norms = attempt, norms
        self._before = [norm.read() for norm in norms]
        self._sums: list[tuple[Any, ...]] = [(0, 0, 0)] * len(norms)
        self._after: list[tuple[Any, ...]] = []

    def before_run(self) -> None:
        for norm, before in zip(self._norms, self._before, strict=True) if self._after else ():
            norm.write(before)

    def after_run(self, outputs: Any) -> Any:
        rows, batch = self._attempt.rows, self._attempt.call.batch
        assert rows is not None
        assert batch is not None
        share, self._after = rows.size / batch.rows, [norm.read() for norm in self._norms]
        for index, (before, after) in enumerate(zip(self._before, self._after, strict=True)):
            # Changes, and not values, are summed: a layer that is frozen then stays as it is.
            mean, variance = after[0] - before[0], after[1] - before[1]
            terms = zip(self._sums[index], (mean, variance, mean * mean), strict=True)
            self._sums[index] = tuple(total + term * share for total, term in terms)
        return outputs

    def finish(self, outputs: Any) -> None:
        for index, norm in enumerate(self._norms):
            before, (mean, variance, square) = self._before[index], self._sums[index]
            if norm.rate:  # The batch's variance also holds the spread of the slices' means.
                variance = variance + abs(square - mean * mean) / norm.rate
            norm.write((before[0] + mean, before[1] + variance, *self._after[index][2:]))
