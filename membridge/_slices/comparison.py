"""Is a difference between a batch and its slices more than rounding or chance? Plain numpy."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

_SAMPLE = 2039  # A prime, so that it does not keep to one column of a matrix.
_CHUNK = 512 * _SAMPLE
_BEYOND_CHANCE = 6
_LARGEST_COUNT = 2**22
_NEAR, _COLLINEAR = 0.5, 0.005
_EPSILON = {64: 2.0**-52, 32: 2.0**-23, 16: 2.0**-7}


class Sketch(NamedTuple):
    """A few kilobytes that stand for a tensor of any size, so that no second gradient is held."""

    size: int
    sample: np.ndarray
    rms: float
    bits: int
    """The precision that the values were computed in: 16, 32 or 64, and 0 for integers."""
    rounding: float = 0.0
    """The error that is left from larger numbers, if these are the difference of two."""


Run = dict[str, Sketch]


def sketch(array: np.ndarray) -> Sketch:
    flat = array.reshape(-1)
    if flat.dtype.kind == "c":
        flat = np.ascontiguousarray(flat).view(flat.real.dtype)
    # Every element is folded in, since a rare row may touch only a few. Signs keep the scale.
    folded, squares, signs = np.zeros(min(flat.size, _SAMPLE)), 0.0, np.random.default_rng(0)
    with np.errstate(all="ignore"):
        for start in range(0, flat.size, _CHUNK):
            chunk = flat[start : start + _CHUNK].astype(np.float64)
            squares += float(chunk @ chunk)
            if flat.size > _SAMPLE:
                chunk = np.pad(np.where(np.isfinite(chunk), chunk, 0), (0, -len(chunk) % _SAMPLE))
                lines = chunk.reshape(-1, _SAMPLE)
                chunk = signs.choice([-1.0, 1.0], len(lines)) @ lines * (_SAMPLE / flat.size) ** 0.5
            folded += chunk
    rms = (squares / max(flat.size, 1)) ** 0.5
    return Sketch(flat.size, folded, rms, _bits(flat[:: (flat.size // _SAMPLE) | 1]))


def _bits(sample: np.ndarray) -> int:
    if sample.dtype.kind in "iub":
        return 0
    sample = sample[np.isfinite(sample)]
    if sample.dtype == np.float32 and len(np.unique(sample)) >= 8 and (sample % 1).any():
        # Mixed precision hands back float32 gradients whose low bits are all empty.
        return 32 if (np.ascontiguousarray(sample).view(np.uint32) & 0x1FFF).any() else 16
    return max(16, 8 * sample.dtype.itemsize)


def is_near(entry: Sketch, base: Sketch) -> bool:
    alike = entry.bits and entry.size == base.size and np.isfinite([entry.rms, base.rms]).all()
    return bool(alike and _rms(entry.sample - base.sample) < _NEAR * base.rms)


def change(entry: Sketch, base: Sketch) -> Sketch:
    if entry.size != base.size:
        return entry
    sample, rounding = entry.sample - base.sample, 4 * _EPSILON[min(entry.bits, 64)] * base.rms
    return Sketch(entry.size, sample, _rms(sample), entry.bits, rounding)


class Tolerance(NamedTuple):
    relative: float
    floor: float
    """A share of the largest gradient, since a gradient that should be zero is all rounding."""


_TOLERANCES = {64: Tolerance(1e-5, 1e-7), 32: Tolerance(2e-3, 1e-5), 16: Tolerance(1.5e-2, 4e-3)}


def precision(run: Run) -> int:
    return min((min(entry.bits, 64) for entry in run.values() if entry.bits), default=64)


def with_rounding(entry: Sketch, magnitude: float) -> Sketch:
    """`entry` was added up from numbers of this size, so it may be nothing but their rounding."""
    rounding = 8 * _EPSILON[min(entry.bits, 64)] * magnitude if entry.bits else 0.0
    return entry._replace(rounding=max(entry.rounding, rounding)) if rounding < np.inf else entry


def differences(
    wholes: Sequence[Run], sliced: Sequence[Run], bits: int, apart: Collection[str] = ()
) -> dict[str, float]:
    """The relative error of each entry that differs. Repeated runs show what chance does.

    The entries `apart` are no gradients, and say nothing of how small a gradient may be.
    """
    tolerance, found = _TOLERANCES[bits], {}
    alike = [entry for name, entry in wholes[0].items() if name not in apart]
    scale = max((e.rms for e in alike if e.size > 1 and e.bits and np.isfinite(e.rms)), default=0.0)
    for name in dict.fromkeys(name for run in (*wholes, *sliced) for name in run):
        like = next(run[name] for run in (*wholes, *sliced) if name in run)
        nothing = Sketch(like.size, np.zeros_like(like.sample), 0.0, like.bits)
        a, b = ([run.get(name, nothing) for run in runs] for runs in (wholes, sliced))
        floor = max(entry.rounding for entry in a + b)
        floor += tolerance.floor * scale if like.size > 1 and name not in apart else 0.0
        if error := _error(a, b, tolerance.relative, floor):
            found[name] = error
    return found


def _error(a: list[Sketch], b: list[Sketch], relative: float, floor: float) -> float:
    if len({entry.size for entry in a + b}) > 1:
        return 1.0
    x, y = (np.array([[*e.sample, e.rms] for e in group]) for group in (a, b))
    finite = np.isfinite(x).all(0) & np.isfinite(y).all(0)
    x, y = x[:, finite], y[:, finite]
    if not x.size:
        return 0.0
    is_whole = a[0].size <= _SAMPLE and not np.modf(np.vstack([x, y])[:, :-1])[0].any()
    if is_whole and a[0].bits != 16 and np.abs(x).max() < _LARGEST_COUNT:
        relative = 0.0  # A count has no rounding, and may be large beside one step's part.
    gap, size = _rms(x.mean(0) - y.mean(0)), _rms(x.mean(0))
    chance = max(_rms(run - group.mean(0)) for group in (x, y) for run in group)
    allowed = relative * size + floor + _BEYOND_CHANCE * chance
    return gap / (size or gap) if gap > allowed else 0.0


def _rms(values: np.ndarray) -> float:
    return float(np.sqrt(np.mean(np.square(values))))


def is_weighted_mean(whole: Run, sliced: Run, first: Run, names: Collection[str]) -> bool:
    """Would other weights for two slices give `whole`? `first` is one of the slices alone."""
    runs = whole, sliced, first
    names = [n for n in names if all(n in run and run[n].size == whole[n].size for run in runs)]
    if not names:
        return False
    a, b, c = (np.concatenate([run[name].sample for name in names]) for run in runs)
    wanted, offered = a - b, c - b
    if not (np.isfinite(wanted).all() and np.isfinite(offered).all()):
        return bool(np.isfinite(a).all())  # A slice had nothing to average.
    if len(wanted) < 2 or not offered.any():
        return False
    rest = wanted - offered * (wanted @ offered) / (offered @ offered)
    return _rms(rest) < _COLLINEAR * _rms(wanted)


def finite_only_whole(wholes: Sequence[Run], sliced: Sequence[Run]) -> set[str]:
    """The entries that slices make infinite or NaN, which `differences` passes over."""

    def not_finite(runs: Sequence[Run]) -> set[str]:
        return {name for run in runs for name, entry in run.items() if not np.isfinite(entry.rms)}

    return not_finite(sliced) - not_finite(wholes)


def overflowed(whole: Run, sliced: Run, metrics: Collection[str]) -> bool:
    """Are values missing from the comparison, as under loss scaling, where overflow is routine?"""
    pairs = [
        (a, sliced[name]) for name, a in whole.items() if name in sliced and name not in metrics
    ]
    return any(np.isnan(a.rms) or np.isfinite(a.rms) != np.isfinite(b.rms) for a, b in pairs)


def separation(a: Sequence[float], b: Sequence[float]) -> float:
    """Welch's t: how many standard errors apart two sets of noisy losses are."""
    error = float(np.sqrt(np.var(a, ddof=1) / len(a) + np.var(b, ddof=1) / len(b)))
    return abs(float(np.mean(a) - np.mean(b))) / error if error else 0.0
