"""What a backend's `arrays` module provides."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Protocol

from membridge._arrays.trees import Opener

if TYPE_CHECKING:
    import numpy as np

Kind = Literal["float", "integer", "other"]
KeyKind = Literal["key", "raw key"]


class Rows(NamedTuple):
    """A slice of a batch: the same positions in each device's block of rows."""

    within: Sequence[int]
    blocks: tuple[int, ...]

    def of_block(self, block: int) -> Sequence[int]:
        rows, length = self.within, self.blocks[block]
        if isinstance(rows, range):
            return range(min(rows.start, length), min(rows.stop, length))
        return [row for row in rows if row < length]

    def selector(self) -> slice | list[int]:
        """For indexing the whole batch: a slice where one will do."""
        if isinstance(self.within, range) and len(self.blocks) == 1:
            return slice(self.within.start, self.within.stop)
        return self.indices()

    def indices(self) -> list[int]:
        """The rows' positions in the whole batch."""
        starts = [sum(self.blocks[:block]) for block in range(len(self.blocks))]
        return [start + row for block, start in enumerate(starts) for row in self.of_block(block)]

    @property
    def size(self) -> int:
        return sum(len(self.of_block(block)) for block in range(len(self.blocks)))


class Arrays(Protocol):
    """Slicing and adding up one framework's tensors."""

    def owns(self, kind: type) -> bool:
        """Is this one of the framework's tensor types?"""

    def opener(self, kind: type) -> Opener | None:
        """How to open this type, if it is one of the framework's containers."""

    def shape(self, x: Any) -> tuple[int, ...]: ...

    def nbytes(self, x: Any) -> int: ...

    def kind(self, x: Any) -> Kind:
        """Booleans and random keys are integers."""

    def key_kind(self, x: Any) -> KeyKind | None:
        """A key is a random key by its type. A raw key only looks like one."""

    def blocks(self, x: Any, axis: int) -> tuple[int, ...]:
        """How many rows each device holds. An unsharded tensor has one block."""

    def take(self, x: Any, axis: int, rows: Rows) -> Any: ...

    def add(self, total: Any, x: Any, factor: float) -> Any:
        """`total + factor * x`. `total` is None, or an earlier result that may be overwritten."""

    def concat(self, parts: Sequence[Any], axis: int, order: list[int] | None) -> Any:
        """Join `parts`, then take `order` along the axis if it is given."""

    def extreme(self, a: Any, b: Any, largest: bool) -> Any: ...

    def to_host(self, x: Any) -> "np.ndarray":
        """The values to compare or test. A sparse tensor gives its stored values, in order."""

    def finite(self, x: Any) -> bool: ...

    def summary(self, values: Sequence[Any]) -> Any:
        """A scalar that is finite if all these floats are, made with no wait for the device.

        None if they are better read one by one.
        """

    def reseed(self, key: Any, index: int) -> Any:
        """Another key made from this one. It is asked only of what has a `key_kind`."""

    def is_gone(self, x: Any) -> bool:
        """Was its memory donated?"""

    def stamp(self, x: Any) -> int | None:
        """A number that changes when `x` is changed in place. None if it cannot be."""

    def save(self, x: Any) -> Callable[[], object] | None:
        """Copy `x`, and return what puts its values back. None if it cannot be changed."""
