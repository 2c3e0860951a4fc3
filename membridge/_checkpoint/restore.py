"""From a manifest to live state, in two passes: compare everything, and only then change it.

Comparing a saved node with a live value gives an action, which returns the loaded value.
"""

import collections
import copy
import dataclasses
import enum
import functools
import pathlib
from collections.abc import Callable, Hashable, Mapping, MutableMapping
from typing import Any, NamedTuple

import numpy as np

from membridge import _backends, _tree
from membridge._checkpoint import layout, values
from membridge._checkpoint.encode import (
    CONTAINERS,
    Node,
    field_names,
    is_self_contained,
    open_container,
)
from membridge._checkpoint.errors import Mismatch
from membridge._checkpoint.protocol import Array, Code, Opaque, Parts
from membridge._checkpoint.reader import Reader
from membridge._errors import UsageError
from membridge._tree import Path

Action = Callable[[], Any]

_ABSENT: Any = object()
_FROM_TEXT: dict[str, Callable[[str], Any]] = {
    "float": float,
    "complex": complex,
    "bytes": bytes.fromhex,
    "path": pathlib.Path,
}
_SETS = {"set": set, "frozenset": frozenset}
_NUMBERS = (bool, int, float, complex)


class _Mode(NamedTuple):
    follow: bool = False
    """Where structure, shape or type differ, the checkpoint's are taken."""
    anew: bool = False
    """Arrays and containers are made anew, not filled."""


@dataclasses.dataclass
class _Stored:
    reader: Reader
    name: str
    dtype: np.dtype[Any]
    shape: tuple[int, ...]
    traits: dict[str, Any]
    as_saved: bool

    def read(self) -> np.ndarray:
        return self.reader.read(self.name, self.dtype, self.shape)

    def read_into(self, array: np.ndarray) -> None:
        self.reader.read_into(self.name, array)


class Restorer:
    """One load. `renamed` maps the manifest's tensor names to the file's, where they differ."""

    def __init__(
        self, reader: Reader, renamed: Mapping[str, str] = {}, session: bool = False
    ) -> None:
        self._reader, self._renamed, self._session = reader, renamed, session
        self._differences: list[str] = []
        self._filled: dict[Hashable, tuple[str, Path]] = {}
        self._containers: set[int] = set()
        self._variables: dict[str, Any] = {}
        self._waiting: list[Callable[[], None]] = []
        self._immutable_arrays = 0

    def create(self, node: Node) -> Any:
        """The value of a node that needs no live counterpart."""
        return self._build(node, lambda child: self._creator(child)())

    def plan(self, node: Node, state: Any, follow: bool = False) -> Action:
        """Raises `Mismatch`, or returns the function that loads `state` and returns it."""
        action = self._plan(node, state, (), _Mode(follow))
        while self._waiting:
            self._waiting.pop(0)()
        if self._differences:
            raise Mismatch(
                f"{self._reader.path} does not fit this state, so nothing was loaded:",
                self._differences,
            )
        return action

    def _differ(self, path: Path, text: str) -> Action:
        self._differences.append(f"{_tree.describe('state', path)}: {text}")
        return _constant(None)

    def _plan(self, node: Node, live: Any, path: Path, mode: _Mode) -> Action:
        kind = node["type"] if isinstance(node, dict) else "scalar"
        try:
            opened = None if live is _ABSENT else values.open_value(live)
        except UsageError as error:
            return self._differ(path, str(error))
        if kind == "object" and isinstance(opened, Opaque | Parts) and node["kind"] == opened.kind:
            return self._object(node, live, opened, path, mode)
        if kind == "array" and isinstance(opened, Array):
            return self._array(node, live, opened, path, mode)
        if kind == "code" and isinstance(opened, Code):
            return _constant(live)
        if kind == "enum" and isinstance(live, enum.Enum):
            return _constant(type(live)(self.create(node["value"])))
        if kind in (*CONTAINERS, "node") and opened is None and (ours := open_container(live)):
            return self._container(node, live, ours, path, mode)
        if kind == "set" and isinstance(live, set) and not mode.anew:
            return lambda: _refill_set(live, self.create(node))
        replaceable = mode.follow and not isinstance(opened, Opaque | Parts | Code)
        if is_self_contained(node) and (replaceable or self._is_like(node, live)):
            return lambda: self.create(node)
        if kind in CONTAINERS and live is _ABSENT:
            return self._container(node, [], _tree.Node((), (), list), path, _Mode(True, True))
        ours_is = "nothing" if live is _ABSENT else getattr(opened, "kind", values.type_name(live))
        return self._differ(path, f"{_describe(node)} in the checkpoint, {ours_is} here")

    def _is_like(self, node: Node, live: Any) -> bool:
        if live is None or live is _ABSENT:
            return True
        is_number = isinstance(live, _NUMBERS) or getattr(live, "shape", None) == ()
        if isinstance(node, dict) and node["type"] == "array":
            return is_number and node["shape"] == []  # A step count becomes an array under jit.
        if isinstance(node, dict) and node["type"] in CONTAINERS:
            return False
        saved = self.create(node)
        if saved is None:
            return isinstance(live, values.SCALARS)
        return is_number if isinstance(saved, _NUMBERS) else isinstance(live, type(saved))

    # Arrays

    def _stored(self, node: Node, as_saved: bool = True) -> _Stored:
        name = self._renamed.get(node["tensor"], node["tensor"])
        dtype, traits = layout.dtype_from_json(node["dtype"]), node.get("traits", {})
        return _Stored(self._reader, name, dtype, tuple(node["shape"]), traits, as_saved)

    def _creator(self, node: Node) -> Action:
        framework = node.get("framework")
        backend = values if framework is None else _backends.part(framework, "checkpoint")
        return functools.partial(backend.create, self._stored(node))

    def _array(self, node: Node, live: Any, array: Array, path: Path, mode: _Mode) -> Action:
        if mode.anew:
            return self._creator(node)
        stored = self._stored(node, as_saved=mode.follow)
        ours = (array.dtype, stored.shape if array.shape is None else array.shape, array.form)
        theirs = (stored.dtype, stored.shape, node.get("form", ""))
        problem = None
        if ours != theirs:
            problem = f"{_layout(*theirs)} in the checkpoint, {_layout(*ours)} here"
        elif array.in_place and array.identity in self._filled:
            name, first = self._filled[array.identity]
            if self._reader.checksum(name) == self._reader.checksum(stored.name):
                return _constant(live)
            problem = f"tied to {_tree.describe('state', first)} here, but not in the checkpoint"
        if problem:
            # Replacing a variable would leave its model, or its optimizer, with the old one.
            if not array.handles and (mode.follow or ours == theirs or 0 in ours[1]):
                return self._creator(node)
            return self._differ(path, problem)
        if array.in_place:
            self._filled[array.identity] = stored.name, path
            self._variables[node["tensor"]] = live
        else:
            self._immutable_arrays += array.framework is not None
        return functools.partial(array.load, stored)

    # Objects

    def _object(
        self, node: Node, live: Any, opened: Opaque | Parts, path: Path, mode: _Mode
    ) -> Action:
        immutable_arrays = self._immutable_arrays
        actions: list[Action] = []
        if isinstance(opened, Opaque):
            actions.append(self._opaque(node, opened, path))
        elif opened.build is None or "recipe" not in node:
            actions += self._parts(node, opened, path, mode)
        elif _has_links(node["recipe"]):
            self._waiting.append(lambda: actions.extend(self._built(node, live, path, mode)))
        else:
            actions += self._built(node, live, path, mode)
        self._immutable_arrays = immutable_arrays  # The object takes them in, and stays itself.
        result = None if live is opened else live

        def act() -> Any:
            for action in actions:
                action()
            return result

        return act

    def _opaque(self, node: Node, opaque: Opaque, path: Path) -> Action:
        for difference in opaque.check(self._build(node["state"], self._stored)):
            self._differ(path, difference)
        like = _ABSENT if is_self_contained(node["state"]) else opaque.get()
        read = self._plan(node["state"], like, path, _Mode(follow=True, anew=True))
        return functools.partial(opaque.set, read)

    def _built(self, node: Node, live: Any, path: Path, mode: _Mode) -> list[Action]:
        opened: Any = values.open_value(live)
        if opened.build is not None:  # It may be in the state twice.
            if self._differences:
                return []
            opened.build(self.create(node["recipe"]))
            opened = values.open_value(live)
        return self._parts(node, opened, path, mode)

    def _parts(self, node: Node, opened: Parts, path: Path, mode: _Mode) -> list[Action]:
        finish = opened.finish
        # Without `finish`, a part that was replaced would not reach the object.
        mode = _Mode(follow=mode.follow and finish is not None)
        pairs = self._pair(node["state"], dict(opened.parts), path, mode, free=False)

        def load() -> None:
            loaded = {name: action() for name, action in pairs.items()}
            if finish is not None:
                finish(loaded)

        if self._session and "transient" in node and opened.transient is not None:
            return [load, self._opaque(node["transient"], opened.transient, path)]
        return [load]

    # Containers

    def _keys(self, node: Node) -> list[Any]:
        if "keys" in node:
            return [self.create(key) for key in node["keys"]]
        return list(range(len(node["values"])))

    def _pair(
        self, node: Node, ours: dict[Any, Any], path: Path, mode: _Mode, free: bool
    ) -> dict[Any, Action]:
        """An action for each saved child. If `free`, the two sets of keys may differ."""
        theirs = dict(zip(self._keys(node), node["values"], strict=True))
        actions = {}
        for key, child in theirs.items():
            if key in ours or free:
                actions[key] = self._plan(child, ours.get(key, _ABSENT), (*path, key), mode)
            else:
                self._differ((*path, key), "in the checkpoint, but not here")
        for key, child in ours.items():
            if key not in theirs and not free:
                if path == () and isinstance(_open_quietly(child), Code):
                    actions[key] = _constant(child)
                else:
                    self._differ((*path, key), "here, but not in the checkpoint")
        return actions

    def _container(
        self, node: Node, live: Any, ours: _tree.Node, path: Path, mode: _Mode
    ) -> Action:
        is_mapping, is_list = isinstance(live, Mapping), isinstance(live, list | collections.deque)
        keys = list(ours.keys) if is_mapping else field_names(ours)
        if is_list and all(isinstance(leaf, values.SCALARS) for leaf in _tree.leaves(live)):
            mode = mode._replace(follow=mode.follow or "keys" not in node)  # A history, say.
        same_family = node["type"] in CONTAINERS and (
            isinstance(live, MutableMapping) if "keys" in node else is_list or type(live) is tuple
        )
        free = mode.anew or ((mode.follow or (not keys and path != ())) and same_family)
        if mode.follow and not same_family and is_self_contained(node):
            return lambda: self.create(node)
        before = self._immutable_arrays
        free = free and node["type"] in CONTAINERS
        actions = self._pair(node, dict(zip(keys, ours.children, strict=True)), path, mode, free)
        # Trees of immutable arrays are shared freely, as in `average = params`, so filling one
        # would change others.
        shared = id(live) in self._containers or (path != () and self._immutable_arrays > before)
        self._containers.add(id(live))
        if not (mode.anew or shared) and (fill := _filler(live)) is not None:
            return functools.partial(fill, actions)
        if free and (mode.anew or list(actions) != keys):
            empty = _emptied(live) if isinstance(live, collections.defaultdict) else None
            return lambda: _assemble(node, {key: act() for key, act in actions.items()}, empty)
        rebuild = ours.rebuild
        return lambda: rebuild([actions[key]() for key in keys])

    def _build(self, node: Node, array: Callable[[Node], Any]) -> Any:
        """A node's value, with `array(its node)` for each array and None for what needs a class."""
        if not isinstance(node, dict):
            return node
        kind = node["type"]
        if kind in _FROM_TEXT:
            return _FROM_TEXT[kind](node["value"])
        if kind in _SETS:
            return _SETS[kind](self._build(member, array) for member in node["value"])
        if kind in CONTAINERS:
            children = [self._build(child, array) for child in node["values"]]
            return _assemble(node, dict(zip(self._keys(node), children, strict=True)))
        if kind == "link":
            return self._variables.get(node["tensor"])
        return array(node) if kind == "array" else None


def _constant(value: Any) -> Action:
    return lambda: value


def _open_quietly(value: Any) -> Any:
    try:
        return values.open_value(value)
    except UsageError:
        return None


def _has_links(node: Node) -> bool:
    return isinstance(node, dict) and (
        node["type"] == "link" or any(map(_has_links, node.get("values", ())))
    )


def _assemble(node: Node, children: dict[Any, Any], empty: Any = None) -> Any:
    if empty is not None:
        empty.update(children)
        return empty
    if node["type"] == "deque":
        return collections.deque(children.values(), node["maxlen"])
    return CONTAINERS[node["type"]](children if "keys" in node else children.values())


def _emptied(container: Any) -> Any:
    empty = copy.copy(container)
    empty.clear()
    return empty


def _refill_set(live: set[Any], members: set[Any]) -> set[Any]:
    live.clear()
    live.update(members)
    return live


def _filler(live: Any) -> Callable[[dict[Any, Action]], Any] | None:
    """The function that loads a mutable container in place."""

    def mapping(actions: dict[Any, Action]) -> Any:
        for key in [key for key in live if key not in actions]:
            del live[key]
        for key, action in actions.items():
            live[key] = action()
        return live

    def sequence(actions: dict[Any, Action]) -> Any:
        children = [action() for action in actions.values()]
        live.clear()
        live.extend(children)
        return live

    def fields(actions: dict[Any, Action]) -> Any:
        for name, action in actions.items():
            setattr(live, name, action())
        return live

    if isinstance(live, MutableMapping):
        return mapping
    if isinstance(live, list | collections.deque):
        return sequence
    # Frozen dataclasses, and equinox's modules, refuse through a __setattr__ of their own.
    takes_assignment = not any("__setattr__" in vars(base) for base in type(live).__mro__[:-1])
    return fields if dataclasses.is_dataclass(live) and takes_assignment else None


def _layout(dtype: np.dtype[Any], shape: tuple[int, ...], form: str) -> str:
    return f"{form or dtype}{list(shape)}"


def _describe(node: Node) -> str:
    if not isinstance(node, dict):
        return type(node).__name__
    if node["type"] == "array":
        return _layout(node["dtype"], node["shape"], node.get("form", ""))
    return str(node.get("kind") or node.get("class") or node["type"])
