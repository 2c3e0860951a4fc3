"""What one run of a function changes in the Python objects that it can reach.

A thorough survey copies every holder that a search finds. The others, which run on every call,
copy the user's nearest holders and all that have been seen to change.
"""

import itertools
import types
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from membridge import _backends
from membridge._arrays import trees
from membridge._arrays.values import arrays_of
from membridge._objects import routes, snapshots, streams
from membridge._objects.holdings import INTO_OBJECTS, PLAIN
from membridge._objects.routes import Found, Path, Routes
from membridge._objects.snapshots import ABSENT, Rebinding

_MOST_SIBLINGS = 8


class Finder:
    """Keeps one function's routes, and searches again when they are out of date."""

    opaque: tuple[type, ...] = ()
    """Classes that run the function, such as a trainer's loops. They are no part of its state."""
    _all: Routes | None = None
    _few: Routes | None = None

    def __init__(self) -> None:
        self.changing: set[Path] = set()
        """The holders and arrays that runs have been seen to change."""

    def search(self, roots: Sequence[Any]) -> Found:
        self._all, self._few = Routes(roots, self.opaque), None
        found = self._all.follow(roots)
        assert found is not None
        return found

    def follow(self, roots: Sequence[Any], thorough: bool) -> Found:
        if self._all is not None and self._few is None and not thorough:
            self._few = self._all.narrowed(self.changing)
        known = self._all if thorough else self._few
        return (known and known.follow(roots)) or self.search(roots)

    def learn(self, changed: set[Path], afresh: bool) -> None:
        if afresh or not changed <= self.changing:
            self.changing, self._few = changed if afresh else changed | self.changing, None


class Change(NamedTuple):
    place: int
    holder: Any
    key: Any
    """`ABSENT` for a list, a set or a deque. `old` and `new` then list what went and what came."""
    old: Any
    new: Any
    own: bool
    """False in a framework's bookkeeping, where only numbers and arrays are put back."""

    @property
    def is_number(self) -> bool:
        return type(self.new) in (int, float) and (self.own or type(self.old) in (int, float))

    @property
    def moves_arrays(self) -> bool:
        """As `params = new_params` does. Adding an array to a list does not count."""
        values = [self.old] if self.key is ABSENT else [self.old, self.new]
        return any(_is_array(x) for value in values for x in _leaves(value))


class Survey:
    """Shallow copies of what `found` holds now."""

    _streams: Sequence[tuple[int, Any, object]] = ()

    def __init__(self, found: Found, changing: set[Path]) -> None:
        self.found, finds = found, found.routes.finds
        self._places = finds.holders
        self._holders = [*map(found.objects.__getitem__, finds.holders)]
        if changing:
            self._add_siblings(found.routes.among(changing))
        self._copies = snapshots.contents_of_all(self._holders) if self._holders else ()
        if finds.streams:
            self._streams = [(*x, streams.position(x[1])) for x in found.pick(finds.streams)]

    def _add_siblings(self, changing: set[int]) -> None:
        """`results[epoch].append(...)` moves on to a new list, which no search has met yet."""
        found, known = self.found, set(map(id, self._holders))
        for place, holder in found.pick(sorted(changing.intersection(self._places))):
            parent = found.objects[found.routes.links[place].holder]
            if isinstance(parent, dict | list):
                items = reversed(parent.values() if isinstance(parent, dict) else parent)
                for item in itertools.islice(items, _MOST_SIBLINGS):
                    if type(item) is type(holder) and id(item) not in known:
                        known.add(id(item))
                        self._places = [*self._places, place]
                        self._holders.append(item)

    def all_changes(self) -> list[Change]:
        return [
            Change(place, *change, self._is_own(place, change.key))
            for place, holder, before in zip(self._places, self._holders, self._copies, strict=True)
            for change in snapshots.changes(holder, before)
            if not _is_idle(change)
        ]

    def changes(self) -> list[Change]:
        """The changes to data. A model that the run has built stays as it is."""
        found = self.all_changes()
        built = {change.place for change in found if self._builds(change)}
        links = self.found.routes.links
        if built:  # The flags that say what has been built must stay with it.
            found = [x._replace(own=x.own and not links[x.place].in_state) for x in found]
        return [
            change
            for change in found
            if change.place not in built and (change.own or change.is_number or change.moves_arrays)
        ]

    def put_back(self, changes: Iterable[Change]) -> None:
        saved = dict(zip(map(id, self._holders), self._copies, strict=True))
        for key, group in itertools.groupby(changes, lambda change: id(change.holder)):
            rebindings = [Rebinding(*change[1:5]) for change in group]
            snapshots.undo(rebindings[0].holder, saved[key], rebindings)

    def advanced(self, assumed: Callable[[int, Any], bool]) -> Iterator[int]:
        """The places of the streams that have moved, or are `assumed` to."""
        for place, stream, position in self._streams:
            if assumed(place, stream) or streams.position(stream) != position:
                yield place

    def name(self, change: Change) -> str:
        text, link = self.found.name(change.place), self.found.routes.links[change.place]
        if change.key is ABSENT or link.kind is types.CellType:
            return text
        if link.key == "__globals__" or link.get is INTO_OBJECTS[0] or link.kind is not dict:
            return f"{text}.{change.key}".removeprefix(".")
        return f"{text}[{change.key!r}]"

    def _is_own(self, place: int, key: Any) -> bool:
        links = self.found.routes.links
        link = links[place]
        is_attribute = link.get is INTO_OBJECTS[0]
        return link.own and not (
            is_attribute and routes.is_bookkeeping(links[link.holder].kind, key)
        )

    def _builds(self, change: Change) -> bool:
        link, backends = self.found.routes.links[change.place], _backends.parts("steps")
        if type(self.found.objects[link.holder]) is not self.found.routes.links[link.holder].kind:
            return link.get is INTO_OBJECTS[0]  # A lazy layer takes another class once it is built.
        values = change.new if change.key is ABSENT else [change.new]
        return any(routes.role_of(value, backends) == "model" for value in values)


def _is_idle(change: Rebinding) -> bool:
    """An equal number or text in another object, or a name that Python itself keeps."""
    _, key, old, new = change
    is_equal = type(old) is type(new) and isinstance(old, PLAIN) and old == new
    return is_equal or (isinstance(key, str) and key.startswith("__"))


def _leaves(value: Any) -> list[Any]:
    return trees.leaves(value) if isinstance(value, tuple | list | dict) else [value]


def _is_array(value: Any) -> bool:
    return not isinstance(value, PLAIN) and arrays_of(value) is not None
