"""A stretch of operators that runs a tile at a time: what it repeats, and how large a tile is."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from membridge._planner.speeds import guess_seconds, paging_seconds
from membridge._planner.tiles.emitting import Part, Step, Tiler, emit, form_of
from membridge._planner.tiles.wiring import Way, Wiring
from membridge._trace import liveness
from membridge._trace.axes import Reduction

_WORTH_REPEATING = 0.8  # Repeating earlier operators must bring a stretch's bytes down to this.
_WORTH_ONE_SHAPE = 1.08  # A slowdown that is accepted to save compiling a shorter last tile.


class Stretch(NamedTuple):
    """Tiles are counted in units, and an axis of `n` rows has `n // length` rows to the unit."""

    steps: Sequence[Step]
    reads: tuple[int, ...]
    """The values that it takes whole."""
    makes: Mapping[int, int | Reduction]
    """Its results, each with the axis to join the tiles along, or how they combine."""
    length: int
    size: int
    """The units in a tile. The last tile has fewer if this does not divide `length`."""
    scratch: int
    saved: int
    """The bytes that tiles keep from existing at once."""
    flops: float
    seconds: float
    streamed: Mapping[int, int] = {}
    """Reads and results that stay in the slower tier, each with the axis that tiles cut."""

    def evaluate(self, given: Mapping[int, Any], tiler: Tiler) -> list[Any]:
        """One tile's parts of `makes`, from `reads`, which are whole unless they are streamed."""
        wanted = [(value, form_of(form)) for value, form in self.makes.items()]
        parts: dict[Part, Any] = {(v, self.streamed.get(v)): x for v, x in given.items()}
        return emit(self.steps, parts, wanted, tiler)


class _Draft(NamedTuple):
    ways: list[Way]
    reads: set[int]
    makes: dict[int, int | Reduction]
    length: int
    fixed: int
    """The bytes that it needs whatever the size of a tile."""
    passing: int
    """The peak of the values that tiles make, if there were only one tile."""
    inner: int
    """The same, without its results."""
    streamed: Mapping[int, int] = {}

    @property
    def least(self) -> int:
        return self.fixed + self.passing // self.length


class Stretches:
    """Builds the stretches of one layout, last first, so that it is known what each must make."""

    def __init__(
        self, wiring: Wiring, groups: Sequence[Sequence[Way]], room: int, most: int, on_host: bool
    ) -> None:
        """A group is the operators of one axis at one level."""
        self._wiring, self._room, self._most, self._on_host = wiring, room, most, on_host
        self._ways = {way.step.operator: way for group in groups for way in group}
        self._group_of = {w.step.operator: g[0].step.operator for g in groups for w in g}
        self.needed = set(wiring.flow.outputs)
        """The values that what has been built so far reads."""

    def whole(self, operators: Sequence[int]) -> Iterator[int]:
        """Those of the operators that are needed, last first."""
        for index in reversed(operators):
            way = self._wiring.way(index, None)
            if index not in self._ways or any(v in self.needed for v, _ in way.step.makes):
                self.needed.update(value for value, _ in way.sources)
                yield index

    def tiled(self, group: Sequence[Way], may_split: bool = True) -> Iterator[int | Stretch]:
        """A group as stretches, last first. Where tiles would save little, it runs whole."""
        draft = stored = self._draft(group, math.inf)
        for above in (self._most, 0):
            if above or draft.least > self._room:
                other = self._draft(group, above)
                draft = other if self._is_worth_repeating(other, draft) else draft
        if draft.least > self._room:
            streaming = self._streaming(stored)
            # Splitting costs less, but cannot help with one value that fills the room by itself.
            largest = max((self._wiring.sizes[value] for value in streaming.streamed), default=0)
            may_split = may_split and len(self._split(group)) > 1
            if largest and (not may_split or 3 * largest > self._room >= streaming.least):
                draft = streaming
        if may_split and draft.least > self._room:
            chunks = self._split(group)
            self._group_of |= {w.step.operator: c[0].step.operator for c in chunks for w in c}
            for chunk in reversed(chunks):
                yield from self.tiled(chunk, may_split=False)
        elif draft is stored and draft.inner <= self._most:
            yield from self.whole([way.step.operator for way in group])
        else:
            self.needed |= draft.reads
            yield self._sized(draft)

    def _is_worth_repeating(self, repeating: _Draft, draft: _Draft) -> bool:
        """What fits repeats no more than paging would cost, or time would grow as depth squared."""
        operators, extra = self._wiring.flow.operators, {*repeating.ways} - {*draft.ways}
        flops = sum(operators[way.step.operator].flops for way in extra)
        paging = paging_seconds(draft.least - repeating.least, self._on_host)
        is_quick = draft.least > self._room or guess_seconds(flops, 0, self._on_host) <= paging
        return is_quick and repeating.least < _WORTH_REPEATING * draft.least

    def _draft(self, group: Sequence[Way], above: float) -> _Draft:
        """Values of more than `above` bytes from an earlier stretch are made again, not read.

        That is activation checkpointing within a tile. Small values are followed back through one
        stretch only, or each batch norm would repeat all the layers before it.
        """
        wiring, sizes = self._wiring, self._wiring.sizes
        own = {way.step.operator: way for way in group}
        makes = {
            value: form
            for way in group
            for (value, _), form in zip(way.step.makes, way.step.rule.outputs, strict=True)  # type: ignore[union-attr]
            if value in self.needed
        }
        pending: list[tuple[Way, int | None]] = [(own[wiring.maker[v]], None) for v in makes]
        ways, reads = dict[Step, Way](), set[int]()
        while pending:
            way, origin = pending.pop()
            if way.step in ways:
                continue
            ways[way.step] = way
            for value, form in way.sources:
                maker = wiring.maker.get(value, -1)
                earlier = self._group_of.get(maker)
                is_near = earlier is not None and (origin in (None, earlier) or bool(above))
                if maker in own:
                    pending.append((own[maker], None))
                elif (
                    is_near
                    and sizes[value] > above
                    and isinstance(form, int)
                    and (again := wiring.making(value, form))
                ):
                    pending.append((again, earlier))
                else:
                    reads.add(value)
        ordered = sorted(ways.values(), key=lambda way: way.step.operator)
        terms = [sizes[v] for w in ordered for v, form in w.step.makes if not isinstance(form, int)]
        fixed = sum(sizes[value] for value in (*reads, *makes)) + max(terms, default=0)
        length = math.gcd(*(way.parts for way in ordered)) or 1
        peaks = self._peak(ordered, ()), self._peak(ordered, makes)
        return _Draft(ordered, reads, makes, length, fixed, *peaks)

    def _streaming(self, draft: _Draft) -> _Draft:
        """The same, with its large reads and results left in the slower tier where tiles allow."""
        sizes, forms = self._wiring.sizes, dict[int, Any](draft.makes)
        for value, form in {part for way in draft.ways for part in way.sources}:
            if value in draft.reads:
                forms[value] = None if value in forms else form
        streamed = {
            value: form
            for value, form in forms.items()
            if isinstance(form, int) and value in self._wiring.flow.streamable
        }
        total = sum(sizes[value] for value in streamed)
        passing = draft.inner + total
        return draft._replace(
            fixed=draft.fixed - total, passing=passing, inner=passing, streamed=streamed
        )

    def _peak(self, ways: Sequence[Way], without: Collection[int]) -> int:
        operators, sizes = self._wiring.flow.operators, self._wiring.sizes
        operations = []
        for way in ways:
            cut = (p for p in way.step.makes if isinstance(p[1], int) and p[0] not in without)
            made: dict[Any, int] = {part: sizes[part[0]] for part in cut}
            scratch = operators[way.step.operator].scratch
            operations.append(liveness.Operation(way.sources, made, scratch))
        return liveness.peak(operations)

    def _split(self, group: Sequence[Way]) -> list[list[Way]]:
        """Consecutive parts of a group whose weights, gradients and results do not fit at once."""
        inside = {value for way in group for value, _ in way.step.makes} - self.needed
        chunks: list[list[Way]] = []
        seen, total = set[int](), math.inf
        for way in group:
            values = {value for value, _ in (*way.sources, *way.step.makes)} - inside
            if (
                added := sum(self._wiring.sizes[v] for v in values - seen)
            ) + total > self._room / 3:
                chunks.append([])
                seen, total, added = set(), 0, sum(self._wiring.sizes[value] for value in values)
            chunks[-1].append(way)
            seen, total = seen | values, total + added
        return chunks

    def _sized(self, draft: _Draft) -> Stretch:
        operators, sizes, length = self._wiring.flow.operators, self._wiring.sizes, draft.length
        steps = sorted({s for way in draft.ways for s in (way.step, *way.fused)}, key=_position)
        flops = sum(operators[step.operator].flops for step in steps)
        parts = [part for way in draft.ways for part in (*way.sources, *way.step.makes)]
        once = sum(sizes[value] for value, form in parts if isinstance(form, int))
        # Each tile reads the weights again, and adds its term of each sum to the total.
        each = sum(sizes[v] * (1 if f is None else 3) for v, f in parts if not isinstance(f, int))

        def seconds(size: int) -> float:
            tiles = -(-length // size)
            return guess_seconds(flops, once + tiles * each, self._on_host, tiles * len(draft.ways))

        # A streamed tile of columns takes a read and a write for every row, however wide it is.
        aim = min(self._most * (2 if draft.streamed else 1), (self._room - draft.fixed) // 2)
        size = min(length, max(1, length * aim // max(1, draft.passing)))
        size = -(-length // -(-length // size))
        divisor = next(n for n in range(size, 0, -1) if not length % n)
        # Kernels are slow on very few rows, which the guess of the time does not know.
        if 4 * divisor >= size and seconds(divisor) <= _WORTH_ONE_SHAPE * seconds(size):
            size = divisor
        whole = sum(sizes[value] for value in {*draft.reads, *draft.makes} - {*draft.streamed})
        scratch = draft.fixed - whole + draft.passing * size // length
        saved = draft.inner * (length - size) // length
        reads = tuple(sorted(draft.reads))
        moved = sum(sizes[value] for value in draft.streamed)
        time = seconds(size) + paging_seconds(moved, self._on_host) / 2
        return Stretch(
            steps, reads, draft.makes, length, size, scratch, saved, flops, time, draft.streamed
        )


def _position(step: Step) -> tuple[int, str]:
    return step.operator, repr(step.rule)
