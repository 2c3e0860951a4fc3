"""What a census finds. It holds numbers and names, and never a tensor."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from membridge._growth.variables import Scope

Trait = Literal["tensor", "weight", "gradient", "view", "error", "cycle", "function", "metric"]
"""Something met under a holder that tells why it grows. "tensor" means not numpy's."""


class Holder(NamedTuple):
    scope: Scope
    path: tuple[str, ...]

    def parent(self) -> "Holder":
        return Holder(self.scope, self.path[:-1])

    def contains(self, other: "Holder") -> bool:
        return self.scope == other.scope and other.path[: len(self.path)] == self.path

    def is_among(self, others: Iterable["Holder"]) -> bool:
        return any(self.contains(other) or other.contains(self) for other in others)


class Cache(NamedTuple):
    """A function's `lru_cache`: where it is defined, and its entries."""

    location: str | None
    now: int
    most: int | None


class Measure(NamedTuple):
    """What a holder keeps alive, apart from what lies in bounded buffers."""

    tensors: float = 0
    """A scalar with no graph is not counted here. It is as good as a plain number."""
    bytes: float = 0
    elements: float = 0
    nodes: float = 0
    chain: float = 0
    """Nodes of a graph that reaches back to what this holder had at the last census."""
    items: float = 0
    """The length of its longest container or text."""
    traits: frozenset[Trait] = frozenset()
    owner_file: str | None = None
    """The user's file that defines the class of the object that has this attribute."""
    item: str = ""
    """The class of that container's last item."""
    cache: Cache | None = None
    mark: tuple[int, int] | None = None
    """Its newest tensor's place in the autograd graph."""
    parts: tuple[str, ...] = ()
    """The attributes of the user's objects in it that hold most, such as `Helper.maps`."""


class Census(NamedTuple):
    measures: dict[Holder, Measure]
    marks: dict[tuple[int, int], Holder]
    bytes: float
    """The total of everything counted, bounded buffers included."""
    largest_buffer: str | None
    is_whole: bool
    """False if it ran out of visits."""
