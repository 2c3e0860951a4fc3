"""What a backend supplies to have a step run in segments."""

from collections.abc import Callable
from typing import Any, Protocol

from membridge._io.tiers import Tiers
from membridge._planner import Trace


class Program(Protocol):
    @property
    def trace(self) -> Trace: ...

    @property
    def pool(self) -> str:
        """Where its values are: "host", or a device such as "cuda:0"."""

    def run(self, segment: int, inputs: list[Any]) -> list[Any]:
        """Take the segment's `reads`, and return its `makes` once they are ready."""

    def retriable(self, segment: int) -> bool:
        """Whether the run of this segment that has just failed had no effect."""

    def page(self, value: Any, tiers: Tiers) -> Callable[[], Any]:
        """Copy a value out, and return what fetches it back as it was, any number of times.

        Both run on the copier thread, and the result must not refer to `value`.
        """

    def describe(self, segment: int) -> str:
        """Its largest operation, with the user's line and the sizes."""
