"""What a backend's `estimate` module provides."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any, Literal, NoReturn, Protocol

from membridge._errors import UsageError
from membridge._estimate.eager import EagerStep
from membridge._estimate.machines import Machine
from membridge._memory.protocol import Undo
from membridge._paging.policy.compiled import Grain
from membridge._planner import Trace

Shape = tuple[int, ...]
Obstacle = Literal["values", "real state"]


class CannotEstimate(UsageError):
    """`build` or `step` cannot be traced without data. The message says where, and what to do."""


def small_values(size: int, is_float: bool) -> bool:
    """Whether a dry run works out a result of `size` bytes whose operands all have values.

    Whole numbers are tokens, masks and a sampler's order, which code reads far more often.
    """
    return size <= (1 << 18 if is_float else 1 << 26)


@dataclass(frozen=True)
class Job:
    build: Callable[[], Any]
    step: Callable[..., Any]
    batch: Callable[[Callable[[Any, Shape], Any]], tuple[Any, ...]]
    """`batch(make)` is the batch with `make(array, shape)` in place of each array."""


@dataclass(frozen=True)
class Footprint:
    """What one trace found, in bytes."""

    weights: list[tuple[str, int]]
    """Trained or not, and each only once."""
    gradients: int
    optimizer: int
    activations: int
    peak: int
    pool: str
    """Where the step runs, as `usage()` names it: "host", "cuda:0"."""
    gaps: tuple[str, ...] = ()
    """What the peak leaves out. Any of these makes it a lower bound."""
    stages: "Callable[[Machine], Sequence[Stage | EagerStep]]" = lambda machine: ()
    """The step as paging sees it, timed for a machine. Empty if paging cannot help."""
    others: int = 0
    """What a script holds beside the step, such as its data set."""
    has_update: bool = True
    """False for a script that has not yet changed a weight."""


@dataclass(frozen=True)
class Stage:
    """A stretch of a step that the pager plans by itself. Its bytes count all that is in memory."""

    peak: int
    seconds: float
    """Both with no guard."""
    trace: Callable[[Grain], Trace]
    """The stage in tiles and segments of a given size."""
    resident: int = 0
    """What is in memory when it begins. The rest is what the pager finds free."""
    reserve: Callable[[int], int] = lambda free: 0
    """The part of what is free that the pager does not plan with."""


class Estimator(Protocol):
    def dry_run(self, function: Callable[[], None]) -> None:
        """Call `function` so that the tensors and variables that it makes hold no data."""

    def trace(self, job: Job) -> Footprint:
        """Follow `step(build(), *batch)` in its steady state, with no data and no effect."""

    def dry_script(
        self, finish: Callable[[], NoReturn]
    ) -> AbstractContextManager[Callable[[], Footprint | None]]:
        """Inside, a script runs on placeholders, and `finish` is called once its steps repeat.

        It yields a function that gives the footprint of what has run so far, if anything has.
        """

    def obstacle(self, error: BaseException) -> Obstacle | None:
        """Is this the framework's error for reading a tensor's values, or changing real state?"""

    def save_globals(self) -> Undo | None:
        """Note the framework's global generators and settings, which `build` may set."""
