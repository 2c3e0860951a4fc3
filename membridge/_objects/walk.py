"""The one search through Python objects. Each caller says what to look into."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from membridge._objects.holdings import SCALARS

Pairs = Iterable[tuple[Any, Any]]
"""Objects, each after the key or the name that leads to it."""


class Place(NamedTuple):
    path: tuple[Any, ...]
    """The keys that lead here, beginning with the root's."""
    value: Any
    holder: Any
    """None for a root."""


def walk(roots: Pairs, inside: Callable[[Place], Pairs], most: int = 2_000_000) -> Iterator[Place]:
    """Each object that `roots` lead to, once and by its shortest path, but no number or string."""
    seen: dict[int, Any] = {}  # It holds the objects, so that no id is used twice.
    queue = deque(Place((key,), value, None) for key, value in roots)
    while queue and len(seen) < most:
        path, value, _ = place = queue.popleft()
        if id(value) not in seen and not issubclass(type(value), SCALARS):
            seen[id(value)] = value
            yield place
            queue.extend(Place((*path, key), child, value) for key, child in inside(place))
