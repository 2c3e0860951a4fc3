"""Processes that train one model go on, skip or raise together.

Each runs and retries on its own, with the framework's collectives off. They meet in votes, which
are all alike. So one that has given up can cast a single vote, wherever the others have got to.
"""

from enum import IntEnum

from membridge._errors import Error, OutOfMemory, Skip
from membridge._guard.protocol import Group
from membridge._guard.step import Step


class Vote(IntEnum):
    GO_ON = 0
    SKIP = 1
    OUT_OF_MEMORY = 2
    ERROR = 3


class Expectations:
    """Whether the other processes expect gradients from a call of this step that stops early."""

    def __init__(self) -> None:
        self.always = False
        self.by_mode: dict[object, bool] = {}


class RankCoordinator:
    """One outermost call's dealings with the other processes."""

    def __init__(self, group: Group, step: Step) -> None:
        self.group, self._name, self._mode = group, step.name, group.mode()
        self.votes = 0
        expectations = step.remembered(Expectations)
        self._trains, self._by_mode = expectations.always, expectations.by_mode
        self._result = Vote.GO_ON

    def trains(self) -> None:
        """A backward has begun. A call that has none uses no collective."""
        self._trains = True

    def returned(self, outputs: object) -> None:
        """The outermost function has returned."""
        self._by_mode[self._mode] = self._trains
        if not self._trains:
            self.group.hand_back(outputs)

    def agree(self) -> None:
        """Gradients are complete, or about to be used: vote, and reduce them."""
        if self._result or not self._trains or not self.group.has_members():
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
        expected = self._trains or self._by_mode.get(self._mode, self.group.looks_like_training())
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
