"""What `estimate` returns."""

import functools
import math
from collections.abc import Callable
from typing import Any

from membridge._errors import UsageError
from membridge._estimate import forecast, report, search
from membridge._estimate.machines import machine_of
from membridge._estimate.protocol import CannotEstimate, Footprint
from membridge._memory import usage
from membridge._own_work import own_work
from membridge._sizes import Size, count, format_size, parse_size

_MOST_LISTED = 3
_APART = 1.05  # Sizes that are closer than this get one line.


class Estimate:
    """A step's needs in bytes. Printed, or shown in a notebook, it is a table with a verdict.

    Attributes:
        parameters: Weights, trained or frozen, and buffers such as running statistics.
        gradients: Those of the weights that are trained.
        optimizer: What the optimizer keeps between steps.
        activations: The batch, and the most that the forward and backward passes hold at once.
        peak: The most held at one moment. It is no sum of the others, which come and go.
        largest: Each weight's name and bytes, biggest first.
        lower_bound: Whether the step is known to need memory that `peak` leaves out.
    """

    def __init__(self, trace: Callable[[int], Footprint], rows: int, memory: int | None) -> None:
        self._trace, self._rows, self._memory = trace, rows, memory
        self._found = found = trace(rows)
        self._machine, self._stages = machine_of(found.pool), functools.cache(found.stages)
        self.parameters = sum(size for _, size in found.weights)
        self.gradients = found.gradients
        self.optimizer = found.optimizer
        self.activations = found.activations
        self.peak = found.peak
        self.largest = sorted(found.weights, key=lambda weight: -weight[1])
        self.lower_bound = bool(found.gaps)

    def max_batch(self, memory: Size | None = None) -> int:
        """The most rows whose peak fits in `memory`, or 0. It traces the step at a few sizes."""
        size = self._capacity() if memory is None else parse_size(memory, "memory")
        if self.parameters + self.optimizer > size:
            return 0
        if not self._rows:
            raise CannotEstimate("The batch holds no array with rows, so it has no size to vary.")
        fewest = 1 if self.peak <= size else self._fewest_rows()
        return search.most_rows(self._peak_at, size, self._rows, fewest)

    def min_memory(self) -> int:
        """The least memory in which `guard` should run the whole batch. Less may do."""
        return self._least

    def slowdown(self, memory: Size | None = None) -> float:
        """How many times as long the guarded step takes in `memory`, roughly.

        It is 1.0 if the peak fits, and infinite below `min_memory()`. Nothing is timed: the
        planner's schedule is simulated at nominal speeds.
        """
        size = self._capacity() if memory is None else parse_size(memory, "memory")
        if size >= self.peak:
            return 1.0
        if size < self._least:
            return math.inf
        with own_work():
            return forecast.slowdown(self._stages(self._machine), size, self._machine.link)

    @functools.cached_property
    def _least(self) -> int:
        with own_work():
            return min(self.peak, forecast.least_memory(self._stages(self._machine)) or self.peak)

    def _peak_at(self, rows: int) -> int:
        try:
            return self._trace(rows).peak
        except CannotEstimate as error:
            raise CannotEstimate(
                f"The step takes {self._rows:,} rows but not {rows:,}, so the largest batch is "
                f"unknown. Rows must be the first axis, and not fixed in the code.\n{error}"
            ) from error

    def _fewest_rows(self) -> int:
        try:
            self._trace(1)
        except CannotEstimate:  # Batch norm refuses a single row.
            return 2
        return 1

    def _capacity(self) -> int:
        if self._memory is None:
            pool = usage().pools().get(self._found.pool)
            if pool is None or not (pool.limit or pool.total):
                raise UsageError(f'The size of {self._found.pool} is unknown. Pass memory="16GB".')
            # What the process holds on the host is mostly its libraries, and stays.
            on_host = self._found.pool == "host"
            self._memory = (pool.free if on_host else pool.limit or pool.total) or 0
        return self._memory

    def _report(self) -> report.Report:
        batch = f" at {count(self._rows, 'row')}" if self._rows else ""
        totals = [
            ("Weights", format_size(self.parameters)),
            ("Gradients", format_size(self.gradients)),
            ("Optimizer state", format_size(self.optimizer)),
            (f"Activations{batch}", format_size(self.activations)),
            *[("Other tensors", format_size(self._found.others))] * bool(self._found.others),
            ("Peak", "at least " * self.lower_bound + format_size(self.peak)),
        ]
        layers = [(name, format_size(size)) for name, size in self.largest[:_MOST_LISTED]]
        notes = [f"The peak is a lower bound: it leaves out {gap}." for gap in self._found.gaps]
        try:
            memory = self._capacity()
        except UsageError as error:
            return report.Report(totals, self._guarded(0, notes), layers, str(error), notes)
        most = None
        if self._rows:
            try:
                most = self.max_batch(memory)
            except CannotEstimate as error:
                notes.append(str(error).splitlines()[0])
            fitting = "unknown" if most is None else count(most, "row") if most else "none"
            totals.append((f"Largest batch in {format_size(memory)}", fitting))
        guarded, verdict = self._guarded(memory, notes), self._verdict(memory, most)
        if guarded and self._least <= memory < self.peak:
            fits = "may fit" if self.lower_bound else "fits"
            verdict += f" But under membridge.guard the whole batch {fits}, with the same result."
        return report.Report(totals, guarded, layers, verdict, notes)

    def _guarded(self, memory: int, notes: list[str]) -> list[tuple[str, str]]:
        try:
            least = self._least
        except CannotEstimate as error:
            notes.append(f"What the guard needs is unknown. {str(error).splitlines()[0]}")
            return []
        lines = [("Least memory", "at least " * self.lower_bound + format_size(least))]
        sizes = [memory] * (_APART * least < memory < self.peak) + [least] * (least < self.peak)
        return lines + [
            (f"Time in {format_size(size)}", f"about {self.slowdown(size):.1f}x") for size in sizes
        ]

    def _verdict(self, memory: int, most: int | None) -> str:
        room = format_size(memory)
        if self.peak <= memory:
            fits = "It may fit" if self.lower_bound else "It fits"
            return f"{fits} in {room}, with {format_size(memory - self.peak)} to spare."
        if most is None:
            return f"It does not fit in {room}."
        if most:
            return (
                f"It does not fit in {room}. Slices of {count(most, 'row')} "
                f"{'may' if self.lower_bound else 'do'}: use membridge.guard(split=...)."
            )
        model = self.parameters + self.gradients + self.optimizer
        if model <= memory and self._trace(self._fewest_rows()).activations > model:
            return (
                f"No batch fits in {room}: a single example is too large. Shorten or crop the "
                "examples, or recompute activations (gradient checkpointing)."
            )
        advice = "Use an optimizer with less state, freeze layers, or shard the model."
        if self.largest and self.largest[0][1] >= 0.3 * self.parameters:
            advice = f"Make {self.largest[0][0]} smaller."
        return (
            f"No batch fits in {room}: weights, gradients and optimizer state take "
            f"{format_size(model)}{', and the update needs more' * (model <= memory)}. {advice}"
        )

    def __str__(self) -> str:
        return report.as_text(self._report())

    def __repr__(self) -> str:
        bound = "at least " * self.lower_bound
        return f"<membridge estimate: a peak of {bound}{format_size(self.peak)}>"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))

    def _repr_html_(self) -> str:
        return report.as_html(self._report())
