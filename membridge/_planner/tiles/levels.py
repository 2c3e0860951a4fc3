"""The order of operators, which decides how many bytes must wait whole between stretches.

Operators get *levels*: even ones run whole, and odd ones in tiles. An operator that needs the total
of a sum, or a value that is cut another way, comes at a later level than that value's maker. Most
operators could stand at several levels. All as early as possible, a softmax would wait whole for
the count of its mask. All as late as possible, activations would wait for the weights' gradients.
So each level ends at a minimum cut: where the fewest bytes are left for later levels.
"""

import math
from collections import defaultdict, deque
from collections.abc import Hashable, Mapping

from membridge._planner.tiles.wiring import Way, Wiring, gives

Assignment = Mapping[int, tuple[int, Way]]
"""For each operator that is to run in tiles, the number of its axis and its way."""


def levels(wiring: Wiring, tiled: Assignment) -> dict[int, int]:
    """The level of each stored operator."""
    gaps = {operator: _gaps(wiring, tiled, operator) for operator in wiring.stored}
    earliest: dict[int, int] = {}
    for operator, before in gaps.items():
        starts = (earliest[other] + gap for other, gap in before.items())
        earliest[operator] = max(starts, default=int(operator in tiled))
    top = max(earliest.values()) + max(earliest.values()) % 2
    latest = {operator: top - (operator in tiled) for operator in gaps}
    for operator in reversed(gaps):
        for other, gap in gaps[operator].items():
            latest[other] = min(latest[other], latest[operator] - gap)
    arriving = defaultdict(list)
    for operator in gaps:
        arriving[earliest[operator]].append(operator)
    placed: dict[int, int] = {}
    for level in range(top + 1):
        free: set[int] = set()
        for operator in sorted(waiting := arriving.pop(level, [])):
            if latest[operator] == level:
                placed[operator] = level
            elif all(
                placed[other] + gap <= level if other in placed else other in free and not gap
                for other, gap in gaps[operator].items()
            ):
                free.add(operator)
        placed |= dict.fromkeys(_worth_running(wiring, free, gaps, placed), level)
        arriving[level + 2] += [operator for operator in waiting if operator not in placed]
    return placed


def _gaps(wiring: Wiring, tiled: Assignment, operator: int) -> dict[int, int]:
    """The operators that must come first, each with the least number of levels in between."""
    axis, way = tiled.get(operator) or (None, wiring.way(operator, None))
    after = wiring.flow.operators[operator].after
    gaps = {other: int(other in tiled or axis is not None) for other in after}
    for value, form in way.sources:
        if (maker := wiring.maker.get(value)) is None:
            continue
        if axis is not None and maker in tiled:
            gap = 0 if tiled[maker][0] == axis and gives(tiled[maker][1], value, form) else 2
        else:
            gap = int(axis is not None or maker in tiled)
        gaps[maker] = max(gap, gaps.get(maker, 0))
    return gaps


def _worth_running(
    wiring: Wiring,
    free: set[int],
    gaps: Mapping[int, Mapping[int, int]],
    placed: Mapping[int, int],
) -> set[int]:
    """The fewest of the `free` operators that, run now, leave the fewest bytes for later."""
    edges: dict[Hashable, dict[Hashable, float]] = defaultdict(dict)
    values = set()
    for operator in free:
        way = wiring.way(operator, None)
        values |= {value for value, _ in (*way.sources, *way.step.makes)}
        edges[operator] |= {other: math.inf for other in gaps[operator] if other in free}
    for value in values:
        maker, node = wiring.maker.get(value), (value,)
        later = {r if r in free else "later" for r in wiring.readers[value] if r not in placed}
        later |= {"later"} if value in wiring.flow.outputs else set()
        if maker in free or "later" not in later:
            edges[maker if maker in free else "now"][node] = wiring.sizes[value]
            edges[node] = dict.fromkeys(later, math.inf)
    return free.intersection(_source_side(edges, "now", "later"))


def _source_side(
    edges: dict[Hashable, dict[Hashable, float]], source: Hashable, sink: Hashable
) -> set[Hashable]:
    """The smallest source side of a minimum cut, by Edmonds and Karp. It uses up `edges`."""
    while True:
        came_from, queue = {source: source}, deque([source])
        while queue and sink not in came_from:
            for node, room in edges[tail := queue.popleft()].items():
                if room and node not in came_from:
                    came_from[node] = tail
                    queue.append(node)
        if sink not in came_from:
            return set(came_from)
        path, node = [], sink
        while node != source:
            path.append((came_from[node], node))
            node = came_from[node]
        flow = min(edges[tail][head] for tail, head in path)
        for tail, head in path:
            edges[tail][head] -= flow
            edges[head][tail] = edges[head].get(tail, 0) + flow
