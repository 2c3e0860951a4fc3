"""What a session's state consists of, and what of it outlives a reset."""

import contextlib
import gc
import inspect
import json
import logging
import weakref
from collections.abc import Iterator
from typing import Any

import xxhash

from membridge import _tree
from membridge._callers import is_user_file
from membridge._checkpoint import values
from membridge._checkpoint.encode import Encoder, is_self_contained, outline, warn_once
from membridge._checkpoint.errors import StillHeld
from membridge._checkpoint.protocol import Array, Code, Opaque, Parts, resetters
from membridge._errors import UsageError
from membridge._growth.holders import find_holder

logger = logging.getLogger("membridge")


class Blueprint:
    """What `build` returned. Making one shows at once whether all of it can be saved."""

    def __init__(self, state: Any) -> None:
        if not isinstance(state, dict) or not all(isinstance(name, str) for name in state):
            raise UsageError(
                "build() must return a dict with strings as keys, such as "
                f'{{"model": model, "step": step}}, not a {values.type_name(state)}.'
            )
        encoder = Encoder(session=True)
        node = encoder.encode(state)
        self.digest = xxhash.xxh3_64_hexdigest(json.dumps(outline(node)).encode())
        self._classless = [
            name
            for name, child in zip(state, node["values"], strict=True)
            if is_self_contained(child)
        ]
        for path, function, opened in encoder.found:
            if isinstance(opened, Code):
                _warn_of_forgotten(function, path, encoder)

    def check(self, node: Any) -> None:
        """Refuse to write a checkpoint that a new `build()` could not load."""
        for name, child in zip(node["keys"], node["values"], strict=True):
            if name in self._classless and not is_self_contained(child):
                raise UsageError(
                    f"session[{name!r}] now holds an object that a checkpoint cannot make, and "
                    "build() gives it only arrays and plain values. Make the object in build()."
                )


def _warn_of_forgotten(function: Any, path: _tree.Path, encoder: Encoder) -> None:
    known = {id(value) for _, value, _ in encoder.found}
    for name, value in _closure(function, set()):
        if id(value) not in known and _has_unsaved_state(value, encoder):
            warn_once(
                f"{_tree.describe('session', path)} uses `{name}`, a {values.type_name(value)} "
                "that build() does not return, so its state is not saved. Add it to the dict."
            )


def _closure(function: Any, seen: set[int]) -> Iterator[tuple[str, Any]]:
    function = inspect.unwrap(function) if callable(function) else None
    if inspect.isfunction(function) and id(function) not in seen:
        seen.add(id(function))
        if is_user_file(function.__code__.co_filename):
            for name, cell in zip(
                function.__code__.co_freevars, function.__closure__ or (), strict=True
            ):
                with contextlib.suppress(ValueError):  # The cell is empty.
                    yield name, cell.cell_contents
                    yield from _closure(cell.cell_contents, seen)


def _has_unsaved_state(value: Any, saved: Encoder) -> bool:
    try:
        opened = values.open_value(value)
        if isinstance(opened, Array):
            return bool(opened.handles) and saved.name_of(value) is None
        if isinstance(opened, Parts):  # It may be a layer of a saved model, or have no weights.
            return any(_has_unsaved_state(leaf, saved) for leaf in _tree.leaves(opened.parts))
    except UsageError:
        return False
    return isinstance(opened, Opaque) and opened is not value


def generators_in(state: dict[str, Any]) -> dict[str, Opaque]:
    opened = {name: values.open_value(value) for name, value in state.items()}
    return {
        f"session.{name}": each
        for name, each in opened.items()
        if isinstance(each, Opaque) and each.is_generator
    }


class Remains:
    """Weak references to a state that is being dropped. Making one closes what needs closing."""

    def __init__(self, state: dict[str, Any]) -> None:
        self._models: list[tuple[str, weakref.ref[Any]]] = []
        self._variables: list[tuple[str, weakref.ref[Any]]] = []
        self._others: list[tuple[str, weakref.ref[Any]]] = []
        encoder = Encoder(session=True)
        encoder.encode(state)
        for path, value, opened in encoder.found:
            where = _tree.describe("session", path)
            if isinstance(opened, Array):
                _note(self._variables, where, *opened.handles)
            elif not isinstance(opened, Code) and value is not opened:
                _note(self._models if opened.is_model else self._others, where, value)
                for backend in resetters():
                    backend.close(value)

    def check_gone(self) -> None:
        if _alive(self._models):
            gc.collect()  # Finalizers that ran in the first collection leave more garbage.
        for group in (self._models, self._variables):
            # No variable here has the objects, since an error's traceback would keep them alive.
            if (name := next(iter(_alive(group)), None)) is None:
                continue
            if holder := find_holder(list(_alive(group).values())):
                raise StillHeld(
                    f"The old {name} is still held by {holder}, so a reset can neither free it nor "
                    'replace it there. Make it inside build(), and read it as session["name"] at '
                    "each use. The checkpoint is intact."
                )
            # The graph of a loss that the loop still has keeps the variables until the next step.
            level = logging.WARNING if group is self._models else logging.DEBUG
            logger.log(level, "The framework still holds the old %s.", name)

    def warn_of_stale(self, state: dict[str, Any]) -> None:
        """An object from outside `build` is returned again. Any other survivor is out of date."""
        if alive := _alive(self._others):
            encoder = Encoder(session=True)
            encoder.encode(state)
            current = {id(value) for _, value, _ in encoder.found}
            for where, value in alive.items():
                if id(value) not in current and (holder := find_holder([value])):
                    warn_once(
                        f"The reset replaced {where}, but {holder} still holds the old one, whose "
                        "changes are no longer saved. Read it from the session at each use."
                    )


def _note(group: list[tuple[str, weakref.ref[Any]]], where: str, *objects: Any) -> None:
    for each in objects:
        with contextlib.suppress(TypeError):  # It cannot be referred to weakly.
            group.append((where, weakref.ref(each)))


def _alive(group: list[tuple[str, weakref.ref[Any]]]) -> dict[str, Any]:
    return {where: value for where, reference in group if (value := reference()) is not None}
