"""Finding the loss among a function's outputs, where no backward was seen."""

from typing import Any

from membridge import _tree
from membridge._guard.values import kind_of, shape_of
from membridge._tree import Path


def find(outputs: Any) -> Path | None:
    """The output named `loss`, else the first float scalar."""
    first = None
    for path, leaf in _tree.walk(outputs):
        if path[-1:] == ("loss",) and kind_of(leaf) == "float":
            return path
        if first is None and not shape_of(leaf) and kind_of(leaf) == "float":
            first = path
    return first


def at(outputs: Any, path: Path | None) -> Any:
    """The output at `path`, or None."""
    if path is None:
        return None
    for key in path:
        node = _tree.open_node(outputs)
        if node is None or key not in node.keys:
            return None
        outputs = node.children[node.keys.index(key)]
    return outputs
