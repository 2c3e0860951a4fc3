"""Choosing the value to evict: the one that costs the least time for the relief that it gives."""

import math
from collections.abc import Container
from heapq import heappop, heappush
from itertools import accumulate
from typing import NamedTuple

from membridge._planner.replays import HERE, Drop, Replays
from membridge._planner.schedules import Link
from membridge._trace.lifetimes import Lifetimes

_HIDDEN_SHARE = 0.2  # A copy beside compute still competes for the memory bus, or for a core.
_CALM = 0.01  # The worth of free memory during a segment that fits anyway.
_STALE = 1.2  # A score may have risen by this much before the value goes back into the queue.


class Policy(NamedTuple):
    """One way to choose. None is best for all traces, so the planner tries several."""

    crowding: float = 4.0
    """A group of dropped values costs double once it takes 1/crowding of the room."""
    prolong: bool = False
    """Keep a replay's source for longer, where it could be recomputed too."""
    roots: float = 0.005
    """The share of the budget for values that are kept in case a replay needs them."""
    drops: bool = True
    banned: frozenset[tuple[int, bool]] = frozenset()
    """Evictions that are not allowed: a value, and whether by dropping it."""


class Victims:
    """Two queues, for paging and for dropping. Scores mostly rise, so they are renewed lazily."""

    def __init__(
        self,
        lives: Lifetimes,
        plain: list[int],
        budget: int,
        link: Link | None,
        policy: Policy,
        state: list[int],
        replays: Replays,
    ) -> None:
        self._lives, self._link, self._policy = lives, link, policy
        self._state, self._replays = state, replays
        self._pressure = [0.0, *accumulate([1.0 if n > budget else _CALM for n in plain])]
        kept = sum([lives.sizes[v] for v in lives.inputs if lives.held[v] == len(plain)])
        self._room = max(1, budget - kept)
        self._excess = max(1, max(plain) - budget)
        self._to_page: list[tuple[float, int, int]] = []
        self._to_drop: list[tuple[float, int, int]] = []
        self._entry = [0] * len(state)  # Only a value's newest entry in a queue counts.
        self._link_free = 0.0
        self._copied = set(lives.copied)
        self.unranked: set[int] = set()
        """Values that were made, used or let go of by their holder since they were last scored."""
        self.work = 0
        """About how many values have been looked at in scoring."""

    def choose(
        self, now: int, locked: Container[int], idle_since: list[float], clock: float
    ) -> tuple[int, Drop | None] | None:
        """The value to evict, with its `Drop` unless it is to be paged."""
        self._rank(now, locked)
        drop_score, dropped, drop = self._best_to_drop(now, locked)
        if self._link is not None and (paged := self._first(self._to_page, locked)) is not None:
            seconds, done = self._copy_seconds(self._link, paged, idle_since[paged], clock)
            if seconds / self._relief(paged, now) <= drop_score:
                self._link_free = done
                self._copied.add(paged)
                return paged, None
        if drop is None:
            return None
        self._copied.discard(dropped)
        self.unranked.update(self._lives.segments[self._lives.maker[dropped]].makes)
        return dropped, drop

    def _rank(self, now: int, locked: Container[int]) -> None:
        lives, state, policy = self._lives, self._state, self._policy
        waiting = set()
        for value in self.unranked:
            if state[value] != HERE or lives.held[value] >= now or not lives.sizes[value]:
                continue
            if value in locked:
                waiting.add(value)
                continue
            self._entry[value] = entry = self._entry[value] + 1
            if self._link is not None and (value, False) not in policy.banned:
                # Of two values that are next used together, the one with a clean copy goes first.
                wait = self._replays.next_use(value, now) + 0.5 * (value in self._copied)
                heappush(self._to_page, (-wait, value, entry))
            if policy.drops and (value, True) not in policy.banned:
                score, drop = self._score(value, now)
                if drop is not None:
                    heappush(self._to_drop, (score, value, entry))
        self.unranked.clear()
        self.unranked.update(waiting)

    def _first(self, queue: list[tuple[float, int, int]], locked: Container[int]) -> int | None:
        while queue:
            _, value, entry = queue[0]
            if self._state[value] == HERE and entry == self._entry[value]:
                if value not in locked:
                    return value
                self.unranked.add(value)
            heappop(queue)
        return None

    def _best_to_drop(self, now: int, locked: Container[int]) -> tuple[float, int, Drop | None]:
        queue = self._to_drop
        while (value := self._first(queue, locked)) is not None:
            score, drop = self._score(value, now)
            if drop is not None and score <= queue[0][0] * _STALE:
                return score, value, drop
            entry = heappop(queue)[2]
            if drop is not None:
                heappush(queue, (score, value, entry))
        return math.inf, -1, None

    def _relief(self, value: int, now: int) -> float:
        span = self._pressure[self._replays.next_use(value, now)] - self._pressure[now]
        return min(self._lives.sizes[value], self._excess) * (span + _CALM)

    def _score(self, value: int, now: int) -> tuple[float, Drop | None]:
        lives, replays, pressure = self._lives, self._replays, self._pressure
        if (drop := replays.consider(value, now, self._policy.prolong)) is None:
            return math.inf, None
        size, seconds = lives.sizes[value], drop.seconds
        self.work += 10 + 2 * len(drop.sources) + len(lives.segments[lives.maker[value]].makes)
        relief = self._relief(value, now)
        if len(siblings := lives.segments[lives.maker[value]].makes) > 1:
            # One replay brings them all back, so they share its cost, and the first one pays it.
            idle = [v for v in siblings if v == value or replays.until[v] > now + 1]
            size = sum([lives.sizes[v] for v in idle])
            relief *= min(size, self._excess) / min(lives.sizes[value], self._excess)
            if any(replays.is_dropped(v) for v in idle):
                seconds /= 100
        for source in drop.sources:
            if (end := replays.until[source]) < drop.needed:
                relief -= lives.sizes[source] * (pressure[drop.needed] - pressure[end + 1])
        if relief <= 0:
            return math.inf, None
        crowd = self._policy.crowding * replays.neighbouring_bytes(value, drop) / self._room
        return seconds * (1 + crowd**3) / relief, drop

    def _copy_seconds(
        self, link: Link, value: int, idle_since: float, clock: float
    ) -> tuple[float, float]:
        """What paging adds to the step, and when the copy out would end."""
        size = self._lives.sizes[value]
        out, back = 0.0 if value in self._copied else size / link.out, size / link.back
        done = max(self._link_free, idle_since) + out
        if not link.overlaps:
            return out + back, done
        late = min(1.0, max(0.0, done - clock) / out) if out else 0.0
        return (out + back) * max(late, _HIDDEN_SHARE), done
