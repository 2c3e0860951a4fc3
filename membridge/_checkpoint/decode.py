"""From a manifest's nodes to new values. `restore` loads them into live ones instead."""

import functools
import pathlib
from collections.abc import Callable, Mapping
from typing import Any

from membridge import _backends
from membridge._checkpoint import containers, layout, values
from membridge._checkpoint.containers import CONTAINERS, Action
from membridge._checkpoint.encode import Node
from membridge._checkpoint.reader import Reader, Stored

_FROM_TEXT: dict[str, Callable[[str], Any]] = {
    "float": float,
    "complex": complex,
    "bytes": bytes.fromhex,
    "path": pathlib.Path,
}
_SETS = {"set": set, "frozenset": frozenset}


class Decoder:
    """`renamed` maps the manifest's tensor names to the file's, where they differ."""

    def __init__(self, reader: Reader, renamed: Mapping[str, str] = {}) -> None:
        self.reader, self._renamed = reader, renamed
        self.variables: dict[str, Any] = {}
        """What a link stands for: the live variable that each tensor is loaded into."""

    def create(self, node: Node) -> Any:
        """The value of a node that needs no live counterpart."""
        return self.build(node, lambda child: self.creator(child)())

    def build(self, node: Node, array: Callable[[Node], Any]) -> Any:
        """A node's value, with `array(its node)` for each array and None for what needs a class."""
        if not isinstance(node, dict):
            return node
        kind = node["type"]
        if kind in _FROM_TEXT:
            return _FROM_TEXT[kind](node["value"])
        if kind in _SETS:
            return _SETS[kind](self.build(member, array) for member in node["value"])
        if kind in CONTAINERS:
            children = [self.build(child, array) for child in node["values"]]
            return containers.assemble(node, dict(zip(self.keys(node), children, strict=True)))
        if kind == "link":
            return self.variables.get(node["tensor"])
        return array(node) if kind == "array" else None

    def keys(self, node: Node) -> list[Any]:
        if "keys" in node:
            return [self.create(key) for key in node["keys"]]
        return list(range(len(node["values"])))

    def stored(self, node: Node, as_saved: bool = True) -> Stored:
        name = self._renamed.get(node["tensor"], node["tensor"])
        dtype, traits = layout.dtype_from_json(node["dtype"]), node.get("traits", {})
        return Stored(self.reader, name, dtype, tuple(node["shape"]), traits, as_saved)

    def creator(self, node: Node) -> Action:
        framework = node.get("framework")
        backend = values if framework is None else _backends.part(framework, "checkpoint")
        return functools.partial(backend.create, self.stored(node))
