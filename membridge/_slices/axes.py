"""Which axis of each output follows the slice, from the outputs at two slice sizes."""

from typing import Any

from membridge._arrays import trees
from membridge._arrays.trees import Path
from membridge._arrays.values import shape_of

Axes = dict[Path, int | None]
"""The axis that follows the slice, or None if none does. Missing where it is not established."""

Outline = dict[Path, tuple[int, ...] | int]
"""The shape of each leaf and the length of each list, parents first."""


def outline(outputs: Any, path: Path = ()) -> Outline:
    node = trees.open_node(outputs)
    if node is None:
        return {} if outputs is None else {path: shape_of(outputs)}
    found: Outline = {path: len(outputs)} if type(outputs) in (list, tuple) else {}
    for key, child in zip(node.keys, node.children, strict=True):
        found |= outline(child, (*path, key))
    return found


def compare(a: Outline, b: Outline) -> Axes:
    axes: Axes = {}
    for path, one in a.items():
        other = b.get(path)
        if isinstance(one, int) and isinstance(other, int) and one != other:
            axes[path] = 0
        elif isinstance(one, tuple) and isinstance(other, tuple) and len(one) == len(other):
            differing = [axis for axis in range(len(one)) if one[axis] != other[axis]]
            if len(differing) < 2:
                axes[path] = differing[0] if differing else None
    return axes


def could_follow(found: Outline, rows: int) -> bool:
    return any(entry == rows or (isinstance(entry, tuple) and entry) for entry in found.values())
