"""Traces to plan, and answers that owe nothing to the planner: a simulator and a brute force."""

import heapq
import itertools
import random

from membridge._planner import Segment, Trace


def inputs_of(trace):
    made = {value for segment in trace.segments for value in segment.makes}
    read = {value for segment in trace.segments for value in segment.reads}
    return {*read, *trace.held, *trace.kept} - made


def start_of(trace):
    """The values that begin in memory, and those that begin with a copy."""
    return inputs_of(trace) - {*trace.away}, {*trace.away, *trace.copied}


def simulate(trace, actions, link=None):
    """Assert that the actions can be carried out. Returns the peak, and the serial time."""
    (here, copies), now, peak, seconds = start_of(trace), 0, 0, 0.0
    level = sum(trace.sizes[value] for value in here)
    for kind, index in actions:
        if kind in ("run", "replay"):
            segment = trace.segments[index]
            assert index == now if kind == "run" else index < now and segment.replayable
            assert here.issuperset(segment.reads), (kind, index)
            peak = max(peak, level + segment.scratch + sum(trace.sizes[v] for v in segment.makes))
            new = set(segment.makes) - here - copies
            here |= new
            level += sum(trace.sizes[value] for value in new)
            seconds += segment.seconds
            now += kind == "run"
        elif kind == "fetch":
            assert index in copies
            assert index not in here
            here.add(index)
            level += trace.sizes[index]
            seconds += trace.sizes[index] / link.back
        else:
            assert trace.held.get(index, -1) < now, f"{index} is held"
            assert index in here or (kind == "free" and index in copies)
            level -= trace.sizes[index] * (index in here)
            here.discard(index)
            if kind == "free":
                copies.discard(index)
            elif index not in copies:
                copies.add(index)
                seconds += trace.sizes[index] / link.out
    assert now == len(trace.segments)
    held = {value for value, end in trace.held.items() if end >= now}
    assert here >= held
    assert here | copies == held | {*trace.kept}
    return peak, seconds


def brute_force(trace, budget, link):
    """The least time of any schedule, by a search of all states. None if there is no schedule."""
    plain, order = sum(segment.seconds for segment in trace.segments), itertools.count()
    queue, seen = [(plain, 0, 0, *map(frozenset, start_of(trace)))], set()
    while queue:
        seconds, _, now, here, copies = heapq.heappop(queue)
        if now == len(trace.segments):
            if (here | copies).issuperset(trace.kept):
                return seconds
            continue
        if (now, here, copies) in seen:
            continue
        seen.add((now, here, copies))
        level, moves = sum(trace.sizes[value] for value in here), []
        for index, (reads, makes, time, scratch, replayable) in enumerate(trace.segments):
            needs = level + scratch + sum(trace.sizes[value] for value in makes)
            if here >= {*reads} and needs <= budget:
                if index == now:
                    moves.append((0, now + 1, here | {*makes}, copies))
                elif index < now and replayable:
                    moves.append((time, now, here | {*makes}, copies))
        for value in here:
            if trace.held.get(value, -1) < now:
                moves.append((0, now, here - {value}, copies))
                if link and value not in copies:
                    time = trace.sizes[value] / link.out
                    moves.append((time, now, here - {value}, copies | {value}))
        moves += [(trace.sizes[v] / link.back, now, here | {v}, copies) for v in copies - here]
        for time, *state in moves:
            heapq.heappush(queue, (seconds + time, -next(order), *state))
    return None


def random_trace(seed, most):
    """Any shape: several results, values that nobody reads, holders that let go early."""
    draw = random.Random(seed)
    count = draw.randint(1, most)
    sizes, segments, held = [draw.randint(1, 9) for _ in range(draw.randint(1, 2))], [], {}
    held = {value: draw.randint(0, count) for value in range(len(sizes)) if draw.random() < 0.5}
    for time in range(count):
        reads = [draw.randrange(len(sizes)) for _ in range(draw.randint(0, 3))]
        makes = range(len(sizes), len(sizes) + draw.choice([0, 1, 1, 1, 1, 2, 3]))
        sizes += [draw.randint(0, 9) for _ in makes]
        held |= {value: draw.randint(time, count) for value in makes if draw.random() < 0.15}
        scratch, replayable = draw.choice([0, 0, 4]), draw.random() < 0.8
        segments.append(Segment((*reads,), (*makes,), draw.randint(0, 9), scratch, replayable))
    return Trace(segments, sizes, held)


def with_tiers(trace, seed):
    """The same trace, with inputs that start in the slower tier and values that may end there."""
    draw, inputs = random.Random(seed), inputs_of(trace)
    values = sorted({*inputs, *(value for segment in trace.segments for value in segment.makes)})
    kept = {value for value in values if draw.random() < 0.3}
    clean = {value for value in sorted(inputs) if draw.random() < 0.6}
    away = {value for value in sorted(clean) if draw.random() < 0.6}
    held = {value: end for value, end in trace.held.items() if value not in away}
    kept |= {value for value in away if value in trace.held}
    return trace._replace(held=held, kept=kept, away=away, copied=clean - away)


def frozen_layers(layers):
    """A forward pass whose weights start in the slower tier, and outlive the step."""
    weights = range(layers + 1, 2 * layers + 1)
    segments = [Segment((i, weight), (i + 1,), 1.0, 0, True) for i, weight in enumerate(weights)]
    return Trace(segments, [1] * (layers + 1) + [100] * layers, {layers: layers}, weights, weights)


def chain(layers, sizes=None, seconds=None):
    """Layers forward and then backward. The backward of each reads that layer's input."""
    sizes, seconds = sizes or [100] * (layers + 1), seconds or [1.0] * layers
    segments = [Segment((i,), (i + 1,), seconds[i], 0, True) for i in range(layers)]
    for step, i in enumerate(reversed(range(layers))):
        segments.append(Segment((layers + step, i), (layers + step + 1,), 2 * seconds[i]))
    return Trace(segments, [*sizes, *sizes[-2::-1]], {0: 2 * layers, 2 * layers: 2 * layers})


def residual_network(blocks):
    """Each block is norm, widen, activate, narrow and add. The caller keeps the weights."""
    sizes, segments, kept, tape = [1000], [], [0], []

    def value(size):
        sizes.append(size)
        return len(sizes) - 1

    def apply(reads, size, seconds):
        segments.append(Segment(reads, (value(size),), seconds, 0, True))
        return len(sizes) - 1

    x = 0
    for _ in range(blocks):
        up, down = value(10), value(10)
        normed = apply((x,), 1000, 0.1)
        wide = apply((normed, up), 4000, 2.0)
        active = apply((wide,), 4000, 0.2)
        tape.append((x, normed, wide, active, up, down))
        x = apply((x, apply((active, down), 1000, 2.0)), 1000, 0.1)
        kept += [up, down]
    for entry, normed, wide, active, up, down in reversed(tape):
        kept.append(apply((x, active), 10, 2.0))
        gradient = apply((apply((x, down), 4000, 2.0), wide), 4000, 0.2)
        kept.append(apply((gradient, normed), 10, 2.0))
        x = apply((x, apply((apply((gradient, up), 1000, 2.0), entry), 1000, 0.1)), 1000, 0.1)
    return Trace(segments, sizes, dict.fromkeys(kept, len(segments)))
