"""The operators of one run of a step, in terms that every framework shares. It holds no tensor."""

import contextlib
import weakref
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import Any, Literal, NamedTuple

from membridge._arrays.values import shape_of
from membridge._trace.axes import AxisRule

Shape = tuple[int, ...]
OperatorKind = Literal[
    "move",  # Picks, copies, casts or arranges its inputs' elements.
    "add",
    "multiply",  # Linear in each input alone, as a matrix product or a gradient is.
    "divide",
    "compare",
    "sum",
    "mean",
    "weighted mean",  # Its divisor depends on the data, as with ignored labels.
    "corrected mean",  # The same, with the divisor put right by `Divisors`.
    "extreme",  # max, min, any and all.
    "filter",  # The data decides the size of its result.
    "shape",  # Reads only the shape of its input.
    "random",
    "other",
]
Rules = Callable[[], Sequence[AxisRule] | None]
"""Gives an operator's axis rules, the same that tiles go by, or None if its table has no entry."""


class Operation(NamedTuple):
    name: str
    kind: OperatorKind
    reads: Sequence[int]
    makes: Sequence[int]
    along: Sequence[int] = ()
    """The axes of its first input whose elements affect each other, as in a sort or a softmax."""


class Read(NamedTuple):
    """Python has taken a value out of the framework."""

    value: int
    result: bool | float | None
    """None for an array."""
    position: int
    """How many operations came before."""


class Tape:
    """A thorough tape has the whole flow of values. Any other has only the operators' names."""

    paused = False
    """The operators that run now are not the step's own."""
    draws = 0
    """Operators that drew random numbers."""
    may_repeat_draws = False
    """Another slice might draw the same numbers, as from a key that no argument holds."""
    hides_branches = False
    """Compiled code has chosen between branches, and the names do not tell which."""
    pageable = False
    """Paging can serve the step as the check runs it."""

    def __init__(self, thorough: bool, rows: int) -> None:
        self.thorough, self.rows = thorough, rows
        self.names: list[Hashable] = []
        self.seeds: set[Hashable] = set()
        """The states that generators drew from, where the backend can tell."""
        self.operations: list[Operation] = []
        self.shapes: list[Shape] = []
        self.constants: dict[int, float] = {}
        self.reads: list[Read] = []
        self.losses: list[int] = []
        self.outputs: list[int] = []
        self._numbers: dict[int, tuple[weakref.ref[Any], int]] = {}

    def new(self, shape: Shape = (), constant: float | None = None) -> int:
        """The number of a value that no operation makes."""
        self.shapes.append(shape)
        if constant is not None:
            self.constants[len(self.shapes) - 1] = constant
        return len(self.shapes) - 1

    def find(self, tensor: Any) -> int | None:
        reference, number = self._numbers.get(id(tensor), (None, None))
        return number if reference is not None and reference() is tensor else None

    def bind(self, tensor: Any, number: int) -> int:
        """From now on, `tensor` stands for the value with this number."""
        with contextlib.suppress(TypeError):  # A Python number cannot be referred to.
            self._numbers[id(tensor)] = weakref.ref(tensor), number
        return number

    def number(self, value: Any) -> int:
        if isinstance(value, int | float):
            return self.new(constant=float(value))
        found = self.find(value)
        return self.bind(value, self.new(shape_of(value))) if found is None else found

    def add(
        self,
        name: str,
        kind: OperatorKind,
        reads: Sequence[int],
        shapes: Iterable[Shape],
        rules: Rules | None = None,
    ) -> list[int]:
        """Record an operation, and return the numbers of its results."""
        makes = [self.new(shape) for shape in shapes]
        along = self._mixed(reads[0], makes[0], rules) if rules and reads and makes else ()
        self.operations.append(Operation(name, kind, reads, makes, along))
        return makes

    def _mixed(self, operand: int, result: int, rules: Rules) -> list[int]:
        """The axes that no rule keeps apart, in an operator that keeps or shortens its operand.

        Any other operator, such as a reshape, may lack a rule only because tiles cannot follow it.
        """
        old, new = self.shapes[operand], self.shapes[result]
        if not old or len(old) != len(new):
            return []
        changed = [axis for axis, length in enumerate(new) if length != old[axis]]
        if len(changed) > 1 or any(new[axis] > old[axis] for axis in changed):
            return []
        if (found := rules()) is None:
            return []
        apart = {rule.inputs[0] for rule in found if isinstance(rule.outputs[0], int)}
        return [axis for axis in changed or range(len(old)) if axis not in apart]

    def ran(
        self,
        name: str,
        kind: OperatorKind,
        inputs: Iterable[Any],
        results: Sequence[Any],
        rules: Rules | None = None,
    ) -> None:
        """As `add`, for an operation on real tensors and Python numbers."""
        makes = self.add(name, kind, [*map(self.number, inputs)], map(shape_of, results), rules)
        for result, number in zip(results, makes, strict=True):
            self.bind(result, number)

    def read(self, tensor: Any, result: Any) -> None:
        if self.paused:
            return
        if isinstance(result, bool):
            self.names.append(result)
        if self.thorough:
            number = result if isinstance(result, int | float) else None
            self.reads.append(Read(self.number(tensor), number, len(self.operations)))

    @contextlib.contextmanager
    def pause(self) -> Iterator[None]:
        before, self.paused = self.paused, True
        try:
            yield
        finally:
            self.paused = before

    def finish(self, outputs: Iterable[Any]) -> None:
        self.outputs += [number for x in outputs if (number := self.find(x)) is not None]
        self._numbers.clear()
