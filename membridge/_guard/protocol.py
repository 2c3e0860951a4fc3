"""What a backend's `steps` module provides."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Any, Literal, NamedTuple, Protocol

from membridge._arrays.weights import Weight
from membridge._slices.tape import Shape, Tape

Role = Literal["model", "helper"]
Named = list[tuple[str, Any]]


class Norm(NamedTuple):
    """The running statistics of one batch norm layer."""

    read: Callable[[], tuple[Any, ...]]
    """Its mean, its variance and any counter, as values that later runs leave alone."""
    write: Callable[[tuple[Any, ...]], object]
    rate: float | None
    """A batch's share in them. None if the variance is unbiased, and so right on average."""


class Observer:
    """Follows one attempt in one framework, and tells the `Attempt` what happens.

    A backend subclasses it, and leaves out the methods that it has no use for.
    """

    def __enter__(self) -> None:
        """Save what the function may change, and put the hooks in place."""

    def __exit__(self, *error: object) -> None:
        """Take the hooks away."""

    def before_run(self) -> None:
        """The function is about to run, on the batch or on a slice."""

    def after_run(self, outputs: Any) -> Any:
        """It returned. Wait for its results, and return them free of any spent graph."""
        return outputs

    def finish(self, outputs: Any) -> None:
        """The whole batch or its last slice has run, and these are the merged outputs."""

    def look_for_updates(self) -> None:
        """The attempt is to be undone. Report any change that no hook saw."""

    def put_back(self) -> None:
        """Undo what has no entry in the journal. This runs before the journal is played back."""

    def gradients(self) -> Iterable[Any]:
        """What the run has left in the state for the next update, or as new weights."""
        return ()

    def effects(self) -> dict[str, tuple[Any, bool]]:
        """For the exactness check, and only in the core: the changes to Python's variables."""
        return {}

    def results(self) -> tuple[Named, Named]:
        """For the exactness check: the gradients left in the state, and the statistics."""
        return [], []


class Group(Protocol):
    """The collectives of processes that train one model, for one outermost call."""

    def has_members(self) -> bool:
        """Does this call involve a model that other processes share?"""

    def mode(self) -> object: ...

    def looks_like_training(self) -> bool:
        """A guess, for a first call that stops before its backward."""

    def prepare(self) -> None:
        """Allocate all that `reduce` needs, while a failure still concerns this process alone."""

    def vote(self, own: int) -> tuple[int, int]:
        """The highest vote of any process, and a rank that cast it."""

    def reduce(self) -> None:
        """Average the gradients that are due."""

    def catch_up(self) -> None:
        """All have skipped the call that was to reduce. Average what earlier calls left."""

    def hand_back(self, outputs: Any) -> None:
        """The call ran no backward. Let the framework reduce the one that its caller runs."""


class Steps(Protocol):
    """One framework's training state."""

    OPTIMIZER_MODULES: tuple[str, ...]
    """An error from a module that starts with one of these came from an optimizer."""

    GENERATORS: Mapping[type, Callable[[Any], Callable[[], object]]]
    """Optional: the framework's random generators, each with what saves its state."""

    CALLBACK_ENTRY: tuple[type, str] | None
    """Optional: the class and the name of the method through which `callbacks` are called."""

    def role(self, value: Any) -> Role | None:
        """A model holds weights. A helper is other state, such as a generator or a metric."""

    def wrapped(self, value: Any) -> tuple[str, ...]:
        """If this is the framework's wrapper of a function, the attributes that lead to it."""

    Observer: Callable[[Any], Observer]
    """Makes an observer for an `Attempt`."""

    def plain(
        self, state: Sequence[Any], found: list[str], series: int
    ) -> AbstractContextManager[object]:
        """In this block dropout is off and batch norm is frozen. Add each of those to `found`.

        Blocks of one `series` share `found`, so they may share what they compile.
        """

    def record(self, tape: Tape) -> AbstractContextManager[object]:
        """Optional. In this block the operators that run, and Python's reads, go on `tape`."""

    def vary_draws(
        self, index: int, first: Tape, fixed: frozenset[Shape]
    ) -> AbstractContextManager[object]:
        """Optional. Slice `index` draws other numbers than the first, but in `fixed` shapes."""

    def correct_means(self, divisors: Any, tape: Tape | None) -> AbstractContextManager[object]:
        """Optional. In this block, each mean whose divisor can be read goes through `Divisors`."""

    def norms(self, state: Sequence[Any]) -> Iterable[Norm]:
        """Optional. The batch norm layers that keep running statistics."""

    def mode(self, state: Sequence[Any]) -> object:
        """A hashable value that changes when the step switches between training and not."""

    def runs_eagerly(self, state: Sequence[Any]) -> bool:
        """Optional. Are slices of this state's step quicker than paging, where both are exact?"""

    def callbacks(self) -> Iterable[Callable[..., Any]]:
        """Optional. The Python functions that the framework's own threads may call at any time."""

    def can_spill(self, state: Sequence[Any]) -> bool:
        """Will the observer keep this state's activations elsewhere, if the plan says so?"""

    def group(self, state: Sequence[Any], remembered: Callable[[Any], Any]) -> Group | None:
        """None unless other processes may be training the same model."""

    def in_lockstep(self, state: Sequence[Any]) -> str | None:
        """The name of what needs every process to run the function equally often, if any does."""

    def weights(self, state: Sequence[Any]) -> Iterable[Weight]: ...
