"""An opened graph, cut into segments, as the core's runner wants it."""

import contextlib
import itertools
import weakref
from collections.abc import Callable, Iterable, Sequence
from contextvars import ContextVar
from typing import Any

import tensorflow as tf

from membridge.backend import (
    PagingContext,
    Runner,
    Schedule,
    Segment,
    Tiers,
    Trace,
    cut,
    format_size,
    guess_seconds,
    merge,
)
from membridge_tensorflow.effects import Effects
from membridge_tensorflow.paging.functions import Functions, Piece, or_zeros
from membridge_tensorflow.paging.running import ordering, tensors, variables
from membridge_tensorflow.paging.running.reuse import heap
from membridge_tensorflow.paging.running.tiles import InParts
from membridge_tensorflow.paging.versions import Versions
from membridge_tensorflow.reader import operators
from membridge_tensorflow.reader.nodes import OPAQUE, Node, Opened, Value, are_taken
from membridge_tensorflow.reader.opener import LATER

_context: ContextVar[PagingContext] = ContextVar("context")


def work_of(node: Node) -> tuple[float, int]:
    """The arithmetic of a node, and the bytes that it reads and writes."""
    nodes = node.python.members if isinstance(node.python, InParts) else [node]
    touched = sum(value.size for each in nodes for value in (*each.inputs, *each.outputs))
    return sum(map(operators.flops, nodes)), touched


def _operations(
    nodes: Sequence[Node], held: Iterable[Value], pool: str, versions: Versions
) -> tuple[Trace, list[Value]]:
    """A trace with one segment for each node, and its values by number."""
    numbers: dict[Value, int] = {}

    def numbered(values: Iterable[Value]) -> tuple[int, ...]:
        return tuple(numbers.setdefault(value, len(numbers)) for value in values)

    segments = []
    for node in nodes:
        seconds = guess_seconds(*work_of(node), pool == "host")
        reads, makes = numbered(node.needs()), numbered(node.outputs)
        segments.append(Segment(reads, makes, seconds, node.scratch, node.role == "pure"))
    ends, kept = dict.fromkeys(numbered(held), len(nodes)), numbered(versions.last.values())
    # The caller's tensors are in memory already, and are no part of the budget.
    movable = set(versions.first.values())
    sizes = [value.size if value.node or value in movable else 0 for value in numbers]
    return Trace(segments, sizes, ends, kept), list(numbers)


def _cuts(
    runs: Sequence[Sequence[Node]], outputs: Sequence[Value], most: int, pool: str, first: Any
) -> list[range]:
    last_run = {value: i for i, run in enumerate(runs) for node in run for value in node.needs()}
    last_run |= dict.fromkeys(outputs, len(runs))
    starts: list[int] = []
    offset = 0
    for index, run in enumerate(runs):
        if run[0].type == LATER or isinstance(run[0].python, InParts):
            starts += range(offset, offset + len(run))
        else:
            held = [v for node in run for v in node.outputs if last_run.get(v, index) > index]
            keys = [(node.kernel.key, *(value.dims for value in node.outputs)) for node in run]
            operations, _ = _operations(run, held, pool, Versions(first, {}))
            starts += [offset + span.start for span in cut(operations, most, keys)]
        offset += len(run)
    joined = ordering.inseparable([node for run in runs for node in run])
    stops = [*(start for start in starts if start not in joined), offset]
    return [range(*pair) for pair in itertools.pairwise(stops)]


class Program:
    def __init__(
        self,
        opened: Opened,
        nodes: Sequence[Node],
        versions: Versions,
        most: int,
        pool: str,
        functions: Functions,
    ) -> None:
        """The last values of the `versions` are the last of the outputs of `opened`."""
        self.pool, self.versions, self._inputs = pool, versions, opened.inputs
        self._outputs = opened.outputs[: len(opened.outputs) - len(versions.last)]
        runs = ordering.runs(nodes)
        nodes = [node for run in runs for node in run]
        operations, self._values = _operations(nodes, self._outputs, pool, versions)
        self._numbers = {value: number for number, value in enumerate(self._values)}
        cuts = _cuts(runs, opened.outputs, most, pool, versions.first)
        self.nodes = [nodes[span.start : span.stop] for span in cuts]
        self.has_tiles = any(isinstance(node.python, InParts) for node in nodes)
        streamed = [getattr(own[0].python, "streamed", ()) for own in self.nodes]
        self._lying = {value for values in streamed for value in values}
        """The values that are in the file for life."""
        trace = self._with_limits(merge(operations, cuts), most)
        self.trace = trace.streaming([[self._numbers[v] for v in each] for each in streamed])
        self._allocates = [
            segment.scratch + sum(self.trace.sizes[number] for number in segment.makes)
            for segment in self.trace.segments
        ]
        # A loop over tiles, and a part that is opened later, see to the heap themselves.
        is_flat = not self.has_tiles and all(node.type != LATER for node in nodes)
        self._reuses = pool == "host" and is_flat
        self._constants = {
            number: tf.constant(value.known, value.dtype)
            for number, value in enumerate(self._values)
            if value.known is not None
        }
        self._effects = [_effects_of(own) for own in self.nodes]
        self._pieces = [
            Piece(own, self._numbered(segment.reads), self._numbered(segment.makes), functions)
            for own, segment in zip(self.nodes, self.trace.segments, strict=True)
        ]
        self._runners: weakref.WeakKeyDictionary[Tiers, Runner] = weakref.WeakKeyDictionary()

    def _numbered(self, numbers: Iterable[int]) -> list[Value]:
        return [self._values[number] for number in numbers]

    def _with_limits(self, trace: Trace, most: int) -> Trace:
        held, segments = dict(trace.held), list(trace.segments)
        for index, segment in enumerate(segments):
            for number in segment.reads:
                # Lists, handles and text cannot be paged, so they are held until their last use.
                if self._values[number].dtype in OPAQUE and trace.sizes[number]:
                    held[number] = max(index, held.get(number, 0))
            if self.nodes[index][0].type == LATER:  # It plans for itself, in the room it is left.
                segments[index] = segment._replace(scratch=segment.scratch + 2 * most)
        return trace._replace(segments=segments, held=held)

    def _runner(self, context: PagingContext) -> Runner:
        """A plan depends on the tiers, and guards may share a function."""
        if context.tiers not in self._runners:
            self._runners[context.tiers] = Runner(weakref.proxy(self))
        return self._runners[context.tiers]

    @property
    def away(self) -> set[int]:
        """The numbers of the variables' first values, which all start in the file."""
        first = (v for v in self.versions.first.values() if v not in self._lying)
        return {self._numbers[value] for value in first if value in self._numbers}

    def schedule(self, context: PagingContext, budget: int) -> Schedule:
        found = self._runner(context).schedule(context, budget - self._slack(context), self.away)
        return found._replace(fits=found.peak <= budget)

    def _slack(self, context: PagingContext) -> int:
        """The bytes that a plan leaves unused if it can, so that the heap can keep its blocks."""
        return max(self._allocates, default=0) if self._reuses and context.tiers.link(False) else 0

    def __call__(self, context: PagingContext, inputs: Sequence[Any], budget: int) -> list[Any]:
        given, copies = dict(zip(self._inputs, inputs, strict=True)), dict[int, Any]()
        entries = {
            at: variables.entry(inputs[at], v.dtype, v.size)
            for at, v in self.versions.first.items()
        }
        for position, value in self.versions.first.items():
            if value in self._lying:
                given[value] = entries[position].offloaded(context)
            elif value in self._numbers:
                copies[self._numbers[value]] = tensors.copy_under(
                    entries[position].offloaded(context)
                )
        present = {n: given[value] for n, value in enumerate(self._values) if value in given}
        present |= self._constants
        if (schedule := self.schedule(context, budget)).fits:
            budget = max(budget - self._slack(context), schedule.peak)
        token = _context.set(context)
        try:
            with heap.reused(context, budget) if self._reuses else contextlib.nullcontext():
                results = self._runner(context).run(context, present, budget, copies)
        finally:
            _context.reset(token)
        outputs = [or_zeros(results[self._numbers[value]], value) for value in self._outputs]
        # Every new value is in the file before the first is assigned, so a full disk loses nothing.
        numbers = [self._numbers[value] for value in self.versions.last.values()]
        lying = {
            n: copies[n].lying() if n in copies else tensors.put_away(results.pop(n), context.tiers)
            for n in dict.fromkeys(numbers)
        }
        context.count(offloaded=sum(map(tensors.size_of, lying.values())))
        Effects(bool(lying), None).begin(context)
        for position, number in zip(self.versions.last, numbers, strict=True):
            entries[position].assign(lying[number])
        # A tape tells tensors apart by identity, so each output must be a new one.
        seen = {id(tensor) for tensor in (*inputs, *self._constants.values())}
        for position, tensor in enumerate(outputs):
            if id(tensor) in seen and tensor.dtype != tf.resource:
                with tf.device(tensor.device):
                    outputs[position] = tf.identity(tensor)
            seen.add(id(tensor))
        return outputs

    def run(self, segment: int, inputs: list[Any]) -> list[Any]:
        piece, context = self._pieces[segment], _context.get()
        known = dict(zip(piece.reads, inputs, strict=True))
        if are_taken(piece.nodes[0].setting.branches, known):
            self._effects[segment].begin(context)
        with heap.taking(self._allocates[segment]):
            results = piece.run(context, known)
        for at, value in enumerate(piece.makes):
            if value in self._lying and results[at] is not None:
                results[at] = tensors.put_away(results[at], context.tiers)
        for value in self._lying.intersection(known):
            if known[value] is not None and (copy := tensors.copy_under(known[value])):
                copy.drop()
        if self.pool != "host":  # The runner times a segment, and kernels run behind their launch.
            tf.test.experimental.sync_devices()
        return results

    def retriable(self, segment: int) -> bool:
        return not self._effects[segment].any

    def is_certain(self, segment: int) -> bool:
        """Whether a segment is sure to run and to allocate the sizes that were planned for it."""
        return all(
            not node.setting.branches
            and not node.setting.xla
            and node.type != LATER
            and all(value.has_dims for value in node.outputs)
            for node in self.nodes[segment]
        )

    def page(self, value: Any, tiers: Tiers) -> Callable[[], Any]:
        return tensors.page(value, tiers)

    def describe(self, segment: int) -> str:
        if self.nodes[segment][0].type == LATER and (named := _context.get().culprit):
            return named[0]
        return describe(max(self.nodes[segment], key=Node.own_bytes))


def _effects_of(nodes: Sequence[Node]) -> Effects:
    effects = [node for node in nodes if node.role == "effect"]
    lasting = next((node for node in effects if operators.IRREVERSIBLE.search(node.type)), None)
    what = f"its graph has run {lasting.type}{lasting.kernel.place()}" if lasting else None
    return Effects(bool(effects), what)


def describe(node: Node) -> str:
    kind = node.type if node.type != LATER else f"the part from {node.kernel.source.type} on"
    if isinstance(node.python, InParts):
        kind = f"{max(node.python.members, key=Node.own_bytes).type} in tiles"
    whole = " (a loop that cannot be opened)" if kind.endswith("While") else ""
    reads, makes = (sum(value.size for value in each) for each in (node.inputs, node.outputs))
    return (
        f"{kind}{node.kernel.place()}{whole}, which reads {format_size(reads)} and allocates "
        f"{format_size(makes + node.scratch)}"
    )
