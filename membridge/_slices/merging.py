"""Putting the outputs of slices together."""

import enum
from collections.abc import Callable, Mapping
from typing import Any

from membridge._arrays import trees
from membridge._arrays.protocol import Rows
from membridge._arrays.trees import Node, Path
from membridge._arrays.values import arrays_of, kind_of, shape_of
from membridge._errors import UsageError
from membridge._slices.axes import Axes, Outline, compare, outline

_CONSTANTS = (type(None), str, bytes, enum.Enum)


def output_name(path: Path) -> str:
    return trees.describe("output", path)


def rules_within(rule: Any, node: Node, path: Path) -> list[Any]:
    """The rule for each child of `node`. A dict of rules may leave outputs out."""
    if rule is None or isinstance(rule, str):
        return [rule] * len(node.keys)
    rules = trees.open_node(rule)
    assert rules is not None
    if set(rules.keys) <= set(node.keys) and (
        isinstance(rule, Mapping) or len(rules.keys) == len(node.keys)
    ):
        by_key = dict(zip(rules.keys, rules.children, strict=True))
        return [by_key.get(key) for key in node.keys]
    if isinstance(rule, list | tuple) and len(rule) == len(node.keys):
        return list(rule)
    raise UsageError(
        f"merge= has rules for {list(rules.keys)}, and {output_name(path)} holds {list(node.keys)}."
    )


def check_rules(outputs: Any, rule: Any, rows: int, path: Path = ()) -> None:
    """Raise now, on a whole batch, if these outputs could never be merged."""
    node = trees.open_node(outputs)
    if node is None:
        _check_is_leaf_rule(outputs, rule, path)
        may_follow = any(length % rows == 0 for length in shape_of(outputs))
        if rule is None and kind_of(outputs) == "integer" and not (may_follow or _is_key(outputs)):
            raise _no_rule(path)
        if rule is None and not (
            arrays_of(outputs) or isinstance(outputs, _CONSTANTS) or callable(outputs)
        ):
            raise UsageError(
                f"{output_name(path)} is a {type(outputs).__name__}, which cannot be merged. "
                "Return only the tensors that you need, such as `output.loss`."
            )
    elif not (type(outputs) is list and len(outputs) == rows):
        rules = rules_within(rule, node, path)
        for key, child, inner in zip(node.keys, node.children, rules, strict=True):
            check_rules(child, inner, rows, (*path, key))


def _check_is_leaf_rule(value: Any, rule: Any, path: Path) -> None:
    if not (rule is None or isinstance(rule, str) or value is None):
        raise UsageError(f"merge= has {rule!r} for {output_name(path)}, which is a single value.")


def _is_key(value: Any) -> bool:
    return (arrays := arrays_of(value)) is not None and arrays.key_kind(value) is not None


def _no_rule(path: Path) -> UsageError:
    return UsageError(
        f"{output_name(path)} is an integer, so how its slices combine is not known. Say how "
        'with merge=: "sum" for a count, or "max", "min", "last", "mean" or "concat". '
        'For `return loss, correct` that is merge=("mean", "sum").'
    )


class Merger:
    """Folds each slice's outputs in as they come, so that only one slice's are held besides."""

    def __init__(
        self, rule: Any, reduction: str, axes: Axes, is_fixed: Callable[[Any], bool]
    ) -> None:
        """`is_fixed(value)` vouches for an output whose axes could not be established."""
        self._rule, self.reduction, self.axes, self.is_fixed = rule, reduction, axes, is_fixed
        self._root: _Branch | _Leaf | None = None
        self.slices: list[Rows] = []
        self.share = 1.0
        self.rules: dict[Path, str] = {}
        self.whole: Outline | None = None
        """If it is set, the axes are established by comparing the first slice with it."""

    def add(self, outputs: Any, rows: Rows, share: float) -> None:
        if self.whole is not None and not self.slices:
            self.axes = compare(self.whole, outline(outputs))
        self.slices.append(rows)
        self.share = share
        self._root = self.fold(self._root, outputs, self._rule, ())

    def result(self) -> Any:
        return None if self._root is None else self._root.result(self)

    def fold(self, into: Any, value: Any, rule: Any, path: Path) -> Any:
        if value is None:  # A gradient that this slice did not reach.
            return into
        node = None if self.axes.get(path) is not None else trees.open_node(value)
        if into is None:
            into = _Leaf(self, value, rule, path) if node is None else _Branch(node, path)
        if isinstance(into, _Branch):
            into.add(self, node, rule)
        else:
            into.add(self, value)
        return into

    def order(self, length: int) -> list[int] | None:
        """Slices of a sharded batch take rows from every device. This puts them back in order."""
        if len(self.slices[0].blocks) == 1:
            return None
        blocks = range(len(self.slices[0].blocks))
        rows = [block for part in self.slices for block in blocks for _ in part.of_block(block)]
        each = length // len(rows)
        if each * len(rows) != length:
            raise UsageError("An output of a sharded batch has no fixed number of items per row.")
        places = sorted(range(len(rows)), key=rows.__getitem__)  # By device, and stable.
        return [place * each + item for place in places for item in range(each)]


class _Branch:
    def __init__(self, node: Node, path: Path) -> None:
        self._keys, self._rebuild, self._path = list(node.keys), node.rebuild, path
        self._children: dict[Any, Any] = dict.fromkeys(node.keys)

    def add(self, merger: Merger, node: Node | None, rule: Any) -> None:
        if node is None or set(node.keys) != set(self._keys):
            raise UsageError(
                f"{output_name(self._path)} held {self._keys} for one slice and "
                f"{'a single value' if node is None else list(node.keys)} for another. "
                "Return the same structure for any rows, with None for what is missing."
            )
        rules = rules_within(rule, node, self._path)
        for key, child, inner in zip(node.keys, node.children, rules, strict=True):
            self._children[key] = merger.fold(self._children[key], child, inner, (*self._path, key))

    def result(self, merger: Merger) -> Any:
        return self._rebuild([child and child.result(merger) for child in self._children.values()])


class _Leaf:
    def __init__(self, merger: Merger, value: Any, rule: Any, path: Path) -> None:
        self._path, self._axis, self._shape = path, merger.axes.get(path), shape_of(value)
        self._arrays = arrays_of(value)
        if type(value) in (list, tuple) and self._axis is not None:
            rule = rule if rule == "last" else "concat"
        _check_is_leaf_rule(value, rule, path)
        if _is_key(value) and self._axis is None and rule != "concat":
            rule = "first"  # The first slice is given the batch's own key.
        self._rule = merger.rules[path] = rule or self._default_rule(merger, value)
        self._total: Any = None
        self._parts: list[Any] = []

    def _default_rule(self, merger: Merger, value: Any) -> str:
        if self._axis is not None:
            return "concat"
        if kind_of(value) == "other":
            return "same"
        if self._shape and self._path not in merger.axes and not merger.is_fixed(value):
            raise UsageError(
                f"The guard cannot tell which axis of {output_name(self._path)}, of shape "
                f'{self._shape}, follows the slice. Give it a rule in merge=, such as "concat".'
            )
        if kind_of(value) != "float":
            raise _no_rule(self._path)
        return merger.reduction

    def add(self, merger: Merger, value: Any) -> None:
        rule, arrays = self._rule, self._arrays
        if rule == "concat":
            self._parts.append(value)
        elif rule == "last":
            self._total = value
        elif rule == "first":
            self._total = value if self._total is None else self._total
        elif arrays is None or rule == "same":
            if (
                self._total is not None
                and value is not self._total
                and not _same(value, self._total)
            ):
                raise self._cannot(f"is {self._total!r} for one slice and {value!r} for another")
            self._total = value
        elif shape_of(value) != self._shape:
            raise self._cannot(f"has shape {self._shape}, and {shape_of(value)} for another slice")
        elif rule in ("max", "min"):
            self._total = (
                value if self._total is None else arrays.extreme(self._total, value, rule == "max")
            )
        elif rule == "sum" or merger.share:
            self._total = arrays.add(self._total, value, 1.0 if rule == "sum" else merger.share)

    def result(self, merger: Merger) -> Any:
        if self._rule != "concat":
            return self._total
        parts, axis = self._parts, self._axis or 0
        if len(parts) != len(merger.slices):
            raise self._cannot("is None for some slices only")
        if type(parts[0]) in (list, tuple):
            items = [item for part in parts for item in part]
            return type(parts[0])(items[i] for i in merger.order(len(items)) or range(len(items)))
        shapes = {(*shape_of(part)[:axis], *shape_of(part)[axis + 1 :]) for part in parts}
        if self._arrays is None or len(shapes) > 1 or not all(map(shape_of, parts)):
            raise self._cannot(f"has the shapes {sorted(set(map(shape_of, parts)))}")
        order = merger.order(sum(shape_of(part)[axis] for part in parts))
        return self._arrays.concat(parts, axis, order)

    def _cannot(self, what: str) -> UsageError:
        return UsageError(
            f"{output_name(self._path)} {what}, so its slices cannot be merged by {self._rule!r}. "
            "Change what the function returns, or give this output another rule in merge=."
        )


def _same(a: Any, b: Any) -> bool:
    equal = a == b
    return bool(equal.all() if hasattr(equal, "all") else equal)
