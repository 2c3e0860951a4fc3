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


class Vote(IntEnum):
    GO_ON = 0
    SKIP = 1
    OUT_OF_MEMORY = 2
    ERROR = 3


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
        self.trains = False
        """A backward has begun in this call. A call with none uses no collective."""
        self._over = False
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
        if self._over or not self.trains or not self.group.has_members():
            return
        self.group.prepare()
        self.votes += 1
        vote, rank = self.group.vote(Vote.GO_ON)
        self._over = vote != Vote.GO_ON
        if vote == Vote.SKIP:
            raise Skip(f"rank {rank} skipped it")
        if vote == Vote.OUT_OF_MEMORY:
            raise OutOfMemory(f"`{self._name}` ran out of memory on rank {rank}, which says why.")
        if vote == Vote.ERROR:
            raise Error(f"`{self._name}` failed on rank {rank}, which says why.")
        self.group.reduce()

    def withdraw(self, error: Exception) -> None:
        """This process cannot go on. Tell the others, if they are expecting gradients."""
        expected = self._habits.get(self._mode, self.group.looks_like_training())
        if self._over or not (self.trains or expected) or not self.group.has_members():
            return
        self._over = True
        kinds = ((Skip, Vote.SKIP), (OutOfMemory, Vote.OUT_OF_MEMORY), (Exception, Vote.ERROR))
        own = next(vote for kind, vote in kinds if isinstance(error, kind))
        vote, rank = self.group.vote(own)
        if own == Vote.SKIP and vote != Vote.SKIP:
            failure = OutOfMemory if vote == Vote.OUT_OF_MEMORY else Error
            raise failure(f"`{self._name}` failed on rank {rank}, which says why.")
