"""One try at a step.

Backends report what the function does, and this decides what that means.
"""

import functools
import operator
import threading
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any

from membridge._arrays import trees
from membridge._arrays.protocol import Rows
from membridge._errors import Error, InexactSplit, Skip, UsageError
from membridge._guard.call import Call
from membridge._guard.execution import misuse
from membridge._guard.execution.journal import run_all
from membridge._guard.execution.misuse import Misuse
from membridge._guard.execution.pending import PendingChecks
from membridge._guard.plan import Plan
from membridge._guard.protocol import Observer
from membridge._objects import generators, threads
from membridge._objects.generators import Restore
from membridge._objects.survey import Survey
from membridge._patch import leave
from membridge._slices.tape import Tape

LOSS_NOT_FINITE, GRADIENT_NOT_FINITE = "the loss is not finite", "a gradient is not finite"

_STRICTNESS = (None, "loss", "gradients")
_SCALES_LOSS = operator.attrgetter("scales_loss")


class HasEffect(InexactSplit):
    """A slice or a trial does what cannot be put back."""


class _Running(threading.local):
    attempt: "Attempt | None" = None


running = _Running()
"""`running.attempt` is this thread's innermost attempt."""


class Attempt:
    """In its block, every backend observes the function. `undo` works afterwards."""

    scale = 1.0
    """The factor for a loss on its way into backward, through every guard that slices."""
    saw_backward = scales_loss = failed_in_optimizer = False
    loss_is_finite = True
    undoes_all = False
    """The undo prepares another run, so it also puts back the counters and lists."""
    survey: Survey
    outputs: Any = None
    """What the function returned after it had caught our Skip."""
    rows: Rows | None = None
    """The slice that is running."""
    tape: Tape | None = None
    """Where its operators are being recorded, if they are."""
    backup_bytes = 0
    """Bytes of earlier gradients that were copied."""
    skip_reason: str | None = None
    irreversible: str | None = None
    """What has happened that cannot be undone."""
    unrepeatable: str | None = None
    """What has happened that must not happen twice. It does not stand in the way of a skip."""
    observers: Sequence[Observer] = ()
    pagers: Any = None
    _observing = 0
    surveys = False
    """This run is worth a pass over all the arguments. One for each slice would be quadratic."""
    _undone = _ran = False

    def __init__(self, call: Call, plan: Plan, sliced: bool, trial: bool, is_later: bool) -> None:
        self.call, self.plan, self.sliced = call, plan, sliced
        self.is_later = is_later
        """The function has run in this call already, or this is a trial."""
        self.thorough = call.deep_check or is_later
        """All the Python objects that it can reach are surveyed."""
        # An earlier run may have made the first callbacks.
        callbacks = call.callbacks or (threads.Callbacks.of(call.backends) if is_later else None)
        self.threads = threads.others(callbacks)
        self.function = call.function
        self.trial = trial
        """It is always undone, so the attempts around it need not know of it."""
        self.state: list[Any] = call.found.state
        self.splits = call.batch is not None
        self.deep_check = call.deep_check and (call.first or not trial)
        """Spend a pass over the weights to see changes that no hook shows."""
        self.remembered = call.step.remembered
        """Gives what a backend has learned about this step. That must hold no tensors."""
        self.chain: list[Attempt] = [self]
        """This attempt, and those around it."""
        self.journal: dict[Hashable, Restore] = {}
        """What restores each thing, in the order that they were saved."""
        self.pending = PendingChecks()
        self._random: set[Hashable] = set()
        """The journal's keys for random generators."""
        self._entered: list[Any] = []
        self._outer = outer = running.attempt
        self._nonfinite: str | None = None if trial else call.options.nonfinite
        if outer is not None and not trial:
            self.chain += outer.chain
            strictest = max(self._nonfinite, outer._nonfinite, key=_STRICTNESS.index)
            self._nonfinite = None if self.chain[-1].trial else strictest
            self.scale = outer.scale

    def __enter__(self) -> None:
        """Enter the pagers, and within them the observers."""
        running.attempt, entered = self, self._entered
        try:
            self.pagers.__enter__()
            entered.append(self.pagers)
            for observer in self.observers:
                observer.__enter__()
                entered.append(observer)
                self._observing += 1
        except BaseException as error:
            self.__exit__(type(error), error, error.__traceback__)
            raise

    def __exit__(self, *error: object) -> None:
        running.attempt, self.pagers = self._outer, None
        leave(self._entered, error)

    def close(self) -> None:
        """Let go of every copy now: observers refer back to this, and collection may be far off."""
        self.observers, self.chain, self.function = (), [], self.call.function
        self.journal.clear()
        self.pending.clear()
        self.survey = None  # type: ignore[assignment]

    def run_slice(self, args: tuple[Any, ...], kwargs: dict[str, Any], factor: float) -> Any:
        """Run the function with its loss multiplied by `factor`."""
        whole = self.scale
        self.scale = whole * factor
        try:
            return self.run(args, kwargs)
        finally:
            self.scale = whole

    def run(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        is_last = self.rows is None or self.rows.within[-1] + 1 == max(self.rows.blocks)
        self.surveys, self._ran = self.call.deep_check and (is_last or not self._ran), True
        for observer in self.observers:
            observer.before_run()
        outputs = self.function(*args, **kwargs)
        if self.skip_reason is not None:  # The function caught our Skip.
            self.outputs = outputs
            raise Skip(self.skip_reason)
        if self.splits and (self.sliced or self.call.deep_check):
            trees.check_depth(outputs, "output")
        for observer in self.observers:
            outputs = observer.after_run(outputs)
        return outputs

    # What backends report.

    def remember(
        self, key: Hashable, save: Callable[..., Restore], *args: Any, random: bool = False
    ) -> None:
        """Call `save(*args)`, unless every attempt under way can restore `key` already."""
        if random:
            self.chain[-1]._random.add(key)
        restore = None
        for attempt in self.chain:
            if key not in attempt.journal:
                attempt.journal[key] = restore = restore or save(*args)

    def remember_generator(
        self, generator: Any, save: Callable[..., Restore], draws: Callable[[], bool] = lambda: True
    ) -> None:
        """`generator` is an object for `save`, or else a name for the global generators."""
        if not isinstance(key := generator, str):
            key, save = id(generator), functools.partial(save, generator)
        if self.threads is not None:
            save = functools.partial(self._save_shared, generator, save, draws)
        self.remember(key, save, random=True)

    def _save_shared(
        self, generator: Any, save: Callable[[], Restore], draws: Callable[[], bool]
    ) -> Restore:
        """A generator that another thread may have drawn from is not rewound, or that thread would
        repeat its numbers. If the function `draws` from it too, a second run would get others."""
        others, restore = self.threads, save()
        assert others is not None

        def unless_shared() -> None:
            is_global = isinstance(generator, str)
            if not (others.have_run() if is_global else others.may_have_changed(generator)):
                restore()
            elif draws() and not generators.are_equal(restore, save()):
                self.may_differ("another thread may have drawn from its random generator")

        return unless_shared

    def on_undo(self, restore: Restore) -> None:
        for attempt in self.chain:
            attempt.journal[restore] = restore

    def may_copy(self, size: int) -> bool:
        """Is there room for a copy that only a failure would need? If so, it is counted."""
        if not all(attempt.plan.backup for attempt in self.chain):
            return False
        for attempt in self.chain:
            attempt.backup_bytes += size
        return True

    def backpropagates(self, losses: Iterable[Any], later: bool = False) -> None:
        """`later`: the losses may be read when the gradients are about to be used."""
        for attempt in self.chain:
            attempt.saw_backward = True
        if self.call.ranks is not None:
            self.call.ranks.trains()
        self.has_losses(losses, later)

    def agree(self) -> None:
        """A backward has finished, or an update is next: other processes may have to concur."""
        if self.call.ranks is not None and not any(x.splits or x.trial for x in self.chain):
            self.call.ranks.agree()

    def may_skip(self) -> bool:
        """Is a step with gradients that are not finite to be skipped, and is there still time?"""
        # Under loss scaling the scaler skips such an update itself, and must see it to adapt.
        in_time = bool(self._nonfinite and self.scale and self.irreversible is None)
        return in_time and not any(map(_SCALES_LOSS, self.chain))

    def has_losses(self, losses: Iterable[Any], later: bool = False) -> None:
        if self._nonfinite == "loss" and self.may_skip():
            self._unless_finite(losses, self._note_loss, later or self.sliced)

    def _unless_finite(self, values: Iterable[Any], act: Callable[[], object], later: bool) -> None:
        if self.tape is None:
            return self.pending.unless_finite(values, act, later)
        with self.tape.pause():
            self.pending.unless_finite(values, act, later)

    def _note_loss(self) -> None:
        for attempt in self.chain:
            attempt.loss_is_finite = False

    def suspects_gradients(self) -> bool:
        """By default, gradients are worth a look only after a loss that is not finite."""
        for attempt in self.chain:
            if attempt.pending and self.may_skip():
                attempt.pending.settle()
        return (self._nonfinite == "gradients" or not self.loss_is_finite) and self.may_skip()

    def has_gradients(self, gradients: Iterable[Any]) -> None:
        """They are about to be used. Raises Skip if they would ruin the weights."""
        if self.suspects_gradients():
            self._unless_finite(gradients, self.skip_as_not_finite, later=False)

    def skip_as_not_finite(self) -> None:
        self.skip(GRADIENT_NOT_FINITE if self.loss_is_finite else LOSS_NOT_FINITE)

    def skip(self, reason: str) -> None:
        self.skip_reason = reason
        raise Skip(reason)

    def updates(self, how: str) -> None:
        """Weights are about to change, or have. A function that may be sliced must not do that."""
        if self.skip_reason is not None:  # The function caught our Skip and went on.
            raise Skip(self.skip_reason)
        self.forbid_in_split("updates", how)
        self.pending.settle()
        self.cannot_undo(f"the update may have begun ({how})")

    def cannot_undo(self, what: str) -> None:
        for attempt in self.chain:
            attempt.irreversible = attempt.irreversible or what

    def cannot_rerun(self, what: str) -> None:
        """From now on, the step meets every shortage in place."""
        for attempt in self.chain:
            attempt.unrepeatable = attempt.unrepeatable or what
            attempt.call.step.runs_in_place = True

    def may_differ(self, what: str) -> None:
        """A second run may not be like the first, which whoever asks for slices has accepted."""
        if not (self.splits and self.call.options.asks_for_slices):
            self.cannot_rerun(what)

    def had_effect(self, what: str) -> None:
        """The function has done what cannot be put back, so it is not sliced or checked either."""
        if not (self.splits and self.call.options.inexact == "allow"):
            self.cannot_rerun(what)
            for attempt in self.chain:
                attempt.call.step.effect = what

    def will_have_effect(self, what: str) -> None:
        """The same, in time to keep a slice or a trial from doing it."""
        sliced = [attempt for attempt in self.chain if attempt.sliced]
        if any(attempt.call.options.inexact == "raise" for attempt in sliced):
            raise HasEffect(what)
        self.had_effect(what)

    def forbid_in_split(self, what: Misuse, detail: str) -> None:
        for attempt in self.chain:
            if attempt.splits:
                raise attempt.misuse(what, detail)

    def misuse(self, what: Misuse, detail: str) -> UsageError:
        return misuse.error(self.call.step.name, what, detail)

    def rewind_randomness(self) -> None:
        for key in self._random:
            self.journal[key]()

    def hand_over_randomness(self) -> list[Restore]:
        """Leave the generators out of the undoing, and return what restores them."""
        return [self.journal.pop(key) for key in self._random if key in self.journal]

    def undo(self, for_rerun: bool = False) -> None:
        """Put everything back as it was, unless something irreversible has happened."""
        if self._undone:
            return
        self._undone, self.skip_reason, self.undoes_all = True, None, for_rerun
        self.pending.clear()
        observers = self.observers[: self._observing]
        restores = [*(x.put_back for x in observers), *reversed(self.journal.values())]
        looks = [functools.partial(self._look, observer) for observer in observers]
        if not run_all([*looks, *[functools.partial(self._restore, x) for x in restores]]):
            self.cannot_undo("there was no memory to undo it with")

    def _look(self, observer: Observer) -> None:
        try:
            observer.look_for_updates()
        except Error as error:
            self.cannot_undo(str(error))

    def _restore(self, restore: Restore) -> None:
        if self.irreversible is None:
            restore()
