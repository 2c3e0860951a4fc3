"""From a manifest to live state, in two passes: compare everything, and only then change it.

Comparing a saved node with a live value gives an action, which returns the loaded value.
"""

import collections
import enum
import functools
from collections.abc import Callable, Hashable, Iterator, Mapping, MutableMapping
from typing import Any, NamedTuple

import numpy as np

from membridge._arrays import trees
from membridge._arrays.trees import Path
from membridge._checkpoint import attributes, containers, values
from membridge._checkpoint.containers import CONTAINERS, Action, field_names, open_container
from membridge._checkpoint.decode import Decoder
from membridge._checkpoint.encode import Node, Originals, is_self_contained
from membridge._checkpoint.errors import Mismatch, cannot_keep
from membridge._checkpoint.protocol import Array, Code, Opaque, Parts
from membridge._errors import UsageError

_ABSENT: Any = object()
_NUMBERS = (bool, int, float, complex)


class _Mode(NamedTuple):
    follow: bool = False
    """Where structure, shape or type differ, the checkpoint's are taken."""
    anew: bool = False
    """Arrays and containers are made anew, not filled."""


class Restorer:
    """One load. `originals` is given for a session, which loads more than `load` does."""

    def __init__(self, saved: Decoder, originals: Originals | None = None) -> None:
        self._saved = saved
        self._session, self._originals = originals is not None, originals or {}
        self._differences: list[str] = []
        self._filled: dict[Hashable, tuple[str, Path]] = {}
        self._containers: set[int] = set()
        self._waiting: list[Callable[[], None]] = []
        """Objects with links, which are compared once every variable has been met."""
        self._immutable_arrays = 0
        self.lost: list[str] = []
        """The attributes and variables that do not fit, and are left as they are."""

    def plan_variable(self, name: str, node: Node, variable: Parts | None) -> Action:
        """For a variable of `build`'s functions. Call it before `plan`."""
        if variable is None or (load := self._if_it_fits(node, variable, (name,))) is None:
            kind = _describe(node["state"]["values"][0])
            self.lost.append(cannot_keep(f"The variable `{name}`", kind, "loaded"))
            return _constant(None)
        return load

    def _if_it_fits(self, node: Node, live: Any, path: Path) -> Action | None:
        before = len(self._differences)
        load = self._plan(node, live, path, _Mode(follow=True))
        fits = len(self._differences) == before
        del self._differences[before:]
        return load if fits else None

    def plan(self, node: Node, state: Any, follow: bool = False) -> Action:
        """Raises `Mismatch`, or returns the function that loads `state` and returns it.

        `follow` says that `state` is as the saved run began, so that any difference is its doing.
        """
        action = self._plan(node, state, (), _Mode(follow))
        while self._waiting:
            self._waiting.pop(0)()
        if self._differences:
            message = f"{self._saved.reader.path} does not fit this state, so nothing was loaded"
            if follow:
                message += (
                    ". The run has made something that build() does not, such as a variable on "
                    "first use. Make it in build() and start again: the checkpoint is intact"
                )
            raise Mismatch(f"{message}:", self._differences)
        return action

    def _differ(self, path: Path, text: str) -> Action:
        self._differences.append(f"{trees.describe('state', path)}: {text}")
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
            return _constant(type(live)(self._saved.create(node["value"])))
        if kind in (*CONTAINERS, "node") and opened is None and (ours := open_container(live)):
            return self._container(node, live, ours, path, mode)
        if kind == "set" and isinstance(live, set) and not self._is_anew(node, live, path, mode):
            return lambda: containers.refill_set(live, self._saved.create(node))
        replaceable = mode.follow and not isinstance(opened, Opaque | Parts | Code)
        is_variable = isinstance(opened, Array) and opened.handles
        if is_self_contained(node) and (
            replaceable or (not is_variable and self._is_like(node, live))
        ):
            return lambda: self._saved.create(node)
        if kind in CONTAINERS and live is _ABSENT:
            return self._container(node, [], trees.Node((), (), list), path, _Mode(True, True))
        ours_is = "nothing" if live is _ABSENT else getattr(opened, "kind", values.type_name(live))
        return self._differ(path, f"{_describe(node)} in the checkpoint, {ours_is} here")

    def _is_anew(self, node: Node, live: Any, path: Path, mode: _Mode) -> bool:
        """What the run replaced by assignment, `build`'s functions still see as it was made."""
        return mode.anew or (
            node.get("original") is False and self._originals.get(path) == id(live)
        )

    def _is_like(self, node: Node, live: Any) -> bool:
        if live is None or live is _ABSENT:
            return True
        is_number = isinstance(live, _NUMBERS) or getattr(live, "shape", None) == ()
        if isinstance(node, dict) and node["type"] == "array":
            return is_number and node["shape"] == []  # A step count becomes an array under jit.
        if isinstance(node, dict) and node["type"] in CONTAINERS:
            return False
        saved = self._saved.create(node)
        if saved is None:
            return isinstance(live, values.SCALARS)
        return is_number if isinstance(saved, _NUMBERS) else isinstance(live, type(saved))

    # Arrays

    def _array(self, node: Node, live: Any, array: Array, path: Path, mode: _Mode) -> Action:
        if mode.anew:
            return self._saved.creator(node)
        stored = self._saved.stored(node, as_saved=mode.follow)
        ours = (array.dtype, stored.shape if array.shape is None else array.shape, array.form)
        theirs = (stored.dtype, stored.shape, node.get("form", ""))
        problem = None
        if ours != theirs:
            problem = f"{_layout(*theirs)} in the checkpoint, {_layout(*ours)} here"
        elif array.in_place and array.identity in self._filled:
            name, first = self._filled[array.identity]
            if self._saved.reader.checksum(name) == self._saved.reader.checksum(stored.name):
                return _constant(live)
            problem = f"tied to {trees.describe('state', first)} here, but not in the checkpoint"
        elif self._is_anew(node, live, path, mode):
            return self._saved.creator(node)
        if problem:
            # Replacing a variable would leave its model, or its optimizer, with the old one.
            if not array.handles and (mode.follow or ours == theirs or 0 in ours[1]):
                return self._saved.creator(node)
            return self._differ(path, problem)
        if array.in_place:
            self._filled[array.identity] = stored.name, path
            self._saved.variables[node["tensor"]] = live
        else:
            self._immutable_arrays += array.framework is not None
        return functools.partial(array.load, stored)

    # Objects

    def _object(
        self, node: Node, live: Any, opened: Opaque | Parts, path: Path, mode: _Mode
    ) -> Action:
        immutable_arrays = self._immutable_arrays
        actions: list[Action] = []
        if isinstance(opened, Opaque) and _has_links(node["state"]):
            self._waiting.append(lambda: actions.append(self._opaque(node, opened, path)))
        elif isinstance(opened, Opaque):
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
        for difference in opaque.check(self._saved.build(node["state"], self._saved.stored)):
            self._differ(path, difference)
        like = _ABSENT if is_self_contained(node["state"]) else opaque.get()
        read = self._plan(node["state"], like, path, _Mode(follow=True, anew=True))
        return functools.partial(opaque.set, read)

    def _built(self, node: Node, live: Any, path: Path, mode: _Mode) -> list[Action]:
        opened: Any = values.open_value(live)
        if opened.build is not None:  # An object that is in the state twice is built once.
            if self._differences:
                return []
            opened.build(self._saved.create(node["recipe"]))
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

        actions: list[Action] = [load]
        if self._session and (saved := _saved_attributes(node)):
            actions += self._attributes(saved, opened, path)
        if self._session and "transient" in node and opened.transient is not None:
            actions.append(self._opaque(node["transient"], opened.transient, path))
        return actions

    def _attributes(self, saved: list[Any], model: Parts, path: Path) -> Iterator[Action]:
        slots, layers = attributes.slots(model), model.layers()
        for keys, node in saved:
            slot = slots.get(place := tuple(keys)) or attributes.new_slot(layers, place)
            where = attributes.path_of(path, place)
            if slot is not None and (load := self._if_it_fits(node, slot.value, where)):
                yield functools.partial(slot.load, load)
            else:
                self.lost.append(attributes.lost(path, place, _describe(node), "loaded"))

    # Containers

    def _pair(
        self, node: Node, ours: dict[Any, Any], path: Path, mode: _Mode, free: bool
    ) -> dict[Any, Action]:
        """An action for each saved child. If `free`, the two sets of keys may differ."""
        theirs = dict(zip(self._saved.keys(node), node["values"], strict=True))
        actions = {}
        for key, child in theirs.items():
            if key in ours or free:
                actions[key] = self._plan(child, ours.get(key, _ABSENT), (*path, key), mode)
            else:
                self._differ((*path, key), "in the checkpoint, but not here")
        for key, child in ours.items():
            if key not in theirs and not free:
                if path == () and isinstance(values.open_quietly(child), Code):
                    actions[key] = _constant(child)
                else:
                    self._differ((*path, key), "here, but not in the checkpoint")
        return actions

    def _container(
        self, node: Node, live: Any, ours: trees.Node, path: Path, mode: _Mode
    ) -> Action:
        is_mapping, is_list = isinstance(live, Mapping), isinstance(live, list | collections.deque)
        keys = list(ours.keys) if is_mapping else field_names(ours)
        if is_list and all(isinstance(leaf, values.SCALARS) for leaf in trees.leaves(live)):
            mode = mode._replace(follow=mode.follow or "keys" not in node)  # A history, say.
        same_family = node["type"] in CONTAINERS and (
            isinstance(live, MutableMapping) if "keys" in node else is_list or type(live) is tuple
        )
        free = mode.anew or ((mode.follow or (not keys and path != ())) and same_family)
        if mode.follow and not same_family and is_self_contained(node):
            return lambda: self._saved.create(node)
        before = self._immutable_arrays
        free = free and node["type"] in CONTAINERS
        actions = self._pair(node, dict(zip(keys, ours.children, strict=True)), path, mode, free)
        # Trees of immutable arrays are shared freely, as in `average = params`, so filling one
        # would change others. A session knows whether the run itself filled it.
        filled_by_run = path == () or (self._session and node.get("original"))
        shared = id(live) in self._containers or (
            self._immutable_arrays > before and not filled_by_run
        )
        fill = None if shared or self._is_anew(node, live, path, mode) else containers.filler(live)
        if fill is not None:
            self._containers.add(id(live))
            return functools.partial(fill, actions)
        if free and (mode.anew or list(actions) != keys):
            empty = containers.emptied(live) if isinstance(live, collections.defaultdict) else None
            return lambda: containers.assemble(
                node, {key: act() for key, act in actions.items()}, empty
            )
        rebuild = ours.rebuild
        return lambda: rebuild([actions[key]() for key in keys])


def _constant(value: Any) -> Action:
    return lambda: value


def _saved_attributes(node: Node) -> list[Any]:
    """Earlier sessions list their layers' numbers apart, under names such as "dropout.p"."""
    numbers = [(name.rpartition(".")[::2], x) for name, x in node.get("numbers", {}).items()]
    return [*node.get("attributes", ()), *numbers]


def _has_links(node: Node) -> bool:
    return isinstance(node, dict) and (
        node["type"] == "link" or any(map(_has_links, node.get("values", ())))
    )


def _layout(dtype: np.dtype[Any], shape: tuple[int, ...], form: str) -> str:
    return f"{form or dtype}{list(shape)}"


def _describe(node: Node) -> str:
    if not isinstance(node, dict):
        return type(node).__name__
    if node["type"] == "array":
        return _layout(node["dtype"], node["shape"], node.get("form", ""))
    return str(node.get("kind") or node.get("class") or node["type"])
