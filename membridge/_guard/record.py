"""What a guard tells about its calls: `last`, `stats` and its messages."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from membridge._errors import Error
from membridge._notices import Notices, outcomes

MOST_SKIPS_IN_A_ROW = 100
MOVED = ("tiled", "paged", "recomputed", "offloaded")
"""The counts of bytes in `last`."""


class _Ending(NamedTuple):
    outcome: Literal["whole", "split", "skipped"]
    slices: list[int]
    """The rows in each slice. A guard without `split=` counts no rows."""
    retries: int = 0
    exact: bool | None = True
    """Is the result that of the unguarded step? None if that could not be established."""
    reason: str | None = None


class Last(_Ending):
    """How the latest call went. As a tuple it has five items, without the counts of bytes."""

    paged = recomputed = offloaded = tiled = 0

    def __repr__(self) -> str:
        counts = "".join(f", {name}={size}" for name, size in vars(self).items())
        return f"{super().__repr__()[:-1]}{counts})"


@dataclass
class Stats:
    """Totals over all calls."""

    calls: int = 0
    split: int = 0
    skipped: int = 0
    ooms: int = 0


class Record(Notices):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.last: Last | None = None
        self.stats = Stats()
        self.completed = 0
        """Calls that returned a result."""
        self._skips_in_a_row = 0

    def finished(self, last: Last) -> None:
        self.last, self._skips_in_a_row = last, 0
        self.stats.split += last.outcome == "split"
        if last.outcome == "split" or not last.exact:
            outcomes[self._name, last.outcome, last.exact] += 1

    def skipped(self, last: Last, outermost: bool) -> None:
        self.last = last
        self.stats.skipped += 1
        if not outermost:
            return
        self._skips_in_a_row += 1
        outcomes[self._name, last.outcome, last.exact] += 1
        self.say("skipped", f"skipped call {self.stats.calls}: {last.reason}")
        if self._skips_in_a_row >= MOST_SKIPS_IN_A_ROW:
            self._skips_in_a_row = 0
            raise Error(
                f"`{self._name}` was skipped {MOST_SKIPS_IN_A_ROW} times in a row, so nothing is "
                f"being learned. The last reason: {last.reason}. If the loss is not finite, check "
                "the data and the learning rate, and go back to a checkpoint."
            )
