"""What each operator of a dataflow reads and makes, under each of its rules."""

import functools
import math
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from membridge._planner.tiles.emitting import Form, Part, Step, form_of
from membridge._trace.axes import AxisRule, Reduction
from membridge._trace.operators import Dataflow


class Way(NamedTuple):
    """One way to run an operator, together with the fused operators that lead up to it."""

    step: Step
    fused: frozenset[Step]
    sources: frozenset[Part]
    """The stored values that they read."""
    parts: int
    """The most tiles that it can be cut in, or 0 if it cuts nothing."""

    def axes(self) -> Iterator[tuple[int, int]]:
        """The stored values that it cuts, each with its axis."""
        parts = (*self.sources, *self.step.makes)
        return ((value, form) for value, form in parts if isinstance(form, int))


class Wiring:
    def __init__(self, flow: Dataflow, least: int = 2) -> None:
        """Rules that allow fewer tiles than `least` are left out."""
        self.flow, self.sizes, self._least = flow, flow.sizes, least
        self.maker = {value: i for i, op in enumerate(flow.operators) for value in op.makes}
        self.stored = [i for i, op in enumerate(flow.operators) if not op.fused]
        self.way = functools.cache(self._way)
        self.ways = functools.cache(self._ways)

    @functools.cached_property
    def readers(self) -> dict[int, set[int]]:
        """The stored operators that read each stored value."""
        found = defaultdict(set)
        for operator in self.stored:
            for value, _ in self.way(operator, None).sources:
                found[value].add(operator)
        return found

    def _ways(self, operator: int) -> list[Way]:
        """Those that cut an axis, and those of an operator that is linear."""
        ways = (self.way(operator, rule) for rule in self.flow.operators[operator].axes)
        return [way for way in ways if not 0 < way.parts < self._least]

    def making(self, value: int, form: Form) -> Way | None:
        """A way to run the maker of `value` that gives it in this form."""
        return next(
            (w for w in self.ways(self.maker[value]) if (value, form) in w.step.makes), None
        )

    def _way(self, index: int, rule: AxisRule | None) -> Way:
        operator, shapes = self.flow.operators[index], self.flow.shapes
        inputs = rule.inputs if rule else [None] * len(operator.reads)
        outputs = map(form_of, rule.outputs) if rule else [None] * len(operator.makes)
        reads = tuple(zip(operator.reads, inputs, strict=True))
        makes = tuple(zip(operator.makes, outputs, strict=True))
        lengths = [shapes[v][form] or 1 for v, form in reads + makes if isinstance(form, int)]
        fused, sources = set[Step](), set[Part]()
        for value, form in reads:
            if value in self.maker and self.flow.operators[self.maker[value]].fused:
                inner = None if form is None else self.making(value, form)
                inner = inner or self.way(self.maker[value], None)
                fused |= {inner.step, *inner.fused}
                sources |= inner.sources
                lengths.append(inner.parts)
            else:
                sources.add((value, form))
        parts = math.gcd(rule.parts if rule else 0, *lengths)
        return Way(Step(index, rule, reads, makes), frozenset(fused), frozenset(sources), parts)


def gives(way: Way, value: int, form: Form) -> bool:
    """Whether a tile that has made `value` in this way also has it in this form."""
    return (value, form) in way.step.makes or (value, None) in way.step.makes


def is_linear(way: Way) -> bool:
    """Whether it turns the terms of a sum over tiles into the terms of another."""
    return not way.parts and all(form is Reduction.SUM for _, form in way.step.makes)
