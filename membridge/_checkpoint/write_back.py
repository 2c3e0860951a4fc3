"""Noticing a loop that trains a copy of the state and never assigns it back to the session.

After `state = session["state"]` and `state = step(state, x)`, the session has the first value.
"""

import itertools
import sys
import types
import weakref
from collections.abc import Iterator
from typing import Any, NamedTuple

from membridge._arrays import trees
from membridge._arrays.trees import Path
from membridge._arrays.values import arrays_of, shape_of
from membridge._callers import user_file_of
from membridge._checkpoint import values
from membridge._checkpoint.errors import warn_once
from membridge._checkpoint.protocol import Array, Code, Opaque
from membridge._growth import places, variables
from membridge._objects import holdings
from membridge._objects.walk import Pairs, Place, walk

_MOST_DEPTH, _MOST_ITEMS, _MOST_OBJECTS = 3, 16, 20_000

State = dict[str, Any]
Variable = tuple[variables.Scope, str]
Identity = tuple[Any, ...]


class _Alias(NamedTuple):
    """A variable of the user's that held a part of the state when the loop began."""

    path: Path
    held: Identity


class WriteBack:
    def __init__(self, state: State) -> None:
        self.read: set[str] = set()
        """The names that the user has taken from the session."""
        self._aliases: dict[Variable, _Alias] = {}
        self._before_step: dict[Path, Identity] = {}
        self._at_start: Identity | None = ()
        """All of the state as it was loaded. None once it has been seen to change."""
        self._older: weakref.WeakValueDictionary[int, Any] | None = None
        """Arrays like the state's that existed before the first loop, and so are not its work."""
        self.loaded(state)

    def loaded(self, state: State) -> None:
        self._before_step = {}
        if self._at_start is not None:
            self._at_start = _identity(state)
            # A new array may get the id of one that has been freed.
            self._arrays = [
                weakref.ref(x) for x in trees.leaves(state) if type(x).__weakrefoffset__
            ]

    def begin_loop(self, state: State) -> None:
        self.note_changes(state)
        if self._older is None:
            self._older = weakref.WeakValueDictionary(_lookalikes(state))
        parts = {path: part for name in self.read for path, part in _parts(state[name], (name,))}
        for variable, value in _variables(state) if parts else ():
            for path, part in parts.items():
                # Equal numbers are often one object, so for them the names must agree too.
                is_scalar = isinstance(part, values.SCALARS)
                if value is part and (not is_scalar or variable[1].split(".")[-1] == path[-1]):
                    self._aliases[variable] = _Alias(path, _identity(value))
                    break

    def begin_step(self, state: State) -> None:
        self._before_step = {
            path: _identity(_at(state, path)) for path, _ in self._aliases.values()
        }

    def moved_on(self, state: State, is_saving: bool, has_stepped: bool) -> list[str]:
        """Each variable that has moved on without the session, with the cure."""
        self.note_changes(state)
        still = {p for p, was in self._before_step.items() if _identity(_at(state, p)) == was}
        unmoved = self._unmoved(state)
        if not still and not unmoved:
            return []
        saved, found = set(_identity(state)), _variables(state)
        stale: dict[Path, Variable] = {}
        for variable, value in found:
            if (alias := self._aliases.get(variable)) is None:
                continue
            if _identity(value) == alias.held:
                unmoved -= {alias.path}  # The loop only reads the variable, as in an evaluation.
            elif alias.path in still | unmoved and _is_later(value, _at(state, alias.path), saved):
                stale.setdefault(alias.path, variable)
        # Before the first update, a tree like the weights may be gradients that are being added up.
        saved |= set(self._older or ())
        for path in sorted(unmoved) if is_saving and not stale else ():
            if later := [
                each for each, value in found if _is_later(value, _at(state, path), saved)
            ]:
                stale[path] = min(later, key=lambda each: each[1] != path[0])
                break
            if has_stepped and _is_immutable(state):  # The loop may not be meant to train.
                warn_once(_advice(path, "no step has changed it", "the step's result"))
        return [
            _advice(path, f"`{name}` in {places.short(scope.file)} has moved on from it", name)
            for path, (scope, name) in stale.items()
        ]

    def note_changes(self, state: State) -> None:
        if self._at_start is not None and (
            _identity(state) != self._at_start or any(array() is None for array in self._arrays)
        ):
            self._at_start = None

    def _unmoved(self, state: State) -> set[Path]:
        """The trees of arrays that were read, if nothing at all in the session can have trained."""
        if self._at_start is None or not all(map(_cannot_train, trees.leaves(state))):
            return set()
        read = (name for name in self.read if _is_immutable(state[name]))
        return {(name,) for name in read if any(map(_is_array, trees.leaves(state[name])))}


def _lookalikes(state: State) -> Iterator[tuple[int, Any]]:
    parts = [part for part in state.values() if _is_immutable(part)]
    for _, value in _variables(state) if all(map(_cannot_train, trees.leaves(state))) else ():
        if any(_is_later(value, part, set()) for part in parts):
            yield from ((id(x), x) for x in trees.leaves(value) if type(x).__weakrefoffset__)


def _advice(path: Path, finding: str, name: str) -> str:
    where = trees.describe("session", path)
    return (
        f"The session would save a stale {where}: {finding}, so a restart would lose that "
        f"training. Assign it back inside the loop, after each step: {where} = {name}"
    )


def _is_array(value: Any) -> bool:
    return arrays_of(value) is not None and not isinstance(value, values.SCALARS)


def _cannot_train(leaf: Any) -> bool:
    opened = values.open_quietly(leaf)
    if isinstance(opened, Array):
        return not opened.handles
    return isinstance(opened, Code | None) or (isinstance(opened, Opaque) and not opened.is_model)


def _is_immutable(tree: Any) -> bool:
    opened = map(values.open_quietly, trees.leaves(tree))
    return not any(isinstance(each, Array) and each.in_place for each in opened)


def _identity(tree: Any) -> Identity:
    """Equal for trees with the very same leaves. It keeps no array alive."""
    return tuple(repr(x) if isinstance(x, values.SCALARS) else id(x) for x in trees.leaves(tree))


def _is_later(value: Any, part: Any, saved: set[Any]) -> bool:
    """Has it the form of `part`, with numbers that the session does not have?"""
    if type(value) is not type(part) and not (arrays_of(value) and arrays_of(part)):
        return False
    ours = [(path, shape_of(leaf)) for path, leaf in trees.walk(part)]
    try:
        theirs = list(itertools.islice(trees.walk(value), len(ours) + 1))
    except ValueError:  # It is nested too deeply to be like anything that is saved.
        return False
    if sorted(map(repr, ours)) != sorted(repr((path, shape_of(leaf))) for path, leaf in theirs):
        return False
    if isinstance(part, values.SCALARS):
        return _identity(value) != _identity(part)
    return any(_is_array(leaf) and id(leaf) not in saved for _, leaf in theirs)


def _parts(tree: Any, path: Path) -> Iterator[tuple[Path, Any]]:
    """A value that steps replace, and the pieces that a loop may unpack it into."""
    opened = values.open_quietly(tree)
    if isinstance(opened, Array | None) and not (opened and opened.handles):
        node = trees.open_node(tree)
        if node is not None or arrays_of(tree) is not None:
            yield path, tree
        if node is not None and len(path) < _MOST_DEPTH and len(node.keys) <= _MOST_ITEMS:
            for key, child in zip(node.keys, node.children, strict=True):
                yield from _parts(child, (*path, key))


def _at(tree: Any, path: Path) -> Any:
    """None if the state has no such part any more."""
    for key in path:
        node = trees.open_node(tree)
        tree = node and dict(zip(node.keys, node.children, strict=True)).get(key)
    return tree


def _variables(state: State) -> list[tuple[Variable, Any]]:
    """The user's variables, innermost first, then the attributes and items that they lead to."""
    found = [((scope, name), x) for scope, name, x in variables.of_stacks([sys._getframe()])][::-1]
    own = {id(state), *map(id, state.values())}

    def inside(place: Place) -> Pairs:
        (scope, name), value = place.path[-1], place.value
        pairs: list[tuple[Variable, Any]] = []
        if len(place.path) >= _MOST_DEPTH or id(value) in own:
            return pairs
        if type(value) is dict and len(value) <= _MOST_ITEMS:
            pairs = [((scope, f"{name}[{k!r}]"), x) for k, x in value.items() if type(k) is str]
        elif type(value) is types.SimpleNamespace or user_file_of(type(value)):
            pairs = [((scope, f"{name}.{k}"), x) for k, x in holdings.attributes(value).items()]
        found.extend(pairs)
        return pairs

    for _ in walk(list(found), inside, _MOST_OBJECTS):
        pass
    return found
