"""Whether a compiled step runs whole, what its segments may use, and what failures teach."""

import enum
import math
from typing import NamedTuple

from membridge._paging.context import PagingContext
from membridge._paging.policy.budget import usable as usable

SMALL = 1 << 20
"""A program that needs no more bytes than this is run without a look at the free memory."""
SEGMENT_SHARES = (4, 12, 36)
"""The budget over the size of a segment, at each try to find a schedule that fits."""

_ROOM_FOR_SMALL_PROGRAMS = 256 << 20
_ROOM_FOR_LONG_SEGMENTS = 128 << 20  # With less, compiling them would take most of it.
_AFTER_FAILURE = 1.25
_WAVERING = 0.98  # Free memory differs a little from one call to the next.
_WORTH_TRYING = 1.5
_MOST_FUSED_AWAY = 3
_BUDGET_STEP = 1.1
_MOST_TILED_OPERATORS = 20_000
_SPARE_FOR_THE_SCRIPT = 32 << 20
_PATIENCE = 64  # Runs without a failure before a margin is halved.


class Estimate(enum.Enum):
    """Where the figure for a whole run comes from. The value is the room to have for each byte."""

    COMPILER = 1.08
    """The compiler's own plan. Measured peaks were within 2% of it."""
    TRACE = 1.5
    """The lifetimes of the graph's values. The runtime's order and scratch space may differ."""
    PARTIAL = 4.0
    """The same, for a graph with parts whose sizes are known only once it runs."""


class Headroom(enum.IntEnum):
    SHORT = enum.auto()
    """The step must run in segments."""
    CLOSE = enum.auto()
    """The step runs whole, and the caller waits for it so that a failure can be met."""
    COMFORTABLE = enum.auto()
    """No failure is expected, once the work that is in flight has ended."""
    AMPLE = enum.auto()
    """The step fits even beside an earlier call that is still running."""
    LAVISH = enum.auto()
    """Later calls need not be seen at all, for as long as memory stays ample."""


def headroom(context: PagingContext, needed: int, free: int | None) -> Headroom:
    """`free` is None if it cannot be read. A failure in this call casts doubt on `needed`."""
    times = math.inf if free is None or not needed else free / needed
    if context.failures:
        return Headroom.CLOSE if times >= 1.5 else Headroom.SHORT
    return Headroom(1 + sum(times >= least for least in (1, 1.5, 3, 4)))


def fits_small_programs(context: PagingContext, free: int | None) -> bool:
    """Whether the programs that are never looked at can be trusted not to fail."""
    return not context.failures and (free is None or free >= _ROOM_FOR_SMALL_PROGRAMS)


class Need:
    """What the whole runs of one step have shown about its estimates, whatever its shapes."""

    def __init__(self) -> None:
        self._failed_at, self._fitted_at = 0.0, math.inf  # Free memory, over the estimate.

    @property
    def correction(self) -> float:
        """The factor by which estimates have proved too low."""
        return max(1.0, _AFTER_FAILURE * self._failed_at)

    def of(self, estimate: int, source: Estimate) -> int:
        """The bytes to have free for a whole run."""
        factor = min(source.value * self.correction, self._fitted_at)
        return int(estimate * max(factor, _AFTER_FAILURE * self._failed_at))

    def failed(self, estimate: int, free: int) -> None:
        self._failed_at = max(self._failed_at, free / max(1, estimate))

    def fitted(self, estimate: int, free: int) -> None:
        """A whole run has succeeded with less than was asked for."""
        self._fitted_at = _WAVERING * free / max(1, estimate)

    def has_failed_with(self, estimate: int, free: int) -> bool:
        return free / max(1, estimate) <= self._failed_at


def budget(context: PagingContext, pool: str, free: int) -> int:
    """The bytes that a run in segments may add to what is in memory now."""
    return usable(pool, free) // (2 if context.page_all else 1)


def reserve_in_segments(pool: str, free: int, code: int) -> int:
    """What an estimate keeps back. `code` is what compiled segments take of the host's memory."""
    return free - usable(pool, free) + code * (pool == "host")


def leeway(context: PagingContext, free: int) -> int:
    """The part of the host's reserve that segments may take if they have run before.

    Compiling others would take more memory than that, and keep some of it.
    """
    return 0 if context.failures else (free - usable("host", free)) // 2


class Grain(NamedTuple):
    """How finely a step is divided."""

    room: int
    """The most bytes for a stretch of tiles, with all that it reads and makes."""
    segment: int
    """The bytes that a segment or a tile aims at."""
    span: int
    """The same for a segment, if the inputs that can leave memory are counted in it."""

    def suits(self, wanted: "Grain") -> bool:
        """New segments must compile, so these are kept until memory has grown a great deal."""
        return wanted.segment <= 20 * self.segment

    def streams(self, size: int) -> bool:
        """Whether a loop over arrays of this size in all should leave them in the slower tier."""
        return size > self.room // 3


def grains(budget: int, movable: int = 0, on_host: bool = False) -> list[Grain]:
    """Those to try in turn. `movable` is the size of the resident inputs that can leave memory.

    On the host, each segment's results and scratch are new mappings, whose page faults can take as
    long as its work. So the first try has long segments, inside which the compiler reuses memory.
    """
    room, own = budget + movable, max(budget, (budget + movable) // 4)
    first, *others = (
        Grain(int(room * 0.75**tries), own // share + 1, room // share + 1)
        for tries, share in enumerate(SEGMENT_SHARES)
    )
    is_long = on_host and room >= _ROOM_FOR_LONG_SEGMENTS
    return [first._replace(span=room // 2) if is_long else first, *others]


def state_can_stay(budget: int, results: int) -> bool:
    """Whether to try first with the arguments and the results in memory all the time."""
    return results <= budget // 2


def spare(context: PagingContext, pool: str) -> int:
    """The bytes to keep free by offloading, for what a script allocates between its calls."""
    return _SPARE_FOR_THE_SCRIPT if context.is_endless and pool == "host" else 0


def room_between_ops(context: PagingContext, size: int) -> int:
    """The bytes to keep free after a variable of this size is set, as the next may be its like.

    An initializer holds its random numbers, those numbers scaled, and the result.
    """
    return spare(context, "host") + 3 * size


def room_to_make(needed: int, free: int, idle: int, is_divisible: bool) -> int:
    """The bytes to have free for a call that is short, by offloading up to `idle` bytes.

    Tiles move no data, so a step that can have them takes only half of the memory. Any call takes
    a little extra, which spares the next few calls the search.
    """
    capacity = free + idle
    return min(needed + capacity // 8, capacity // 2 if is_divisible else capacity)


def is_worth_compiling(traced: int, free: int | None) -> bool:
    """Whether the compiler might fit a whole program whose graph holds `traced` bytes at once."""
    return free is None or traced <= _MOST_FUSED_AWAY * free


def is_plainly_short(traced: int, largest: int, free: int) -> bool:
    """Whether to divide a program on the host without first compiling it whole.

    Fusing removes a few of the values that exist at once, and not the many that wait for a backward
    pass. A device's compiler also recomputes to make a program fit, so it is always asked.
    """
    return traced - _MOST_FUSED_AWAY * largest > free


def rounded(budget: int) -> int:
    """A little less, and the same for budgets that are close, so that they share their segments."""
    return int(_BUDGET_STEP ** math.floor(math.log(max(1, budget), _BUDGET_STEP)))


def ample_for(needed: int) -> int:
    """A budget with which a step is divided as little as with any larger one."""
    return 4 * SEGMENT_SHARES[0] * needed


def is_worth_tiling(operators: int) -> bool:
    """A long loop that has been unrolled would take minutes to lay out and compile as one tile."""
    return operators <= _MOST_TILED_OPERATORS


def is_worth_trying(pool: str, peak: int, free: int) -> bool:
    """Whether to run a schedule that is over its budget, if its sizes are only estimates.

    On the host, a run that nearly fits aborts the process in some small allocation.
    """
    return peak <= (free if pool == "host" else _WORTH_TRYING * free)


class Margin:
    """The bytes by which failed segments have shown a trace's sizes to be too low."""

    def __init__(self) -> None:
        self.size = 0
        self._calm_runs, self._patience = 0, _PATIENCE

    def failed(self, needed: int, given: int) -> None:
        """A failure can stall for seconds, so later runs leave that segment clearly more room."""
        if self._calm_runs >= self._patience:  # Giving the margin back was a mistake.
            self._patience *= 4
        self.size += max(given - needed, 0) + max(needed, self.size) // 2 + 1
        self._calm_runs = 0

    def succeeded(self) -> None:
        self._calm_runs += 1
        if self._calm_runs % self._patience == 0:
            self.size //= 2
