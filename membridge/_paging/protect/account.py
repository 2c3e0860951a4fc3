"""What paging did for a script, what that cost, and how much memory would have made it needless."""

from dataclasses import dataclass, fields, replace
from typing import Any

from membridge import _progress
from membridge._paging.context import Tally
from membridge._sizes import count, format_size

MOVES = {
    "paged": "paged {} of activations",
    "offloaded": "offloaded {} of weights, gradients and state",
    "recomputed": "recomputed {}",
    "tiled": "ran {} of results in tiles",
}


def figures(tally: Tally) -> dict[str, Any]:
    return {each.name: getattr(tally, each.name) for each in fields(tally) if each.name != "saved"}


@dataclass(slots=True)
class Account(Tally):
    """A tally at one moment, with the time that the script had waited by then."""

    copy_seconds: float = 0
    compile_seconds: float = 0

    @classmethod
    def of(cls, tally: Tally) -> "Account":
        waits = _progress.seconds()
        moving = waits.pop("moving tensors", 0.0)
        return cls(**figures(tally), copy_seconds=moving, compile_seconds=sum(waits.values()))

    def since(self, earlier: "Account") -> "Account":
        rises = {name: now - getattr(earlier, name) for name, now in figures(self).items()}
        return replace(Account(**rises), lacked=self.lacked)

    def sentences(self, seconds: float) -> list[str]:
        """Nothing if memory was never short. The whole run took `seconds`."""
        sizes = figures(self)
        done = [text.format(format_size(sizes[x])) for x, text in MOVES.items() if sizes[x]]
        if self.recovered:
            done.append(f"retried {count(self.recovered, 'failed allocation')}")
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
