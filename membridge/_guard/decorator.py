"""`membridge.guard`."""

import contextlib
import copy
import functools
import types
import weakref
from collections.abc import Callable
from typing import Any, Concatenate, Generic, ParamSpec, Self, TypeVar, Unpack, overload

from membridge._callers import adopt
from membridge._errors import UsageError
from membridge._guard.checking.sampler import check
from membridge._guard.options import Arguments, Options, make_options
from membridge._guard.record import Last, Stats
from membridge._guard.run import begin, run
from membridge._guard.step import Step
from membridge._guard.switch import guards
from membridge._slices.series import Series, Verdict

P = ParamSpec("P")
Q = ParamSpec("Q")
R = TypeVar("R", covariant=True)
S = TypeVar("S")
T = TypeVar("T")


class Guard(Generic[P, R]):
    """A guarded function. It is called as the function was, and returns None for a skipped step."""

    autograph_info__ = None  # Keeps a compiler that rewrites Python source out of the guard.
    membridge_holds = ("__wrapped__", "_given")

    def __init__(self, function: Callable[P, R], options: Options) -> None:
        functools.update_wrapper(self, function, updated=())
        adopt(function)
        self._source: Any = function
        self._function: Callable[..., Any] = function
        self._given = options.state
        self._bound: tuple[Any, ...] = ()
        self._step = Step(function, options)
        self._instances: dict[int, Step] = {}

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R | None:
        if guards.off:
            return self._function(*self._bound, *args, **kwargs)
        call = begin(self._step, self._source, self._function, self._bound + args, kwargs)
        if call.callbacks is None:
            return run(call)
        with call.callbacks:
            return run(call)

    def verify(self, *args: P.args, **kwargs: P.kwargs) -> Verdict:
        """Check now whether slices of this batch give the result of the whole. It leaves no trace.

        The result has `exact` (True, False, or None if that cannot be told) and `reason`.
        """
        call = begin(self._step, self._source, self._function, self._bound + args, kwargs)
        if call.batch is None:
            raise UsageError(f"`{self._step.name}` has no split=, so there is nothing to verify.")
        series, rows = Series(), call.most_rows() or call.batch.rows
        with call.callbacks or contextlib.nullcontext():
            return series.noted(check(call, rows, series, True, True)[0])

    @property
    def last(self) -> Last | None:
        """The latest call's `outcome`, `slices`, `retries`, `exact` and `reason`."""
        return self._step.record.last

    @property
    def stats(self) -> Stats:
        """Totals of `calls`, `split`, `skipped` and `ooms`."""
        return self._step.record.stats

    @property
    def max_slice(self) -> int | None:
        """Most rows at once. It may be set between steps."""
        return self._step.options.max_slice

    @max_slice.setter
    def max_slice(self, rows: int | None) -> None:
        self._step.options.set_max_slice(rows)

    @overload
    def __get__(self, instance: None, owner: type | None = None) -> Self: ...

    @overload
    def __get__(
        self: "Guard[Concatenate[S, Q], T]", instance: S, owner: type | None = None
    ) -> "Guard[Q, T]": ...

    def __get__(self, instance: Any, owner: type | None = None) -> Any:
        if instance is None or self._bound or not hasattr(self._source, "__get__"):
            return self
        bound = object.__new__(type(self))
        vars(bound).update(vars(self), _bound=(instance,), _step=self._step_of(instance))
        # tf.function keeps a separate graph for each instance, if it is bound to it.
        method = self._source.__get__(instance, owner)
        bound._function = lambda _, /, *args, **kwargs: method(*args, **kwargs)
        bound.__wrapped__ = types.MethodType(self._source, instance)  # type: ignore[attr-defined]
        return bound

    def _step_of(self, instance: Any) -> Step:
        """Each instance has its own history, unless it is a value that every update replaces."""
        key = id(instance)
        if key not in self._instances:
            frozen = getattr(getattr(instance, "__dataclass_params__", None), "frozen", False)
            if frozen or not type(instance).__weakrefoffset__:
                return self._step
            self._instances[key] = Step(self._source, copy.copy(self._step.options))
            weakref.finalize(instance, self._instances.pop, key, None)
        return self._instances[key]

    def __reduce__(self) -> Any:
        if self._bound:
            return getattr, (self._bound[0], self._step.name)
        return getattr(self, "__qualname__", self._step.name)

    def __repr__(self) -> str:
        return f"<guarded {self._step.name}: {self.stats}>"


@overload
def guard(function: Callable[P, R], /, **options: Unpack[Arguments]) -> Guard[P, R]: ...


@overload
def guard(**options: Unpack[Arguments]) -> Callable[[Callable[P, R]], Guard[P, R]]: ...


def guard(function: Any = None, /, **options: Unpack[Arguments]) -> Any:
    """Make a training step survive running out of memory, with the same result.

    On any step, update included, it keeps the tensors that do not fit elsewhere or recomputes
    them, so the same operators run on the same batch. With `split=` it may also run the function
    on slices of the batch, which is quicker. Such a function computes gradients, and the update
    stays outside it::

        @membridge.guard(split=("x", "y"))
        def step(x, y):
            loss = F.cross_entropy(model(x), y)
            loss.backward()
            return loss

    Unlike a batch size finder, it never restarts the run or changes the batch.

    Args:
        split: The batch arguments: a name, names, or `{name: axis}`.
        slicer: `slicer(value, start, stop)` cuts a batch that is no tree of rows. A pair
            `(slicer, count)` also gives its row count, and a dict has either for each argument.
        state: The models and other state that the function changes. Found by default.
        reduction: Whether the loss is a "mean" or a "sum" over the batch.
        weight: `weight(*args, **kwargs)` of a slice, if the mean is not over rows.
        merge: Rules for outputs: "mean", "sum", "concat", "max", "min", "last", or a tree of them.
        max_slice: Most rows at once.
        nonfinite: A step whose gradients are not finite is skipped. They are looked at after a
            "loss" that is not finite, or always with "gradients", or never with None.
        on_oom: "raise" or "skip" when nothing fits.
        spill: A folder for the tensors that do not fit, or False to recompute them only.
        wait: Seconds to wait for memory. By default up to 300, while other processes hold it.
        inexact: "raise" or "allow" when slicing would change the result.
        fallback: `fallback(*args, **kwargs)` gives the return value of a skipped call.
        finalize_after: Calls after which graph growth inside the step raises.
        watch: Warn of leaks and graph growth.
        rerun: False meets every shortage in place, and raises rather than call the function twice.
    """
    checked = make_options(options)

    def decorate(function: Any) -> Guard[..., Any]:
        if not callable(function):
            raise UsageError(
                f"guard() takes a function, not {function!r}. Options go by name: split=..."
            )
        return Guard(function, copy.copy(checked))

    return decorate if function is None else decorate(function)
