"""The guard's pure policy: slice sizes, and the causes of a failure."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import membridge
from membridge._diagnosis import causes
from membridge._diagnosis.causes import Batch, Cure, Evidence
from membridge._diagnosis.inventory import Holding
from membridge._diagnosis.stack import Leftover
from membridge._guard.execution.attempt import running
from membridge._memory import Reading
from membridge._slices import sizes as slice_sizes

GB = 10**9


@given(st.integers(1, 500), st.integers(1, 70), st.integers(1, 2))
def test_cuts_cover_each_row_once_within_their_bounds(rows, size, least):
    size = max(size, least)
    cuts = slice_sizes.cut(rows, size, least)
    assert [row for cut in cuts for row in cut] == list(range(rows))
    assert all(min(least, rows) <= len(cut) <= max(size, 2 * least - 1) for cut in cuts)
    assert len({len(cut) for cut in cuts}) <= 3


@given(st.integers(1, 10**6), st.none() | st.integers(1, 1000))
def test_sizes_fall_through_powers_of_two_to_one_row(rows, most):
    first, *rest = sizes = slice_sizes.sizes(rows, most, 1)
    assert (first, sizes[-1]) == (min(rows, most or rows), 1)
    assert all(a > b and b.bit_count() == 1 for a, b in pairwise([first, *rest]))


class Step:
    """A guarded step on numpy, which fails if its rows take more than `room` bytes."""

    membridge_holds = ()

    def __init__(self):
        self.guard = membridge.guard(self.function, split="x", watch=False, wait=0, inexact="allow")

    def function(self, x):
        if not running.attempt.trial and not self.fitted:
            self.tried.append(len(x))
            self.fitted = x.nbytes <= self.room
            if not self.fitted:
                raise MemoryError
        return x.mean()

    def run(self, rows, row_bytes, room):
        """The sizes that one call tried."""
        self.tried, self.fitted, self.room = [], False, room
        self.guard(np.zeros((rows, row_bytes), np.uint8))
        return list(dict.fromkeys(self.tried))


@pytest.mark.filterwarnings("ignore::membridge.GuardWarning")
@settings(max_examples=6)
@given(st.integers(3, 60), st.integers(1, 40))
def test_larger_sizes_are_tried_neither_too_often_nor_too_seldom(rows, room):
    step, room = Step(), min(room, rows - 1)
    tries = [call for call in range(1, 500) if len(step.run(rows, 1, room)) > 1]
    assert all(10 <= b - a <= 100 for a, b in pairwise(tries))
    assert tries[-1] >= 400


def test_one_long_batch_does_not_slow_the_short_ones():
    step = Step()
    assert step.run(37, 1000, 4000) == [37, 16, 8, 4]
    assert step.run(37, 100, 4000) == [37]
    assert step.run(37, 1000, 4000) == [4]


def test_slices_grow_step_by_step_when_some_memory_returns():
    step = Step()
    step.run(97, 1, 4)
    assert [step.run(97, 1, 40)[-1] for _ in range(2, 50)][::10] == [4, 8, 16, 32, 32]


def weight(size, name="model.fc.weight", is_trained=True):
    return Holding("weights", name, size, (7, 7), "cuda:0", is_trained)


# The figures of a 16 GB card, in the form that torch and the driver report them.
CARD = Evidence(
    pool="cuda:0",
    idle=Reading(used=1 * GB, peak=None, free=14.5 * GB, total=16 * GB),
    failing=Reading(used=15.2 * GB, peak=None, free=0.3 * GB, total=16 * GB, cached=0.1 * GB),
    requested=GB // 2,
    holdings=[weight(4 * 10**6)],
    fragmentation_fix="PYTORCH_ALLOC_CONF=expandable_segments:True",
    batch=Batch(1, example="Row 3"),
)
SHARED = {
    "idle": Reading(1 * GB, None, 2 * GB, 16 * GB),
    "failing": Reading(2.9 * GB, None, 0.1 * GB, 16 * GB),
    "neighbours": [("process 4242 (python)", 12 * GB)],
}
FULL = Reading(GB, None, 0, 16 * GB, GB)
FULL_HOST = {"pool": "host", "idle": FULL, "failing": FULL, "requested": 4 * 10**6}
DENSE = {"holdings": [weight(8 * GB, "dense")], "idle": Reading(8.5 * GB, None, 7 * GB, 16 * GB)}
LAYERS = {"holdings": [weight(GB)] * 5, "failing": Reading(15.2 * GB, None, 0.3 * GB, 16 * GB)}
LAYERS["holdings"] += [Holding("gradients", "", 5 * GB), Holding("optimizer state", "", 4 * GB)]
ROWS = Batch(64, True, "Use {rows}.")


@pytest.mark.parametrize(
    ("changes", "cause", "words"),
    [
        ({}, "example", "Row 3"),
        ({"batch": ROWS}, "batch", "64 rows at once are too many. Use 31."),
        (SHARED, "neighbour", "process 4242 (python) holds 12 GB"),
        ({**SHARED, "requested": 40 * GB}, "example", "Row 3"),
        (
            {
                "idle": Reading(GB, None, GB, 16 * GB, 2 * GB),
                "failing": Reading(2 * GB, None, 0, 16 * GB, 2 * GB),
            },
            "example",
            "Row 3",
        ),
        (
            {"failing": Reading(11 * GB, None, 4.6 * GB, 16 * GB, cached=4.5 * GB)},
            "fragmentation",
            "expandable_segments",
        ),
        (DENSE, "model", "Make `dense`"),
        ({**DENSE, "trains": False, "batch": ROWS}, "batch", "64 rows"),
        ({**LAYERS, "states_per_weight": 2, "batch": ROWS}, "model", "Freeze"),
        ({"phase": "optimizer"}, "model", "No batch size helps"),
        ({"phase": "building", "batch": ROWS}, "model", "The weights do not fit"),
        ({"phase": None}, "data", "move one batch at a time"),
        (FULL_HOST, "model", "No batch size helps"),
        ({**FULL_HOST, "holdings": [weight(999)], "requested": None}, "unknown", "no tensor"),
        ({**FULL_HOST, "compiled": 300 * 10**6}, "code", "Raise the limit by 300 MB"),
        ({**FULL_HOST, "phase": None, "compiled": 300 * 10**6}, "code", "Compiled code"),
        ({"leak": "`history` holds 212 tensors"}, "leak", "`history`"),
        ({"leftover": Leftover(("old",), "a.py:7", 5 * GB)}, "leak", "`old = None` before a.py:7"),
        ({"garbage": 5 * GB}, "leak", "gc.collect()"),
        ({"requested": None, "failing": CARD.idle}, "unknown", "Nothing"),
    ],
)
def test_each_cause_from_a_gpus_readings(changes, cause, words):
    found, why, advice = causes.explain(replace(CARD, **changes))
    assert found == cause
    assert words in " ".join([why, *advice])


@given(saves=st.integers(0, 16 * GB), requested=st.integers(GB // 2, 12 * GB))
def test_a_cure_is_offered_only_if_it_saves_what_is_lacking(saves, requested):
    evidence = replace(CARD, requested=requested, cures=[Cure(saves, "Do this.")])
    is_offered = any("Do this" in text for text in causes.explain(evidence).advice)
    assert is_offered == (saves >= max(requested - 0.3 * GB + 4 * 10**6, 1.4504 * GB))


def test_a_frozen_model_is_not_told_to_freeze():
    frozen = replace(CARD, holdings=[weight(GB, is_trained=False)] * 15, idle=CARD.failing)
    cause, _, advice = causes.explain(replace(frozen, requested=GB))
    assert (cause, len(advice), "precision" in advice[0]) == ("model", 1, True)


@pytest.mark.parametrize(
    ("text", "pool"),
    [
        ("CUDA out of memory. Tried to allocate 2 GiB. GPU 1 has", "cuda:1"),
        ("CUDA error: out of memory", "cuda:0"),
        ("RuntimeError: DefaultCPUAllocator: can't allocate memory", "host"),
    ],
)
def test_the_pool_that_failed_is_told_from_the_text(text, pool):
    pools = {"host": CARD.idle, "cuda:0": CARD.failing, "cuda:1": CARD.idle}
    assert causes.failing_pool(text, pools) == pool
