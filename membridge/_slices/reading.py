"""Reading from a step's operators whether slices that agree today will agree on other data.

Two tapes of the same operators at different row counts show which axes follow the slice, and
which Python numbers do.
"""

import copy
import math
from collections import defaultdict, deque
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from membridge._arrays import trees
from membridge._slices import facts
from membridge._slices.facts import ANY, Doubt, Fact, Level
from membridge._slices.tape import Operation, Shape, Tape
from membridge._slices.trials import SliceOptions

_CLOSE = 1e-2  # A row count may have been rounded to half precision.


class Reading(NamedTuple):
    doubt: Doubt = Doubt()
    branches: bool = False
    """Python chooses what to run by the data, so each slice may run other operators."""
    random: bool = False
    """Random numbers reach the results."""
    computes_labels: bool = False
    """The labels of a cross entropy are more than a part of the batch."""
    fixed_draws: frozenset[Shape] = frozenset()
    """The shapes of the random draws that do not follow the slice."""


def read(tapes: Sequence[Tape], options: SliceOptions) -> Reading:
    """`tapes` are thorough ones, from runs on different rows of one batch."""
    groups: dict[Hashable, dict[int, _Live]] = defaultdict(dict)
    for live in map(_Live, tapes):
        groups[live.outline][live.tape.rows] = live
    most, readings = max((tape.rows for tape in tapes), default=0), []
    for by_rows in groups.values():
        largest, *others = sorted(by_rows, reverse=True)
        if others:
            # An axis of length 1 may have been squeezed away or broadcast.
            fewest = min([rows for rows in others if rows > 1] or others)
            readings.append(_Pair(by_rows[largest], by_rows[fewest], options).read())
        elif largest == most:
            singles = (x[1].like(by_rows[most]) for x in groups.values() if 1 in x and most > 1)
            if single := next(filter(None, singles), None):
                readings.append(_Pair(by_rows[most], single, options).read())
                continue
            what = "the operators that it runs change with the rows"
            readings.append(Reading(Doubt(Level.COUPLED, what), branches=True))
    return Reading(
        max((x.doubt for x in readings), key=lambda doubt: doubt.level, default=Doubt()),
        any(x.branches for x in readings),
        any(x.random for x in readings),
        any(x.computes_labels for x in readings),
        fixed_draws(tapes),
    )


def fixed_draws(tapes: Sequence[Tape]) -> frozenset[Shape]:
    draws = {
        tape.rows: {tape.shapes[x.makes[0]] for x in tape.operations if x.kind == "random"}
        for tape in tapes
    }
    return frozenset(set.intersection(*draws.values()) if len(draws) > 1 else ())


class _Live:
    """The operations of a tape that lead to a loss, an output, or a value that Python reads."""

    def __init__(self, tape: Tape) -> None:
        self.tape, self.last = tape, -1
        """`last` is the position of the last operation that leads to a loss or an output."""
        results = {*tape.losses, *tape.outputs}
        wanted = results | {read.value for read in tape.reads}
        self.operations: list[Operation] = []
        for position, operation in reversed(list(enumerate(tape.operations))):
            if not wanted.isdisjoint(operation.makes):
                self.operations.append(operation)
                wanted.update(operation.reads)
                if operation.kind != "move" and self.last < 0 and results & {*operation.makes}:
                    self.last = position
                elif self.last < 0 and results & {*operation.makes}:
                    results.update(operation.reads)
        self.operations.reverse()
        self.outline = (len(tape.reads), *map(_outline, self.operations))

    def like(self, larger: "_Live") -> "_Live | None":
        """One row needs fewer copies and broadcasts. Put them in, if nothing else differs."""
        twins: dict[int, int] = {}
        padded, rest = copy.copy(self), deque(self.operations)
        padded.operations = []
        for theirs in larger.operations:
            if rest and _outline(rest[0]) == _outline(theirs):
                ours = rest.popleft()
            elif (
                theirs.kind == "move"
                and _outline(theirs)[1:] == (1, 1)
                and theirs.reads[0] in twins
            ):
                same = [twins[theirs.reads[0]]]
                ours = theirs._replace(reads=same, makes=same)
            else:
                return None
            twins.update(zip(theirs.makes, ours.makes, strict=True))
            padded.operations.append(ours)
        return None if rest or self.outline[0] != larger.outline[0] else padded


def _outline(operation: Operation) -> tuple[str, int, int]:
    return operation.name, len(operation.reads), len(operation.makes)


class _Pair:
    def __init__(self, larger: _Live, smaller: _Live, options: SliceOptions) -> None:
        self._larger, self._smaller, self._options = larger, smaller, options
        self._a, self._b = larger.tape, smaller.tape
        self._facts: dict[int, Fact] = {}

    def read(self) -> Reading:
        known, weighted, computes_labels = self._facts, self._options.weight is not None, False
        for ours, theirs in zip(self._larger.operations, self._smaller.operations, strict=True):
            inputs = [self._fact(*pair) for pair in zip(ours.reads, theirs.reads, strict=True)]
            computes_labels |= ours.kind == "corrected mean" and not inputs[1].moved
            for a, b in zip(ours.makes, theirs.makes, strict=True):
                known[a] = facts.apply(ours, inputs, self._rows(a, b), weighted)
        reads = zip(self._a.reads, self._b.reads, strict=True)
        taken = [(read, self._fact(read.value, other.value)) for read, other in reads]
        taken = [(read, fact) for read, fact in taken if fact.from_batch]
        doubts = [Doubt(), *self._result_doubts()]
        for read, fact in taken:
            if isinstance(read.result, bool):
                doubts += [fact.doubt] * (fact.doubt.level == Level.COUPLED)
            elif read.position <= self._larger.last:
                # A mean that is used again shows as a number that differs. A count may not.
                is_mean = read.result is not None and read.result % 1 and not fact.doubt.level
                what = "Python takes values from the batch, and may use them for anything"
                doubts += [] if is_mean else [Doubt(Level.COUPLED, what)]
        return Reading(
            max(doubts, key=lambda doubt: doubt.level),
            any(isinstance(read.result, bool) for read, _ in taken),
            any(operation.kind == "random" for operation in self._larger.operations),
            computes_labels,
        )

    def _result_doubts(self) -> list[Doubt]:
        known, options = self._facts, self._options
        losses = [known[x] for x in self._a.losses if x in known]
        doubts = [loss.doubt for loss in losses]
        expected = int(options.reduction == "sum")
        if any(loss.wide and loss.degree not in (None, ANY, expected) for loss in losses):
            doubts.append(Doubt(Level.COUPLED, f"the loss is no {options.reduction} over the rows"))
        has_rule = not {"max", "min", "last"}.isdisjoint(trees.leaves(options.merge))
        outputs = [known[x].doubt for x in self._a.outputs if x in known]
        return doubts + [doubt for doubt in outputs if doubt.level > has_rule * Level.EXTREME]

    def _rows(self, a: int, b: int) -> tuple[int, ...]:
        ours, theirs = self._a.shapes[a], self._b.shapes[b]
        if len(ours) != len(theirs):  # A single row was squeezed away.
            return tuple(axis for axis, n in enumerate(ours) if n == self._a.rows)[:1]
        return tuple(axis for axis in range(len(ours)) if ours[axis] != theirs[axis])

    def _fact(self, a: int, b: int) -> Fact:
        if (fact := self._facts.get(a)) is not None:
            return fact
        ours, theirs = self._a.constants.get(a), self._b.constants.get(b)
        if ours is None or theirs is None:
            return Fact(self._rows(a, b))
        if ours == theirs or math.isnan(ours):
            return Fact(degree=0 if ours else ANY)
        rows, fewer = self._a.rows, self._b.rows
        for degree in (1, -1):
            if math.isclose(ours, theirs * (rows / fewer) ** degree, rel_tol=_CLOSE):
                return Fact(degree=degree)
        if ours - theirs == rows - fewer:  # As for the index of the last row.
            return Fact(degree=None)
        what = "it uses a Python number that depends on the rows"
        return Fact(degree=None, doubt=Doubt(Level.COUPLED, what, True))
