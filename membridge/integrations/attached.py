"""The guard that `attach` returns: one for each stage of a trainer, read and set as one."""

import contextlib
import functools
import inspect
import operator
import weakref
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from membridge._errors import UsageError
from membridge._growth.builds import hub
from membridge._guard import Guard, outcomes
from membridge._guard.options import make_options
from membridge._guard.record import Last, Stats
from membridge._io.tiers import Tiers
from membridge._paging.context import Tally
from membridge.integrations.ample import Ample
from membridge.integrations.cover import Cover
from membridge.integrations.overrides import Overrides
from membridge.integrations.stage import FOR_SLICES, Function, Stage, StageName, cannot_slice, total

_attached: weakref.WeakSet[Any] = weakref.WeakSet()
_NOTHING = Tally()
_LOGGED = {name: operator.attrgetter(name) for name in ("ooms", "split", "skipped")}


def refuse(engine: str) -> UsageError:
    return UsageError(
        f"attach() does not work with {engine}, which manages the memory of backward and of the "
        "update itself. Use DDP or FSDP."
    )


class AttachedGuard(Guard[..., Any]):
    """The guard of a trainer. `last`, `stats` and `max_slice` cover all of its stages."""

    def __init__(self, options: Mapping[str, Any]) -> None:
        self.options = _checked(options)
        self.overrides = Overrides()
        self._tiers = Tiers(self.options.get("spill"))
        self._stages: dict[str, Stage] = {}
        self._covers: dict[str, Cover] = {}
        self.latest = self._shown = self.stage("training")
        """The stage that is running, or ran last."""
        vars(self).update(vars(self.latest.whole))
        self._fits = 0
        self._undo: list[Callable[[], object]] = [self.overrides.undo]

    def detach(self) -> None:
        """Put the trainer back as it was. The statistics stay readable."""
        while self._undo:
            self._undo.pop()()

    @property
    def last(self) -> Last | None:
        """How the latest step went. Validation during a fit leaves the training step's here."""
        return self._shown.last

    @property
    def stats(self) -> Stats:
        """Totals of `calls`, `split`, `skipped` and `ooms`, over all stages."""
        return total(self.stages.values())

    @property
    def stages(self) -> dict[str, Stats]:
        """The totals of "training", and of "validation", "test" and "prediction" once they run."""
        return {name: stage.stats for name, stage in self._stages.items()}

    @property
    def max_slice(self) -> int | None:
        """Most rows at once. It may be set between steps."""
        return self.options.get("max_slice")

    @max_slice.setter
    def max_slice(self, rows: int | None) -> None:
        self.options = _checked(self.options | {"max_slice": rows})
        for stage in self._stages.values():
            if stage.sliced is not None:
                stage.sliced.max_slice = rows

    def __reduce__(self) -> Any:
        """A spawned process gets the options, and keeps statistics of its own."""
        return type(self), (self.options,)

    # For the integrations.

    def claim(self, target: Any, *undo: Callable[[], object]) -> None:
        """From now until `detach`, which also calls `undo`, this guard is the one on `target`."""
        if target in _attached:
            raise UsageError(
                f"This {type(target).__name__} has a guard already. Call detach() on that first."
            )
        _attached.add(target)
        self._undo += [lambda: _attached.discard(target), *undo]

    def rows(self, batch: Any) -> int:
        return self.latest.rows(batch)

    def totals(self) -> dict[str, int]:
        """What goes into the trainer's own logs."""
        each = [x.stats for s in self._stages.values() for x in (s.whole, s.sliced) if x]
        return {f"membridge_{name}": sum(map(get, each)) for name, get in _LOGGED.items()}

    def stage(self, name: StageName, **options: Any) -> Stage:
        """The stage of that name. If it is new, it is made with these options changed."""
        if name not in self._stages:
            self._stages[name] = Stage(name, self.options | options, self._tiers)
        return self._stages[name]

    def start_afresh(self) -> None:
        """The model or its loss is a new one."""
        for stage in self._stages.values():
            stage.start_afresh()

    def forbid_slices(self, obstacle: str | None) -> None:
        """Raise before the first step, if slices were asked for and there is an obstacle."""
        if obstacle is not None and self.max_slice is not None:
            raise cannot_slice(obstacle)

    @contextlib.contextmanager
    def looping(self, is_fit: bool) -> Iterator[None]:
        """The trainer runs many steps in this block."""
        # Hooking the frameworks for the watch takes longer than a short step, so it is done once.
        with contextlib.ExitStack() as stack:
            if self.options.get("watch", True):
                hub.add(_ignore, None)
                stack.callback(hub.remove, _ignore, None)
            self._fits += is_fit
            try:
                yield
            finally:
                self._fits -= is_fit

    def run(
        self,
        name: StageName,
        function: Function,
        batch: Any,
        state: Sequence[Any] = (),
        weights: Any = None,
        owner: Any = None,
    ) -> Any:
        """`function(batch)`, guarded. `weights` are those of a model that keeps none itself.

        `owner` is the object whose method the function calls, and whose attributes it may change.
        """
        return self._enter(name).run(function, batch, state, weights, owner)

    def run_once(
        self,
        name: StageName,
        obstacle: str,
        function: Function,
        batch: Any,
        state: Sequence[Any] = (),
        skips: bool = True,
    ) -> Any:
        """The same for a function that `obstacle` keeps from being sliced or called twice."""
        return self._enter(name).run_once(obstacle, function, batch, state, skips)

    def run_unguarded(self, name: StageName, ample: Ample, batch: Any, *arguments: Any) -> Any:
        """The results of `ample`'s step, or None if the batch is left to `run`."""
        return self._enter(name).run_unguarded(ample, batch, *arguments)

    def _enter(self, name: StageName) -> Stage:
        self.latest = self.stage(name)
        if name == "training" or not self._fits:
            self._shown = self.latest
        return self.latest

    def cover(self, part: str, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        """Call a part of the trainer's work that is outside its step, with paging."""
        if (cover := self._covers.get(part)) is None:
            cover = self._covers[part] = Cover(part, self._tiers)
        in_place = self.latest.was_short or self.options.get("rerun") is False
        call = functools.partial(function, *args, **kwargs)
        result = cover.run(call, in_place, self.latest.ran_unguarded)
        if cover.tally != _NOTHING:
            self._count(cover)
        return result

    def _count(self, cover: Cover) -> None:
        """What the part needed is added to the step's."""
        cover.record.last = own = Last("whole", [])
        outcomes.report_paging(cover.record, cover.tally)
        self.latest.whole.stats.ooms += cover.tally.recovered
        if (last := self.latest.last) is not None:
            vars(last).update({name: getattr(last, name) + n for name, n in vars(own).items()})


def _ignore(build: object) -> None:
    pass


def _checked(options: Mapping[str, Any]) -> dict[str, Any]:
    split = options.get("split", True)
    options = {**options, "split": "batch" if split is True else split or False}
    if options["split"] is False:
        if options.get("max_slice") is not None:
            raise UsageError("max_slice= asks for slices, and split=False turns them off.")
        make_options(options | dict.fromkeys(FOR_SLICES))
    elif list(make_options(options).axes) != ["batch"]:
        raise UsageError(
            'attach() splits the whole batch. Leave split= out, or pass split={"batch": axis} if '
            f"rows are not on the first axis, or False for no slices: not {split!r}."
        )
    if options.get("fallback") is not None:
        raise UsageError("attach() takes no fallback=: a skipped batch is left out of the update.")
    check_weight(options.get("weight"))
    return options


def check_weight(weight: Any) -> None:
    if weight is None:
        return
    try:
        inspect.signature(weight).bind("a slice")
    except TypeError:
        given = inspect.signature(weight) if callable(weight) else repr(weight)
        raise UsageError(
            "With attach(), weight= takes one argument, a slice of the batch as the trainer's "
            f"step gets it, and not {given}."
        ) from None
    except ValueError:  # A builtin that has no signature.
        pass
