"""What of a session's state outlives a reset, and who holds it."""

import contextlib
import gc
import logging
import sys
import weakref
from typing import Any

from membridge._arrays import trees
from membridge._checkpoint import values
from membridge._checkpoint.encode import Encoder, fingerprint
from membridge._checkpoint.errors import StillHeld
from membridge._checkpoint.protocol import Array, Code, resetters
from membridge._checkpoint.state_spec import mutables
from membridge._growth.holders import find_holder

logger = logging.getLogger("membridge")


class StaleReferences:
    """Weak references to a state that is being dropped. Making one closes what needs closing."""

    def __init__(self, state: dict[str, Any]) -> None:
        self._models: list[tuple[str, weakref.ref[Any]]] = []
        self._variables: list[tuple[str, weakref.ref[Any]]] = []
        self._others: list[tuple[str, weakref.ref[Any]]] = []
        encoder = Encoder(originals={})
        encoder.encode(state)
        for path, value, opened in encoder.found:
            where = trees.describe("session", path)
            if isinstance(opened, Array):
                _note(self._variables, where, *opened.handles)
            elif not isinstance(opened, Code) and value is not opened:
                _note(self._models if opened.is_model else self._others, where, value)
                for backend in resetters():
                    backend.close(value)
        # A list or a dict has no weak references. One of plain values is small enough to keep.
        self._plain: dict[str, Any] = {}
        for path, value in mutables(state):
            if len(path) > 1:
                continue
            if isinstance(value, set) or all(
                isinstance(leaf, values.SCALARS) for leaf in trees.leaves(value)
            ):
                self._plain[trees.describe("session", path)] = value
            else:
                _note(self._others, trees.describe("session", path), value)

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

    def forget(self, state: dict[str, Any]) -> None:
        """An object from outside `build` is returned again, and so is not out of date."""
        current = {id(value) for value in _objects_in(state).values()}
        self._others = [pair for pair in self._others if id(pair[1]()) not in current]
        self._plain = {where: x for where, x in self._plain.items() if id(x) not in current}

    def has_survivors(self) -> bool:
        self._plain = _shared(self._plain)
        return bool(self._plain or _alive(self._others))

    def diverged(self, state: dict[str, Any]) -> list[str]:
        """Each replaced object that a variable still holds, and that its successor differs from."""
        if not self.has_survivors():
            return []
        alive, successors = _alive(self._others) | self._plain, _objects_in(state)
        return [
            f"A reset replaced {where}, but {holder} still holds the old one, and the two now "
            "differ. Read it from the session at each use, or delete that variable after its use."
            for where, old in alive.items()
            if (new := successors.get(where, old)) is not old
            and fingerprint(old) != fingerprint(new)
            and (holder := find_holder([old]))
        ]


def _objects_in(state: dict[str, Any]) -> dict[str, Any]:
    encoder = Encoder(originals={})
    encoder.encode(state)
    found = [*((path, value) for path, value, _ in encoder.found), *mutables(state)]
    return {trees.describe("session", path): value for path, value in found}


def _note(group: list[tuple[str, weakref.ref[Any]]], where: str, *objects: Any) -> None:
    for each in objects:
        with contextlib.suppress(TypeError):  # It cannot be referred to weakly.
            group.append((where, weakref.ref(each)))


def _alive(group: list[tuple[str, weakref.ref[Any]]]) -> dict[str, Any]:
    return {where: value for where, reference in group if (value := reference()) is not None}


def _shared(held: dict[str, Any]) -> dict[str, Any]:
    """The values that something besides `held` refers to. It empties `held`."""
    alone = {"": object()}
    found = {
        key: held[key] for key in held if sys.getrefcount(held[key]) > sys.getrefcount(alone[""])
    }
    held.clear()
    return found
