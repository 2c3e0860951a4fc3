"""The exactness check: do slices give what their rows give together?

It starts with a few rows, which show most differences cheaply, and goes on to the whole batch.
"""

import contextlib
import functools
import math
from collections.abc import Sequence
from dataclasses import replace

from membridge._arrays.protocol import Rows
from membridge._diagnosis.shortage import forget_frames
from membridge._errors import Error, Skip
from membridge._io.pagefile import SpillError
from membridge._memory import usage
from membridge._slices import reading, sizes
from membridge._slices.contrast import Contrast, Reference
from membridge._slices.series import Series, Verdict
from membridge._slices.trials import Trials

_SAMPLES = (7, 4, 2)
_BYTES_AN_ELEMENT = 8


class Check:
    def __init__(self, trials: Trials, series: Series) -> None:
        self._trials, self._series, self._rows = trials, series, max(trials.blocks)

    def run(self, size: int, complete: bool, settles_doubts: bool) -> Verdict:
        """All rows are compared if `complete`, or if there is a doubt and it `settles_doubts`."""
        trials, series = self._trials, self._series
        verdict = self._on_a_few_rows(min(size, self._rows))
        series.pageable = any(tape.pageable for tape in trials.latest)
        if verdict.exact and not series.norms:
            self._read(complete)
            if settles_doubts if series.reading.doubt.level else complete:
                verdict = replace(self._on_all_rows(size, verdict), too_many=verdict.too_many)
        elif verdict.ran:
            self._read(True)
        return replace(verdict, axes=trials.axes)

    def _read(self, afresh: bool) -> None:
        series, found = self._series, reading.read(self._trials.tapes, self._trials.options)
        if not afresh and series.reading.doubt.level > found.doubt.level:
            found = found._replace(doubt=series.reading.doubt)  # Few rows may miss its branch.
        series.reading = found._replace(branches=found.branches or series.reading.branches)

    def _on_a_few_rows(self, most: int) -> Verdict:
        trials, too_many = self._trials, None
        reason = "not even two rows can be run at once"
        if most == 1:
            self._meet_one_row()
            if trials.tapes and self._may_run(2):  # Paging may fit two rows where one is the most.
                most = min(2, self._rows)
        for count in dict.fromkeys(min(count, most) for count in _SAMPLES if most >= 2):
            rows, first = trials.choose(count, self._series.rounds), 2 if count > 3 else 1
            whole, cuts = functools.partial(trials.whole, rows), [rows[:first], rows[first:]]
            contrast = Contrast(self._series, trials, whole, cuts)
            try:
                verdict = self._judge(contrast, True, count)
            except Skip as skip:
                reason = f"the rows that were tried were skipped ({skip})"
                continue
            if verdict is not None:
                return replace(verdict, too_many=too_many)
            too_many = count
        if too_many == 2:
            self._meet_one_row()
        return Verdict(None, reason, too_many=too_many, ran=False)

    def _meet_one_row(self) -> None:
        """A run of one row is enough to find any batch norm, and the step's operators."""
        with contextlib.suppress(Skip):
            self._trials.if_it_fits(1, lambda: self._trials.whole(range(1)))

    def _on_all_rows(self, size: int, so_far: Verdict) -> Verdict:
        """The real slices against the whole batch, or else against another way to cut it."""
        trials, rows = self._trials, self._rows
        tried = size if size < rows else max(1, 2 * rows // 3)
        whole = functools.partial(trials.whole, range(rows))
        verdict = self._try(whole, tried, rows) if size >= rows or self._may_run(rows) else None
        is_proof = verdict is not None and verdict.exact
        while verdict is None and tried > 1:
            verdict = self._try(functools.partial(trials.sliced, self._recut(tried)), tried, tried)
            tried = tried // 2 if tried > 5 else 0
        if verdict is not None and not verdict.exact and verdict.ran:
            return verdict
        self._read(True)
        if (doubt := self._series.reading.doubt).level and not is_proof:
            why = (verdict and verdict.reason) or "the whole batch could not be run to check"
            return Verdict(None, f"{doubt.what}, and {why}")
        return replace(so_far, complete=True)

    def _try(self, reference: Reference, size: int, most: int) -> Verdict | None:
        cuts = sizes.slices(self._trials.blocks, size, 1)
        contrast = Contrast(self._series, self._trials, reference, cuts)
        with contextlib.suppress(Skip, SpillError):
            return self._judge(contrast, False, most)
        return None

    def _judge(self, contrast: Contrast, is_sample: bool, most: int) -> Verdict | None:
        """None if it ran out of memory, or the function cannot take more rows than `max_slice`."""
        try:
            return self._trials.if_it_fits(most, functools.partial(contrast.judge, is_sample))
        except Exception as error:
            rows = Rows(range(most), self._trials.blocks).size
            if isinstance(error, Error) or rows <= (self._trials.options.max_slice or rows):
                raise
            forget_frames(error)
            return None

    def _recut(self, size: int) -> Sequence[Sequence[int]]:
        """Smaller slices, each with rows from all over the batch."""
        cuts = sizes.slices(self._trials.blocks, 2 * size // 3, 1 + (size > 2))
        trials, options = self._trials, self._trials.options
        if (
            options.slicer
            or trials.effects
            or any(axis is not None for axis in trials.axes.values())
        ):
            return cuts  # Outputs that follow the rows must stay in their order.
        order = sorted(range(self._rows), key=lambda row: row % len(cuts))
        return [order[cut.start : cut.stop] for cut in cuts]

    def _may_run(self, rows: int) -> bool:
        """With no pager to hold them, too many rows could get the process killed."""
        tape = max(self._trials.tapes, key=lambda tape: tape.rows)
        if tape.pageable or not tape.operations:
            return tape.pageable
        made = sum(math.prod(tape.shapes[x]) for step in tape.operations for x in step.makes)
        most = _BYTES_AN_ELEMENT * made * Rows(range(rows), self._trials.blocks).size / tape.rows
        return all(most <= pool.free for pool in usage().pools().values() if pool.free is not None)
