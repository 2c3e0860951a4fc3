"""The batch as shapes, at any number of rows."""

from collections.abc import Callable
from typing import Any

import numpy as np

from membridge._arrays import trees
from membridge._arrays.rows import find_rows
from membridge._estimate.protocol import CannotEstimate, Shape


class Batch:
    """What does not have its rows stays whole."""

    def __init__(self, parts: tuple[Any, ...]) -> None:
        self.parts = parts
        self.rows, self._axis, self._paths = find_rows(
            parts, lambda x: _shape(x) if _is_array(x) else ()
        )

    def resized(self, rows: int, make: Callable[[Any, Shape], Any]) -> tuple[Any, ...]:
        def replace(tree: Any, path: trees.Path | None) -> Any:
            if _is_array(tree):
                shape, axis = _shape(tree), self._axis
                follows = path in self._paths
                return make(tree, (*shape[:axis], rows, *shape[axis + 1 :]) if follows else shape)
            if path in self._paths:
                return [replace(tree[row % len(tree)], None) for row in range(rows)]
            if (node := trees.open_node(tree)) is None:
                return tree
            paths = [None if path is None else (*path, key) for key in node.keys]
            return node.rebuild(list(map(replace, node.children, paths)))

        return replace(self.parts, ())


def dtype_name(array: Any) -> str:
    """Such as "float32". The batch may have come from another framework's loader."""
    return getattr(array.dtype, "name", None) or str(array.dtype).rpartition(".")[2]


def _is_array(leaf: Any) -> bool:
    """A tensor, an array, or a framework's description of one."""
    return hasattr(leaf, "shape") and hasattr(leaf, "dtype") and not isinstance(leaf, np.generic)


def _shape(leaf: Any) -> Shape:
    try:
        return tuple(map(int, leaf.shape))
    except (TypeError, ValueError, RuntimeError):
        raise CannotEstimate(
            f"The batch holds a {type(leaf).__name__} with no fixed shape. Give every axis a "
            "length, and pad ragged data to the longest that you expect."
        ) from None
