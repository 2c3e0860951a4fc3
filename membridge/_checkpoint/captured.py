"""State that the training uses, and that `build` does not return.

A forgotten optimizer, a `nonlocal` counter and a trainer object's attributes are all of this kind.
Of what `build` made, a session saves each model, optimizer and generator, and the data that the run
changed. Of the globals and the loop's variables it saves the optimizers, schedulers and generators,
and the models that those optimizers train.
"""

import contextlib
import dis
import functools
import inspect
import io
import itertools
import operator
import types
from collections import deque
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from membridge._arrays import trees
from membridge._callers import is_user_file, user_file_of
from membridge._checkpoint import loops, values
from membridge._checkpoint.encode import Encoder, fingerprint
from membridge._checkpoint.errors import cannot_keep
from membridge._checkpoint.protocol import Array, Code, Opaque, Parts
from membridge._errors import UsageError
from membridge._objects import holdings
from membridge._objects.walk import Pairs, Place, walk

_MOST_DEPTH, _MOST_OBJECTS, _MOST_MEMBERS = 8, 10_000, 100
_MOST_LEAVES = 10_000  # What `build` makes with more leaves than this is a data set.

LOOP = "(loop)"
"""The names of the loop's variables begin with this."""

Put = Callable[[Any], None]


class Variable(NamedTuple):
    """A closure's variable, an attribute or an item."""

    value: Any
    put: Put | None = None
    is_assigned: bool = False
    """A function assigns to it as a `nonlocal` or a `global`."""
    is_outer: bool = False
    """`build` did not make it, so it outlives a reset."""

    def opened(self) -> Parts:
        def finish(loaded: dict[str, Any]) -> None:
            if self.put is not None and loaded["value"] is not parts["value"]:
                self.put(loaded["value"])

        position = _open_position(self.value)
        parts = {"value": position or self.value}
        return Parts("variable", parts, None if position else finish, is_model=False)


class Captured:
    def __init__(self, build: Callable[..., Any], state: dict[str, Any]) -> None:
        self._outer = set(map(id, getattr(build, "__closure__", None) or ()))
        self._built = {
            name: _fingerprint_of_data(variable.value, _MOST_LEAVES)
            for name, variable in self.variables(state).items()
            if not variable.is_outer and _is_data(variable.value)
        }

    def variables(
        self, state: dict[str, Any], loop: types.CodeType | None = None
    ) -> dict[str, Variable]:
        """Each by a name such as "step.optimizer", which is the same for every `build`."""
        found = {f"{LOOP}.{k}": Variable(x, is_outer=True) for k, x in loops.variables(loop)}

        def inside(place: Place) -> Pairs:
            holder = found.get(name := ".".join(map(str, place.path)), Variable(None))
            for key, variable in self._held_by(place.value):
                if variable.value is not state:
                    is_outer = variable.is_outer or holder.is_outer
                    found[f"{name}.{key}"] = variable._replace(is_outer=is_outer)
                    is_followed = not is_outer or values.is_function(variable.value)
                    if is_followed and len(place.path) < _MOST_DEPTH:
                        yield key, variable.value

        roots = [(".".join(map(str, path)), x) for path, x in trees.walk(state)]
        roots += [(name, variable.value) for name, variable in found.items()]
        deque(walk([x for x in roots if values.is_function(x[1])], inside, _MOST_OBJECTS), maxlen=0)
        return found

    def due(
        self, state: dict[str, Any], loop: types.CodeType | None, lost: list[str]
    ) -> dict[str, Parts]:
        """The variables that a checkpoint must hold. What it cannot hold is added to `lost`."""
        if not (variables := self.variables(state, loop)):
            return {}
        encoder, found = Encoder(originals={}), {}
        encoder.encode(state)
        met = {id(value) for _, value, _ in encoder.found} | set(map(id, state.values()))
        # Models come last, since the optimizers show which of them are trained.
        for name, variable in sorted(variables.items(), key=lambda x: _has_weights(x[1].value)):
            is_met = id(variable.value) in met and not isinstance(variable.value, values.SCALARS)
            if variable.is_assigned or (not is_met and self._has_state(name, variable, encoder)):
                try:
                    encoder.encode({name: (opened := variable.opened())})
                    found[name] = opened
                except UsageError:
                    kind = values.type_name(variable.value)
                    lost.append(cannot_keep(f"The variable `{name}`", kind, "saved"))
                met.add(id(variable.value))
        return found

    def _has_state(self, name: str, variable: Variable, encoder: Encoder) -> bool:
        value = variable.value
        if variable.is_outer and _has_weights(value):
            own = Encoder(originals={})
            with contextlib.suppress(UsageError):
                own.encode(value)
            return any(own.name_of(x) and not encoder.name_of(x) for x in encoder.linked)
        if encoder.has_unsaved_state(value):
            return not (variable.is_outer and hasattr(value, "__iter__"))  # It is the loop's data.
        if variable.is_outer or (built := self._built.get(name, 0)) is None:
            return False
        if _is_data(value):
            return _fingerprint_of_data(value) not in (built, None)
        return isinstance(value, Iterator) and not isinstance(value, io.IOBase)

    def _held_by(self, value: Any) -> Iterator[tuple[Any, Variable]]:
        if isinstance(value, list | tuple | dict):
            if len(value) <= _MOST_MEMBERS and not _is_data(value):
                for key, member in value.items() if isinstance(value, dict) else enumerate(value):
                    put = getattr(value, "__setitem__", None)
                    yield key, Variable(member, put and functools.partial(put, key))
        elif isinstance(value, functools.partial):
            yield from ((x, Variable(getattr(value, x))) for x in ("func", "args", "keywords"))
        elif inspect.ismethod(value):
            yield "self", Variable(value.__self__)
        elif inspect.isfunction(value) and is_user_file(value.__code__.co_filename):
            yield from self._closure(value)
            yield from _globals(value)
        elif values.is_function(value) and hasattr(value, "__wrapped__"):
            yield "function", Variable(value.__wrapped__)
        elif _is_helper(value):
            for key, member in holdings.attributes(value).items():
                yield key, Variable(member, functools.partial(object.__setattr__, value, key))

    def _closure(self, function: types.FunctionType) -> Iterator[tuple[str, Variable]]:
        code = function.__code__
        stored = {x.argval for x in dis.get_instructions(code) if x.opname == "STORE_DEREF"}
        for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
            with contextlib.suppress(ValueError):  # The variable has no value.
                put = functools.partial(setattr, cell, "cell_contents")
                is_outer = id(cell) in self._outer
                is_assigned = name in stored and not is_outer
                yield name, Variable(cell.cell_contents, put, is_assigned, is_outer)


def _globals(function: types.FunctionType) -> Iterator[tuple[str, Variable]]:
    space, code = function.__globals__, function.__code__
    stored = {x.argval for x in dis.get_instructions(code) if x.opname == "STORE_GLOBAL"}
    for name in holdings.names_in(code):
        if name in space:
            put = functools.partial(space.__setitem__, name)
            is_assigned = name in stored and _is_data(space[name])
            yield name, Variable(space[name], put, is_assigned, is_outer=True)


def _has_weights(value: Any) -> bool:
    opened = values.open_quietly(value)
    return isinstance(opened, Array) or (isinstance(opened, Parts) and bool(opened.layers()))


def _is_helper(value: Any) -> bool:
    """An object of the user's that has no way of its own to be saved."""
    if isinstance(value, type) or not isinstance(values.open_quietly(value), Code | None):
        return False
    return bool(user_file_of(type(value)))


def _is_data(value: Any) -> bool:
    """Does it begin with plain values and arrays only?"""
    try:
        leaves = [leaf for _, leaf in itertools.islice(trees.walk(value), _MOST_LEAVES)]
    except ValueError:  # It holds itself.
        return False
    others = (x for x in leaves if not isinstance(x, (*values.SCALARS, set)))
    return all(isinstance(x, Array) and not x.handles for x in map(values.open_quietly, others))


def _fingerprint_of_data(value: Any, most: int | None = None) -> int | None:
    """None if it has more than `most` leaves, or cannot be read, as after a donation."""
    if most is not None and next(itertools.islice(trees.walk(value), most, None), None):
        return None
    try:
        return fingerprint(value)
    except UsageError:
        return None


def _open_position(value: Any) -> Opaque | None:
    """An iterator over a list or a range is saved as the number of items that it has left."""
    if not isinstance(value, Iterator) or operator.length_hint(value, -1) < 0:
        return None

    def advance(read: Callable[[], int]) -> None:
        deque(itertools.islice(value, max(0, operator.length_hint(value) - read())), maxlen=0)

    is_builtin = type(value).__module__ == "builtins"
    return Opaque("iterator", lambda: operator.length_hint(value), advance) if is_builtin else None
