"""What an operator does with the axes of its operands."""

import enum
from typing import NamedTuple


class Reduction(enum.Enum):
    """How the results of an operator's tiles combine when the operator reduces the tiled axis."""

    SUM = enum.auto()
    MAX = enum.auto()
    MIN = enum.auto()
    SAME = enum.auto()
    """Every tile gives the whole result, as with the counter of a loop."""


class AxisRule(NamedTuple):
    """One axis that an operator keeps apart, so that the operator can run a tile at a time.

    A product `[m, k] @ [k, n]` has three: `AxisRule((0, None), (0,))`, `AxisRule((None, 1), (1,))`
    and `AxisRule((1, 0), (Reduction.SUM,))`.

    A tile takes the same fraction of every axis that is cut, so their lengths may differ. Reshaping
    `[b, t, d]` to `[b * t, d]` has `AxisRule((0,), (0,))`, and can be cut in up to `b` tiles.
    """

    inputs: tuple[int | Reduction | None, ...]
    """The axis that is cut in each operand, or None for an operand that every tile reads whole.

    `Reduction.SUM` marks an operand that the result is linear in, such as the array that a
    scatter adds to. The tiles must get terms that add up to it: the array once, and else zeros.
    """
    outputs: tuple[int | Reduction, ...]
    """The axis along which the tiles of each result lie, or how they combine."""
    parts: int = 0
    """If set, tiles may also only begin at multiples of one part in this many."""
