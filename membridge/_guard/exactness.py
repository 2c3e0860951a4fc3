"""The exactness check: do unequal slices of a few rows give what those rows give whole?"""

import contextlib
import itertools
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from membridge import _tree
from membridge._errors import Skip
from membridge._guard import advice, axes, comparison, failures, losses
from membridge._guard.attempt import Attempt
from membridge._guard.axes import Axes
from membridge._guard.call import Call
from membridge._guard.comparison import Run
from membridge._guard.generators import Restore
from membridge._guard.merging import output_name
from membridge._guard.protocol import Named, Rows
from membridge._guard.slicing import Slicer
from membridge._guard.trials import trial
from membridge._guard.values import arrays_of, kind_of, shape_of
from membridge._memory import usage
from membridge._own_work import own_work

_SAMPLES = (7, 4, 2)
_REPEATS = ((4, 1.5), (12, 5.5))
"""Runs to add of a random step, and the separation of the losses that is then suspicious."""
_HALF_ROUNDING, _DEVICE_ROUNDING = 0.2, 0.05
_STATISTIC = "the statistic "


@dataclass(frozen=True)
class Verdict:
    """What the check found. It is evidence, not proof."""

    exact: bool | None
    """True, False, or None if it could not be told."""
    reason: str | None = None
    differs: bool = field(default=False, repr=False)
    """Slices differ even with batch norm frozen."""
    batch_norm: bool = field(default=False, repr=False)
    per_slice: tuple[str, ...] = field(default=(), repr=False)
    """Scalar statistics, such as a metric's count, that advance once for each slice."""
    too_many: int | None = field(default=None, repr=False)
    """The fewest rows that ran out of memory."""
    ran: bool = field(default=True, repr=False)
    """There was a comparison."""
    axes: Axes = field(default_factory=dict, repr=False)


@dataclass
class Series:
    """The checks of one mode of a step, such as training or evaluation."""

    verdict: Verdict = field(default_factory=lambda: Verdict(None, ran=False))
    rounds: int = 0
    split_calls: int = 0
    norms: list[str] = field(default_factory=list)
    number: int = field(default_factory=itertools.count().__next__)


def check(call: Call, most: int, series: Series) -> Verdict:
    """Compare at most `most` rows, other ones in each round, and leave the state as it was."""
    if lockstep := call.in_lockstep():
        return Verdict(None, f"the check cannot run under {lockstep}", ran=False)
    norms = series.norms
    with own_work(), contextlib.ExitStack() as stack:
        for steps in call.backends:
            stack.enter_context(steps.plain(call.found.state, norms, series.number))
        verdict = _Check(call, stack).run(most, series.rounds)
    norms[:] = dict.fromkeys(norms)
    if norms and not verdict.differs:
        reason = (
            f"batch norm ({', '.join(norms[:3])}) normalises over each slice "
            "instead of the batch. Group norm, layer norm or frozen statistics would be exact"
        )
        verdict = replace(verdict, exact=False, reason=reason)
    return replace(verdict, batch_norm=bool(norms))


def _apart(pairs: Named) -> dict[str, Any]:
    """Two models may use the same names."""
    named: dict[str, Any] = {}
    for index, (name, value) in enumerate(pairs):
        named[f"{name} #{index}" if name in named else name] = value
    return named


class _Check:
    def __init__(self, call: Call, stack: contextlib.ExitStack) -> None:
        self._call, self._slicer, self._blocks = call, Slicer(call), call.blocks()
        self._axes: Axes = {}
        self._outline: axes.Outline = {}
        self._seed = 0
        self._loss = ""
        self._last: set[str] = set()
        self._counts: set[str] = set()
        # Runs start from the same state but draw new random numbers, so that chance shows.
        self._randomness: list[Restore] = []
        stack.callback(lambda: [restore() for restore in reversed(self._randomness)])

    def run(self, most: int, round_number: int) -> Verdict:
        most, too_many = min(most, max(self._blocks)), None
        reason = "not even two rows can be run at once"
        for count in dict.fromkeys(min(count, most) for count in _SAMPLES if most >= 2):
            try:
                verdict = failures.catch(self._compare, self._choose(count, round_number))
            except Skip as skip:
                reason = f"the rows that were tried were skipped ({skip})"
                continue
            if not isinstance(verdict, failures.Failure):
                return replace(verdict, too_many=too_many, axes=self._axes)
            too_many = count
        if most == 1 or too_many == 2:
            with contextlib.suppress(Skip):  # One row is enough to meet any batch norm.
                failures.catch(self._whole, [0])
        return Verdict(None, reason, too_many=too_many, ran=False)

    def _choose(self, count: int, round_number: int) -> list[int]:
        """Unusual rows, with the two most unlike in different slices, and others from all over."""
        total, batch = max(self._blocks), self._call.batch
        unusual = batch.unusual_rows() if batch and len(self._blocks) == 1 else []
        turn = 2 * round_number % max(len(unusual), 1)
        evenly = [(round_number + i * (total - 1) // (count - 1)) % total for i in range(count)]
        rows = list(dict.fromkeys([*(unusual[turn:] + unusual[:turn])[: count // 2 + 1], *evenly]))
        return [rows[0], *rows[2:count], rows[1]]

    def _compare(self, rows: list[int]) -> Verdict:
        first = 2 if len(rows) > 3 else 1
        cuts = [rows[:first], rows[first:]]
        # First every run draws the same numbers, so a coin tossed once a step is no difference.
        wholes, sliced = [self._whole(rows, fresh=False)], [self._sliced(cuts, fresh=False)]
        bits = comparison.precision(wholes[0])
        found = comparison.differences(wholes, sliced, bits)
        if self._loss in wholes[0] and self._loss in sliced[0]:
            finite = [np.isfinite(run[0][self._loss].rms) for run in (wholes, sliced)]
            found |= {self._loss: 1.0} if finite == [True, False] else {}
        harmless = {n for n in found if n in self._counts and n.startswith(_STATISTIC)}
        found = {name: error for name, error in found.items() if name not in harmless | self._last}
        if not found:
            return self._agreement(wholes[0], sliced[0], bits, harmless)
        wholes.append(self._whole(rows))
        if comparison.differences(wholes[:1], wholes[1:], bits):
            found = self._beyond_chance(rows, cuts, bits)
            if not found:
                return Verdict(None, "randomness in the step hides the answer")
        on_device = any(pool.used for pool in usage().devices.values())
        if max(found.values()) < (_HALF_ROUNDING if bits == 16 else _DEVICE_ROUNDING * on_device):
            return Verdict(None, "rounding in half precision or on the device hides the answer")
        return Verdict(False, self._explain(found, cuts, wholes[0], sliced[0]), differs=True)

    def _agreement(self, whole: Run, sliced: Run, bits: int, per_slice: set[str]) -> Verdict:
        if comparison.overflowed(whole, sliced):
            return Verdict(
                None, "the rows that were tried gave results that are not finite", ran=False
            )
        differing = set(comparison.differences([whole], [sliced], bits))
        if last := differing & self._last - self._counts:
            return Verdict(False, f'{min(last)} comes from the last slice alone, by merge="last"')
        names = tuple(sorted(name.removeprefix(_STATISTIC) for name in per_slice))
        return Verdict(True, per_slice=names, ran=bool(whole or self._axes))

    def _beyond_chance(self, rows: list[int], cuts: list[list[int]], bits: int) -> dict[str, float]:
        wholes: list[Run] = []
        sliced: list[Run] = []
        for repeats, least_separation in _REPEATS:
            wholes += [self._whole(rows) for _ in range(repeats)]
            sliced += [self._sliced(cuts) for _ in range(repeats)]
            # A count can agree with itself by chance, and then its spread says nothing.
            found = comparison.differences(wholes, sliced, bits)
            if found := {n: e for n, e in found.items() if n not in self._counts | self._last}:
                return found
            if not all(self._loss in run for run in wholes + sliced):
                return {}
            a, b = ([run[self._loss].sample[0] for run in runs] for runs in (wholes, sliced))
            if not comparison.separation(a, b) > least_separation:
                return {}
        return {self._loss: abs(float(np.mean(b) / np.mean(a)) - 1)}

    def _whole(self, rows: list[int], fresh: bool = True) -> Run:
        self._seed += fresh
        with trial(self._call, self._randomness if fresh else None) as attempt:
            arguments = self._slicer.arguments(Rows(rows, self._blocks), self._seed, raw_keys=True)
            outputs = attempt.run_slice(*arguments, self._real_size(attempt, len(rows)))
            self._outline = axes.outline(outputs)
            return self._sketches(attempt, outputs)

    def _sliced(self, cuts: list[list[int]], fresh: bool = True) -> Run:
        slices, merger = [Rows(cut, self._blocks) for cut in cuts], self._slicer.merger({})
        with trial(self._call, self._randomness) as attempt:
            size = self._real_size(attempt, sum(map(len, cuts)))
            for rows, share, scale in self._slicer.weigh(slices):
                self._seed += fresh
                if not fresh:
                    attempt.rewind_randomness()
                outputs = attempt.run_slice(
                    *self._slicer.arguments(rows, self._seed, True), scale * size
                )
                if not merger.slices:
                    self._axes = merger.axes = axes.compare(self._outline, axes.outline(outputs))
                merger.add(outputs, rows, share)
                del outputs
            self._last |= {output_name(p) for p, rule in merger.rules.items() if rule == "last"}
            return self._sketches(attempt, merger.result())

    def _real_size(self, attempt: Attempt, rows: int) -> float:
        """A loss scale is tuned to the batch, and would overflow on a mean over a few rows."""
        scaled_mean = attempt.scales_loss and self._call.options.reduction == "mean"
        return rows / max(self._blocks) if scaled_mean else 1.0

    def _sketches(self, attempt: Attempt, outputs: Any) -> Run:
        values = {output_name(path): leaf for path, leaf in _tree.walk(outputs)}
        loss = losses.find(outputs)
        self._counts |= {name for name, value in values.items() if not shape_of(value)}
        self._loss = (
            "" if loss is None or shape_of(values[output_name(loss)]) else output_name(loss)
        )
        self._counts -= {self._loss}
        for observer in attempt.observers:
            gradients, statistics = observer.results()
            values |= {
                f"the gradient of {name}": value for name, value in _apart(gradients).items()
            }
            for name, value in _apart(statistics).items():
                if kind_of(value) == "float":
                    values[_STATISTIC + name] = value
                    self._counts |= set() if shape_of(value) else {_STATISTIC + name}
        return {
            name: comparison.sketch(arrays.to_host(value))
            for name, value in values.items()
            if (arrays := arrays_of(value)) and arrays.kind(value) != "other"
        }

    def _explain(
        self, found: dict[str, float], cuts: list[list[int]], whole: Run, sliced: Run
    ) -> str:
        sizes = [Rows(cut, self._blocks).size for cut in cuts]
        worst = sorted(found, key=found.__getitem__, reverse=True)
        errors = ", ".join(f"{name} by {found[name]:.1%}" for name in worst[:3])
        ratios = [
            sliced[n].rms / whole[n].rms
            for n in worst
            if n in sliced and n in whole and whole[n].rms
        ]
        ratio = float(np.median(ratios)) if ratios else 1.0
        changed = [n for n in worst if n.startswith(_STATISTIC)]
        fix = advice.likely_fix(self._call.options.reduction, ratio)
        if all(name in self._counts for name in worst):
            fix = advice.FOR_A_METRIC
        elif changed:
            fix = advice.for_state(changed[0].removeprefix(_STATISTIC))
        return (
            f"slices of {sizes[0]} and {sizes[1]} rows do not add up to those {sum(sizes)} rows "
            f"run whole. They change {errors}. {fix}"
        )
