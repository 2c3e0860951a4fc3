"""Processes that train one model go on, skip or raise together.

Each runs and retries on its own, with the framework's collectives off. They meet in votes, which
are all alike. So one that has given up can cast a single vote, wherever the others have got to.
"""

from enum import IntEnum
from typing import TYPE_CHECKING

from membridge._errors import Error, OutOfMemory, Skip
from membridge._guard.protocol import Group

if TYPE_CHECKING:
    from membridge._guard.attempt import Attempt
    from membridge._guard.call import Call
    from membridge._guard.step import Step

_ALWAYS_TRAINS = "always trains"


class Vote(IntEnum):
    GO_ON = 0
    SKIP = 1
    OUT_OF_MEMORY = 2
    ERROR = 3


def always_trains(step: "Step") -> None:
    """Spare `step` the guess of whether others expect gradients from a call that stops early."""
    step.notes[_ALWAYS_TRAINS] = True


def join(call: "Call") -> "Team | None":
    for steps in call.backends:
        if (group := steps.group(call.found.state, call.step.notes)) is not None:
            return Team(group, call)
    return None


class Team:
    """One outermost call's dealings with the other processes."""

    def __init__(self, group: Group, call: "Call") -> None:
        self.group, self._name = group, call.step.name
        self.votes = 0
        self.trains = _ALWAYS_TRAINS in call.step.notes
        """A backward has begun in this call, or is bound to. Any other uses no collective."""
        self._result = Vote.GO_ON
        self._habits: dict[object, bool] = call.step.notes.setdefault("trains", {})
        self._mode = group.mode()

    def checkpoint(self, attempt: "Attempt") -> None:
        """Gradients are complete, or about to be used: unless a guard around is still slicing."""
        if not any(outer.splits or outer.trial for outer in attempt.chain):
            self._agree()

    def finish(self, attempt: "Attempt", outputs: object) -> None:
        outers = attempt.chain[1:]
        if not outers:
            self._habits[self._mode] = self.trains
            if not self.trains:
                self.group.hand_back(outputs)
        if (attempt.splits or not outers) and not any(o.splits or o.trial for o in outers):
            self._agree()

    def _agree(self) -> None:
        if self._result or not self.trains or not self.group.has_members():
            return
        self.group.prepare()
        self.votes += 1
        vote, rank = self.group.vote(Vote.GO_ON)
        self._result = Vote(vote)
        if self._result:
            raise self._error_for(rank)
        self.group.reduce()

    def withdraw(self, error: Exception) -> None:
        """This process cannot go on. Tell the others, if they are expecting gradients."""
        expected = self.trains or self._habits.get(self._mode, self.group.looks_like_training())
        if expected and not self._result and self.group.has_members():
            kinds = ((Skip, Vote.SKIP), (OutOfMemory, Vote.OUT_OF_MEMORY), (Exception, Vote.ERROR))
            own = next(vote for kind, vote in kinds if isinstance(error, kind))
            vote, rank = self.group.vote(own)
            self._result = Vote(vote)
            if own == Vote.SKIP != vote:
                raise self._error_for(rank)
        if self._result == Vote.SKIP:
            self.group.catch_up()

    def _error_for(self, rank: int) -> Error:
        if self._result == Vote.SKIP:
            return Skip(f"rank {rank} skipped it")
        if self._result == Vote.OUT_OF_MEMORY:
            return OutOfMemory(f"`{self._name}` ran out of memory on rank {rank}, which says why.")
        return Error(f"`{self._name}` failed on rank {rank}, which says why.")
