"""Having a backend build one tile of some operators."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from membridge._trace.axes import AxisRule, Reduction

Form = int | Reduction | None
"""How a tile has a value: cut along an axis, as its part of a reduction, or whole."""
Part = tuple[int, Form]
"""A value in one form."""


class Tiler(Protocol):
    """What a backend supplies for one tile."""

    def cut(self, array: Any, axis: int) -> Any:
        """This tile's rows of a whole array."""

    def term(self, array: Any) -> Any:
        """The array in the first tile, and zeros in the others."""

    def apply(self, operator: int, rule: AxisRule | None, operands: list[Any]) -> Sequence[Any]:
        """Run an operator on operands in the forms that `rule` asks for, or whole if it is None."""


class Step(NamedTuple):
    operator: int
    rule: AxisRule | None
    reads: Sequence[Part]
    makes: Sequence[Part]


def form_of(output: Form) -> Form:
    return None if output is Reduction.SAME else output


def emit(
    steps: Sequence[Step], given: Mapping[Part, Any], wanted: Sequence[Part], tiler: Tiler
) -> list[Any]:
    known = dict(given)

    def get(part: Part) -> Any:
        if part not in known:
            value, form = part
            whole = known[value, None]
            known[part] = tiler.cut(whole, form) if isinstance(form, int) else tiler.term(whole)
        return known[part]

    for step in steps:
        results = tiler.apply(step.operator, step.rule, list(map(get, step.reads)))
        known.update(zip(step.makes, results, strict=True))
    return list(map(get, wanted))
