"""Not paying for the same failure twice.

The GPU allocator of TensorFlow and JAX waits 10 s before it gives up. So after a failure that took
that long, the same plan or a larger one is tried only once the readings show more room.
"""

import re

from membridge._diagnosis.causes import failing_pool
from membridge._guard.call import Call
from membridge._guard.execution.failures import Failure
from membridge._guard.plan import Plan
from membridge._memory import Reading, usage

STALL_SECONDS = 9.0
_THEIR_TEXTS = re.compile("ResourceExhaustedError|while trying to allocate|allocate request for")
_CLEARLY_MORE = 0.1


class Stalls:
    def __init__(self) -> None:
        # By tier and amount of data: the pool, and the room that it must have for another try.
        self._known: dict[tuple[int, float], tuple[str, float]] = {}

    def note(self, call: Call, failure: Failure) -> None:
        """Call it when the failed attempt's memory is free again."""
        if failure.seconds < STALL_SECONDS or not _THEIR_TEXTS.search(failure.text):
            return
        pools = usage().pools()
        pool = failing_pool(failure.text, failure.pools or pools)
        if (idle := pools.get(pool)) is not None:
            enough = _room(idle) + max(1, _CLEARLY_MORE * abs(_room(idle)))
            self._known[failure.plan.tier, _amount(call, failure.plan)] = pool, enough

    def rule_out(self, call: Call, plan: Plan) -> bool:
        if not self._known:
            return False
        pools, amount = usage().pools(), _amount(call, plan)
        self._known = {
            key: (pool, enough)
            for key, (pool, enough) in self._known.items()
            if pool in pools and _room(pools[pool]) < enough
        }
        return any(tier == plan.tier and least <= amount for tier, least in self._known)


def _amount(call: Call, plan: Plan) -> float:
    return min(plan.size, max(call.blocks())) * max(call.row_bytes(), 1)


def _room(reading: Reading) -> int:
    """Where the free memory is not known, only what this process lets go of can show."""
    return -reading.used if reading.free is None else reading.free
