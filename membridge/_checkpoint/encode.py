"""From live state to a manifest and the tensors that it names."""

import enum
import json
import math
import pathlib
from collections.abc import Hashable, Mapping
from typing import Any

import numpy as np
import xxhash

from membridge._arrays import trees
from membridge._arrays.trees import Path
from membridge._checkpoint import containers, layout, values
from membridge._checkpoint.containers import CONTAINERS, field_names, open_container
from membridge._checkpoint.protocol import Array, Code, Link, Opaque, Opened, Parts
from membridge._checkpoint.writer import Source
from membridge._errors import UsageError

_MOST_HASHED, _SAMPLE = 1 << 26, 1 << 12

Node = Any
"""A JSON scalar, or a dict with a "type". docs/checkpoint-format.md lists them."""

Originals = Mapping[Path, int]
"""The id of each mutable container and array that a session's `build` returned."""


class Encoder:
    """Describes trees without reading their arrays. Arrays that are one memory get one tensor."""

    def __init__(self, originals: Originals | None = None) -> None:
        """`originals` is given for a session, which keeps more of its state than `save` does."""
        self.models: list[tuple[Path, Parts, dict[str, Any]]] = []
        """Each object that has layers, with its node."""
        self._above: list[Any] = []
        self._is_attribute = False
        self.tensors: dict[str, Source] = {}
        self.found: list[tuple[Path, Any, Opened]] = []
        """Every array, object and function that was met."""
        self.linked: list[Any] = []
        """The variables that the optimizers train."""
        self._session, self._originals = originals is not None, originals or {}
        self._names: dict[Hashable, str] = {}
        self._links: list[tuple[dict[str, Any], Any]] = []

    def encode(self, tree: Any, path: Path = ()) -> Node:
        try:
            node = self._encode(tree, path, self._session)
        finally:
            self._above.clear()
        while self._links:
            link, variable = self._links.pop()
            link["tensor"] = self.name_of(variable)
            self.linked.append(variable)
        return node

    def encode_attribute(self, value: Any, path: Path) -> Node:
        """Frameworks swap an attribute's lists and dicts for subclasses, which count as plain."""
        self._is_attribute = True
        try:
            node = self.encode(value, path)
        finally:
            self._is_attribute = False
        return self._marked(node, value, path)

    def caveats(self, root: str) -> list[str]:
        """What the encoded objects are known to hold besides what was saved."""
        return [
            f"{trees.describe(root, path)} {opened.caveat}"
            for path, _, opened in self.found
            if isinstance(opened, Parts | Code) and opened.caveat
        ]

    def has_unsaved_state(self, value: Any, in_model: bool = False) -> bool:
        """Does this variable, model or generator hold anything that has not been encoded?"""
        try:
            opened = values.open_value(value)
            if isinstance(opened, Array):
                # A model's immutable arrays have no handles, since training replaces them.
                is_variable = bool(opened.handles) or (in_model and not opened.in_place)
                return is_variable and self.name_of(value) is None
            if isinstance(opened, Parts):  # It may be a layer of a saved model, or have no weights.
                in_model |= opened.is_model
                return any(self.has_unsaved_state(x, in_model) for x in trees.leaves(opened.parts))
        except UsageError:
            return False
        return isinstance(opened, Opaque) and opened is not value

    def name_of(self, variable: Any) -> str | None:
        opened = values.open_value(variable)
        return self._names.get(opened.identity) if isinstance(opened, Array) else None

    def _encode(self, value: Any, path: Path, code_allowed: bool) -> Node:
        if isinstance(value, Link):
            self._links.append(({"type": "link"}, value.variable))
            return self._links[-1][0]
        try:
            opened = values.open_value(value)
        except UsageError as error:
            raise _cannot_save(value, path, str(error)) from None
        if opened is None:
            return self._plain(value, path, code_allowed)
        self.found.append((path, value, opened))
        if isinstance(opened, Array):
            return self._array(opened, path)
        if isinstance(opened, Code):
            if not code_allowed:
                raise _cannot_save(value, path, "It is code, not state. Leave it out.")
            return {"type": "code"}
        self._enter(value, path)
        node = self._object(opened, path)
        self._above.pop()
        return node

    def _enter(self, holder: Any, path: Path) -> None:
        trees.check_place(holder, "state", path, self._above)
        self._above.append(holder)

    def _object(self, opened: Opaque | Parts, path: Path) -> Node:
        node: dict[str, Any] = {"type": "object", "kind": opened.kind}
        if isinstance(opened, Opaque):
            return node | {"state": self._encode(opened.get(), path, True)}
        node["state"] = self._encode(dict(opened.parts), path, True)
        if opened.recipe is not None:
            node["recipe"] = self._encode(opened.recipe, path, False)
        if self._session and opened.transient is not None:
            node["transient"] = self._object(opened.transient, (*path, "transient"))
        self.models.append((path, opened, node))
        return node

    def _array(self, array: Array, path: Path) -> Node:
        if array.identity not in self._names:
            source = Source(array.dtype, array.shape or (), array.read)
            self._names[array.identity] = self._add(source, path)
        node = {
            "type": "array",
            "tensor": self._names[array.identity],
            "dtype": layout.dtype_to_json(array.dtype),
            "shape": array.shape,
        }
        details = {"framework": array.framework, "form": array.form, "traits": array.traits}
        return node | {key: detail for key, detail in details.items() if detail}

    def _add(self, source: Source, path: Path) -> str:
        name = "/".join(map(str, path)).encode(errors="replace").decode() or "state"
        while name in self.tensors or name in layout.RESERVED:
            name += "'"
        self.tensors[name] = source
        return name

    def _plain(self, value: Any, path: Path, code_allowed: bool) -> Node:
        if isinstance(value, enum.Enum):
            return {"type": "enum", "value": self._encode(value.value, path, False)}
        if isinstance(value, float) and not math.isfinite(value):
            return {"type": "float", "value": repr(value)}
        if value is None or isinstance(value, bool | int | float | str):
            return value
        if isinstance(value, complex):
            return {"type": "complex", "value": repr(value)}
        if isinstance(value, bytes):
            return {"type": "bytes", "value": value.hex()}
        if isinstance(value, pathlib.PurePath):
            return {"type": "path", "value": str(value)}
        if isinstance(value, set | frozenset):
            self._enter(value, path)
            members = sorted((self._key(member, path) for member in value), key=json.dumps)
            self._above.pop()
            return {"type": "set" if isinstance(value, set) else "frozenset", "value": members}
        return self._container(value, path, code_allowed)

    def _container(self, value: Any, path: Path, code_allowed: bool) -> Node:
        opened = open_container(value)
        if opened is None:
            raise _cannot_save(
                value, path, "Give it state_dict() and load_state_dict(), or leave it out."
            )
        is_bare_tuple = isinstance(value, tuple) and isinstance(opened.keys, range)
        kind = "tuple" if is_bare_tuple else containers.NAMES.get(type(value))
        if kind is None and self._is_attribute:
            kind = next((containers.NAMES[x] for x in (dict, list) if isinstance(value, x)), None)
        self._enter(value, path)
        # In a model that is a tree, activation functions are leaves like any other.
        code_allowed = code_allowed or kind is None
        node: dict[str, Any] = {"type": kind or "node"}
        if kind is None:
            node["class"] = values.type_name(value)
        if kind == "deque":
            node["maxlen"] = value.maxlen
        if kind not in ("list", "tuple", "deque"):
            plain_keys = opened.keys if isinstance(value, Mapping) else field_names(opened)
            node["keys"] = [self._key(key, path) for key in plain_keys]
        node["values"] = [
            self._marked(self._encode(child, (*path, key), code_allowed), child, (*path, key))
            for key, child in zip(opened.keys, opened.children, strict=True)
        ]
        self._above.pop()
        return node

    def _marked(self, node: Node, value: Any, path: Path) -> Node:
        if path in self._originals and isinstance(node, dict):
            node["original"] = self._originals[path] == id(value)
        return node

    def _key(self, key: Any, path: Path) -> Node:
        node = self._encode(key.item() if isinstance(key, np.generic) else key, path, False)
        if not is_self_contained(node, arrays=False):
            raise _cannot_save(key, path, "Keys and members of sets must be plain values.")
        return node


def fingerprint(value: Any) -> int:
    """Equal for values that would be saved alike. Of a very large array it reads a sample."""
    encoder = Encoder(originals={})
    total = xxhash.xxh3_64(json.dumps(encoder.encode(value)).encode())
    for source in encoder.tensors.values():
        array = source.read()
        sample = array.flat[:: array.size // _SAMPLE + 1] if source.size > _MOST_HASHED else array
        total.update(layout.as_bytes(sample))
    return total.intdigest()


def is_self_contained(node: Node, arrays: bool = True) -> bool:
    """Can the value be made from the checkpoint alone, with no live value to give its class?"""
    if not isinstance(node, dict):
        return True
    if node["type"] in CONTAINERS:
        return all(is_self_contained(child, arrays) for child in node["values"])
    return arrays if node["type"] == "array" else node["type"] not in _NEED_A_LIVE_VALUE


_NEED_A_LIVE_VALUE = ("node", "object", "code", "enum")


def outline(node: Node) -> Any:
    """Names, shapes and types, without the values."""
    if not isinstance(node, dict) or "value" in node:
        return None
    inner = [outline(child) for child in node.get("values", [node.get("state")])]
    return [*(node.get(key) for key in ("type", "kind", "keys", "dtype", "shape", "form")), inner]


def _cannot_save(value: Any, path: Path, why: str) -> UsageError:
    where = trees.describe("state", path)
    return UsageError(f"Cannot save {where}, of type {values.type_name(value)}. {why}")
