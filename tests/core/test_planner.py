"""The planner, against a simulator and a brute force."""

import random
import statistics
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from membridge._planner import Link, Segment, Trace, cut, merge, plan
from tests.core.schedules import (
    brute_force,
    chain,
    frozen_layers,
    random_trace,
    residual_network,
    simulate,
    with_tiers,
)

SLOW, FAST, AMPLE = Link(1, 1, False), Link(1e6, 1e6, False), 10**15
traces = st.integers(0, 2**32).map(lambda seed: random_trace(seed, 20))
links = st.sampled_from([None, SLOW, FAST, Link(3, 5, True)])


def kinds(schedule):
    return Counter(action.kind for action in schedule.actions)


def plain_peak(trace):
    return plan(trace, AMPLE, FAST).peak


@given(traces, links, st.floats(0, 1), st.integers(0, 99))
def test_a_schedule_can_be_carried_out_and_keeps_its_word(trace, link, share, seed):
    trace = with_tiers(trace, seed) if link and seed % 3 else trace
    budget = int(share * plain_peak(trace))
    schedule = plan(trace, budget, link)
    peak, serial_seconds = simulate(trace, schedule.actions, link)
    assert schedule.peak == peak <= plain_peak(trace)
    assert schedule.fits == (peak <= budget)
    if link and link.overlaps:
        assert schedule.seconds <= serial_seconds + 1e-9
    else:
        assert schedule.seconds == pytest.approx(serial_seconds)


@given(traces, links)
def test_nothing_is_evicted_when_it_all_fits(trace, link):
    schedule = plan(trace, plain_peak(trace), link)
    assert schedule.fits
    assert set(kinds(schedule)) <= {"run", "free"}


@pytest.mark.parametrize("tiers", [False, True], ids=["all in memory", "state in either tier"])
def test_small_traces_are_near_the_best_possible(tiers):
    ratios, missed = [], 0
    for seed in range(900):
        draw, link = random.Random(seed), [None, SLOW, Link(10, 10, False)][seed % 3]
        sizes = [draw.randint(1, 9) for _ in range(draw.randint(3, 6))]
        trace = random_trace(seed, 7) if seed % 2 else chain(len(sizes) - 1, sizes, sizes[:0:-1])
        if tiers:
            trace, link = with_tiers(trace, seed), link or SLOW
        least, most = plan(trace, 0, SLOW).peak, plain_peak(trace)
        if least == most or len(trace.sizes) > (7 if link else 11):
            continue
        budget = draw.randrange(least, most)
        best, schedule = brute_force(trace, budget, link), plan(trace, budget, link)
        if best is None:
            assert not schedule.fits
        elif schedule.fits:
            ratios.append(schedule.seconds / best)
        else:
            assert link is None
            missed += 1
    assert len(ratios) > 150
    assert missed <= len(ratios) / 50
    assert statistics.mean(ratios) < (1.02 if tiers else 1.01)
    assert 0.999 < min(ratios) <= max(ratios) < 1.35


@given(st.integers(0, 2**32))
def test_with_a_link_no_schedule_takes_less_memory(seed):
    trace = with_tiers(random_trace(seed, 3), seed) if seed % 2 else random_trace(seed, 3)
    if least := plan(trace, 0, FAST).peak:
        assert brute_force(trace, least - 1, Link(1e9, 1e9, False)) is None


def test_a_slow_link_recomputes_and_a_fast_one_pages_only_the_excess():
    trace = chain(101)
    budget = plain_peak(trace) - 17 * 100
    slow, fast = (kinds(plan(trace, budget, link)) for link in (SLOW, FAST))
    assert (slow["replay"], slow["page"]) == (17, 0)
    assert (fast["replay"], fast["page"], fast["fetch"]) == (0, 17, 17)


def test_weights_that_have_a_clean_copy_are_read_once_and_never_written():
    trace, link = frozen_layers(23), Link(1e-9, 100, False)
    schedule = plan(trace, 350, link)
    assert schedule.fits
    assert simulate(trace, schedule.actions, link)[1] == 23 + 23


def test_cheap_operations_are_the_ones_replayed():
    trace = residual_network(11)
    schedule = plan(trace, int(0.65 * plain_peak(trace)), None)
    replayed = [trace.segments[index] for kind, index in schedule.actions if kind == "replay"]
    assert schedule.fits
    assert max(segment.seconds for segment in replayed) == 0.2


def test_copies_that_overlap_with_compute_cost_no_time():
    trace = chain(101)
    schedule = plan(trace, plain_peak(trace) // 2, Link(200, 200, True))
    assert kinds(schedule)["fetch"] > 50
    assert schedule.seconds == plan(trace, AMPLE, None).seconds


@pytest.mark.parametrize("layers", [100, 10_000])
def test_recomputing_alone_reaches_the_square_root_for_one_more_forward_pass(layers):
    trace = chain(layers)
    schedule = plan(trace, int(2 * layers**0.5) * 100, None)
    assert schedule.fits
    assert simulate(trace, schedule.actions)[0] == schedule.peak
    assert kinds(schedule)["replay"] <= 1.05 * layers


def test_what_comes_from_a_key_that_is_read_once_can_be_recomputed():
    segments = [Segment((0,), (1,), 1, 0, True), Segment((), (2,), 1), Segment((1,), (), 1)]
    schedule = plan(Trace(segments, [8, 10_000, 10_000]), 11_000, None)
    assert schedule.fits


def test_the_segment_that_cannot_fit_is_named():
    trace = chain(7)
    trace.segments[9] = trace.segments[9]._replace(scratch=5000)
    schedule = plan(trace, 1000, FAST)
    assert (schedule.fits, schedule.worst, schedule.peak) == (False, 9, 5400)


@given(traces, st.integers(0, 60), st.booleans())
def test_merged_segments_compute_the_same_within_their_size(trace, most, with_keys):
    cuts = cut(trace, most, [len(part.reads) for part in trace.segments] if with_keys else None)
    assert [index for span in cuts for index in span] == list(range(len(trace.segments)))
    merged = merge(trace, cuts)
    peak, seconds = simulate(merged, plan(merged, AMPLE, None).actions)
    assert peak >= plain_peak(trace)
    assert seconds == sum(part.seconds for part in trace.segments)
    kept = {value for value, end in trace.held.items() if end == len(trace.segments)}
    assert kept == {value for value, end in merged.held.items() if end == len(cuts)}

    def needs(segment):
        values = {*segment.reads} - kept | {*segment.makes}
        return segment.scratch + sum(trace.sizes[value] for value in values)

    for span, segment in zip(cuts, merged.segments, strict=True):
        first = trace.segments[span.start]
        alone = needs(first) + sum(trace.sizes[value] for value in {*first.reads} & kept)
        assert needs(segment) <= max(most, alone)


@pytest.mark.parametrize("most", [9_000, 13_000, 17_000, 29_000, 47_000])
def test_more_layers_bring_no_more_kinds_of_segment(most):
    def distinct(blocks):
        trace = residual_network(blocks)
        keys = [
            tuple(trace.sizes[value] for value in (*part.reads, *part.makes))
            for part in trace.segments
        ]
        return len({tuple(keys[span.start : span.stop]) for span in cut(trace, most, keys)})

    assert distinct(97) <= min(12, distinct(13) + 2)


def test_cuts_fall_where_few_bytes_cross():
    # Each operation also leaves a value for the very end, so that segments cannot go on for ever.
    sizes = [1, *[100, 100, 100, 100, 1] * 7, *[50] * 35]
    operations = [Segment((i,), (i + 1, i + 36), 1) for i in range(35)]
    cuts = cut(Trace(operations, sizes, dict.fromkeys(range(35, 71), 35)), 600)
    assert len(cuts) > 3
    assert all(sizes[span.stop] == 1 for span in cuts)
