"""The exactness check: do unequal slices of a few rows give what those rows give whole?"""

import contextlib
import itertools
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from membridge import _tree
from membridge._errors import Skip
from membridge._guard import axes, comparison, failures, losses
from membridge._guard.attempt import Attempt
from membridge._guard.axes import Axes
from membridge._guard.call import Call
from membridge._guard.comparison import Run
from membridge._guard.generators import Restore
from membridge._guard.merging import output_name
from membridge._guard.protocol import Rows
from membridge._guard.sizing import Plan
from membridge._guard.slicing import Slicer
from membridge._guard.values import arrays_of, kind_of, shape_of
from membridge._memory import usage
from membridge._own_work import own_work

_SAMPLES = (7, 3, 2)
_REPEATS = 4
_GROSS = 0.25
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


def find_axes(call: Call, plan: Plan, least: int) -> Axes:
    """Where the check could not run, establish the outputs' axes from slices of the real size."""

    def outline(count: int) -> axes.Outline:
        with _trial(call, plan=plan) as attempt:
            return axes.outline(
                attempt.run(*Slicer(call).arguments(Rows(range(count), call.blocks()), 0))
            )

    size = max(plan.size, least)
    first = outline(size)
    if not axes.could_follow(first, size):
        return dict.fromkeys(first)
    for other in (size - 1,) if size > least else (0, size + 1):
        # Many models refuse an empty batch, and one more row may not fit.
        with contextlib.suppress(Exception):
            return axes.compare(first, outline(other))
    return {}


@contextlib.contextmanager
def _trial(
    call: Call, randomness: list[Restore] | None = None, plan: Plan | None = None
) -> Iterator[Attempt]:
    attempt = Attempt(call, plan or Plan(0), sliced=True, trial=True)
    try:
        with attempt:
            yield attempt
    finally:
        if randomness is not None:
            randomness += attempt.hand_over_randomness()
        attempt.undo()
        attempt.close()


class _Check:
    def __init__(self, call: Call, stack: contextlib.ExitStack) -> None:
        self._call, self._slicer, self._blocks = call, Slicer(call), call.blocks()
        self._axes: Axes = {}
        self._outline: axes.Outline = {}
        self._seed = 0
        self._ignored: set[str] = set()
        self._counts: set[str] = set()
        # Runs start from the same state but draw new random numbers, so that chance shows.
        self._randomness: list[Restore] = []
        stack.callback(lambda: [restore() for restore in reversed(self._randomness)])

    def run(self, most: int, round_number: int) -> Verdict:
        most, too_many = min(most, max(self._blocks)), None
        reason = "not even two rows can be run at once"
        for count in dict.fromkeys(min(count, most) for count in _SAMPLES if most >= 2):
            try:
                verdict = failures.catch(self._compare, self._spread(count, round_number))
            except Skip as skip:
                reason = f"the rows that were tried were skipped ({skip})"
                continue
            if not isinstance(verdict, failures.Failure):
                return replace(verdict, too_many=too_many, axes=self._axes)
            too_many = count
        if most == 1 or too_many == 2:
            with contextlib.suppress(Skip):  # One row is enough to meet any batch norm.
                failures.catch(self._whole, range(1))
        return Verdict(None, reason, too_many=too_many, ran=False)

    def _spread(self, count: int, round_number: int) -> range:
        total = max(self._blocks)
        step = max(1, (total - 1) // (count - 1) - round_number % 2)
        start = (round_number // 2) % (total - step * (count - 1))
        return range(start, total, step)[:count]

    def _compare(self, rows: range) -> Verdict:
        first = max(1, len(rows) * 2 // 5)
        cuts = [rows[:first], rows[first:]]
        wholes = [self._whole(rows)]
        finite = [np.isfinite(e.rms) for name, e in wholes[0].items() if name not in self._counts]
        sliced, bits = [self._sliced(cuts)], comparison.precision(wholes[0])
        found = self._differences(wholes, sliced, bits)
        per_slice = [name for name in found if name.startswith(_STATISTIC) and name in self._counts]
        if len(per_slice) == len(found):
            if finite and not any(finite):
                return Verdict(
                    None, "the rows that were tried gave results that are not finite", ran=False
                )
            per_slice = [name.removeprefix(_STATISTIC) for name in per_slice]
            return Verdict(True, per_slice=tuple(per_slice), ran=bool(wholes[0] or self._axes))
        wholes.append(self._whole(rows))
        if self._differences(wholes[:1], wholes[1:], bits):
            wholes += [self._whole(rows) for _ in range(_REPEATS - 2)]
            sliced += [self._sliced(cuts) for _ in range(_REPEATS - 1)]
            # A count can agree with itself by chance, and then its spread says nothing.
            self._ignored |= self._counts
            if not (found := self._differences(wholes, sliced, bits)):
                return Verdict(None, "randomness in the step hides the answer")
        found = {name: error for name, error in found.items() if name not in per_slice}
        if max(found.values()) < _GROSS and (
            bits == 16 or any(pool.used for pool in usage().devices.values())
        ):
            return Verdict(None, "rounding in half precision or on the device hides the answer")
        return Verdict(False, self._explain(found, cuts, wholes[0], sliced[0]), differs=True)

    def _differences(self, wholes: list[Run], sliced: list[Run], bits: int) -> dict[str, float]:
        found = comparison.differences(wholes, sliced, bits)
        return {name: error for name, error in found.items() if name not in self._ignored}

    def _whole(self, rows: range) -> Run:
        self._seed += 1
        with _trial(self._call, self._randomness) as attempt:
            arguments = self._slicer.arguments(Rows(rows, self._blocks), self._seed, raw_keys=True)
            outputs = attempt.run(*arguments)
            self._outline = axes.outline(outputs)
            return self._sketches(attempt, outputs)

    def _sliced(self, cuts: list[range]) -> Run:
        slices = [Rows(cut, self._blocks) for cut in cuts]
        merger = self._slicer.merger({})
        with _trial(self._call, self._randomness) as attempt:
            for rows, share, scale in self._slicer.weigh(slices):
                self._seed += 1
                outputs = attempt.run(*self._slicer.arguments(rows, self._seed, True), scale)
                if not merger.slices:
                    self._axes = merger.axes = axes.compare(self._outline, axes.outline(outputs))
                merger.add(outputs, rows, share)
                del outputs
            self._ignored |= {output_name(p) for p, rule in merger.rules.items() if rule == "last"}
            return self._sketches(attempt, merger.result())

    def _sketches(self, attempt: Attempt, outputs: Any) -> Run:
        values = {output_name(path): leaf for path, leaf in _tree.walk(outputs)}
        loss = losses.find(outputs)
        self._counts |= {name for name, value in values.items() if not shape_of(value)}
        self._counts -= {None if loss is None else output_name(loss)}
        for observer in attempt.observers:
            gradients, statistics = observer.results()
            values |= {f"the gradient of {name}": value for name, value in gradients.items()}
            for name, value in statistics.items():
                if kind_of(value) == "float":
                    values[_STATISTIC + name] = value
                    self._counts |= set() if shape_of(value) else {_STATISTIC + name}
        return {
            name: comparison.sketch(arrays.to_host(value))
            for name, value in values.items()
            if (arrays := arrays_of(value)) and arrays.kind(value) != "other"
        }

    def _explain(self, found: dict[str, float], cuts: list[range], whole: Run, sliced: Run) -> str:
        sizes = [Rows(cut, self._blocks).size for cut in cuts]
        worst = sorted(found, key=found.__getitem__, reverse=True)
        errors = ", ".join(f"{name} by {found[name]:.1%}" for name in worst[:3])
        ratios = [
            sliced[n].rms / whole[n].rms
            for n in worst
            if n in sliced and n in whole and whole[n].rms
        ]
        ratio = float(np.median(ratios)) if ratios else 1.0
        only_metrics = all(name in self._counts for name in worst)
        fix = likely_fix(self._call.options.reduction, ratio, only_metrics)
        return (
            f"slices of {sizes[0]} and {sizes[1]} rows do not add up to those {sum(sizes)} rows "
            f"run whole. They change {errors}. {fix}"
        )


def likely_fix(reduction: str, ratio: float, only_metrics: bool) -> str:
    """`ratio` is the size of the sliced results over that of the whole ones."""
    if only_metrics:
        return (
            'The loss and gradients agree. Give that output a rule in merge= ("sum" for a total), '
            "or return per-example values and compute it outside"
        )
    summed = (
        'If the loss is a sum over the rows, or is divided by a fixed number, pass reduction="sum"'
    )
    averaged = 'If the loss is a mean over the rows, pass reduction="mean"'
    weighted = (
        "If it is a mean over something other than rows, such as unmasked tokens, pass weight= to "
        "count those in a slice"
    )
    coupled = (
        "If rows are compared with each other (a contrastive loss, batch statistics), or share "
        'noise from one fixed seed, no slicing is exact: inexact="allow" accepts that'
    )
    if reduction == "sum":
        return ". ".join([averaged, coupled] if ratio > 1.2 else [coupled, averaged])
    return ". ".join([summed, weighted, coupled] if ratio < 0.85 else [weighted, coupled, summed])
