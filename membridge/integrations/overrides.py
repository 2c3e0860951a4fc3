"""Replacing methods on one instance, which leaves its class and every other instance alone."""

from collections.abc import Iterable
from typing import Any, Self

from membridge._errors import UsageError

_ABSENT = object()


class Overrides:
    """Undone by `undo()`, or at the end of a `with` block. It can be pickled with its owners."""

    def __init__(self) -> None:
        self._made: list[tuple[Any, str, Any, dict[str, Any]]] = []

    def set(self, owner: Any, name: str, value: Any) -> None:
        # Through vars(), since Keras and torch track or wrap what is assigned to a model.
        own = vars(owner)
        self._made.append((owner, name, value, {name: own[name]} if name in own else {}))
        own[name] = value

    def undo(self) -> None:
        while self._made:
            owner, name, value, before = self._made.pop()
            if vars(owner).get(name, _ABSENT) is value:
                del vars(owner)[name]
                vars(owner).update(before)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.undo()


def require(library: str, *needs: tuple[Any, Iterable[str]]) -> None:
    """Each owner must have its private attributes, or a step would silently go unguarded."""
    if missing := [name for owner, names in needs for name in names if not hasattr(owner, name)]:
        raise UsageError(
            f"attach() is unavailable with this version of {library}, which has no "
            f"{', '.join(missing)}. @membridge.guard on a loop of your own still works."
        )
