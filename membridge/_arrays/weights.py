"""A model's weights, by name and shape."""

from typing import Any, NamedTuple

from membridge._arrays import trees
from membridge._arrays.values import bytes_of, kind_of, shape_of


class Weight(NamedTuple):
    name: str
    shape: tuple[int, ...]
    bytes: int
    lacks_gradient: bool
    """It is being trained, and its gradient has yet to be allocated."""


def weights_in(named: dict[str, Any]) -> list[Weight]:
    return [
        Weight(trees.describe(name, path), shape_of(leaf), bytes_of(leaf), True)
        for name, tree in named.items()
        for path, leaf in trees.walk(tree)
        if kind_of(leaf) == "float" and shape_of(leaf)
    ]
