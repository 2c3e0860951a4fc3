"""A compiled step operator by operator, with the shapes and the axis rules that tiling needs."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from membridge._trace.axes import AxisRule


class Operator(NamedTuple):
    """Values are known by their numbers."""

    reads: tuple[int, ...]
    """Every operand in order, scalars and repeats too, to match the `inputs` of its rules."""
    makes: tuple[int, ...]
    axes: Sequence[AxisRule] = ()
    """With no rule it runs whole. An operator that has an effect must have none."""
    flops: float = 0
    scratch: int = 0
    """Other bytes in use while it runs whole."""
    fused: bool = False
    """Its one result is never stored: each reader works it out again, as with a view."""
    elementwise: bool = False
    """It is cheap and has no effect, so it may run at any time after its operands exist."""
    after: tuple[int, ...] = ()
    """Earlier operators, none fused, that must run first although it reads nothing of theirs."""
    streamed: Collection[int] = ()
    """Operands and results that it uses a part at a time, where they lie in the slower tier."""


class Dataflow(NamedTuple):
    operators: Sequence[Operator]
    """In an order in which they can run."""
    shapes: Sequence[Sequence[int]]
    """By value number. A value whose shape is unknown has `()`."""
    sizes: Sequence[int]
    """Bytes, by value number. An input that cannot leave memory is outside the budget, with 0."""
    outputs: Collection[int]
    streamable: Collection[int] = ()
    """Values that the backend can read or write a tile at a time in the slower tier."""
