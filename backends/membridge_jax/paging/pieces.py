"""A graph, cut into segments and compiled."""

import itertools
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from membridge.backend import Segment, Trace, cut, format_size, guess_seconds, merge
from membridge_jax.paging.devices import sharded_like
from membridge_jax.paging.segments import Compiler
from membridge_jax.paging.streams import Stream
from membridge_jax.reader.fusing import Fused, from_nothing, fuse
from membridge_jax.reader.graph import Graph, Operation, Value, total


class Piece(NamedTuple):
    executable: Any
    """None for a loop that Python drives."""
    largest: Operation


class TooLarge(MemoryError):
    """No schedule fits. It is raised before the program has run."""

    def __init__(self, what: str, size: int) -> None:
        super().__init__(f"Cannot allocate {format_size(size)} for {what}.")
        self.what, self.size = self.culprit = what, size


def _own_bytes(step: Fused, movable: Collection[Value] = ()) -> int:
    whole = {*step.reads, *step.operation.makes}.difference(step.operation.streamed)
    return total(value for value in whole if value.maker or value in movable)


class Pieces:
    """Its values are numbered with the inputs first, and then the constants."""

    def __init__(self, graph: Graph, most: int, room: int, movable: Collection[Value] = ()) -> None:
        """Segments hold `most` bytes where they can. No operation may need more than `room`.

        Both count the inputs that are `movable`, and no others.
        """
        self._graph, self.fused = graph, fuse(graph)
        worst = max(self.fused, key=lambda step: _own_bytes(step, movable), default=None)
        if worst is not None and _own_bytes(worst, movable) > room:
            raise TooLarge(worst.operation.describe(), _own_bytes(worst, movable))
        made = [value for step in self.fused for value in step.operation.makes]
        self._values = [*graph.inputs, *graph.constants, *made]
        self.numbers = {value: number for number, value in enumerate(self._values)}
        self.constants = list(graph.constants.values())
        self.outputs = [self.numbers[value] for value in graph.outputs]
        self._most, self._movable = most, set(self._numbered([*movable]))
        self.lying = {self.numbers[value] for op in graph.operations for value in op.streamed}
        """The values that stay in the slower tier for life."""
        self.tiled = max((operation.saved for operation in graph.operations), default=0)
        self.pieces: list[Piece] = []
        self.types: dict[int, Any] = {}
        self.trace = Trace([], [])

    def compile(self, compiler: Compiler, inputs: Sequence[Any], outputs: Sequence[Any]) -> None:
        """`inputs` are the arguments' types, and `outputs` the results' shardings or None."""
        devices, types, values = compiler.devices, self.types, self._values
        operations = self.operations(devices.on_host)
        cuts = self.cuts(operations)
        merged = merge(operations, cuts)
        types.update(enumerate([*inputs, *map(devices.type_of, self.constants)]))
        wanted = dict(zip(self.outputs, outputs, strict=False))
        order = {operation: index for index, operation in enumerate(self._graph.operations)}
        noise = from_nothing(self.fused) if devices.count > 1 else set()
        segments = []
        for span, segment in zip(cuts, merged.segments, strict=True):
            steps = self.fused[span.start : span.stop]
            largest = max(steps, key=lambda step: _own_bytes(step) + step.scratch).operation
            if largest.apart:
                segment = segment._replace(makes=self._numbered(largest.makes))
            if largest.driven:
                executable, scratch = None, largest.scratch * devices.sharing // devices.count
                reads = self._numbered(largest.reads)
                segment = segment._replace(reads=reads, replayable=False)
                results = [devices.default(value) for value in largest.makes]
                first, count = largest.carried
                results[:count] = [types[number] for number in reads[first : first + count]]
            elif largest.streamed:
                executable = Stream(largest, compiler, {values[n]: types[n] for n in segment.reads})
                scratch, results = executable.scratch, list(map(devices.default, largest.makes))
            else:
                inside = {op for step in steps for op in (step.operation, *step.inlined)}
                for number in segment.makes:
                    if values[number] in noise and number not in wanted:
                        wanted[number] = sharded_like(values[number].aval, types.values())
                executable, results, scratch = compiler.compile(
                    sorted(inside, key=order.__getitem__),
                    {values[number]: types[number] for number in segment.reads},
                    {values[number]: wanted.get(number) for number in segment.makes},
                )
            types.update(zip(segment.makes, results, strict=True))
            segments.append(segment._replace(scratch=scratch))
            self.pieces.append(Piece(executable, largest))
        sizes = [devices.size(types[n]) if n in types else 0 for n in range(len(values))]
        streamed = [self._numbered([*piece.largest.streamed]) for piece in self.pieces]
        self.trace = Trace(segments, sizes, merged.held).streaming(streamed)

    def _numbered(self, values: Sequence[Value]) -> tuple[int, ...]:
        return tuple(self.numbers[value] for value in values)

    def operations(self, on_host: bool) -> Trace:
        def segment(step: Fused) -> Segment:
            operation = step.operation
            flops = sum(op.flops for op in (operation, *step.inlined))
            seconds = guess_seconds(flops, total((*step.reads, *operation.makes)), on_host)
            reads, makes = self._numbered(step.reads), self._numbered(operation.makes)
            return Segment(reads, makes, seconds, step.scratch, operation.pure)

        kept = [*range(len(self._graph.inputs) + len(self.constants)), *self.outputs]
        sizes = [value.size for value in self._values]
        return Trace(list(map(segment, self.fused)), sizes, dict.fromkeys(kept, len(self.fused)))

    def cuts(self, operations: Trace) -> list[range]:
        keys = [(step.operation.key, len(step.inlined)) for step in self.fused]
        held = {n: end for n, end in operations.held.items() if n not in self._movable}
        streamed = [self._numbered([*step.operation.streamed]) for step in self.fused]
        operations = operations._replace(held=held).streaming(streamed)
        starts = {span.start for span in cut(operations, self._most, keys)}
        for index, step in enumerate(self.fused):
            # An effect stands alone, so that what is round it can be retried and recomputed.
            if step.operation.apart or not step.operation.pure:
                starts |= {index, index + 1}
        return list(itertools.starmap(range, itertools.pairwise(sorted({*starts, len(keys)}))))
