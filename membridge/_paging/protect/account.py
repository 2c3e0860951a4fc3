"""What paging did for a script, what that cost, and how much memory would have made it needless."""

from typing import Any, NamedTuple

from membridge import _progress
from membridge._paging.context import Tally
from membridge._sizes import format_size

_DONE = {
    "paged": "paged {} of activations",
    "offloaded": "offloaded {} of weights, gradients and state",
    "recomputed": "recomputed {}",
    "tiled": "ran {} of results in tiles",
}


class Account(NamedTuple):
    paged: int = 0
    recomputed: int = 0
    offloaded: int = 0
    tiled: int = 0
    recovered: int = 0
    """Failed allocations that were met by making room."""
    copy_seconds: float = 0
    recompute_seconds: float = 0
    compile_seconds: float = 0
    lacked: int = 0
    """The most by which memory was short."""

    @classmethod
    def of(cls, tally: Tally) -> "Account":
        counts = tally.paged, tally.recomputed, tally.offloaded, tally.tiled, tally.recovered
        waits = _progress.seconds()
        moving = waits.pop("moving tensors", 0.0)
        return cls(*counts, moving, tally.recompute_seconds, sum(waits.values()), tally.lacked)

    def since(self, earlier: "Account") -> "Account":
        figures: list[Any] = [now - then for now, then in zip(self, earlier, strict=True)]
        return Account(*figures)._replace(lacked=self.lacked)

    def sentences(self, seconds: float) -> list[str]:
        """Nothing if memory was never short. The whole run took `seconds`."""
        sizes = self._asdict()
        done = [text.format(format_size(sizes[x])) for x, text in _DONE.items() if sizes[x]]
        if self.recovered:
            done.append(f"retried {self.recovered:,} failed allocation{'s' * (self.recovered > 1)}")
        if not done:
            return []
        cost = min(
            self.copy_seconds + self.recompute_seconds + self.compile_seconds, 0.99 * seconds
        )
        once = f", {self.compile_seconds:,.1f} s of it to compile" * (self.compile_seconds >= 0.05)
        slowdown = seconds / (seconds - cost) if seconds else 1
        more = f"about {format_size(self.lacked)} more" if self.lacked else "more"
        # What is tiled never runs whole, so there is no time to compare that of the tiles with.
        about, tiles = ("at least", " Tiles may have added more.") if self.tiled else ("about", "")
        slower = f"the run was {about} {slowdown:.1f} times as long"
        return [
            f"To fit, it {', '.join(done)}.",
            f"That took {cost:,.1f} s{once}, so {slower}.{tiles}",
            f"What would be faster: {more} memory.",
        ]
