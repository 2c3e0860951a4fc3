"""Following the slices of an attempt: their operators, divisors and random draws."""

import contextlib
from collections.abc import Callable, Hashable
from typing import Any

from membridge._arrays import trees
from membridge._arrays.values import arrays_of, shape_of
from membridge._guard.execution.attempt import Attempt
from membridge._slices.divisors import Divisors
from membridge._slices.series import Series
from membridge._slices.tape import Shape, Tape


class Follower:
    """Stands in for the attempt's function.

    A trial records all that each slice does. A real run records the operators' names for its
    first slice, and for the others only if the step branches on its data.
    """

    variation: Callable[[], tuple[int, Tape, frozenset[Shape]]] | None = None
    """Gives the arguments of `vary_draws` for each run of a trial."""

    def __init__(self, attempt: Attempt, series: Series, rows: int, totals: list[float]) -> None:
        """The slices have `rows` rows in all. `totals` are their divisors, if those are known."""
        self._attempt, self._series, self._rows = attempt, series, rows
        self._function, attempt.function = attempt.function, self
        self._scale, self._slices, self._uneven = attempt.scale, 0, False
        self.tapes: list[Tape] = []
        self.divisors: Divisors | None = None
        call, options = attempt.call, attempt.call.options
        assert call.batch is not None
        by_rows = options.weight is None and options.reduction == "mean" and series.corrects_means
        if by_rows and (attempt.trial or series.means):
            parts, sources = ((), {}) if attempt.trial else (call.batch.parts, series.sources)
            self.divisors = Divisors(parts, sources, totals)
            self.divisors.uncompiled = series.hides_divisors and self.may_be_uneven()

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        attempt, tape, index = self._attempt, None, self._slices
        assert attempt.rows is not None
        share, self._slices = attempt.rows.size / self._rows, index + 1
        self._uneven |= abs(attempt.scale - share * self._scale) > 1e-9 * self._scale
        if attempt.trial or not index or self._series.reading.branches:
            self.tapes.append(tape := Tape(attempt.trial, attempt.rows.size))
        if self.divisors is not None:
            self.divisors.next_slice(share)
        variation = self.variation and self.variation()
        if index and not attempt.trial and self.tapes[0].may_repeat_draws:
            fixed = self._series.reading.fixed_draws
            variation = None if self.has_keys_by_row() else (index, self.tapes[0], fixed)
        with contextlib.ExitStack() as stack:
            for steps in attempt.call.backends:
                if variation:
                    stack.enter_context(steps.vary_draws(*variation))
                if tape is not None:
                    stack.enter_context(steps.record(tape))
                if self.divisors is not None:
                    stack.enter_context(steps.correct_means(self.divisors, tape))
            attempt.tape = tape
            outputs = self._function(*args, **kwargs)
        if tape is not None and tape.thorough:
            trees.check_depth(outputs, "output")
            tape.finish(trees.leaves(outputs))
        return outputs

    def signature(self) -> Hashable:
        """Equal for two calls if nothing shows that one is less fit for slices than the other."""
        weighted = self._uneven and self._attempt.call.options.weight is not None
        return weighted, frozenset(hash(tuple(tape.names)) for tape in self.tapes)

    def drew_other_numbers(self) -> bool:
        drew = self._series.reading.random or self.tapes[0].draws > self._series.draws
        return drew and not self.has_keys_by_row()

    def has_keys_by_row(self) -> bool:
        """If each row brings its own random key, it draws the same numbers in any slice."""
        call = self._attempt.call
        keys = [
            name in call.options.axes and bool(shape_of(leaf))
            for name, tree in call.named.items()
            for leaf in trees.leaves(tree)
            if (arrays := arrays_of(leaf)) and arrays.key_kind(leaf) == "key"
        ]
        return bool(keys) and all(keys)

    def may_be_uneven(self) -> bool:
        """Might the divisors of this batch's slices be out of proportion to their rows?"""
        series, batch = self._series, self._attempt.call.batch
        if None in series.ignored or series.reading.computes_labels or batch is None:
            return True
        return any(
            bool((leaf == label).any())
            for leaf in trees.leaves(batch.parts)
            if (arrays := arrays_of(leaf)) and arrays.kind(leaf) == "integer" and shape_of(leaf)
            for label in series.ignored
        )
