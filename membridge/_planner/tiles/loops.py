"""The axis rules of a loop or a call: the ways to run all of its body on one tile."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from membridge._planner.tiles.emitting import Form, Part, Step, Tiler, emit
from membridge._planner.tiles.following import Axis, axes_of
from membridge._planner.tiles.wiring import Wiring, is_linear
from membridge._trace.axes import AxisRule, Reduction
from membridge._trace.operators import Dataflow

_MOST_AXES = 4
_NEGLIGIBLE = 16  # A value that each tile makes whole must be this much smaller than the largest.


class Body(NamedTuple):
    steps: Sequence[Step]
    inputs: Sequence[Part]
    outputs: Sequence[Part]

    def evaluate(self, arguments: Sequence[Any], tiler: Tiler) -> list[Any]:
        """One tile's parts of the outputs, from its parts of the inputs."""
        return emit(self.steps, dict(zip(self.inputs, arguments, strict=True)), self.outputs, tiler)


def loop_rules(
    flow: Dataflow,
    inputs: Sequence[int],
    outputs: Sequence[int],
    carried: Sequence[tuple[int, int]] = (),
) -> list[tuple[AxisRule, Body]]:
    """The rules of a body that has no effect, over the values that are its inputs and outputs.

    `carried` pairs the position of an input with that of the output that replaces it in the next
    round. The two have one form: a gradient that the rounds add up is a term of a sum in both.
    """
    wiring = Wiring(flow._replace(operators=[op._replace(fused=False) for op in flow.operators]))
    alike = [(inputs[i], outputs[o]) for i, o in carried]
    found = []
    for axis in axes_of(wiring, wiring.stored, alike)[:_MOST_AXES]:
        cut = dict(node for ways in axis.values() for way in ways for node in way.axes())
        cut |= {a: cut[b] for a, b in alike if b in cut and a not in cut}
        given: dict[int, Form] = {value: cut.get(value) for value in inputs}
        while tile := _tile(wiring, axis, given):
            steps, forms, parts = tile
            changed = {a: forms.get(b) for a, b in alike if forms.get(b) not in (None, given[a])}
            if any(given[a] is not None or f is not Reduction.SUM for a, f in changed.items()):
                break
            if not changed:
                wanted = [forms.get(value) for value in outputs]
                for i, o in carried:
                    wanted[o] = given[inputs[i]]
                results = tuple(Reduction.SAME if form is None else form for form in wanted)
                rule = AxisRule(tuple(given[value] for value in inputs), results, parts)
                taken = [(value, given[value]) for value in inputs]
                found.append((rule, Body(steps, taken, list(zip(outputs, wanted, strict=True)))))
                break
            given |= changed
    return found


def _tile(
    wiring: Wiring, axis: Axis, given: dict[int, Form]
) -> tuple[list[Step], dict[int, Form], int] | None:
    """The steps, each value's form and the most tiles. None if a step needs more than a tile."""
    forms, steps, parts = dict(given), [], 0
    cut = {value for ways in axis.values() for way in ways for value, _ in way.axes()}
    largest = max(wiring.sizes[value] for value in cut)
    for operator in wiring.stored:
        whole = wiring.way(operator, None)
        ways = [*axis.get(operator, ()), whole, *filter(is_linear, wiring.ways(operator))]
        possible = (w for w in ways if all(forms.get(v) in (None, form) for v, form in w.sources))
        if (way := next(possible, None)) is None:
            return None
        wasted = [wiring.sizes[v] for v, form in way.step.makes if form is None and v in cut]
        if sum(wasted) * _NEGLIGIBLE > largest:
            return None
        forms |= way.step.makes
        steps.append(way.step)
        parts = math.gcd(parts, way.parts)
    return steps, forms, parts
