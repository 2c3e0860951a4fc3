"""Whether an attempt meets a shortage in place, or leaves it to the ladder."""

from collections.abc import Callable, Hashable

from membridge._arrays import trees
from membridge._arrays.values import bytes_of
from membridge._guard.execution.attempt import Attempt
from membridge._paging.context import PagingContext, Tally
from membridge._sizes import format_size


class Foreseen(MemoryError):
    """The batch would not fit whole, and the guard would rather slice it than page."""


class _Inputs:
    largest = 0


class AttemptContext(PagingContext):
    def __init__(self, attempt: Attempt, tally: Tally, failures: int) -> None:
        call, plan = attempt.call, attempt.plan
        step, once = call.step, not call.options.rerun
        super().__init__(step.name, step.tiers, step.remembered, step.record.say, tally)
        self._attempt, self.failures, self.page_all = attempt, failures, plan.spill
        self._by_plan = once or plan.paged or plan.spill
        self.in_place = bool(self._by_plan or failures or step.runs_in_place)

    @property
    def may_page(self) -> bool:  # type: ignore[override]
        attempt = self._attempt
        if self._by_plan or not attempt.splits or attempt.irreversible:
            return True
        call = attempt.call
        if not call.options.asks_for_slices:
            # Slices need another run, which other threads and lasting effects can rule out.
            if attempt.threads or attempt.unrepeatable or call.step.effect:
                return True
            # Tiles of a compiled step are as quick as slices, and need no check.
            if not any(steps.runs_eagerly(attempt.state) for steps in call.backends):
                return True
        return attempt.call.ranks is not None and attempt.call.in_lockstep() is not None

    def is_unfamiliar(self) -> bool:
        call, inputs = self._attempt.call, self._remembered(_Inputs)
        size = sum(map(bytes_of, trees.leaves(call.named)))
        larger, inputs.largest = size > inputs.largest, max(size, inputs.largest)
        return larger or call.deep_check

    def short(self, needed: int, free: int) -> None:
        if not self.may_page:
            raise Foreseen(f"It needs {format_size(needed)}, and can allocate {format_size(free)}.")
        super().short(needed, free)

    def began(self, what: str) -> None:
        self._attempt.cannot_undo(what)

    def remember_draws(self, generator: Hashable, save: Callable[[], Callable[[], None]]) -> None:
        self._attempt.remember(generator, save, random=True)

    def happened(self, what: str) -> None:
        self._attempt.may_differ(what)
