"""The runner, on a small network in numpy whose device counts its bytes and can run out."""

import collections
import threading
import time
import weakref

import numpy as np
import pytest

from membridge._growth.repeats import BuildLog
from membridge._io.pagefile import SpillError
from membridge._io.tiers import Tiers
from membridge._paging.compiled.runner import Runner
from membridge._paging.compiled.values import Values
from membridge._planner import Segment, Trace
from tests.core.schedules import chain

LAYERS, WIDTH = 23, 1009
BYTES = WIDTH * 8


class Network:
    pool = "host"

    def __init__(self, capacity=10**9, hidden=0):
        self.trace = chain(LAYERS, [BYTES] * (LAYERS + 1))
        self.capacity, self.hidden = capacity, hidden
        self.runs, self.failures, self.peak, self.without_effect = [], 0, 0, True
        self._alive, self._lock = weakref.WeakValueDictionary(), threading.Lock()

    def allocate(self, scratch=0):
        with self._lock:
            level = (len(self._alive) + 1) * BYTES + scratch
            if level > self.capacity:
                self.failures += 1
                raise MemoryError("The device is full.")
            self.peak, array = max(self.peak, level), np.empty(WIDTH)
            self._alive[id(array)] = array
            return array

    def run(self, segment, inputs):
        self.runs.append(segment)
        out = self.allocate(self.hidden if segment == LAYERS else 0)
        if segment < LAYERS:
            return [np.sin(inputs[0] + segment, out=out)]
        return [np.multiply(inputs[0], np.cos(inputs[1] + (2 * LAYERS - 1 - segment)), out=out)]

    def retriable(self, segment):
        return self.without_effect

    def page(self, value, tiers):
        page = tiers.write(value.data)

        def fetch():
            page.read_into((array := self.allocate()).data)
            return array

        return fetch

    def describe(self, segment):
        return f"layer {segment}"


class PagingContext:
    def __init__(self, spill):
        self.tiers, self.counts, self.named = Tiers(spill), collections.Counter(), []
        self.tiers.timed("out", False, 10**9, 1e-3)  # So that copying always beats computing.
        self.tiers.timed("back", False, 10**9, 1e-3)
        self.tiers.timed = lambda *copy: None

    def count(self, **counts):
        self.counts.update(counts)

    def too_large(self, what, size):
        self.named.append((what, size))


def step(runner, network, context, budget):
    x = network.allocate()
    x[:] = np.linspace(0, 1, WIDTH)
    return runner.run(context, {0: x}, budget)[2 * LAYERS].copy()


@pytest.fixture(scope="module")
def expected():
    values = [np.linspace(0, 1, WIDTH)]
    for layer in range(LAYERS):
        values.append(np.sin(values[-1] + layer))
    gradient = values.pop()
    for layer in reversed(range(LAYERS)):
        gradient = gradient * np.cos(values[layer] + layer)
    return gradient


@pytest.mark.parametrize("spill", [None, False])
@pytest.mark.parametrize("arrays", [8, 13])
def test_a_step_stays_in_its_budget_with_the_same_result(expected, spill, arrays):
    network, context = Network(arrays * BYTES), PagingContext(spill)
    runner = Runner(network)
    for _ in range(5):
        np.testing.assert_array_equal(step(runner, network, context, arrays * BYTES), expected)
    assert network.failures == 0
    assert context.counts["recomputed" if spill is False else "paged"] > 0
    assert spill is None or not context.counts["paged"]


def test_only_the_excess_is_paged_and_nothing_once_memory_is_back(expected):
    network, context = Network(), PagingContext(None)
    runner, plain = Runner(network), (LAYERS + 2) * BYTES
    for budget, paged in [(plain - 7 * BYTES, 7)] * 5 + [(plain, 0), (plain - 3 * BYTES, 3)]:
        context.counts.clear()
        np.testing.assert_array_equal(step(runner, network, context, budget), expected)
        assert context.counts["paged"] + context.counts["recomputed"] == paged * BYTES


def test_a_segment_that_fails_is_retried_alone_and_later_steps_leave_it_room(expected):
    network, context = Network(17 * BYTES, hidden=5 * BYTES), PagingContext(None)
    runner = Runner(network)
    np.testing.assert_array_equal(step(runner, network, context, 17 * BYTES), expected)
    assert network.runs == sorted([*range(2 * LAYERS), LAYERS])
    for _ in range(8):
        np.testing.assert_array_equal(step(runner, network, context, 17 * BYTES), expected)
    learnt = network.failures
    for _ in range(20):
        step(runner, network, context, 17 * BYTES)
    assert network.failures == learnt


def test_a_budget_that_is_far_too_high_is_survived(expected):
    network, context = Network(6 * BYTES), PagingContext(None)
    runner = Runner(network)
    for _ in range(3):
        np.testing.assert_array_equal(step(runner, network, context, 20 * BYTES), expected)


def test_a_segment_that_may_have_had_an_effect_is_not_run_again():
    network, context = Network(17 * BYTES, hidden=5 * BYTES), PagingContext(None)
    network.without_effect = False
    with pytest.raises(MemoryError, match="device is full"):
        step(Runner(network), network, context, 17 * BYTES)
    assert network.runs.count(LAYERS) == 1


def test_a_segment_that_never_fits_is_named():
    network, context = Network(17 * BYTES, hidden=16 * BYTES), PagingContext(None)
    with pytest.raises(MemoryError, match="device is full"):
        step(Runner(network), network, context, 17 * BYTES)
    assert context.named == [(f"layer {LAYERS}", 3 * BYTES)]


def test_results_that_do_not_fit_end_in_the_slower_tier_and_start_there_in_the_next_call():
    network, context, count = Network(5 * BYTES), PagingContext(None), 11
    segments = [Segment((i,), (count + i,), 1.0) for i in range(count)]
    network.trace = Trace(segments, [BYTES] * 2 * count, kept=range(count, 2 * count))
    runner, expected = Runner(network), np.zeros((count, WIDTH))
    inputs, copies = {}, {i: network.page(expected[i], context.tiers) for i in range(count)}
    for _ in range(9):
        results = runner.run(context, inputs, 5 * BYTES, copies)
        inputs = {number - count: results.pop(number) for number in list(results)}
        copies = {number - count: fetch for number, fetch in copies.items()}
        expected = np.sin(expected + np.arange(count)[:, None])
    got = [(inputs[i] if i in inputs else copies[i]()).copy() for i in range(count)]
    np.testing.assert_array_equal(got, expected)
    assert network.failures == 0


class Device(Network):
    """Each copy takes a moment, in which it looks for one in the other direction."""

    pool, crossings, seconds_out = "cuda:0", 0, 0.002

    def __init__(self, capacity):
        super().__init__(capacity)
        self._running = collections.Counter()

    def _copy(self, direction, work):
        self._running[direction] += 1
        time.sleep(self.seconds_out if direction == "out" else 0.002)
        result = work()
        self.crossings += len(+self._running.copy()) > 1
        self._running[direction] -= 1
        return result

    def page(self, value, tiers):
        fetch = self._copy("out", lambda: Network.page(self, value, tiers))
        return lambda: self._copy("back", fetch)


def test_a_device_copies_in_both_directions_at_once_and_within_its_memory():
    device, context, count = Device(7 * BYTES), PagingContext(None), 23
    segments = [Segment((i,), (count + i,), 1.0) for i in range(count)]
    device.trace = Trace(segments, [BYTES] * 2 * count, kept=range(count, 2 * count))
    copies = {i: device.page(np.zeros(WIDTH), context.tiers) for i in range(count)}
    results = Runner(device).run(context, {}, 7 * BYTES, copies)
    got = [results.pop(count + i, None) for i in range(count)]
    got = [x if x is None else x[0] for x in got]
    got = [copies[count + i]()[0] if x is None else x for i, x in enumerate(got)]
    assert got == list(np.sin(np.arange(count)))
    assert device.crossings > 0
    assert device.failures == 0


def test_a_fetch_waits_for_the_copy_out_whose_memory_it_needs():
    device, context = Device(2 * BYTES), PagingContext(None)
    copies = {2: device.page(np.ones(WIDTH), context.tiers)}
    inputs, device.seconds_out = {0: device.allocate(), 1: device.allocate()}, 0.3
    with Values(device, context, inputs, copies, 2 * BYTES) as values:
        values.page(0)
        assert values.get([2])[0].sum() == WIDTH


def test_whoever_lends_an_input_is_told_once_when_it_is_paged_or_used_up():
    network, context, told = Network(), PagingContext(None), []
    segments = [Segment((0,), (2,), 1.0, BYTES), Segment((1, 2), (3,), 1.0)]
    network.trace = Trace(segments, [BYTES] * 4, {3: 2}, kept=[1])
    inputs = {0: np.zeros(WIDTH), 1: np.ones(WIDTH)}
    Runner(network).run(context, inputs, 3 * BYTES, left=lambda *news: told.append(news))
    assert [(number, fetch and fetch().sum()) for number, fetch in told] == [(1, WIDTH), (0, None)]


def test_a_foreseen_shortage_runs_nothing_and_keeps_the_inputs():
    network, context, inputs = Network(), PagingContext(None), {0: np.zeros(WIDTH)}
    with pytest.raises(MemoryError, match=r"needs at least 32.3 kB while it runs layer \d+"):
        Runner(network).run(context, inputs, 3 * BYTES)
    assert (network.runs, list(inputs), len(context.named)) == ([], [0], 1)


def test_a_folder_that_cannot_be_written_is_reported(tmp_path):
    (tmp_path / "file").touch()
    network = Network()
    with pytest.raises(SpillError, match="give spill= another folder"):
        step(Runner(network), network, PagingContext(tmp_path / "file" / "pages"), 8 * BYTES)


def test_new_segments_explain_a_rise_in_memory_to_the_watch_for_a_while():
    builds, recent = BuildLog(), []
    for number in (5, 10, 50):
        if number == 10:
            Runner(Network(8 * BYTES))
        builds.poll(number)
        recent.append(builds.is_recent())
    assert recent == [False, True, False]


def test_segments_are_new_when_they_first_run_long_after_their_plan(tmp_path):
    runner, builds = Runner(network := Network()), BuildLog()
    step(runner, network, PagingContext(tmp_path), 8 * BYTES)
    builds.poll(50)
    assert builds.is_recent()


def test_new_segments_that_never_let_up_explain_nothing():
    builds = BuildLog()
    for number in range(20, 2001, 20):
        Runner(Network(8 * BYTES))
        builds.poll(number)
    assert not builds.is_recent()
