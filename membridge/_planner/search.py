"""`plan`: rehearse the step in several ways, as far as its length allows, and keep the fastest."""

from membridge._planner import copies
from membridge._planner.rehearsal import Rehearsal
from membridge._planner.schedules import Link, Schedule
from membridge._planner.victims import Policy
from membridge._trace.lifetimes import Lifetimes
from membridge._trace.segments import Trace

_POLICIES = (
    Policy(),
    Policy(prolong=True, roots=0),
    Policy(crowding=0),
    Policy(crowding=16),
    Policy(roots=0.2),
)
_PAGING_ALONE = Policy(drops=False)
_EFFORT = 100_000  # Work to spend on bettering a schedule that fits: about a tenth of a second.
_MOST_TRIES = 60
_LONG = 8000  # Segments. Even a trace that does not fit gets few rehearsals if it is longer.
_BISECTIONS = 6


def plan(trace: Trace, budget: int, link: Link | None) -> Schedule:
    """The fastest schedule found that stays within `budget` bytes. With no link, nothing is paged.

    If there is none, it is the one that takes the least memory, and `fits` is false.
    """
    if not trace.segments:
        return Schedule([], 0, 0.0, True, 0)
    if trace.away and link is None:
        raise ValueError("Inputs that start in the slower tier need a link to fetch them by.")
    search = _Search(Lifetimes(trace), link)
    # Paging alone always reaches the floor. Recomputing alone may not.
    low = max(int(budget), search.floor)
    best = search.within(low)
    high = max(search.plain)
    for _ in range(0 if best else _BISECTIONS):
        if high - low <= max(1, high // 50) or (best and search.is_long):
            break
        middle = max(low + 1, int((low * high) ** 0.5))
        if (found := search.within(middle)) is None:
            low = middle
        else:
            best, high = found, found.peak
    best = best or search.within(high)
    assert best is not None
    return best._replace(fits=best.peak <= budget)


def floor(trace: Trace) -> int:
    """The least budget that any schedule fits in. With a link, `plan` always reaches it."""
    return Lifetimes(trace).floor() if trace.segments else 0


class _Search:
    def __init__(self, lives: Lifetimes, link: Link | None) -> None:
        self._lives, self._link = lives, link
        self.plain, self.floor = lives.plain(), lives.floor()
        self._tries = _MOST_TRIES
        self.is_long = len(lives.segments) > _LONG
        self._replayable = any(segment.replayable for segment in lives.segments)

    def within(self, budget: int) -> Schedule | None:
        budget = min(budget, max(self.plain))
        policies = list(_POLICIES[: 1 if self.is_long else None]) if self._replayable else []
        if self._link is not None or not policies:
            policies.insert(1, _PAGING_ALONE)
        best: Schedule | None = None
        tried = set()
        while policies and (best is None or self._tries > 0):
            if (policy := policies.pop(0)) in tried:
                continue
            tried.add(policy)
            rehearsal = Rehearsal(self._lives, self.plain, budget, self._link, policy)
            fitted = rehearsal.run()
            self._tries -= 1 + rehearsal.work * _MOST_TRIES // _EFFORT
            if fitted:
                found = copies.schedule(rehearsal, self._lives, budget, self._link)
                if not rehearsal.evictions:
                    return found
                if best is not None and found.seconds >= best.seconds:
                    continue
                best = found
            elif best is not None:
                continue
            # A greedy choice may have been a poor one. See how the step goes without each.
            policies += [
                policy._replace(banned=policy.banned | {eviction})
                for eviction in rehearsal.evictions[: max(0, self._tries)]
            ]
            if self._tries <= 0:
                policies = [policy for policy in policies if not policy.banned]
        return best
