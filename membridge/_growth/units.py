"""What a watch counts, and how much growth in one of those could ever matter."""

from dataclasses import dataclass
from typing import Literal

from membridge._sizes import count, format_size

Name = Literal["step", "batch", "second"]

_MATTERS = 1e9
_LONG_RUN = 1_000_000
_QUICK_SECONDS = 300
LEAST_GATHERED = 32e6
"""What a pass over the data must hold before it is worth a word."""


@dataclass
class Unit:
    """Training steps, batches of an evaluation, or clock ticks, which are told in seconds."""

    name: Name = "step"
    gathers: bool = False
    """The loop is one pass over some data, and is meant to keep some results."""
    size: float = 1.0
    """How many of `name` one count is."""
    work: float = 0.0
    """The processor seconds that one count has taken on average. 0 if that is not known."""

    def rate(self, size: float) -> str:
        return f"{format_size(size / self.size)} a {self.name}"

    def span(self, counts: float) -> str:
        length = counts * self.size
        return (
            f"{length:.1f} seconds"
            if length < 10 and length % 1
            else count(round(length), self.name)
        )

    def matters(self, rate: float, free: int | None) -> bool:
        """Would this take a gigabyte, or all that is free, in a long run?

        That is a million steps, or five minutes of a loop that is quicker than that.
        """
        counts = max(_LONG_RUN, _QUICK_SECONDS / self.work if self.work else 0)
        return rate * counts >= min(_MATTERS, _MATTERS if free is None else free)
