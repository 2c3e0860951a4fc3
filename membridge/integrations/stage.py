"""One stage of a trainer, such as training or validation, and how each of its batches runs.

While batches fit, a bare guard runs them, which asks nothing of the step. Once memory has been
short, a guard with `split=` takes over, unless the step has shown that it cannot be sliced.
"""

import dataclasses
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextvars import ContextVar
from typing import Any, Literal

from membridge._arrays import trees
from membridge._arrays.values import arrays_of, bytes_of, shape_of
from membridge._diagnosis.shortage import forget_frames
from membridge._errors import Error, InexactSplit, UsageError
from membridge._guard import Guard, guard, ranks
from membridge._guard.execution.attempt import (
    GRADIENT_NOT_FINITE,
    LOSS_NOT_FINITE,
    Attempt,
    running,
)
from membridge._guard.record import Last, Stats
from membridge._guard.switch import guards
from membridge._io.tiers import Tiers
from membridge._memory import oom
from membridge._slices.batch import Batch
from membridge._slices.custom import CustomBatch
from membridge.integrations.ample import Ample, Unsuitable

StageName = Literal["training", "validation", "test", "prediction"]
Function = Callable[[Any], Any]

FOR_SLICES = ("split", "weight", "merge", "max_slice", "slicer")


@dataclasses.dataclass(slots=True)
class _Run:
    function: Function
    owner: Any = None
    attempt: Attempt | None = None
    """The latest one that was no trial."""
    on_slice: bool = False
    """The latest run, a trial included, had part of the batch."""
    returned: bool = False


# Here the guard's search for state does not follow it into the whole of the trainer.
_run: ContextVar[_Run | None] = ContextVar("run", default=None)


def is_slice() -> bool:
    """Is the step being run on part of its batch?"""
    return running.attempt is not None and running.attempt.sliced


def is_trial() -> bool:
    """Is the step being run only for the exactness check?"""
    return running.attempt is not None and running.attempt.trial


def as_divisor(count: Callable[[], Any], part: Any) -> Any:
    """`count()`, which follows the weight of this part of the batch. The check is told so."""
    if running.attempt is None or (tape := running.attempt.tape) is None:
        return count()
    with tape.pause():
        value = count()
    if tape.thorough and arrays_of(value):
        tape.ran("weight", "sum", [x for x in trees.leaves(part) if shape_of(x)], [value])
    return value


def cannot_slice(obstacle: str) -> UsageError:
    return UsageError(
        f"max_slice= asks for slices, which attach() cannot make with {obstacle}. Leave it out, "
        "and a batch that does not fit runs whole in less memory."
    )


def total(stats: Iterable[Stats]) -> Stats:
    return Stats(*map(sum, zip(*(vars(each).values() for each in stats), strict=True)))


def _changes_only(state: Sequence[Any], attempt: Attempt) -> bool:
    """Was there nothing to put back but the tensors of `state`, and the global generators?"""
    step, found = attempt.call.step, attempt.call.found
    lasting = attempt.irreversible or attempt.unrepeatable or step.effect
    writes_elsewhere = step.finder.changing or attempt.backup_bytes or found.routes.finds.generators
    return not (lasting or writes_elsewhere) and len(found.state) <= len(state)


class Stage:
    """Stages need different amounts of memory, so each learns alone what fits."""

    last: Last | None = None
    was_short = ran_unguarded = False
    _shapes: object = None
    _slices: Sequence[int] = ()

    def __init__(self, name: StageName, options: Mapping[str, Any], tiers: Tiers) -> None:
        self._name, self._tiers = name, tiers
        self._state: list[Any] = []
        options = {**options, "state": (self._state, options.get("state"))}
        if (weight := options.get("weight")) is not None:
            options["weight"] = lambda batch, weights=None: weight(batch) if self._rows else 1
        if name != "training":  # A batch that is left out would change the metrics.
            options |= {"nonfinite": None, "on_oom": "raise"}
        bare = {key: value for key, value in options.items() if key not in FOR_SLICES}
        self.whole = self._latest = self._guard(bare)
        self.sliced = self._guard(options) if options["split"] else None
        self._given = dataclasses.replace(self.whole._step.options)
        self._rows: int | None = None
        self.start_afresh()

    def _guard(self, options: Mapping[str, Any]) -> Guard[..., Any]:
        def step(batch: Any, weights: Any = None) -> Any:
            if (run := _run.get()) is None:
                raise UsageError("An attached guard is called by its trainer, and not directly.")
            if not is_trial():
                run.attempt = running.attempt
            run.on_slice, run.returned = is_slice(), False
            outputs = run.function(batch)
            run.returned = True
            return outputs

        step.__name__ = f"{self._name}_step"
        guarded: Guard[..., Any] = guard(step, **options)
        guarded._step.tiers, guarded._step.is_attached = self._tiers, True
        guarded._step.batch_advice = "Use a smaller batch, since this step is not run in slices."
        guarded._step.remembered(ranks.Expectations).always = self._name == "training"
        return guarded

    def pass_over(self, machinery: tuple[type, ...]) -> None:
        for guarded in filter(None, (self.whole, self.sliced)):
            guarded._step.finder.opaque = machinery

    def start_afresh(self) -> None:
        """The model or its loss is a new one."""
        self._may_slice, self._slices_next = self.sliced is not None, False
        self._may_rerun, self._votes = self._given.rerun, False
        self._is_plain = False
        """The guard has seen the step change nothing but its model's tensors."""

    @property
    def stats(self) -> Stats:
        return total(each.stats for each in (self.whole, self.sliced) if each)

    def rows(self, batch: Any) -> int:
        assert self.sliced is not None
        options = self.sliced._step.options
        given = {"batch": batch}, options.axes, self.sliced._step.listed
        return (CustomBatch(*given, options.cutters) if options.cutters else Batch(*given)).rows

    @property
    def was_skipped(self) -> bool:
        return self.last is not None and self.last.outcome == "skipped"

    @property
    def was_dropped(self) -> bool:
        """The latest batch was skipped, and not for values that the trainer is still to see."""
        reason = self.last and self.last.reason
        return self.was_skipped and reason not in (LOSS_NOT_FINITE, GRADIENT_NOT_FINITE)

    def run(
        self, function: Function, batch: Any, state: Sequence[Any], weights: Any, owner: Any
    ) -> Any:
        self._rows, self.ran_unguarded = self._count(batch), False
        while True:
            run, guarded = _Run(function, owner), self._choose()
            arguments = batch, weights
            if guarded is self.sliced and not self._rows:  # To that guard, it is one example.
                run, arguments = _Run(lambda batches: function(batches[0]), owner), ([batch], batch)
            try:
                return self._call(guarded, run, state, *arguments)
            except Exception as error:
                if not self._has_another_way(guarded, run, error):
                    raise
                guarded.stats.calls -= 1
                forget_frames(error)

    def run_unguarded(self, ample: Ample, batch: Any, *arguments: Any) -> tuple[Any, ...] | None:
        """The results of `ample`'s step, or None if the batch is left to `run`."""
        given, self.ran_unguarded = self._given, False
        # A lock would take the guard's first compile, which may come late, for graph growth.
        if ample.is_off or self.was_short or not given.rerun or given.finalize_after is not None:
            return None
        if self._most_rows() is not None or guards.off or running.attempt is not None:
            return None
        step = self._latest._step
        if ample.is_eager and not (self._is_plain and step.record.completed.bit_count() > 1):
            return None  # The guard's full searches go on, on their usual calls.
        shapes = tuple([(shape_of(x), bytes_of(x)) for x in trees.leaves(batch)])
        try:
            with step.monitor:  # It counts no step that raises.
                if (results := ample.run(shapes, batch, *arguments)) is None:
                    raise Unsuitable
        except Unsuitable:
            step.record.stats.ooms += ample.tally.recovered
            return None
        if shapes != self._shapes:
            self._shapes, self._slices = shapes, list(filter(None, [self._count(batch)]))
        self.last, self.ran_unguarded = Last("whole", [*self._slices]), True
        step.record.finished(self.last)
        step.record.stats.calls += 1
        step.record.completed += ample.is_eager
        return results

    def run_once(
        self, obstacle: str, function: Function, batch: Any, state: Sequence[Any], skips: bool
    ) -> Any:
        """The same with paging alone, for a function that must not be called twice."""
        if self._most_rows() is not None:
            raise cannot_slice(obstacle)
        self._rows = self._count(batch)
        self._set_up_whole(rerun=False, skips=skips)
        return self._call(self.whole, _Run(function), state, batch, None)

    def confirm(self, function: Function, batch: Any, state: Sequence[Any], weights: Any) -> None:
        """For a sliced run that was abandoned: check this batch, and stop slicing if it differs."""
        assert self.sliced is not None
        self.sliced.stats.calls -= 1
        if self._given.inexact == "allow":
            return
        verdict = self._within(_Run(function), state, self.sliced.verify, batch, weights)
        if verdict.differs and self._most_rows() is not None:
            raise InexactSplit(f"`{self._name}_step` cannot be split: {verdict.reason}.")
        self._may_slice &= not verdict.differs

    def _most_rows(self) -> int | None:
        return None if self.sliced is None else self.sliced.max_slice

    def _count(self, batch: Any) -> int | None:
        try:
            return None if self.sliced is None else self.rows(batch)
        except UsageError:
            if self._most_rows() is not None:
                raise
            return None

    def _choose(self) -> Guard[..., Any]:
        # The two guards vote differently, so processes that train together must use the same one.
        may_slice = self._may_slice and self._may_rerun and bool(self._rows or self._votes)
        wanted = self._slices_next or self._given.inexact == "allow"
        if self.sliced is not None and (self._most_rows() is not None or (may_slice and wanted)):
            return self.sliced
        self._set_up_whole(self._may_rerun, is_last_resort=not may_slice)
        return self.whole

    def _set_up_whole(self, rerun: bool, skips: bool = True, is_last_resort: bool = True) -> None:
        options, given = self.whole._step.options, self._given
        options.rerun, options.nonfinite = rerun, given.nonfinite if skips else None
        options.on_oom = given.on_oom if skips and is_last_resort else "raise"
        options.wait = given.wait if is_last_resort else 0

    def _within(self, run: _Run, state: Sequence[Any], function: Any, *arguments: Any) -> Any:
        self._state[:], token = state, _run.set(run)
        steps = [guarded._step for guarded in (self.whole, self.sliced) if guarded]
        try:
            for step in steps:
                step.owner = run.owner
            return function(*arguments)
        finally:
            for step in steps:
                step.owner = None
            self._state.clear()
            _run.reset(token)

    def _call(self, guarded: Guard[..., Any], run: _Run, state: Sequence[Any], *given: Any) -> Any:
        try:
            outputs = self._within(run, state, guarded, *given)
        except StopIteration:  # The step drew its own batch, and there was none.
            guarded.stats.calls -= 1
            raise
        self._latest = guarded
        self.last = last = guarded.last
        if last is not None and run.attempt is not None:
            self.was_short |= bool(last.retries or vars(last) or last.outcome == "split")
            self._learn_from(run.attempt)
            if self._is_plain or run.attempt.call.deep_check:
                self._is_plain = _changes_only(state, run.attempt)
            if guarded is self.whole:
                last.slices[:] = [self._rows] if self._rows else []
                self._slices_next = last.outcome == "whole" and self._votes
                self._slices_next |= self.was_short and not self._votes
        return outputs

    def _learn_from(self, attempt: Attempt) -> None:
        call = attempt.call
        lasting = attempt.irreversible or attempt.unrepeatable
        if call.batch is None and (lasting or (call.ranks and call.in_lockstep())):
            self._may_slice = False
        if call.ranks is not None and self._name == "training":
            self._votes = call.ranks.group.has_members()

    def _has_another_way(self, guarded: Guard[..., Any], run: _Run, error: Exception) -> bool:
        """After an error. If it has, the batch can be run again, and `_choose` knows how."""
        if (attempt := run.attempt) is None or attempt.irreversible or attempt.unrepeatable:
            return False
        if not self._may_rerun or self._most_rows() is not None:
            return False
        if isinstance(error, InexactSplit):
            return False
        if isinstance(error, UsageError) and not run.on_slice:
            # The step does what slices, or else a second run, would get wrong.
            self._may_slice, self._may_rerun = False, guarded is self.sliced
            return True
        if guarded is self.sliced:
            # It cannot take part of a batch. The other processes have been told that it failed.
            if run.on_slice and not (run.returned or self._votes or isinstance(error, Error)):
                self._may_slice = False
            return not self._may_slice
        if oom.classify(error) == "no":
            return False
        self._learn_from(attempt)
        self.was_short = self._slices_next = True
        return self._choose() is self.sliced
