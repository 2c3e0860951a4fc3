"""Running some rows for the slice check, whole and in slices, and sketching the results."""

import contextlib
import copy
import functools
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from membridge._arrays import trees
from membridge._arrays.protocol import Rows
from membridge._arrays.values import arrays_of, kind_of, shape_of
from membridge._diagnosis.shortage import forget_frames
from membridge._guard.call import Call
from membridge._guard.checking.baselines import Baselines
from membridge._guard.checking.following import Follower
from membridge._guard.execution import losses
from membridge._guard.execution.attempt import Attempt, HasEffect
from membridge._guard.execution.executor import Executor, run_slices
from membridge._guard.execution.failures import Failure, catch
from membridge._guard.execution.slicer import Slicer
from membridge._guard.plan import Plan
from membridge._guard.protocol import Named, Observer
from membridge._objects.generators import Restore
from membridge._own_work import own_work
from membridge._slices import advice, axes, comparison, reading
from membridge._slices.check import Check
from membridge._slices.comparison import Run
from membridge._slices.merging import output_name
from membridge._slices.series import Series, Verdict
from membridge._slices.trials import EFFECT, STATISTIC, Trials

T = TypeVar("T")


def check(
    call: Call, size: int, series: Series, complete: bool, settles_doubts: bool
) -> tuple[Verdict, list[Failure]]:
    """Check slices of `size`, and leave the state as it was. Also says where memory ran out."""
    if call.step.effect and call.options.inexact == "raise":
        return refusal_for(call.step.effect), []
    if lockstep := call.in_lockstep():
        return Verdict(None, f"the check cannot run under {lockstep}", ran=False), []
    norms, failures = series.norms, list[Failure]()

    def run(series: Series, complete: bool, settles_doubts: bool) -> Verdict:
        sampler = Sampler(call, series, failures)
        try:
            return Check(sampler, series).run(size, complete, settles_doubts)
        except HasEffect as effect:
            forget_frames(effect)
            return refusal_for(str(effect))
        finally:
            for restore in reversed(sampler.randomness):
                restore()

    with own_work(), contextlib.ExitStack() as stack:
        for steps in call.backends:
            stack.enter_context(steps.plain(call.found.state, norms, series.number))
        verdict = run(series, complete, settles_doubts)
        if verdict.differs and series.means:  # The step may have put its means right itself.
            plain = replace(series, corrects_means=False, tested=set(), silent=set())
            if (other := run(plain, True, True)).exact and other.complete:
                vars(series).update(vars(plain))
                verdict = other
    norms[:] = dict.fromkeys(norms)
    if norms and not verdict.differs:
        verdict = replace(verdict, exact=False, reason=advice.for_batch_norm(norms))
    return replace(verdict, batch_norm=bool(norms)), failures


def refusal_for(effect: str) -> Verdict:
    return Verdict(False, f"{effect}. {advice.FOR_AN_EFFECT}", differs=True)


class Sampler(Trials):
    def __init__(self, call: Call, series: Series, failures: list[Failure]) -> None:
        super().__init__(call.options, call.blocks())
        self._call, self._series, self._failures = call, series, failures
        self._slicer, self._baselines = Slicer(call), Baselines(call)
        self._trial = functools.partial(Executor(call).trial, Plan(0, paged=True))
        self._totals: dict[frozenset[int], list[float]] = {}
        self._outline: axes.Outline = {}
        self._seed = 0
        self.randomness: list[Restore] = []
        """What rewinds the generators that fresh runs have left advanced."""

    def if_it_fits(self, rows: int, function: Callable[[], T]) -> T | None:
        began = time.monotonic()
        if not isinstance(result := catch(function), Failure):
            return result
        self._failures.append(replace(result, plan=Plan(rows), seconds=time.monotonic() - began))
        return None

    def sliced_by(self, reduction: Any, cuts: Sequence[Sequence[int]]) -> Run:
        options = copy.copy(self._call.options)
        options.reduction = reduction
        other = Sampler(replace(self._call, options=options), copy.copy(self._series), [])
        other.axes = self.axes
        return other.sliced(cuts, fresh=False)

    def choose(self, count: int, round_number: int) -> Sequence[int]:
        total, batch = max(self.blocks), self._call.batch
        if self._call.options.slicer is not None:  # It takes only rows that follow each other.
            start = round_number * count % (total - count + 1)
            return range(start, start + count)
        unusual = batch.unusual_rows() if batch and len(self.blocks) == 1 else []
        turn = 2 * round_number % max(len(unusual), 1)
        evenly = [(round_number + i * (total - 1) // (count - 1)) % total for i in range(count)]
        rows = list(dict.fromkeys([*(unusual[turn:] + unusual[:turn])[: count // 2 + 1], *evenly]))
        return [rows[0], *rows[2:count], rows[1]]

    def whole(self, rows: Sequence[int], fresh: bool = True) -> Run:
        self._seed += fresh
        with self._trial(self.randomness if fresh else None) as attempt:
            attempt.rows = Rows(rows, self.blocks)
            follower = self._follow(attempt, rows, fresh)
            arguments = self._slicer.arguments(attempt.rows, self._seed, raw_keys=True)
            outputs = attempt.run_slice(*arguments, self._real_size(attempt, len(rows)))
            attempt.observers[0].finish(outputs)
            self._outline = axes.outline(outputs)
            self._learn(follower, rows)
            return self._sketches(attempt, outputs)

    def sliced(self, cuts: Sequence[Sequence[int]], fresh: bool = True) -> Run:
        run, confirmed = self._sliced(cuts, fresh)
        return run if confirmed else self._sliced(cuts, fresh)[0]

    def _sliced(self, cuts: Sequence[Sequence[int]], fresh: bool) -> tuple[Run, bool]:
        slices, merger = [Rows(cut, self.blocks) for cut in cuts], self._slicer.merger(self.axes)
        rows, magnitudes = [row for cut in cuts for row in cut], dict[str, float]()
        with self._trial(self.randomness if fresh else None) as attempt:
            follower = self._follow(attempt, rows, fresh)

            def next_seed(index: int) -> int:
                self._seed += fresh
                if not fresh:
                    attempt.rewind_randomness()
                return self._seed

            attempt.observers = [*attempt.observers, _Magnitudes(magnitudes)]
            merger.whole = None if self.axes else self._outline
            size = self._real_size(attempt, len(rows))
            merged = run_slices(attempt, self._slicer, slices, merger, next_seed, size)
            self.axes = merger.axes
            self.apart |= {output_name(p) for p, axis in self.axes.items() if axis is not None}
            self.last |= {output_name(p) for p, rule in merger.rules.items() if rule == "last"}
            confirmed, run = self._learn(follower, rows), self._sketches(attempt, merged)
        for name in magnitudes.keys() & run.keys():
            run[name] = comparison.with_rounding(run[name], magnitudes[name])
        return run, confirmed

    def _follow(self, attempt: Attempt, rows: Sequence[int], fresh: bool) -> Follower:
        totals = self._totals.get(frozenset(rows), [])
        follower = Follower(attempt, self._series, Rows(rows, self.blocks).size, totals)
        self.latest = follower.tapes
        if fresh and self.varies_draws and self.tapes[0].may_repeat_draws:
            first, fixed = self.tapes[0], reading.fixed_draws(self.tapes)
            follower.variation = lambda: (self._seed, first, fixed)
        return follower

    def _learn(self, follower: Follower, rows: Sequence[int]) -> bool:
        """Keep the tapes and divisors of a run. False if it divided by the wrong totals."""
        for tape in follower.tapes:
            if not any((x.rows, x.names) == (tape.rows, tape.names) for x in self.tapes):
                self.tapes.append(tape)
        series, divisors = self._series, follower.divisors
        series.draws = follower.tapes[0].draws
        series.means = 0 if divisors is None else len(divisors.totals)
        if divisors is None:
            return True
        series.ignored, self._totals[frozenset(rows)] = divisors.ignored, divisors.totals
        return divisors.confirm()

    def _real_size(self, attempt: Attempt, rows: int) -> float:
        """A loss scale is tuned to the batch, and would overflow on a mean over a few rows."""
        scaled_mean = attempt.scales_loss and self._call.options.reduction == "mean"
        return rows / max(self.blocks) if scaled_mean else 1.0

    def _sketches(self, attempt: Attempt, outputs: Any) -> Run:
        leaves = list(trees.walk(outputs))
        values = {output_name(path): leaf for path, leaf in leaves}
        loss = losses.find(outputs)
        self.loss = "" if loss is None or shape_of(values[output_name(loss)]) else output_name(loss)
        gradients: dict[str, Any] = {}
        for observer in attempt.observers:
            own, statistics = map(_apart, observer.results())
            gradients |= {f"the gradient of {name}": x for name, x in own.items()}
            values |= {
                # A vector of integers is the state of a random generator.
                STATISTIC + name: x
                for name, x in statistics.items()
                if kind_of(x) == "float" or not shape_of(x)
            }
        self.counts |= {name for name, value in values.items() if not shape_of(value)}
        self.counts -= {self.loss}
        self.apart |= {name for name in values if name.startswith(STATISTIC)}
        run = {
            name: comparison.sketch(arrays.to_host(value))
            for name, value in (values | gradients).items()
            if (arrays := arrays_of(value))
            and arrays.kind(value) != "other"
            and not arrays.key_kind(value)
        }
        for name, (numbers, keeps) in attempt.observers[0].effects().items():
            name = f"{EFFECT}`{name}`"
            run[name], self.effects[name] = comparison.sketch(numbers)._replace(bits=0), keeps
            self.apart.add(name)
        for path, leaf in leaves:
            name = output_name(path)
            if name in run and (base := self._baselines.of(path, leaf, run[name])):
                run[name] = comparison.change(run[name], base)
                self.updates.add(name)
        return run


class _Magnitudes(Observer):
    """Keeps the largest that each scalar output was for any slice."""

    def __init__(self, found: dict[str, float]) -> None:
        self._found = found

    def after_run(self, outputs: Any) -> Any:
        for path, leaf in trees.walk(outputs):
            if (arrays := arrays_of(leaf)) and kind_of(leaf) == "float" and not shape_of(leaf):
                name, size = output_name(path), float(abs(arrays.to_host(leaf)).max())
                self._found[name] = max(self._found.get(name, 0.0), size)
        return outputs


def find_axes(call: Call, plan: Plan, least: int) -> axes.Axes:
    """Where the check could not run, establish the outputs' axes from slices of the real size."""

    def outline(count: int) -> axes.Outline:
        with Executor(call).trial(plan) as attempt:
            arguments = Slicer(call).arguments(Rows(range(count), call.blocks()), 0)
            return axes.outline(attempt.run(*arguments))

    size = max(plan.size, least)
    first = outline(size)
    if not axes.could_follow(first, size):
        return dict.fromkeys(first)
    for other in (size - 1,) if size > least else (0, size + 1):
        # Many models refuse an empty batch, and one more row may not fit.
        with contextlib.suppress(Exception):
            return axes.compare(first, outline(other))
    return {}


def _apart(pairs: Named) -> dict[str, Any]:
    """Two models may use the same names."""
    named: dict[str, Any] = {}
    for index, (name, value) in enumerate(pairs):
        named[f"{name} #{index}" if name in named else name] = value
    return named
