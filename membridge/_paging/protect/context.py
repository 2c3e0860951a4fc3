"""The memory of a whole script, as its pagers see it."""

from typing import Any

from membridge._io.tiers import Tiers
from membridge._memory import host, process, usage
from membridge._notices import Notices
from membridge._paging.context import PagingContext, Tally, remembering

# Past a container's limit there is a kill, not an error, and compiling takes memory unannounced.
_MARGIN = 48_000_000
_WORK = {
    "paged": "moves activations {}",
    "offloaded": "moves tensors {}",
    "recomputed": "recomputes activations. That takes up to one more forward pass a step",
    "tiled": "runs large operators in tiles. That moves nothing, and takes little more time",
}


class ScriptContext(PagingContext):
    """One thread's. Nothing can be run again or sliced here, so it always pages."""

    is_endless = True

    def __init__(self, notices: Notices, name: str, tiers: Tiers, tally: Tally) -> None:
        super().__init__(name, tiers, remembering(), notices.say, tally)
        self._ranks = process.local_ranks()

    def count(self, *args: Any, **sizes: Any) -> None:
        is_first = not any(getattr(self.tally, kind) for kind in _WORK)
        super().count(*args, **sizes)
        if is_first and (kind := next((x for x in _WORK if getattr(self.tally, x)), None)):
            self.say("short", f"is short of memory, so membridge {self._describe(kind)}.")

    def _describe(self, kind: str) -> str:
        on_device = any(each.used for each in usage().devices.values())
        link, place = self.tiers.link(on_device), self.tiers.place(on_device)
        seconds = 1e9 / link.out + 1e9 / link.back if link else 0
        return _WORK[kind].format(f"to {place}. Each GB that moves takes about {seconds:.2g} s")

    def free(self, pool: str) -> int | None:
        free = super().free(pool)
        if pool != "host" or free is None:
            return free
        # The ranks of one machine all reach their peak together, and all see the same free memory.
        return min(free, max(0, host.available() // self._ranks - _MARGIN))
