"""What a backend's pager may ask of the core, and tell it."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, Protocol, TypeVar

from membridge._io.tiers import Tiers
from membridge._memory import heap, host, readings

T = TypeVar("T")


@dataclass(slots=True)
class Tally:
    """Bytes that paging moved, made again or tiled, and the failures that it met in place."""

    paged: int = 0
    recomputed: int = 0
    offloaded: int = 0
    tiled: int = 0
    """Bytes that tiles kept from existing at once."""
    recovered: int = 0
    recompute_seconds: float = 0.0
    lacked: int = 0
    """The largest shortage that was foreseen."""
    saved: dict[str, int] = field(default_factory=dict, compare=False)
    """What the largest forward pass saved for its backward, by module."""


TOTAL = Tally()
"""What all the guards and protections of this process have done, for the summary of a run."""


class Remembering(Protocol):
    def __call__(self, kind: type[T], /) -> T: ...


class _Instances(dict[type, Any]):
    def __missing__(self, kind: type) -> Any:
        return self.setdefault(kind, kind())


def remembering() -> Remembering:
    """A new function that gives one instance of each class, which it makes on first use."""
    return _Instances().__getitem__


class PagingContext:
    """The memory of one run of a step, or of a whole script. As it is here, it always pages."""

    in_place = True
    """A shortage is likely, or must be met without calling the function again."""
    is_endless = False
    """The pager is entered once, for all the steps of a script."""
    may_page = True
    """False while slices are the better remedy, so that a failure should be let through."""
    must_fit = False
    """Work that does not fit as it is must not run at all, so `short` hears of every shortage."""
    page_all = False
    """Paging only what seemed necessary has failed."""
    failures = 0
    """Failed runs of this call so far. After one, an estimate that said "fits" is too low."""
    culprit: tuple[str, int | None] | None = None
    """What did not fit even alone, and its bytes."""

    def __init__(
        self,
        name: str,
        tiers: Tiers,
        remembered: Callable[[type[Any]], Any],
        say: Callable[[Hashable, str], None],
        tally: Tally,
    ) -> None:
        self.name, self.tiers, self.tally = name, tiers, tally
        self._remembered = remembered
        self.say = say
        """Logs a sentence about the step, after its name. Repeats of a topic are folded."""

    def remembered(self, kind: type[T]) -> T:
        """The one instance of `kind` that lasts from run to run. It must hold no tensors."""
        return self._remembered(kind)

    def free(self, pool: str) -> int | None:
        """The bytes to be had now in "host" or on a device such as "cuda:0", if that is known."""
        return readings.free(pool, for_paging=True)

    def is_unfamiliar(self) -> bool:
        """Might this run need more memory than the earlier ones, or do something new?"""
        return True

    def short(self, needed: int, free: int) -> None:
        """A shortage is foreseen. This returns if the pager is to meet it, and raises if not."""
        self.lacks(needed - free)
        if host.available() < needed:
            heap.tighten()

    def lacks(self, size: int) -> None:
        """With this much more memory, nothing would have had to leave so far."""
        for tally in (self.tally, TOTAL):
            tally.lacked = max(tally.lacked, size)

    def count(
        self,
        paged: int = 0,
        recomputed: int = 0,
        offloaded: int = 0,
        recovered: int = 0,
        seconds: float = 0.0,
        tiled: int = 0,
    ) -> None:
        """`seconds` is the time that recomputing took."""
        for tally in (self.tally, TOTAL):
            tally.paged += paged
            tally.recomputed += recomputed
            tally.offloaded += offloaded
            tally.tiled += tiled
            tally.recovered += recovered
            tally.recompute_seconds += seconds

    def began(self, what: str) -> None:
        """Something that cannot be undone has begun, so the step must not be run again."""

    def happened(self, what: str) -> None:
        """Something that must not happen twice has. Unlike after `began`, a skip is still sound."""

    def remember_draws(self, generator: Hashable, save: Callable[[], Callable[[], None]]) -> None:
        """A generator of the pager's own is about to draw. `save()` returns what rewinds it."""

    def too_large(self, what: str, size: int | None) -> None:
        """Name the operator that does not fit, with its line and sizes, for the diagnosis."""
        self.culprit = what, size
