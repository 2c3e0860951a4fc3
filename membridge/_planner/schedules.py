"""What the planner returns, and the link that it plans for."""

from collections.abc import Sequence
from typing import Literal, NamedTuple


class Link(NamedTuple):
    """Bytes a second to and from the slower tier, and whether copies run beside compute."""

    out: float
    back: float
    overlaps: bool
    is_duplex: bool = False
    """It carries both directions at once, as PCIe does."""


class Action(NamedTuple):
    """One thing to do, to a segment or to a value.

    run     Run the segment. Each is run once, in order.
    replay  Run it again. A result that is in memory or paged already is thrown away.
    page    Let go of the value, after copying it to the slower tier unless it has a copy there.
    fetch   Bring it back. The copy stays.
    free    Let go of the value and of its copy. If it is read again, a replay comes first.
    """

    kind: Literal["run", "replay", "page", "fetch", "free"]
    index: int  # type: ignore[assignment]  # It hides tuple.index, which nobody needs here.


class Schedule(NamedTuple):
    actions: Sequence[Action]
    peak: int
    """The most bytes in memory while a segment runs, inputs included."""
    seconds: float
    fits: bool
    """If not, this is the schedule with the least memory that was found."""
    worst: int
    """The segment that runs at the peak."""
