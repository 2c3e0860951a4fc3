"""A guard's arguments, checked once."""

import math
import numbers
import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypedDict

from membridge._arrays import trees
from membridge._errors import UsageError
from membridge._io.folders import check_spill_folder

Split = str | Sequence[str] | Mapping[str, int] | Literal[False] | None
Spill = str | os.PathLike[str] | bool | None

MERGE_RULES = ("mean", "sum", "concat", "max", "min", "last")


class Cutter(NamedTuple):
    cut: Callable[[Any, int, int], Any]
    rows: Callable[[Any], int] | None = None


class Arguments(TypedDict, total=False):
    """The keyword arguments of `guard`, for type checkers."""

    split: Split
    state: Any
    reduction: Literal["mean", "sum"]
    weight: Callable[..., Any] | None
    merge: Any
    max_slice: int | None
    nonfinite: Literal["loss", "gradients"] | None
    on_oom: Literal["raise", "skip"]
    spill: Spill
    wait: float | None
    inexact: Literal["raise", "allow"]
    fallback: Callable[..., Any] | None
    finalize_after: int | None
    watch: bool
    rerun: bool
    slicer: Any


@dataclass
class Options:
    split: Split = None
    state: Any = None
    reduction: Literal["mean", "sum"] = "mean"
    weight: Callable[..., Any] | None = None
    merge: Any = None
    max_slice: int | None = None
    nonfinite: Literal["loss", "gradients"] | None = "loss"
    on_oom: Literal["raise", "skip"] = "raise"
    spill: Spill = None
    wait: float | None = None
    inexact: Literal["raise", "allow"] = "raise"
    fallback: Callable[..., Any] | None = None
    finalize_after: int | None = None
    watch: bool = True
    rerun: bool = True
    slicer: Any = None
    axes: dict[str, int] = field(init=False)
    """The batch arguments, and the axis of each that counts rows."""
    cutters: dict[str, Cutter] = field(init=False)
    """The batch arguments that the user's own function cuts."""

    def __post_init__(self) -> None:
        self.axes = _axes(self.split)
        self.cutters = _cutters(self.slicer, self.axes)
        _one_of("reduction", self.reduction, ("mean", "sum"))
        _one_of("nonfinite", self.nonfinite, ("loss", "gradients", None))
        _one_of("on_oom", self.on_oom, ("raise", "skip"))
        _one_of("inexact", self.inexact, ("raise", "allow"))
        trees.check_depth(self.merge, "merge")
        for rule in trees.leaves(self.merge):
            _one_of("a rule in merge", rule, (*MERGE_RULES, None))
        for name in ("weight", "fallback"):
            if (value := getattr(self, name)) is not None and not callable(value):
                raise UsageError(f"{name} must be a function of the step's arguments: {value!r}.")
        for name in ("weight", "merge", "slicer"):
            if getattr(self, name) is not None and not self.axes:
                raise UsageError(f"{name}= applies to slices, so it needs split= as well.")
        if not isinstance(self.rerun, bool):
            raise UsageError(f"rerun must be True or False, not {self.rerun!r}.")
        self.set_max_slice(self.max_slice)
        _count("finalize_after", self.finalize_after, least=0)
        wait: Any = self.wait
        if wait is not None and not (
            isinstance(wait, numbers.Real) and 0 <= float(wait) <= math.inf
        ):
            raise UsageError(f"wait must be a number of seconds, 0 or more, not {wait!r}.")
        check_spill_folder(self.spill)

    @property
    def asks_for_slices(self) -> bool:
        return self.max_slice is not None or self.inexact == "allow"

    def set_max_slice(self, rows: int | None) -> None:
        if rows is not None and not self.axes:
            raise UsageError("max_slice= needs split= to name the batch arguments.")
        self.max_slice = _count("max_slice", rows, least=1)


def make_options(arguments: Mapping[str, Any]) -> Options:
    if unknown := [name for name in arguments if name not in Arguments.__annotations__]:
        known = ", ".join(Arguments.__annotations__)
        raise UsageError(f"guard() has no argument {unknown[0]!r}. It takes {known}.")
    return Options(**arguments)


def _axes(split: Any) -> dict[str, int]:
    if split is None or split is False:
        return {}
    names = [split] if isinstance(split, str) else split
    if isinstance(names, Sequence | set | frozenset) and all(isinstance(n, str) for n in names):
        names = dict.fromkeys(names, 0)
    if (
        not isinstance(names, Mapping)
        or not names
        or not all(isinstance(n, str) and type(axis) is int for n, axis in names.items())
    ):
        raise UsageError(
            f'split must name the batch arguments, as "x", ("x", "y") or {{"x": 1}}, not {split!r}.'
        )
    return dict(names)


def _cutters(slicer: Any, axes: Mapping[str, int]) -> dict[str, Cutter]:
    if slicer is None or not axes:
        return {}
    cutters = {}
    by_name = slicer if isinstance(slicer, Mapping) else dict.fromkeys(axes, slicer)
    for name, given in by_name.items():
        functions = given if isinstance(given, tuple) and len(given) == 2 else (given,)
        if name not in axes:
            raise UsageError(f"slicer= names {name!r}, which split= does not.")
        if not all(map(callable, functions)):
            raise UsageError(
                "slicer must be a function cut(value, start, stop), a pair (cut, count) in which "
                f"count(value) gives the rows, or a dict of those by argument, not {given!r}."
            )
        cutters[name] = Cutter(*functions)
    return cutters


def _one_of(name: str, value: Any, choices: tuple[str | None, ...]) -> None:
    if not (value is None or isinstance(value, str)) or value not in choices:
        raise UsageError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}.")


def _count(name: str, value: Any, least: int) -> int | None:
    if value is None:
        return None
    if isinstance(value, bool) or not isinstance(value, numbers.Integral) or int(value) < least:
        raise UsageError(f"{name} must be None or a whole number, {least} or more, not {value!r}.")
    return int(value)
