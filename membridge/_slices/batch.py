"""Counting the rows of a batch of any shape, and taking some of them.

A list may be a container (`[x, y]` from a loader) or may hold one item for each example. The
reading that agrees with the rest of the batch wins.
"""

import functools
from collections.abc import Mapping
from typing import Any

import numpy as np

from membridge._arrays import trees
from membridge._arrays.protocol import Rows
from membridge._arrays.rows import look_alike, seem_examples
from membridge._arrays.values import arrays_of, bytes_of, shape_of
from membridge._errors import UsageError

_MOST_READ = 16_000_000


class Batch:
    def __init__(self, parts: dict[str, Any], axes: Mapping[str, int], listed: set[str]) -> None:
        """`listed` holds the arguments that were lists of examples before. It is added to."""
        self.parts, self._axes, self._listed = parts, axes, listed
        self._examples: dict[int, tuple[Any, bool]] = {}
        self.rows = self._rows_of_plain_arrays()
        if self.rows:
            return
        with trees.explaining_depth(parts, "batch"):
            counts = _agree([self._counts(part, name) for name, part in parts.items()])
        if not counts:
            raise UsageError(self._why_no_count(counts is None))
        self.rows = counts[0]
        for name, part in parts.items():
            if type(part) is list and self._holds_examples(part, name):
                listed.add(name)

    def _rows_of_plain_arrays(self) -> int:
        """The usual case, quickly: each part is one array with its rows first. Otherwise 0."""
        rows = 0
        for name, part in self.parts.items():
            arrays = arrays_of(part)
            if arrays is None or self._axes[name] or not (shape := arrays.shape(part)):
                return 0
            if not shape[0] or rows not in (0, shape[0]):
                return 0
            rows = shape[0]
        return rows

    def take(self, rows: Rows) -> dict[str, Any]:
        return {name: self._take(part, name, rows) for name, part in self.parts.items()}

    @functools.cached_property
    def blocks(self) -> tuple[int, ...]:
        """The rows on each device, from the part that is spread over the most devices."""
        found = [
            arrays.blocks(leaf, self._axes[name] % len(shape))
            for name, part in self.parts.items()
            for leaf in trees.leaves(part)
            if (arrays := arrays_of(leaf)) and self._has_axis(shape := arrays.shape(leaf), name)
        ]
        return max((b for b in found if sum(b) == self.rows), key=len, default=(self.rows,))

    def unusual_rows(self) -> list[int]:
        """The rows with the least and the most in each label, mask or per-row weight."""
        found: list[int] = []
        for name, part in self.parts.items():
            for leaf in trees.leaves(part):
                shape, arrays = shape_of(leaf), arrays_of(leaf)
                if not (arrays and self._has_axis(shape, name)) or bytes_of(leaf) > _MOST_READ:
                    continue
                is_label = arrays.kind(leaf) == "integer" or (
                    arrays.kind(leaf) == "float" and len(shape) < 3
                )
                if (
                    is_label
                    and shape[self._axes[name]] == self.rows
                    and (values := arrays.to_host(leaf)).shape == shape
                ):
                    by_row = np.moveaxis(values, self._axes[name], 0).reshape(self.rows, -1)
                    totals = np.nan_to_num(by_row.astype(np.float64)).sum(1)
                    found += [int(totals.argmax()), int(totals.argmin())] if np.ptp(totals) else []
        return list(dict.fromkeys(reversed(found)))  # Labels mostly come last.

    def nbytes(self) -> int:
        return self._nbytes

    @functools.cached_property
    def _nbytes(self) -> int:
        return sum(map(_bytes_within, trees.leaves(self.parts)))

    def _has_axis(self, shape: tuple[int, ...], name: str) -> bool:
        return -len(shape) <= self._axes[name] < len(shape)

    def _counts(self, tree: Any, name: str) -> list[int] | None:
        """The row counts that `tree` could have, likeliest first. None if any would do."""
        if (arrays := arrays_of(tree)) is not None:
            shape = arrays.shape(tree)
            if not shape:
                return None
            return [shape[self._axes[name]]] if self._has_axis(shape, name) else []
        node = trees.open_node(tree)
        if node is None:
            return None
        inner = _agree([self._counts(child, name) for child in node.children])
        if type(tree) not in (list, tuple):
            return inner
        if inner is None:
            texts = any(isinstance(item, str | bytes) for item in tree)
            return [len(tree)] if type(tree) is list or texts else None
        if not look_alike(tree):
            return inner
        examples_first = name in self._listed or (type(tree) is list and seem_examples(tree))
        return [len(tree), *inner] if examples_first else [*inner, len(tree)]

    def _holds_examples(self, tree: Any, name: str) -> bool:
        if type(tree) not in (list, tuple) or len(tree) != self.rows:
            return False
        if id(tree) not in self._examples:  # Every slice asks, and the answer takes a whole pass.
            self._examples[id(tree)] = tree, self._reads_as_examples(tree, name)
        return self._examples[id(tree)][1]

    def _reads_as_examples(self, tree: Any, name: str) -> bool:
        counts = self._counts(tree, name) or []
        if counts.count(self.rows) < 2:
            inner = _agree([self._counts(child, name) for child in tree])
            return self.rows in counts and self.rows not in (inner or [])
        return name in self._listed or seem_examples(tree)

    def _take(self, tree: Any, name: str, rows: Rows) -> Any:
        if (arrays := arrays_of(tree)) is not None:
            rank = len(arrays.shape(tree))
            return arrays.take(tree, self._axes[name] % rank, rows) if rank else tree
        if self._holds_examples(tree, name):
            return type(tree)(tree[row] for row in rows.indices())
        node = trees.open_node(tree)
        if node is None:
            return tree
        return node.rebuild([self._take(child, name, rows) for child in node.children])

    def _why_no_count(self, nothing_to_split: bool) -> str:
        if nothing_to_split:
            kinds = ", ".join(f"{name} is {type(x).__name__}" for name, x in self.parts.items())
            return (
                f"split= names nothing with rows ({kinds or 'none was passed'}). Pass arrays, or "
                "dicts, tuples, lists or dataclasses of them."
            )
        lengths = [line for name, part in self.parts.items() for line in self._lengths(part, name)]
        return (
            f"The parts of the batch have different lengths: {'; '.join(lengths[:12])}. Leave what "
            'is not per example out of split=, or give each axis: split={"x": 1, "y": 0}.'
        )

    def _lengths(self, tree: Any, name: str, path: trees.Path = ()) -> list[str]:
        where, counts = trees.describe(name, path), self._counts(tree, name)
        node = trees.open_node(tree)
        if counts is None:
            return []
        if counts and (node is None or type(tree) is list):
            return [f"{where} has {counts[0]} rows"]
        if node is None:
            return [f"{where} has shape {shape_of(tree)}, with no axis {self._axes[name]}"]
        pairs = zip(node.keys, node.children, strict=True)
        return [line for key, child in pairs for line in self._lengths(child, name, (*path, key))]


def _bytes_within(leaf: Any, depth: int = 3) -> int:
    """An example may be an object, such as a graph, that keeps its arrays in attributes."""
    if arrays_of(leaf) or not (depth and hasattr(leaf, "__dict__")) or isinstance(leaf, type):
        return bytes_of(leaf)
    return sum(_bytes_within(x, depth - 1) for x in trees.leaves(vars(leaf)))


def _agree(choices: list[list[int] | None]) -> list[int] | None:
    agreed = None
    for counts in choices:
        if counts is not None:
            agreed = counts if agreed is None else [n for n in agreed if n in counts]
    return agreed
