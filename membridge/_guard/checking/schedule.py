"""When the exactness check runs, and what follows from its verdict."""

import enum
import functools
from collections.abc import Hashable
from dataclasses import replace
from typing import Any

from membridge import _backends
from membridge._arrays import trees
from membridge._arrays.values import arrays_of
from membridge._diagnosis.shortage import forget_frames
from membridge._errors import Error, InexactSplit, UsageError
from membridge._guard.call import Call
from membridge._guard.checking.following import Follower
from membridge._guard.checking.sampler import check, find_axes, refusal_for
from membridge._guard.execution.attempt import Attempt
from membridge._guard.execution.executor import Overseer
from membridge._guard.execution.failures import Failure, Reconsider
from membridge._guard.execution.norms import NormAverages
from membridge._guard.plan import Plan
from membridge._slices import advice
from membridge._slices.axes import Axes
from membridge._slices.merging import output_name
from membridge._slices.series import Series, Verdict

_MOST_MODES, _MOST_PHASES, _MOST_OWED, _MOST_SIGNATURES, _MOST_RERUNS = 32, 8, 16, 1024, 4
RANDOM = "each slice draws its own random numbers, as dropout does, and not those of the batch"


class _SeriesByMode(dict[Hashable, Series]):
    """Training and evaluation may share a function, and only one of them be exact."""


class Checks(Overseer):
    """What is known of one call's slices.

    A few rows are checked on split calls 1, 2, 4, 8, ... of each mode. All the rows are checked
    whenever a call is unlike those that were, and on every call of a step that raises a doubt.
    """

    verdict: Verdict | None = None
    refusal: str | None = None
    too_many: int | None = None
    """The fewest rows that ran out of memory in this call's check."""
    _checked = _unfamiliar = _drew = False
    _complete_at: int | None = None
    """The slice size at which all of this batch has been checked."""
    _reruns = 0
    _follower: Follower | None = None

    def __init__(self, call: Call) -> None:
        self._call, self._table = call, call.step.remembered(_SeriesByMode)
        self._totals: list[float] = []
        self.failures: list[Failure] = []
        """Those of this call's checks that the ladder has not heard of."""

    def prefers_paging(self, size: int) -> bool:
        """Should the whole batch be paged, if it can be, rather than run in slices of `size`?"""
        if self._call.options.asks_for_slices:
            return False
        series = self._series
        if series.objection is None:
            try:
                self._consult(size, needed=False)
            except Exception as error:
                if isinstance(error, Error) and not isinstance(error, UsageError):
                    raise
                series.objection = f"part of the batch raises {type(error).__name__}"
                forget_frames(error)
                # If slices are needed after all, the check runs again and its error is heard.
                series.split_calls = 0
        return series.objection is not None and not (series.pageable and self.too_many == 2)

    def allows(self, size: int) -> bool:
        """May slices of this call run? This sets `verdict`, and `refusal` if they may not."""
        if self.refusal is None:
            verdict = self._consult(size, needed=True)
            # If too few rows fit to compare, running one shows whether there is a choice at all.
            if verdict.ran or self._drew:
                self._refuse_unless_accepted(verdict)
        return self.refusal is None

    def _refuse_unless_accepted(self, verdict: Verdict) -> None:
        """`max_slice=` asks for slices, and accepts any that are not seen to compute otherwise."""
        call, options = self._call, self._call.options
        if verdict.exact or options.inexact == "allow":
            return
        if not verdict.differs and (options.max_slice or verdict.by_rule):
            return
        self.refusal = f"{verdict.reason}."
        if options.max_slice:
            self._table.pop(self._mode, None)
            reason = self.refusal + advice.WITHOUT_MAX_SLICE
            raise InexactSplit(f"`{call.step.name}` cannot be split: {reason}")
        self.refusal += advice.TO_ACCEPT * ("inexact=" not in self.refusal)

    def met_effect(self, effect: str) -> None:
        """A real slice was kept from doing what cannot be put back."""
        self._series.verdict = refusal_for(effect)
        self._series.objection = effect

    def _consult(self, size: int, needed: bool) -> Verdict:
        """`needed`: the slices are about to run, and paging cannot settle a doubt."""
        call, series = self._call, self._series
        series.split_calls += self.verdict is None
        due = self.verdict is None and series.split_calls.bit_count() == 1
        # A check that could not run is tried again, once in each call.
        owed = not (series.verdict.ran or self._checked) and size > 1 and series.rounds < _MOST_OWED
        is_new = self._unfamiliar or series.hides_branches or max(call.blocks()) not in series.rows
        if series.reading.doubt.level:
            wanted = needed and self._complete_at != size and call.options.inexact == "raise"
        else:
            wanted = is_new and self._complete_at is None
        if due or owed or (wanted and series.verdict.exact):
            self._check(size, wanted, needed)
        self.verdict, doubt = series.verdict, series.reading.doubt
        if self.verdict.exact and doubt.level and self._complete_at != size:
            self.verdict = replace(self.verdict, exact=None, reason=doubt.what)
        if self._drew and not self.verdict.differs:
            self.verdict = replace(self.verdict, exact=None, reason=RANDOM)
        self.verdict = series.noted(self.verdict)
        return self.verdict

    def _check(self, size: int, complete: bool, needed: bool) -> None:
        call, series = self._call, self._series
        settles_doubts = needed and call.options.inexact == "raise"
        verdict, failures = check(call, size, series, complete, settles_doubts)
        series.rounds, self._checked, self.too_many = series.rounds + 1, True, verdict.too_many
        self.failures += failures
        verdict.axes.update(series.verdict.axes | verdict.axes)  # An output may be None at times.
        # A pass is no proof, so it does not clear a difference that was seen before.
        if not series.verdict.differs and (verdict.ran or not series.verdict.ran):
            series.verdict = verdict
        if verdict.complete:
            rows, seen = max(call.blocks()), series.rows
            series.rows = range(min(rows, seen.start or rows), max(rows + 1, seen.stop))
            self._complete_at = size
        elif complete and not series.reading.doubt.level:
            self._complete_at = 0  # It cannot be done for this batch.
        random = series.random or series.reading.random or series.objection == RANDOM
        objections = series.reading.doubt.what, RANDOM * random, series.noted(Verdict(True)).reason
        series.objection = series.verdict.reason or next(filter(None, objections), None)

    def forget_shortage(self) -> None:
        """There may be more memory now."""
        self._checked, self.too_many, self.refusal = False, None, None

    # What the executor asks.

    def fewest_rows(self) -> int:
        """Batch norm needs two rows."""
        series = self._table.get(self._mode) if self._table else None
        return 2 if series and series.verdict.batch_norm and len(self._call.blocks()) == 1 else 1

    def axes(self, plan: Plan) -> Axes:
        verdict = self.verdict
        assert verdict is not None
        if not verdict.ran and not verdict.axes:
            verdict.axes.update(find_axes(self._call, plan, self.fewest_rows()))
        return verdict.axes

    def begin(self, attempt: Attempt) -> None:
        call, series = self._call, self._series
        assert call.batch is not None
        self._follower = Follower(attempt, series, call.batch.rows, self._totals)
        if series.verdict.batch_norm or not series.verdict.ran:
            owners: list[Any] = [*call.backends, *_backends.parts("layers")]
            if norms := [norm for owner in owners for norm in owner.norms(attempt.state)]:
                attempt.observers = [*attempt.observers, NormAverages(attempt, norms)]

    def end(self, attempt: Attempt, outputs: Any) -> None:
        follower, self._follower, series = self._follower, None, self._series
        assert follower is not None
        assert self.verdict is not None
        random = series.random or follower.drew_other_numbers()
        unlike = self._unlike_checked_calls(attempt, follower, outputs)
        # A batch that cannot be checked runs again only to divide by the right totals.
        fault = (unlike if self._complete_at != 0 else None) or self._miscounted(follower)
        may_rerun = not (attempt.irreversible or attempt.unrepeatable or self._call.in_lockstep())
        may_rerun = may_rerun and self._reruns < _MOST_RERUNS
        if random and not self._call.options.asks_for_slices:
            self._drew, series.objection = True, series.objection or RANDOM
            fault = fault or RANDOM
        if fault and may_rerun:
            self._reruns += 1
            raise Reconsider(fault)
        if attempt.unrepeatable:
            self.verdict = refusal_for(attempt.unrepeatable)
        elif (self.verdict.exact or self.verdict.by_rule) and (fault or unlike or random):
            self.verdict = replace(
                self.verdict, exact=None, reason=fault or unlike or RANDOM, by_rule=False
            )
        self._refuse_unless_accepted(self.verdict)
        if self.refusal is not None:
            raise Reconsider(self.refusal)

    def _unlike_checked_calls(
        self, attempt: Attempt, follower: Follower, outputs: Any
    ) -> str | None:
        changed = {attempt.survey.found.routes.path(x.place) for x in attempt.survey.changes()}
        series, signature = self._series, (follower.signature(), frozenset(changed))
        if not series.verdict.exact or series.reading.doubt.level:
            return None
        hidden = any(tape.hides_branches for tape in follower.tapes)
        series.hides_branches |= hidden and series.reading.branches
        if self._complete_at:
            if len(series.signatures) >= _MOST_SIGNATURES:
                series.signatures.clear()
            series.signatures.add(signature)
            return None
        is_known = signature in series.signatures and not series.hides_branches
        if is_known and not self._speaks_up(outputs):
            return None
        self._unfamiliar = True
        return "this call is unlike those that were checked"

    def _speaks_up(self, outputs: Any) -> bool:
        """Is an output that was always zero, such as a count of something rare, no longer so?"""
        silent = self._series.silent
        return any(
            arrays.to_host(leaf).any()
            for path, leaf in (trees.walk(outputs) if silent else ())
            if output_name(path) in silent and (arrays := arrays_of(leaf))
        )

    def _miscounted(self, follower: Follower) -> str | None:
        series, divisors = self._series, follower.divisors
        if divisors is None:
            return None
        if len(divisors.totals) < series.means and not series.hides_divisors:
            series.hides_divisors = True
            if follower.may_be_uneven():
                return "compiled code hides the divisor of its loss"
        if divisors.uncompiled:
            self._call.step.record.say("uncompiled", advice.UNCOMPILED)
        if divisors.confirm():
            return None
        self._totals = divisors.totals
        return "the divisor of its loss changes from one run to the next"

    @functools.cached_property
    def _series(self) -> Series:
        table = self._table
        if self._mode not in table and len(table) >= _MOST_MODES:
            del table[next(iter(table))]
        return table.get(self._mode) or table.setdefault(self._mode, Series())

    @functools.cached_property
    def _mode(self) -> Hashable:
        # A text may be a phase, such as "train". Many different ones are data.
        texts: tuple[type, ...] = (str, enum.Enum) if len(self._table) < _MOST_PHASES else ()
        kinds: tuple[type, ...] = (bool, type(None), *texts)
        call = self._call
        flags = [(name, x) for name, x in call.named.items() if isinstance(x, kinds)]
        return (*flags, *(steps.mode(call.found.state) for steps in call.backends))


def report(call: Call, verdict: Verdict) -> None:
    """Say once where the slices that `max_slice=` asks for may differ from the whole batch."""
    record = call.step.record
    if verdict.exact or verdict.reason == RANDOM or call.options.inexact == "allow":
        return
    if verdict.exact is None:
        message = "is being split, and whether that changes its result is unknown"
        record.warn_once("unknown", f"{message}: {verdict.reason}.")
    else:
        record.warn_once("inexact", f"is being split, which changes its result: {verdict.reason}.")
