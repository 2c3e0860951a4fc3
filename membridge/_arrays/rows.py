"""Finding the rows among values that nobody has named as the batch. The answer is a guess."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from membridge._arrays import trees
from membridge._arrays.trees import Path
from membridge._arrays.values import arrays_of, kind_of, shape_of

Shape = tuple[int, ...]

_FEW_FIELDS, _MOST_FIELDS, _MOST_CHANNELS = 4, 8, 4
_WEIGHTS = re.compile(r"(^|_)(w|p|params?|parameters|weights?|variables|model|theta)$")


class FoundRows(NamedTuple):
    rows: int
    axis: int
    paths: set[Path]
    """The arrays that have those rows, and the lists that have an example for each."""


def find_rows(tree: Any, shape: Callable[[Any], Shape] = shape_of, first: int = 0) -> FoundRows:
    """The length that most arrays have on axis `first`, or on the next if more agree there."""
    shapes = dict(_units(tree, (), shape))
    best, found = (0, 0, 0), FoundRows(0, first, set())
    for axis in (first, first + 1):
        own = {path: s for path, s in shapes.items() if len(s) > axis}
        votes = Counter(s[axis] for s in own.values())
        for s in own.values():
            # Sequences often put time or layers first. Matrices may agree on their width by chance.
            score = votes[s[axis]], -axis, math.prod(s)
            if score > best and (axis == first or len(s) > axis + 1):
                paths = {path for path, other in own.items() if other[axis] == s[axis]}
                best, found = score, FoundRows(s[axis], axis, paths)
    return found


def _units(tree: Any, path: Path, shape: Callable[[Any], Shape]) -> Iterator[tuple[Path, Shape]]:
    if type(tree) is list and look_alike(tree) and seem_examples(tree):
        yield path, (len(tree),)
    elif (node := trees.open_node(tree)) is not None:
        for key, child in zip(node.keys, node.children, strict=True):
            yield from _units(child, (*path, key), shape)
    elif shape(tree) and not ((arrays := arrays_of(tree)) and arrays.key_kind(tree)):
        yield path, shape(tree)


def leading_lengths(tree: Any) -> set[int]:
    return {shape[0] for leaf in trees.leaves(tree) if (shape := shape_of(leaf))}


def weights_among(named: Mapping[str, Any]) -> dict[str, Any]:
    """The arguments that are called weights, or are trees with no common length."""
    return {
        name: value
        for name, value in named.items()
        if (_WEIGHTS.search(name) and leading_lengths(value))
        or len(find_rows(value).paths) < len([*_units(value, (), shape_of)])
    }


def batch_among(named: Mapping[str, Any]) -> tuple[FoundRows, list[str]]:
    """The rows of a function's arguments, and the names of those that have them."""
    weights = weights_among(named)
    data = {name: value for name, value in named.items() if name not in weights}
    # An axis that the weights and the data all begin with counts devices, as under pmap.
    replicated = weights and data and len(leading_lengths(dict(named))) == 1
    found = find_rows(data, first=1) if replicated else None
    found = found if found and found.rows else find_rows(data)
    return found, [name for name in data if any(path[0] == name for path in found.paths)]


def look_alike(items: Any) -> bool:
    """Could these be examples: all of one type, rank and kind of number?"""
    return len({(type(item), len(shape_of(item)), kind_of(item)) for item in items}) == 1


def seem_examples(items: Any) -> bool:
    """A guess, for look-alike items of one length, when nothing else in the batch settles it."""
    shapes = set(map(shape_of, items))
    if len(shapes) > 1 and all(len(shape) > 2 and shape[0] <= _MOST_CHANNELS for shape in shapes):
        return True  # Images of several sizes.
    fields_repeat_shapes = 1 < len(shapes) < len(items) <= _MOST_FIELDS
    return len(items) > _FEW_FIELDS and not fields_repeat_shapes
