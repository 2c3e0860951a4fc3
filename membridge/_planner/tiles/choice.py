"""`tile`: lay a step out along each likely axis, and keep the quickest layout that fits."""

import itertools
from collections import defaultdict
from collections.abc import Iterator, Sequence

from membridge._planner.speeds import allocating_seconds, guess_seconds, paging_seconds
from membridge._planner.tiles.following import Axis, axes_of, follow, oversized
from membridge._planner.tiles.levels import levels
from membridge._planner.tiles.stretches import Stretch, Stretches
from membridge._planner.tiles.wiring import Wiring
from membridge._trace.lifetimes import Lifetimes
from membridge._trace.operators import Dataflow
from membridge._trace.segments import Segment, Trace

_MOST_AXES = 3
_GOOD_ENOUGH = 1.15  # No other axis is tried once a layout is this close to the plain step's time.

Layout = list[int | Stretch]


def tile(flow: Dataflow, room: int, most: int, on_host: bool) -> Layout:
    """The order in which to run a step: operators that run whole, by number, and stretches.

    All that a stretch reads and makes, and one tile, should fit in `room` bytes. A tile aims at
    `most` bytes. If no layout fits, this is the one that needs the least.
    """
    outputs, streamable = frozenset(flow.outputs), frozenset(flow.streamable)
    wiring = Wiring(flow._replace(outputs=outputs, streamable=streamable))

    def laid_out(layout: Layout) -> tuple[Layout, Lifetimes]:
        layout = _with_updates_early(wiring, layout)
        return layout, Lifetimes(_trace(wiring, layout, on_host))

    def judged(layout: Layout, lives: Lifetimes) -> tuple[int, float, Layout]:
        seconds = sum(segment.seconds for segment in lives.segments)
        seconds += paging_seconds(max(0, max(lives.plain()) - room), on_host)
        if fits_untiled:  # Tiles can be quicker all the same, since they use their memory again.
            made = sum(lives.sizes[value] for segment in lives.segments for value in segment.makes)
            seconds += allocating_seconds(made, on_host)
        return max(room, lives.floor()), seconds, layout

    if not wiring.stored:
        return []
    untiled, lives = laid_out([*wiring.stored])
    plain = sum(segment.seconds for segment in lives.segments)
    fits_untiled = max(lives.plain()) <= room
    best = judged(untiled, lives)
    candidates = _candidates(wiring, most)
    while best[:2] > (room, _GOOD_ENOUGH * plain) and (candidate := next(candidates, None)):
        layout = _along(*candidate, room, most, on_host)
        if any(isinstance(item, Stretch) for item in layout):
            best = min(best, judged(*laid_out(layout)), key=lambda found: found[:2])
    return _with_fused(wiring, best[2])


def _candidates(wiring: Wiring, most: int) -> Iterator[tuple[Wiring, Axis]]:
    """A batch of a few long examples is followed past reshapes first, and then between them."""
    axes = axes_of(wiring, wiring.stored)[:_MOST_AXES]
    yield from ((wiring, axis) for axis in axes)
    least = max(wiring.sizes[value] for value in wiring.maker) // most + 2
    if any(way.parts < least for axis in axes for ways in axis.values() for way in ways):
        finer = Wiring(wiring.flow, least)
        yield from ((finer, axis) for axis in axes_of(finer, finer.stored)[:_MOST_AXES])


def _along(wiring: Wiring, first: Axis, room: int, most: int, on_host: bool) -> Layout:
    """Operators that are too large and do not have the first axis are cut along their own."""
    tiled = {operator: (0, way) for operator, way in follow(wiring, first).items()}
    rest = oversized(wiring, [i for i in wiring.stored if i not in tiled], room, most)
    for number, axis in enumerate(axes_of(wiring, rest), 1):
        if left := {operator: ways for operator, ways in axis.items() if operator not in tiled}:
            tiled = {i: (number, way) for i, way in follow(wiring, left).items()} | tiled
    members: dict[tuple[int, int], list[int]] = defaultdict(list)
    for operator, level in sorted(levels(wiring, tiled).items()):
        members[level, tiled[operator][0] if operator in tiled else -1].append(operator)
    groups = {key: [tiled[i][1] for i in found] for key, found in members.items() if key[1] >= 0}
    stretches, layout = Stretches(wiring, [*groups.values()], room, most, on_host), Layout()
    for key in sorted(members, reverse=True):
        layout += stretches.tiled(groups[key]) if key in groups else stretches.whole(members[key])
    return layout[::-1]


def _segment(wiring: Wiring, item: int | Stretch, on_host: bool) -> Segment:
    if isinstance(item, Stretch):
        return Segment(item.reads, tuple(item.makes), item.seconds, item.scratch)
    operators, way = wiring.flow.operators, wiring.way(item, None)
    reads, makes = tuple(value for value, _ in way.sources), operators[item].makes
    flops = sum(operators[step.operator].flops for step in (way.step, *way.fused))
    seconds = guess_seconds(flops, sum(wiring.sizes[v] for v in reads + makes), on_host)
    return Segment(reads, makes, seconds, operators[item].scratch)


def _trace(wiring: Wiring, layout: Layout, on_host: bool) -> Trace:
    segments = [_segment(wiring, item, on_host) for item in layout]
    items = (x if isinstance(x, Stretch) else wiring.flow.operators[x] for x in layout)
    trace = Trace(segments, wiring.sizes, kept=wiring.flow.outputs)
    return trace.streaming([item.streamed for item in items])


def _with_updates_early(wiring: Wiring, layout: Layout) -> Layout:
    """Run each weight's whole update as soon as its gradient exists, which can then be freed.

    An optimizer is written as one pass over all the weights for each of its formulas. Run in that
    order, state that does not fit in memory would be paged once for each formula.
    """
    operators = wiring.flow.operators
    segments = [_segment(wiring, item, True) for item in layout]
    position = {value: at for at, segment in enumerate(segments) for value in segment.makes}
    before = [[position[v] for v in segment.reads if v in position] for segment in segments]
    whole = {item: at for at, item in enumerate(layout) if isinstance(item, int)}
    for operator, at in whole.items():
        before[at] += [whole[other] for other in operators[operator].after if other in whole]
    last, fixed = set[int](), set[int]()  # The ends of the updates, and all that is no update.
    read = set[int]()
    for at, item in reversed(list(enumerate(layout))):
        if at in fixed or isinstance(item, Stretch) or not operators[item].elementwise:
            fixed.update([at, *before[at]])
        elif at not in read:
            last.add(at)
        read.update(before[at])
    ready = [at if at in fixed else -1 for at in range(len(layout))]
    for at in range(len(layout)):
        ready[at] = max([ready[at], *(ready[other] for other in before[at])])
    order = sorted([*fixed, *last], key=lambda at: (ready[at] if ready[at] >= 0 else at, at))
    return [layout[at] for at in _after_their_needs(order, before)]


def _after_their_needs(order: Sequence[int], before: Sequence[Sequence[int]]) -> Iterator[int]:
    """The items in `order`, each after those that it needs and that have not come yet."""
    done: set[int] = set()
    for item in order:
        found, pending = set(), [item]
        while pending:
            if (other := pending.pop()) not in done:
                done.add(other)
                found.add(other)
                pending += before[other]
        yield from sorted(found)


def _with_fused(wiring: Wiring, layout: Layout) -> Layout:
    """Put each fused operator before the first whole one that needs it."""

    def leading_to(item: int | Stretch) -> Layout:
        if isinstance(item, Stretch):
            return [item]
        fresh = sorted({step.operator for step in wiring.way(item, None).fused} - done)
        done.update(fresh)
        return [*fresh, item]

    done: set[int] = set()
    return list(itertools.chain.from_iterable(map(leading_to, layout)))
