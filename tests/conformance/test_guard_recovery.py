"""Recovery from real allocator errors, against the same training with no guard."""

import logging

import numpy as np
import pytest

import membridge
from tests.conformance.guard_jobs import batches, distance
from tests.unseen import Unseen

TOLERANCE = {"float64": 1e-9, "float32": 1e-5}


def split_guard(job, **options):
    return membridge.guard(split=("x", "y"), **options)(job.function)


@pytest.mark.parametrize("dtype", ["float64", "float32"])
@pytest.mark.parametrize("where", ["forward", "backward"])
@pytest.mark.parametrize("first_squeezed", [0, 3])
def test_training_through_a_squeeze_learns_the_same_weights(job, dtype, where, first_squeezed):
    plain, guarded = job(dtype=dtype), job(dtype=dtype)
    step, guarded.fails_in = split_guard(guarded), where
    for index, batch in enumerate(batches(6, dtype=dtype)):
        guarded.room = 9 if index >= first_squeezed else None
        expected, got = plain.train(plain.function, batch), guarded.train(step, batch)
        assert step.last.outcome == ("split" if guarded.room else "whole")
        for name in ("loss", "logits"):
            wanted = (
                expected[name].detach() if hasattr(expected[name], "detach") else expected[name]
            )
            assert got[name].dtype == wanted.dtype
            assert distance([got[name]], [wanted]) < TOLERANCE[dtype]
    assert distance(guarded.weights(), plain.weights()) < TOLERANCE[dtype]
    assert distance(guarded.weights(), job(dtype=dtype).weights()) > 0.01
    assert guarded.updates == plain.updates == 6
    assert step.last == ("split", [8, 8, 8, 8, 5], 0, True, None)
    assert (step.stats.calls, step.stats.split, step.stats.skipped) == (6, 6 - first_squeezed, 0)


def test_slices_grow_back_when_memory_returns(job):
    guarded, batch = job(), batches(1)[0]
    step, guarded.room = split_guard(guarded), 9
    guarded.train(step, batch)
    guarded.room, outcomes = None, []
    for _ in range(12):
        guarded.train(step, batch)
        outcomes.append(step.last.outcome)
    assert outcomes == ["split"] * 9 + ["whole"] * 3


def test_a_summed_loss_is_summed(job):
    plain, guarded, batch = job(loss="sum"), job(loss="sum"), batches(1)[0]
    plain.train(plain.function, batch)
    guarded.train(split_guard(guarded, reduction="sum", max_slice=8), batch)
    assert distance(guarded.weights(), plain.weights()) < 1e-9


def test_a_mean_over_tokens_is_weighted_and_an_empty_slice_adds_nothing(job):
    x, y = batches(1)[0]
    y[8:19] = y[30:33] = -1
    plain, guarded = job(loss="masked"), job(loss="masked")
    step = split_guard(guarded, max_slice=8, weight=lambda x, y: (np.asarray(y) >= 0).sum())
    plain.train(plain.function, (x, y))
    outputs = guarded.train(step, (x, y))
    assert distance(guarded.weights(), plain.weights()) < 1e-9
    assert (step.last.outcome, len(outputs["logits"])) == ("split", 37)


def test_max_slice_may_change_between_steps(job):
    guarded, batch = job(), batches(1)[0]
    step = split_guard(guarded, max_slice=16)
    guarded.train(step, batch)
    assert step.last.slices == [16, 16, 5]
    assert max(set(guarded.rows_seen) - {37}) == 16  # Only the check runs the whole batch.
    step.max_slice = None
    guarded.train(step, batch)
    assert step.last.slices == [37]


def test_slices_too_small_to_check_run_only_if_they_are_asked_for(job):
    plain, guarded, batch = job(), job(), batches(1, rows=5)[0]
    step, guarded.room = split_guard(guarded), 1
    plain.train(plain.function, batch)
    with pytest.raises(membridge.InexactSplit, match="not even two rows"):
        guarded.train(step, batch)
    step.max_slice = 1
    with pytest.warns(membridge.GuardWarning, match="not even two rows"):
        outputs = guarded.train(step, batch)
    assert distance(guarded.weights(), plain.weights()) < 1e-9
    assert (step.last.slices, step.last.exact) == ([1] * 5, None)
    assert tuple(outputs["logits"].shape) == (5, 3)


def test_a_batch_of_one_row_runs_whole_or_is_diagnosed(job):
    guarded, batch = job(), batches(1, rows=1)[0]
    step = split_guard(guarded)
    guarded.train(step, batch)
    assert step.last == ("whole", [1], 0, True, None)
    guarded.room = 0
    with pytest.raises(membridge.OutOfMemory, match="Row 0") as caught:
        guarded.train(step, batch)
    assert caught.value.cause == "example"


def test_a_loss_that_is_not_finite_is_no_skip_while_its_gradients_are(job, backend):
    if backend == "numpy":
        pytest.skip("the numpy job divides its gradients by the rows too")
    plain, guarded = job(), job()
    step = split_guard(guarded)
    for batch in (batches(1)[0], batches(1, rows=0)[0]):  # Momentum moves the weights once more.
        plain.train(plain.function, batch)
        outputs = guarded.train(step, batch)
    assert np.isnan(float(outputs["loss"]))
    assert (step.last.outcome, distance(guarded.weights(), plain.weights())) == ("whole", 0)


def test_when_nothing_fits_the_error_keeps_the_frameworks_text(job):
    guarded = job()
    step, guarded.room = split_guard(guarded), 0
    with pytest.raises(membridge.OutOfMemory) as caught:
        guarded.train(step, batches(1, rows=1009)[0])
    error = caught.value
    assert isinstance(error, RuntimeError)
    assert isinstance(error, MemoryError)
    assert error.__context__ is None
    assert any(word in str(error) for word in ("allocate", "allocating"))
    assert len(guarded.rows_seen) <= 10, "it went through every hopeless size"


def test_a_bare_guard_shows_the_split_form(job):
    guarded = job()
    guarded.room = 9
    with pytest.raises(membridge.OutOfMemory, match=r'guard\(split=\("x", "y"\)\)') as caught:
        guarded.train(membridge.guard(guarded.function), batches(1)[0])
    assert caught.value.cause == "batch"


@pytest.mark.parametrize("where", ["forward", "backward"])
def test_a_bare_guard_retries_a_failure_before_the_update(job, where):
    plain, guarded = job(norm=True, dropout=0.5), job(norm=True, dropout=0.5)
    guarded.fails_in = where
    rooms = Unseen([None, 0, None, None, 0, None])

    @membridge.guard
    def step(x, y):
        guarded.room = rooms.pop(0)
        guarded.clear_gradients()
        guarded.apply(outputs := guarded.function(x, y))
        return outputs["loss"]

    for batch in batches(4):
        step(*guarded.tensors(batch))
    plain = job(norm=True, dropout=0.5)
    for batch in batches(4):
        plain.train(plain.function, batch)
    assert distance(guarded.weights(), plain.weights()) == 0
    assert step.stats.ooms == 2


@pytest.mark.parametrize("update", ["apply", "update_by_hand"])
@pytest.mark.parametrize("calls_before", [0, 3])
def test_an_update_is_never_made_twice(job, update, calls_before):
    plain, guarded, batch = job(), job(), batches(1)[0]
    failures = Unseen([0] * calls_before + [1 << 42, 0])

    def train(job, x, y):
        job.clear_gradients()
        getattr(job, update)(job.function(x, y))

    @membridge.guard
    def step(x, y):
        train(guarded, x, y)
        np.empty(failures.pop(0), np.uint8)

    for _ in range(calls_before + 1):
        train(plain, *plain.tensors(batch))
        try:
            step(*guarded.tensors(batch))
        except membridge.OutOfMemory as error:
            assert "update may have begun" in str(error)  # noqa: PT017
    assert distance(guarded.weights(), plain.weights()) == 0
    assert step.stats.ooms == 1


def test_a_recovery_is_logged_and_its_repeats_are_folded(job, caplog):
    guarded, batch = job(), batches(1)[0]
    step = split_guard(guarded)
    guarded.after_forward = lambda rows: np.empty((len(guarded.rows_seen) % 2) << 42, np.uint8)
    with caplog.at_level(logging.WARNING, "membridge"):
        for _ in range(10):
            guarded.train(step, batch)
    assert ["ran out of memory" in line for line in caplog.messages] == [True, True]
    assert "10 times" in caplog.messages[1]
