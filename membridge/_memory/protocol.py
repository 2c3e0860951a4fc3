"""What a backend's `memory` module provides."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Protocol

from membridge import _backends

Undo = Callable[[], object]


@dataclass(frozen=True)
class Reading:
    """One pool of memory, in bytes. A figure that the platform does not give is None."""

    used: int
    """Held by this process."""
    peak: int | None
    free: int | None
    """What this process can still get, under every cap that applies."""
    total: int | None
    limit: int | None = None
    """This process's own cap."""
    cached: int = 0
    """Reserved by the framework's allocator and not in use. It is part of `free`."""
    overhead: int = 0
    """The most that this process and the driver may take beside the allocator."""
    largest_block: int | None = None
    """The largest free piece of `cached`."""
    gpu: int | None = None
    """CUDA's number for the device, which differs from its name if a framework hides some."""

    @property
    def others(self) -> int:
        """What other processes hold, as far as that limits us: nothing under our own cap."""
        if self.limit is not None or self.total is None or self.free is None:
            return 0
        rest = self.total - self.free - self.used
        return rest if rest > self.overhead else 0


class Memory(Protocol):
    FRAGMENTATION_FIX: str
    """The allocator setting that cures fragmentation."""

    def devices(self, only: str | None = None) -> dict[str, Reading]:
        """The accelerators in use, by names such as "cuda:0". It must not initialise any.

        With `only`, a pager is asking: the other devices and the `overhead` may be left out.
        """

    def release(self) -> None:
        """Give cached memory back. Compiled functions stay."""

    def cap(self, kind: str, index: int, size: Callable[[Reading], int]) -> Undo | None:
        """Cap a device at `size(its reading)`. None if the framework has no such device.

        Raises `UsageError` if it has the device and cannot cap it.
        """

    def around_compiles(
        self, room: Callable[[], AbstractContextManager[None]]
    ) -> AbstractContextManager[None]:
        """While this is entered, run each trace or compile inside `room()`."""

    def repair(self, message: str) -> None:
        """Mend what the out-of-memory error with this text leaves broken in the framework."""


def backends() -> tuple[Memory, ...]:
    return _backends.parts("memory")
