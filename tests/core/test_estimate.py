"""The parts of `estimate` that need no framework."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import membridge
from membridge._estimate import Estimate, objects, search
from membridge._estimate.batch import Batch
from membridge._estimate.eager import EagerOperator, EagerStep
from membridge._estimate.protocol import CannotEstimate, Footprint, Stage
from membridge._planner import Link, Segment, Trace
from membridge._trace import liveness
from membridge._trace.liveness import Operation
from tests.scripts import run_code

LINES = st.lists(st.tuples(st.integers(0, 10**6), st.integers(0, 10**4)), max_size=3)


@given(LINES, st.integers(1, 10**4), st.integers(0, 10**7), st.integers(1, 5000))
def test_the_search_finds_the_last_row_count_that_fits_in_few_looks(lines, slope, memory, start):
    looked = set()

    def peak(rows):
        looked.add(rows)
        return max(fixed + each * rows for fixed, each in [*lines, (0, slope)])

    found = search.most_rows(peak, memory, start)
    assert len(looked) <= 20
    assert found == 0 or peak(found) <= memory
    assert peak(found + 1) > memory


def test_the_search_ends_when_rows_cost_nothing():
    assert search.most_rows(lambda rows: 5, 10, 8) == search.MOST_ROWS


def test_a_buffer_lives_until_its_last_reader_or_to_the_end_if_kept():
    chain = [
        Operation([], {"a": 100}),
        Operation(["a"], {"b": 10}),
        Operation(["b"], {"c": 50}, scratch=7),
    ]
    assert liveness.peak(chain) == 110
    assert liveness.peak(chain, kept=["a"]) == 167


def test_an_operation_in_place_reuses_only_an_input_that_nothing_else_needs():
    chain = [Operation([], {"a": 100}), Operation(["a"], {"b": 100}, in_place=True)]
    assert liveness.peak(chain) == 100
    assert liveness.peak([*chain, Operation(["a"], {})]) == 200


def made_up(memory, weights=(("a", 600), ("b", 400)), row=10, gaps=(), only=None):
    def trace(rows):
        if only not in (None, rows):
            raise CannotEstimate("Cannot trace the step.")
        return Footprint(list(weights), 1000, 1000, row * rows, 3000 + row * rows, "host", gaps)

    return Estimate(trace, 8, memory)


@pytest.mark.parametrize(
    ("estimate", "words"),
    [
        (made_up(4000), "It fits in 4 kB, with 920 B to spare."),
        (made_up(3050), "It does not fit in 3.05 kB. Slices of 5 rows do"),
        (made_up(2500), "optimizer state take 3 kB. Make a smaller."),
        (made_up(5000, row=4000), "a single example is too large"),
        (made_up(4000, gaps=["a workspace"]), "It may fit"),
        (made_up(4000, gaps=["a workspace"]), "lower bound: it leaves out a workspace."),
        (made_up(3050, only=8), "the largest batch is unknown"),
    ],
)
def test_the_verdict_follows_from_the_numbers(estimate, words):
    assert words in " ".join(str(estimate).split())


def chain(layers=20, size=10**6):
    """Each layer's result is kept for the backward pass, which needs three at a time."""
    forward = [Segment((i - 1,) * bool(i), (i,), 0.01, 0, True) for i in range(layers)]
    backward = [
        Segment((layers - 1 - i, layers - 1 + i), (layers + i,), 0.02) for i in range(layers)
    ]
    trace, peak = Trace([*forward, *backward], [size] * 2 * layers), (layers + 1) * size
    stage = Stage(peak, 0.03 * layers, lambda most: trace)
    footprint = Footprint([], 0, 0, peak, peak, "host", stages=lambda machine: [stage])
    return Estimate(lambda rows: footprint, 1, None)


def test_the_slowdown_rises_as_memory_falls_to_the_least():
    estimate = chain()
    assert estimate.min_memory() == 3 * 10**6
    slowdowns = [estimate.slowdown(size) for size in ("21MB", "15MB", "8MB", "3MB", "2.9MB")]
    assert slowdowns == sorted(set(slowdowns))
    assert (slowdowns[0], slowdowns[-1]) == (1, float("inf"))


def eager_layers(count, is_trained):
    """Each operator takes a second, and reads one weight of 1 GB."""
    operators = [EagerOperator((i,), (i,) * is_trained, 1.0) for i in range(count)]
    weights = frozenset(range(count))
    return EagerStep(operators, [10**9] * count, weights, weights, count * 10**9, "host")


@pytest.mark.parametrize("is_trained", [False, True])
@pytest.mark.parametrize(("memory", "moved"), [(21, 0), (15.5, 5), (5.5, 15), (0.5, 20)])
def test_an_eager_step_moves_what_does_not_fit_and_writes_only_what_changed(
    memory, moved, is_trained
):
    seconds = eager_layers(20, is_trained).seconds_in(int(memory * 1e9), Link(1e9, 1e9, False))
    assert seconds == pytest.approx(20 + moved * (1 + is_trained), abs=1.01)


def test_a_devices_copies_hide_behind_its_work_unless_they_take_longer():
    step = eager_layers(100, is_trained=True)
    assert step.seconds_in(20 * 10**9, Link(2e9, 2e9, True)) == pytest.approx(100, rel=0.02)
    assert step.seconds_in(20 * 10**9, Link(1e8, 1e8, True)) > 800


def test_a_step_that_cannot_be_paged_needs_its_peak():
    assert made_up(4000).min_memory() == 3080


def test_a_layer_name_stays_text_in_a_notebook_and_in_a_terminal():
    estimate = made_up(2500, weights=[("<img src=x>[bold]\x1b[2J", 1000)])
    assert "<img" not in estimate._repr_html_()
    assert estimate._repr_html_().count("&lt;img src=x&gt;") == 2
    assert str(estimate).count("<img src=x>[bold]\\x1b[2J") == 2


@pytest.mark.parametrize(
    ("arguments", "options", "words"),
    [
        ((3, print), {}, "build must be a function"),
        ((dict, None), {}, "step must be a function"),
        ((dict, print, np.ones(3)), {"memory": "lots"}, "memory must be a number of bytes"),
    ],
)
def test_bad_arguments_are_named(arguments, options, words):
    with pytest.raises(membridge.UsageError, match=words):
        membridge.estimate(*arguments, **options)


def test_with_no_framework_it_says_so_and_builds_nothing():
    message = run_code("""
        import json, membridge
        try:
            membridge.estimate(lambda: 1 / 0, print)
        except membridge.UsageError as error:
            print(json.dumps(str(error)))
    """)
    assert "Import the framework before" in message


def test_the_rows_are_what_most_arrays_agree_on():
    tokens, mask = np.ones((4, 512)), np.ones((512, 512))
    batch = Batch((tokens, mask, tokens))
    assert batch.resized(9, lambda array, shape: shape) == ((9, 512), (512, 512), (9, 512))


def test_a_weight_is_found_and_named_by_the_shortest_way_to_it():
    layer = chain = {"kernel": {"value": np.ones(1)}}
    for _ in range(15):
        chain = [chain]
    found = objects.named({"nodes": chain, "layer": layer}, lambda x: isinstance(x, np.ndarray))
    assert [path for path, _ in found] == [("layer", "kernel", "value")]
