"""What a backend's `checkpoint` and `reset` modules provide."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

import numpy as np

from membridge import _backends
from membridge._checkpoint.reader import Stored


@dataclass(frozen=True)
class Array:
    """A live array."""

    dtype: np.dtype[Any]
    shape: tuple[int, ...] | None
    """None for a lazy array, which takes any shape."""
    read: Callable[[], np.ndarray]
    """Its values on the host, without a copy if possible. They are used at once."""
    load: Callable[[Stored], Any]
    """Returns the array that holds the stored values. Unless it fills the live array in place it
    must not refer to it, so that the old one can be freed first."""
    in_place: bool
    identity: Hashable
    """Equal for arrays that are the same memory, such as tied weights."""
    framework: str | None = None
    traits: dict[str, Any] = field(default_factory=dict)
    """JSON values that `create` needs besides type and shape."""
    form: str = ""
    """Tells apart arrays whose bytes mean different things, such as keys and integers."""
    handles: Sequence[Any] = ()
    """For a variable: the objects through which it can still be trained after a reset."""


@dataclass(frozen=True)
class Opaque:
    """An object that hands out its state and takes it back whole, as with `state_dict`."""

    kind: str
    get: Callable[[], Any]
    set: Callable[[Callable[[], Any]], None]
    """Is given a function that reads the state, so that it can free the old one first."""
    check: Callable[[Any], list[str]] = lambda saved: []
    """Lists differences. The saved state has a `Stored` in place of each array."""
    is_generator: bool = False
    is_model: bool = False
    """A reset refuses to go on while the user holds such an object."""


@dataclass(frozen=True)
class Link:
    """Stands for a variable that is saved elsewhere in the same state.

    It is loaded as the live variable that takes that one's values, or as None if there is none.
    """

    variable: Any


@dataclass(frozen=True)
class Parts:
    """An object with a fixed set of named parts, each of which is checked and loaded by itself."""

    kind: str
    parts: Mapping[str, Any]
    """Trees of values, which may include `Array`, `Opaque` and `Parts`."""
    finish: Callable[[dict[str, Any]], None] | None = None
    """Is given the loaded parts, if they cannot all be filled in place."""
    recipe: Any = None
    """For an object that makes its variables on first use: plain values and links."""
    build: Callable[[Any], None] | None = None
    """Present until it has made them."""
    transient: Opaque | None = None
    """What only a session keeps: gradients, modes and the like."""
    layers: Callable[[], Mapping[str, Any]] = dict
    """Its Python objects, by name. A session saves the attributes that the run changes."""
    caveat: str | None = None
    """What is known to be lost."""
    is_model: bool = True


@dataclass(frozen=True)
class Code:
    """Something that holds no state, such as a function or a placeholder. It is never saved."""

    caveat: str | None = None


Opened = Array | Opaque | Parts | Code


class Checkpoint(Protocol):
    def open_value(self, value: Any) -> Opened | None:
        """None if it is not this framework's. Raises `UsageError` if it cannot be saved."""

    def create(self, stored: Stored) -> Any:
        """An array like the one that was saved."""

    def is_state(self, value: Any) -> bool:
        """Is this one of its models or variables, which another framework's model may hold?"""

    def generators(self) -> dict[str, Opaque]:
        """The framework's global random generators. Their states are numpy and plain values."""


class Ranks(Protocol):
    """The processes of a distributed job. All of them make each call, in the same order."""

    rank: int
    size: int

    def exchange(self, value: Any) -> list[Any]:
        """Each rank's value."""

    def collect(self, value: Any) -> list[Any]:
        """Each rank's value on rank 0, and nothing on the others."""

    def any(self, flags: Sequence[bool]) -> list[bool]:
        """For each flag, whether any rank has it set. It is called at every step."""


class Reset(Protocol):
    def close(self, value: Any) -> None:
        """Close `value` if it is something of this framework's that needs closing."""

    def clear(self) -> None:
        """Drop the framework's graphs and compiled code, and keep its settings."""

    def ranks(self) -> Ranks | None:
        """None unless this process is one of several that train together."""


def backends() -> tuple[Checkpoint, ...]:
    return _backends.parts("checkpoint")


def resetters() -> tuple[Reset, ...]:
    return _backends.parts("reset")
