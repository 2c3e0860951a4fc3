"""Following an axis through a dataflow, from each operator to those that share a value with it."""

import heapq
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Mapping

from membridge._planner.tiles.wiring import Way, Wiring, gives, is_linear
from membridge._trace.axes import Reduction

Axis = dict[int, list[Way]]
"""An axis of the whole program: the ways in which each operator can cut it."""


def axes_of(
    wiring: Wiring, operators: Iterable[int], alike: Iterable[tuple[int, int]] = ()
) -> list[Axis]:
    """The axes, those that cut the most bytes first. Values that are `alike` have the same ones."""
    parents: dict[Hashable, Hashable] = {}

    def root(node: Hashable) -> Hashable:
        while (parent := parents.setdefault(node, node)) != node:
            parents[node], node = parents[parent], parents[parent]
        return node

    cutting = [
        (way, nodes) for i in operators for way in wiring.ways(i) if (nodes := [*way.axes()])
    ]
    links = [[(a, n), (b, n)] for a, b in alike for n in range(len(wiring.flow.shapes[a]))]
    for first, *others in [*(nodes for _, nodes in cutting), *links]:
        for node in others:
            parents[root(node)] = root(first)
    found: dict[Hashable, Axis] = defaultdict(dict)
    for way, nodes in cutting:
        found[root(nodes[0])].setdefault(way.step.operator, []).append(way)
    return sorted(found.values(), key=lambda axis: -_bytes_cut(wiring, axis))


def _bytes_cut(wiring: Wiring, axis: Axis) -> int:
    made = (part for ways in axis.values() for way in ways for part in way.step.makes)
    return sum(wiring.sizes[value] for value in {v for v, form in made if isinstance(form, int)})


def follow(wiring: Wiring, axis: Axis) -> dict[int, Way]:
    """One way for each operator of an axis.

    Attention and contrastive losses meet an axis twice, so their operators have two ways. Those
    that pass values to each other are settled together, on the way that breaks the fewest tiles.
    """
    chosen = {operator: ways[0] for operator, ways in axis.items() if len(ways) == 1}
    touching: dict[tuple[int, int], list[Way]] = defaultdict(list)
    for ways in axis.values():
        for way in ways if len(ways) > 1 else ():
            for node in way.axes():
                touching[node].append(way)

    def spread(seed: Way) -> dict[int, Way]:
        group, queue = dict[int, Way](), [(0, 0, seed)]
        count = 0
        while queue:
            way = heapq.heappop(queue)[2]
            if way.step.operator not in group and way.step.operator not in chosen:
                group[way.step.operator] = way
                for value, along in way.axes():
                    for other in touching[value, along]:
                        heapq.heappush(queue, (-wiring.sizes[value], count := count + 1, other))
        return group

    def largest(operator: int) -> int:
        return max(wiring.sizes[value] for value in wiring.flow.operators[operator].makes)

    for operator in sorted(axis.keys() - chosen.keys(), key=lambda i: (-largest(i), i)):
        if operator not in chosen:
            groups = map(spread, axis[operator])
            chosen |= min(groups, key=lambda group: _breaks(wiring, group))
    return chosen | _adding_sums(wiring, chosen)


def _breaks(wiring: Wiring, group: Mapping[int, Way]) -> int:
    """The bytes that must wait whole, because an operator needs what no single tile gives."""
    waiting = set()
    for way in group.values():
        for value, form in way.sources:
            maker = group.get(wiring.maker.get(value, -1))
            if maker is not None and not gives(maker, value, form):
                waiting |= {source for source, _ in way.sources}
    return sum(wiring.sizes[value] for value in waiting)


def _adding_sums(wiring: Wiring, chosen: Mapping[int, Way]) -> dict[int, Way]:
    """A weight that is used twice has two gradients. Added in each tile, they need one total."""
    terms = {part for way in chosen.values() for part in way.step.makes if part[1] is Reduction.SUM}
    found, readers = dict[int, Way](), wiring.readers
    pending = [operator for value, _ in terms for operator in readers[value]]
    while pending:
        if (operator := pending.pop()) in chosen or operator in found:
            continue
        for way in filter(is_linear, wiring.ways(operator)):
            is_private = all(len(readers[value]) == 1 for value, _ in way.sources)
            if len(way.sources) > 1 and way.sources <= terms and is_private:
                found[operator] = way
                terms.update(way.step.makes)
                pending += [reader for value, _ in way.step.makes for reader in readers[value]]
    return found


def oversized(wiring: Wiring, operators: Collection[int], room: int, most: int) -> list[int]:
    """Those that do not fit, or use more than `most` bytes for one passing value or scratch."""
    flow, found = wiring.flow, []
    for index in operators:
        way = wiring.way(index, None)
        values = {value for value, _ in (*way.sources, *way.step.makes)}
        fits = sum(wiring.sizes[value] for value in values) <= room
        passing = [wiring.sizes[v] for v in values if v in wiring.maker and v not in flow.outputs]
        if not fits or max([flow.operators[index].scratch, *passing]) > most:
            found.append(index)
    return found
