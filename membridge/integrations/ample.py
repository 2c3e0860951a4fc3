"""Running a trainer's step with no guard and no pager, while memory is ample for it.

Such a step is all or nothing. If it fails, or meets a batch that may have to be skipped, it leaves
everything as it was, and the guard then runs that batch. So only the guard recovers and skips.

The first batch of each shape is a trial of the step's need. It runs under the pagers, which are
shown only a part of the free memory and may neither page nor tile. If it fits there, later batches
of that shape cost a recent reading of the memory.
"""

from collections.abc import Callable, Hashable
from time import perf_counter
from typing import Any

from membridge._diagnosis.gathering import diagnosis
from membridge._diagnosis.shortage import forget_frames
from membridge._io.tiers import Tiers
from membridge._memory import oom
from membridge._memory.protocol import backends
from membridge._paging import protocol
from membridge._paging.context import PagingContext, Tally, remembering
from membridge._paging.policy import following as policy

_MOST_SHAPES = 4096


class Unsuitable(Exception):
    """The step needs too much memory to run with no guard, or does what cannot be taken back."""


class Ample(PagingContext):
    """`step(*arguments)` returns a tuple, or None if it has changed nothing and needs the guard.

    After an error, `is_untouched()` says whether it has changed nothing. `state` is the bytes that
    it updates. An eager step runs the user's Python code, which only a guard can put back.
    """

    in_place, may_page, must_fit = False, False, True
    is_off = False
    """It has failed or been found unsuitable, so the guard runs all later batches."""

    def __init__(
        self,
        step: Callable[..., tuple[Any, ...] | None],
        state: int,
        is_untouched: Callable[[], bool] = lambda: True,
        is_eager: bool = False,
    ) -> None:
        super().__init__("update", Tiers(False), remembering(), lambda *_: None, Tally())
        self._step, self._state, self._is_untouched = step, state, is_untouched
        self.is_eager = is_eager
        self._floors: dict[Hashable, dict[str, int]] = {}
        """For each shape that has passed its trial, the bytes that must be free in each pool."""
        self._readings: dict[str, tuple[int, float]] = {}
        self._at_trial: dict[str, int] = {}

    def run(self, shapes: Hashable, *arguments: Any) -> tuple[Any, ...] | None:
        try:
            floors = self._floors.get(shapes)
            if floors and all(self._recent(pool) >= least for pool, least in floors.items()):
                return self._step(*arguments)
            return self._trial(shapes, arguments)
        except Exception as error:
            self.is_off = True
            if not self._is_untouched():
                if (found := diagnosis(self.name, error, paged=False)) is None:
                    raise
                raise found from None
            if oom.classify(error) != "no":
                self.count(recovered=1)
                for backend in backends():
                    backend.repair(str(error))
            forget_frames(error)
            return None

    def _trial(self, shapes: Hashable, arguments: tuple[Any, ...]) -> tuple[Any, ...] | None:
        self._at_trial = {}
        if not self.free("host"):  # Compiling takes the host's memory, wherever the step runs.
            return None
        with protocol.Pagers(self):
            outputs = self._step(*arguments)
        if len(self._floors) >= _MOST_SHAPES:
            self._floors.clear()
        self._floors[shapes] = {p: policy.least_after_a_trial(n) for p, n in self._at_trial.items()}
        return outputs

    def _recent(self, pool: str) -> int:
        free, until = self._readings.get(pool, (0, 0.0))
        if (now := perf_counter()) > until:
            free = super().free(pool) or 0
            self._readings[pool] = free, now + policy.READING_SECONDS
        return free

    def free(self, pool: str) -> int:
        """What is left of the trial's room."""
        first = self._at_trial.setdefault(pool, now := super().free(pool) or 0)
        return max(0, policy.room_for_a_trial(first, self._state) + now - first)

    def short(self, needed: int, free: int) -> None:
        raise Unsuitable
