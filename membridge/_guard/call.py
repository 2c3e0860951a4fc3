"""One call of a guarded function: what it was given. Nothing here changes during the call."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from membridge._arrays import rows, trees
from membridge._arrays.values import bytes_of
from membridge._arrays.weights import Weight, weights_in
from membridge._guard.options import Options
from membridge._guard.plan import WHOLE, Plan
from membridge._guard.protocol import Steps
from membridge._guard.ranks import RankCoordinator
from membridge._guard.signature import Args, Kwargs
from membridge._guard.step import Step
from membridge._objects.routes import Found
from membridge._objects.threads import Callbacks
from membridge._slices.batch import Batch


@dataclass(slots=True)
class Call:
    step: Step
    options: Options
    source: Any
    """The callable that was decorated."""
    function: Callable[..., Any]
    """What runs `source`."""
    args: Args
    kwargs: Kwargs
    named: Kwargs
    backends: tuple[Steps, ...]
    first: bool
    deep_check: bool
    """This call looks for misuse and for changes that no hook shows: calls 1, 2, 3, 5, 9, ..."""
    found: Found
    batch: Batch | None
    ranks: RankCoordinator | None
    outermost: bool
    callbacks: Callbacks | None

    def find_again(self, thorough: bool) -> Found:
        return self.step.finder.follow(self._roots(), thorough)

    def search_again(self) -> list[Any]:
        """The state, for a backend that meets a model which the function has just built."""
        return self.step.finder.search(self._roots()).state

    def _roots(self) -> tuple[Any, ...]:
        return self.source, self.named, self.options.state, self.step.owner

    def blocks(self) -> tuple[int, ...]:
        """The rows on each device."""
        return (1,) if self.batch is None else self.batch.blocks

    def is_sliced_by(self, plan: Plan) -> bool:
        return plan is not WHOLE and self.batch is not None and plan.size < max(self.blocks())

    def most_rows(self) -> int | None:
        """`max_slice`, for each device."""
        most = self.options.max_slice
        return most and max(1, most // len(self.blocks()))

    def row_bytes(self) -> float:
        if self.batch is not None:
            return max(self.batch.nbytes() / max(1, *self.blocks()), 1)
        return sum(map(bytes_of, trees.leaves(self.named)))

    def apply(self, function: Callable[..., Any], args: Args, kwargs: Kwargs) -> Any:
        """Call `weight` or `fallback`. For a method, they may take `self` or leave it out."""
        if self.function is not self.source:
            try:
                inspect.signature(function).bind(*args, **kwargs)
            except TypeError:
                args = args[1:]
        return function(*args, **kwargs)

    def in_lockstep(self) -> str | None:
        """What keeps this process from running the function more often than the others do."""
        reasons = (steps.in_lockstep(self.found.state) for steps in self.backends)
        return next(filter(None, reasons), None)

    def weights(self) -> list[Weight]:
        """The weights in the state, or else the float arrays among the other arguments."""
        found = [weight for steps in self.backends for weight in steps.weights(self.found.state)]
        if found:
            return found
        others = {name: x for name, x in self.named.items() if name not in self.options.axes}
        if self.batch is None:  # Then the batch is among them.
            others = rows.weights_among(others)
        return weights_in(others)
