"""The remedies that only choose among a call's plans."""

from membridge._diagnosis.causes import failing_pool
from membridge._guard.plan import Plan
from membridge._guard.recovery.progress import Recovery, Rung
from membridge._memory import oom, release


class Remembered(Rung):
    """Start with what fitted last time."""

    def plans(self, recovery: Recovery) -> list[Plan]:
        return recovery.opening


class Smaller(Rung):
    """Free what can be freed, and go down from the plan that failed."""

    def plans(self, recovery: Recovery) -> list[Plan]:
        release()
        plans, failed = recovery.plans[:-1], recovery.opening[-1]
        lesser = [x for x in plans if (x.tier, -x.size) >= (failed.tier, -failed.size)]
        return lesser or plans[-1:]


class NoBackup(Rung):
    """Run without the copy of earlier gradients, if that copy may be what is missing.

    It comes last, because a failure in backward would then spoil those gradients.
    """

    def plans(self, recovery: Recovery) -> list[Plan]:
        last = recovery.failures[-1]
        pool = last.pools.get(failing_pool(last.text, last.pools))
        if last.requested is None or pool is None or pool.free is None:
            may_help = oom.memory_is_low()
        else:
            may_help = last.requested <= pool.free + last.backup_bytes
        return recovery.plans[-1:] if last.backup_bytes and may_help else []
