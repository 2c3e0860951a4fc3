"""Going through a trace with a budget, and evicting whenever the next segment would not fit."""

from collections import Counter
from collections.abc import Container
from dataclasses import dataclass

from membridge._planner.replays import GONE, HERE, PAGED, Replays
from membridge._planner.schedules import Action, Link
from membridge._planner.victims import Policy, Victims
from membridge._trace.lifetimes import Lifetimes

# With more replays than this, the step is too slow to be of use, or takes too long to plan.
_REPLAYS_A_SEGMENT, _MOST_EXTRA_REPLAYS = 8, 4000


@dataclass(slots=True)
class Absence:
    """A value is paged after one step, and is back before another. Step -1 is the start."""

    value: int
    after: int
    before: int
    fetched: bool = False
    inherited: bool = False
    """The value was in the slower tier before the trace began."""


class Rehearsal:
    """A *step* here is one run or replay. Values leave right after the last step that used them."""

    def __init__(
        self, lives: Lifetimes, plain: list[int], budget: int, link: Link | None, policy: Policy
    ) -> None:
        self.steps: list[Action] = []
        self.levels: list[int] = []
        """The bytes in memory during each step."""
        self.frees: list[tuple[int, int]] = []
        """A step, and a value that is freed after it."""
        self.absences: list[Absence] = []
        self.evictions: list[tuple[int, bool]] = []
        self._lives, self._budget = lives, budget
        count = len(lives.sizes)
        self._state = [GONE] * count
        self._replays = Replays(lives, self._state)
        if policy.drops and budget < max(plain):
            self._replays.keep_roots(policy.roots * budget)
        self._victims = Victims(lives, plain, budget, link, policy, self._state, self._replays)
        self._last_step, self._idle_since = [-1] * count, [0.0] * count
        self._away: dict[int, Absence] = {}
        self._early: list[tuple[int, int, int]] = []
        self._level, self._touched, self._clock = 0, 0, 0.0

    @property
    def work(self) -> int:
        """A measure of the time that this has taken, which is the same on every machine."""
        return self._victims.work + 20 * len(self.steps) + len(self._state) + self._touched

    def run(self) -> bool:
        """Whether the whole trace ran within the budget."""
        lives, state, replays = self._lives, self._state, self._replays
        for value in lives.inputs:
            if value in lives.away:
                state[value] = PAGED
                self._away[value] = Absence(value, -1, -1, inherited=True)
                self.absences.append(self._away[value])
            else:
                state[value] = HERE
                self._level += lives.sizes[value]
        self._victims.unranked.update(lives.inputs)
        released: dict[int, list[int]] = {}
        for value, time in enumerate(lives.held):
            if time >= 0:
                released.setdefault(time, []).append(value)
        count = len(lives.segments)
        most_steps = count + min(_REPLAYS_A_SEGMENT * count, count + _MOST_EXTRA_REPLAYS)
        for now, segment in enumerate(lives.segments):
            reads = lives.reads[now]
            missing = [value for value in reads if state[value] == GONE]
            if missing and (len(self.steps) > most_steps or not self._recompute(now, missing)):
                return False
            if not self._step(Action("run", now), now, reads):
                return False
            if now in released:
                self._touch(released[now])
            for value in (
                *reads,
                *segment.makes,
                *released.get(now, ()),
                *replays.expiring.get(now, ()),
            ):
                if replays.until[value] <= now:
                    self._free(value)
        for absence in self._away.values():
            absence.before = len(self.steps)
        self._count_early_leaves()
        return True

    def _recompute(self, now: int, missing: list[int]) -> bool:
        lives, until = self._lives, self._replays.until
        chain = self._replays.chain(missing)
        wanted = Counter([value for index in (*chain, now) for value in lives.reads[index]])
        for index in chain:
            if not self._step(Action("replay", index), now, wanted):
                return False
            for value in lives.reads[index]:
                wanted[value] -= 1
                if not wanted[value]:
                    wanted.pop(value)
            for value in (*lives.reads[index], *lives.segments[index].makes):
                self._replays.returned(value)
                # What is left of a source's life is the replays that are under way.
                if until[value] <= now and lives.last[value] < now and value not in wanted:
                    self._free(value)
        return True

    def _step(self, action: Action, now: int, locked: Container[int]) -> bool:
        lives, state, sizes = self._lives, self._state, self._lives.sizes
        reads, segment = lives.reads[action.index], lives.segments[action.index]
        for value in reads:
            if state[value] == PAGED:
                absence = self._away.pop(value)
                absence.before, absence.fetched = len(self.steps), True
                state[value] = HERE
                self._level += sizes[value]
        working = lives.working[action.index]
        while self._level + working > self._budget:
            if not self._evict(now, locked):
                return False
        self.steps.append(action)
        self.levels.append(self._level + working)
        self._clock += segment.seconds
        for value in segment.makes:
            if state[value] == GONE:
                state[value] = HERE
                self._level += sizes[value]
        self._touch((*reads, *segment.makes))
        return True

    def _touch(self, values: tuple[int, ...] | list[int]) -> None:
        step, clock = len(self.steps) - 1, self._clock
        for value in values:
            self._last_step[value], self._idle_since[value] = step, clock
        self._victims.unranked.update(values)
        self._touched += len(values)

    def _evict(self, now: int, locked: Container[int]) -> bool:
        if (choice := self._victims.choose(now, locked, self._idle_since, self._clock)) is None:
            return False
        value, drop = choice
        self.evictions.append((value, drop is not None))
        if drop is None:
            self._away[value] = Absence(value, self._leave(value), -1)
            self.absences.append(self._away[value])
            self._state[value] = PAGED
        else:
            self._free(value)
            self._replays.dropped(value, drop)
        return True

    def _free(self, value: int) -> None:
        if self._state[value] == HERE:
            self.frees.append((self._leave(value), value))
        elif self._state[value] == PAGED:
            # It was kept for a replay that never came.
            self._away.pop(value).before = self._last_step[value] + 1
            self.frees.append((self._last_step[value], value))
        self._state[value] = GONE

    def _leave(self, value: int) -> int:
        step, size = self._last_step[value], self._lives.sizes[value]
        self._level -= size
        if step + 1 < len(self.steps):
            self._early.append((step + 1, len(self.steps), size))
        return step

    def _count_early_leaves(self) -> None:
        changes = [0] * (len(self.levels) + 1)
        for start, stop, size in self._early:
            changes[start] += size
            changes[stop] -= size
        gone = 0
        for step in range(len(self.levels)):
            gone += changes[step]
            self.levels[step] -= gone
