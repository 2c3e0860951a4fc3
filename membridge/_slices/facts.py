"""What each operator does to the rows of a batch. Pure rules over `Fact`s.

Slices add up if each value either keeps its rows apart, or is a sum over them that goes on
only through linear operators. Anything else is a doubt: it may be harmless for the rows that
were compared, and harmful for the next ones. A doubt travels with the value that it concerns.
"""

import enum
import math
from collections.abc import Sequence
from typing import NamedTuple

from membridge._slices.tape import Operation


class Level(enum.IntEnum):
    NONE = 0
    EXTREME = 1
    """The batch's maximum or minimum, which a rule in merge= can serve."""
    BENT = 2
    """A function of a batch-wide value. If it passes a bound, it does so for some slice too."""
    COUPLED = 3


class Doubt(NamedTuple):
    level: Level = Level.NONE
    what: str = ""
    is_divisor: bool = False
    """The doubt is about a divisor, so the user's weight= could settle it."""


ANY = math.inf
"""The degree of zero, which agrees with every other."""


class Fact(NamedTuple):
    rows: tuple[int, ...] = ()
    """The axes that follow the slice."""
    wide: bool = False
    """The value depends on all the rows, and has no axis that follows them, as a mean does."""
    degree: float | None = 0
    """The value grows as this power of the row count: 1 for a sum, 0 for a mean, else None."""
    doubt: Doubt = Doubt()
    moved: bool = True
    """The value only rearranges the elements of an input, without computing on them."""

    @property
    def from_batch(self) -> bool:
        return self.wide or bool(self.rows)


def apply(
    operation: Operation, inputs: Sequence[Fact], rows: tuple[int, ...], weighted: bool
) -> Fact:
    """The fact about a result with these row axes. `weighted`: the user has named the divisor."""
    kind = operation.kind
    if kind == "shape":
        return Fact(rows, degree=None, moved=False)
    if weighted and kind == "divide" and inputs[-1].wide:
        return inputs[0]._replace(rows=rows, degree=None, moved=False)
    collapses = not rows and any(x.rows for x in inputs)
    doubts = [x.doubt for x in inputs] + [_own_doubt(operation, inputs, rows, weighted)]
    return Fact(
        rows,
        not rows and any(x.from_batch for x in inputs),
        _degree(operation, inputs, collapses),
        max(doubts, key=lambda doubt: doubt.level),
        kind == "move" and all(x.moved for x in inputs),
    )


def _own_doubt(
    operation: Operation, inputs: Sequence[Fact], rows: tuple[int, ...], weighted: bool
) -> Doubt:
    name, kind = f"`{operation.name}`", operation.kind
    wide, has_rows = sum(x.wide for x in inputs), any(x.rows for x in inputs)
    if kind == "divide" and inputs[-1].wide:
        level = Level.COUPLED if has_rows else Level.BENT
        return Doubt(level, f"{name} divides by a value that comes from all the rows", True)
    if kind == "filter" and has_rows and not weighted:
        return Doubt(Level.COUPLED, f"{name} selects by the data", True)
    if len(rows) > 1:
        return Doubt(Level.COUPLED, f"{name} pairs rows with each other")
    # The scatter in a gradient puts each row back where a gather took it, which no rule shows.
    if inputs and kind != "sum" and set(operation.along) & set(inputs[0].rows) & set(rows):
        return Doubt(Level.COUPLED, f"{name} works across the rows")
    if wide and (has_rows or rows):
        # The backward pass of a mean hands one over its divisor to each row.
        is_divisor = all(x.doubt.is_divisor for x in inputs if x.wide)
        what = f"{name} applies a value from all the rows to each of them"
        return Doubt(Level.COUPLED, what, is_divisor)
    terms = inputs if kind == "compare" and wide else [x for x in inputs if x.from_batch]
    if kind in ("add", "compare") and len({x.degree for x in terms} - {None, ANY}) > 1:
        return Doubt(Level.COUPLED, f"{name} joins a sum over the rows with a value that is none")
    if has_rows and not rows:
        return _collapse_doubt(operation, weighted)
    linear = kind in ("move", "add", "sum", "mean", "divide") or (kind == "multiply" and wide == 1)
    if wide and not linear:
        return Doubt(Level.BENT, f"{name} is applied to a value that comes from all the rows")
    return Doubt()


def _collapse_doubt(operation: Operation, weighted: bool) -> Doubt:
    name, kind = f"`{operation.name}`", operation.kind
    if kind == "weighted mean" and not weighted:
        return Doubt(Level.BENT, f"{name} divides by a number that depends on the labels", True)
    if kind in ("sum", "mean", "multiply", "weighted mean", "corrected mean"):
        return Doubt()
    if kind == "extreme":
        return Doubt(Level.EXTREME, f"{name} takes an extreme over the rows")
    return Doubt(Level.COUPLED, f"{name} combines the rows, and is no sum or mean")


def _degree(operation: Operation, inputs: Sequence[Fact], collapses: bool) -> float | None:
    kind, known = operation.kind, [x.degree for x in inputs if x.degree is not None]
    if kind == "compare":
        return 0
    if len(known) < len(inputs):
        return None
    if kind in ("multiply", "divide"):
        powers = [0 if degree == ANY else degree for degree in known]
        return powers[0] - powers[-1] if kind == "divide" else sum(powers) + collapses
    degrees = set(known) - {ANY}
    if kind in ("move", "sum"):  # An index or a condition has degree 0, and adds nothing.
        degrees = degrees - {0} or degrees
    elif kind not in ("add", "mean", "extreme") and degrees - {0}:
        return None
    if not degrees:
        return ANY if inputs and kind == "move" else 0
    return degrees.pop() + (collapses and kind == "sum") if len(degrees) == 1 else None
