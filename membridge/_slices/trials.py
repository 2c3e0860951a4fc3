"""What the check asks of whoever runs the function: runs that leave no trace."""

import abc
from collections.abc import Callable, Sequence
from typing import Any, Literal, Protocol, TypeVar

from membridge._slices.axes import Axes
from membridge._slices.comparison import Run
from membridge._slices.tape import Tape

T = TypeVar("T")

STATISTIC, EFFECT = "the statistic ", "the variable "
"""How the names of statistics and of Python's variables start, among outputs and gradients."""


class SliceOptions(Protocol):
    reduction: Literal["mean", "sum"]
    weight: Callable[..., Any] | None
    merge: Any
    max_slice: int | None
    slicer: Any


class Trials(abc.ABC):
    """Runs start from the same state. A `fresh` one draws new random numbers, so chance shows."""

    varies_draws = False
    """Fresh runs draw new numbers even from a key or seed that is fixed inside the step."""

    def __init__(self, options: SliceOptions, blocks: tuple[int, ...]) -> None:
        self.options, self.blocks = options, blocks
        self.tapes: list[Tape] = []
        self.latest: list[Tape] = []
        """The tapes of the latest run, even if it failed."""
        self.axes: Axes = {}
        self.loss = ""
        """The name of the loss among the results, if it is there."""
        self.apart: set[str] = set()
        """The statistics, and the outputs that follow the slice."""
        self.last: set[str] = set()
        """The outputs that are taken from the last slice."""
        self.counts: set[str] = set()
        """The scalars other than the loss."""
        self.effects: dict[str, bool] = {}
        """The changes to Python's variables, each with whether it only keeps values."""
        self.updates: set[str] = set()
        """The outputs that are an argument with a small change."""

    @abc.abstractmethod
    def choose(self, count: int, round_number: int) -> Sequence[int]:
        """Unusual rows, with the two most unlike in different slices, and others from all over."""

    @abc.abstractmethod
    def whole(self, rows: Sequence[int], fresh: bool = True) -> Run: ...

    @abc.abstractmethod
    def sliced(self, cuts: Sequence[Sequence[int]], fresh: bool = True) -> Run: ...

    @abc.abstractmethod
    def sliced_by(self, reduction: Any, cuts: Sequence[Sequence[int]]) -> Run:
        """As `sliced`, had the user given this reduction."""

    @abc.abstractmethod
    def if_it_fits(self, rows: int, function: Callable[[], T]) -> T | None:
        """None if `function`, which runs up to `rows` rows at once, runs out of memory."""
