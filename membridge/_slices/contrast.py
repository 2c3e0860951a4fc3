"""One comparison of slices with a reference, and the evidence for a cure if they differ."""

from collections.abc import Callable, Sequence

import numpy as np

from membridge._arrays.protocol import Rows
from membridge._memory import usage
from membridge._slices import advice, comparison, reading
from membridge._slices.comparison import Run
from membridge._slices.series import Series, Verdict
from membridge._slices.trials import EFFECT, STATISTIC, Trials

Reference = Callable[[bool], Run]
"""Runs the same rows another way. Its argument asks for new random numbers."""

_REPEATS = ((4, 1.5), (12, 5.5))
"""Runs to add of a random step, and the separation of the losses that is then suspicious."""
_HALF_ROUNDING, _DEVICE_ROUNDING = 0.2, 0.05
_TINY, _FEW = 1e-6, 1024


class Contrast:
    def __init__(
        self, series: Series, trials: Trials, reference: Reference, cuts: Sequence[Sequence[int]]
    ) -> None:
        self._series, self._trials = series, trials
        self._reference, self._cuts, self._bits = reference, cuts, 32

    def judge(self, is_sample: bool) -> Verdict:
        trials, series = self._trials, self._series
        # First every run draws the same numbers, so a coin tossed once a step is no difference.
        whole, sliced = self._reference(False), trials.sliced(self._cuts, fresh=False)
        self._bits = comparison.precision(whole)
        found = self._differences([whole], [sliced])
        if last := found.keys() & trials.last - trials.counts:
            series.from_last_slice = min(last)
        if kept := [name for name in found if trials.effects.get(name)]:
            series.kept_per_slice = kept[0].removeprefix(EFFECT)
        found = self._without_the_noted(found)
        trials.varies_draws = bool(found)
        if is_sample:  # A new run starts where the last one left the generators, so it takes two.
            one, other = self._reference(True), self._reference(True)
            series.random = bool(self._differences([one], [other]).keys() - trials.effects.keys())
        if not found or self._is_rounding(found):
            return self._agreement(whole, sliced)
        if series.random and not (found := self._beyond_chance()):
            return Verdict(None, "randomness in the step hides the answer")
        if (cure := self._cure(found, whole, sliced, is_sample)) is None:
            return Verdict(None, "its results are so near zero that rounding hides the answer")
        return Verdict(False, f"{self._describe(found)}. {cure}", differs=True)

    def _without_the_noted(self, found: dict[str, float]) -> dict[str, float]:
        effects, last = self._trials.effects, self._trials.last
        return {name: x for name, x in found.items() if not (effects.get(name) or name in last)}

    def _is_rounding(self, found: dict[str, float]) -> bool:
        """Half precision and a device's kernels can round this much, but so can a wrong loss.

        So the difference passes only where the operators show that the rows are kept apart.
        """
        trials = self._trials
        on_device = any(pool.used for pool in usage().devices.values())
        bound = _HALF_ROUNDING if self._bits == 16 else _DEVICE_ROUNDING * on_device
        if max(found.values()) >= bound or any(x.startswith((STATISTIC, EFFECT)) for x in found):
            return False
        is_read = any(tape.operations for tape in trials.tapes)
        return is_read and not reading.read(trials.tapes, trials.options).doubt.level

    def _differences(self, wholes: list[Run], sliced: list[Run]) -> dict[str, float]:
        trials, lost = self._trials, comparison.finite_only_whole(wholes, sliced)
        if self._bits == 16:  # Gradients overflow there in any case.
            lost &= {trials.loss, *trials.counts}
        found = comparison.differences(wholes, sliced, self._bits, trials.apart)
        return found | dict.fromkeys(sorted(lost), np.inf)

    def _agreement(self, whole: Run, sliced: Run) -> Verdict:
        trials, series = self._trials, self._series
        if comparison.overflowed(whole, sliced, trials.counts):
            reason = "the rows that were tried gave results that are not finite"
            return Verdict(None, reason, ran=False)
        outputs = {n for n in whole if n.startswith("output") and n not in trials.apart}
        series.tested |= {name for name in outputs if whole[name].rms}
        series.silent = {n for n in outputs - series.tested if whole[n].size <= _FEW}
        taped = any(tape.operations for tape in trials.tapes)
        return Verdict(True, ran=bool(whole or trials.axes or taped))

    def _beyond_chance(self) -> dict[str, float]:
        trials = self._trials
        wholes: list[Run] = []
        sliced: list[Run] = []
        for repeats, least_separation in _REPEATS:
            wholes += [self._reference(True) for _ in range(repeats)]
            sliced += [trials.sliced(self._cuts) for _ in range(repeats)]
            # A count can agree with itself by chance, and then its spread says nothing.
            found = self._without_the_noted(self._differences(wholes, sliced))
            if found := {n: e for n, e in found.items() if n not in trials.counts}:
                return found
            if not all(trials.loss in run for run in wholes + sliced):
                return {}
            a, b = ([run[trials.loss].sample[0] for run in runs] for runs in (wholes, sliced))
            if not comparison.separation(a, b) > least_separation:
                return {}
        return {trials.loss: abs(float(np.mean(b) / np.mean(a)) - 1)}

    def _describe(self, found: dict[str, float]) -> str:
        sizes = [Rows(cut, self._trials.blocks).size for cut in self._cuts]
        worst = sorted(found, key=found.__getitem__, reverse=True)
        errors = ", ".join(
            f"{name} by {found[name]:.1%}"
            if np.isfinite(found[name])
            else f"{name} to a value that is not finite"
            for name in worst[:3]
        )
        which = f"up to {max(sizes)}" if sizes[2:] else " and ".join(map(str, sizes))
        return f"slices of {which} rows do not add up to all {sum(sizes)}. They change {errors}"

    def _cure(
        self, found: dict[str, float], whole: Run, sliced: Run, is_sample: bool
    ) -> str | None:
        """None if nothing explains a difference between values that may be mere rounding."""
        trials, options = self._trials, self._trials.options
        if changed := [name for name in found if name.startswith((STATISTIC, EFFECT))]:
            return advice.for_state(max(changed, key=found.__getitem__))
        if found.keys() <= trials.counts:
            tiny = all(run[n].rms < _TINY for n in found for run in (whole, sliced) if n in run)
            return None if tiny else advice.FOR_A_METRIC
        if found.keys() <= trials.updates:
            return advice.FOR_AN_UPDATE
        names = found.keys() - trials.counts
        other = "sum" if options.reduction == "mean" else "mean"
        if names.isdisjoint(self._differences([whole], [trials.sliced_by(other, self._cuts)])):
            return advice.FOR_REDUCTION[other]
        doubt = reading.read(trials.tapes, options).doubt
        is_weighted = doubt.is_divisor
        if is_sample and options.reduction == "mean":
            first = trials.whole(self._cuts[0], fresh=False)
            is_weighted = comparison.is_weighted_mean(whole, sliced, first, names - trials.apart)
        if is_weighted:
            return advice.for_weight(options.weight is not None)
        if not doubt.level and all(whole[n].rms < _TINY for n in names if n in whole):
            return None
        return advice.for_coupling(doubt.what)
