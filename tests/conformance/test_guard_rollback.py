"""What a failed, skipped or interrupted attempt leaves behind: nothing."""

import gc
import random
import threading
import weakref

import numpy as np
import pytest

import membridge
from membridge import _patch
from tests.conformance.guard_jobs import batches, distance
from tests.unseen import Unseen


def everything(job):
    generators = [np.array(random.getstate()[1]), *map(np.array, np.random.get_state()[1:])]
    return job.weights() + job.side_state() + generators


def raiser(error):
    def raise_it(rows):
        random.random(), np.random.normal()
        raise error

    return raise_it


def patches_left():
    sites = _patch._sites.values()
    return [s.name for s in sites if s.active or vars(s.owner).get(s.name, 0) is s.dispatcher]


@pytest.fixture
def busy(job):
    """A job with gradients, statistics and random state from an earlier call."""
    busy = job(norm=True, dropout=0.5)
    busy.train(busy.function, batches(1, seed=5)[0])
    return busy


@pytest.mark.parametrize("split", [None, ("x", "y")])
@pytest.mark.parametrize("where", ["forward", "backward"])
def test_a_step_that_never_fits_leaves_everything_as_it_was(busy, split, where):
    step, before = membridge.guard(split=split, on_oom="skip")(busy.function), everything(busy)
    busy.room, busy.fails_in = 0, where
    assert step(*busy.tensors(batches(1)[0])) is None
    assert step.last.outcome == "skipped"
    assert distance(everything(busy), before) == 0


@pytest.mark.parametrize("when", ["after_forward", "after_backward"])
def test_a_skip_leaves_everything_as_it_was(busy, when):
    step, before = membridge.guard(busy.function), everything(busy)
    setattr(busy, when, raiser(membridge.Skip("no labels")))
    assert step(*busy.tensors(batches(1)[0])) is None
    assert step.last == ("skipped", [], 0, True, "no labels")
    assert distance(everything(busy), before) == 0


@pytest.mark.parametrize("max_slice", [None, 8])
def test_a_loss_that_is_not_finite_is_a_skip(busy, max_slice):
    x, y = batches(1)[0]
    x[33] = np.nan
    step, before = (
        membridge.guard(split=("x", "y"), max_slice=max_slice)(busy.function),
        everything(busy),
    )
    assert step(*busy.tensors((x, y))) is None
    assert step.last.reason == "the loss is not finite"
    assert distance(everything(busy), before) == 0


def test_the_finite_check_can_be_turned_off(job):
    guarded, (x, y) = job(), batches(1)[0]
    step = membridge.guard(nonfinite=None)(guarded.function)
    assert np.isnan(float(step(*guarded.tensors((x * np.nan, y)))["loss"]))


def test_a_skip_from_one_slice_skips_the_step_and_is_not_exact(job):
    guarded = job()
    step, before = (
        membridge.guard(split=("x", "y"), max_slice=8)(guarded.function),
        everything(guarded),
    )
    guarded.after_backward = lambda rows: rows == 4 and raiser(membridge.Skip("short"))(rows)
    assert step(*guarded.tensors(batches(1, rows=20)[0])) is None
    assert (step.last.outcome, step.last.exact) == ("skipped", False)
    assert distance(everything(guarded), before) == 0


def test_a_skip_travels_to_the_outermost_guard_and_blocks_the_update(job):
    plain, guarded = job(), job()
    inner, guarded.room = membridge.guard(split=("x", "y"))(guarded.function), 9

    @membridge.guard(fallback=lambda x, y: "skipped")
    def train_step(x, y):
        guarded.clear_gradients()
        guarded.apply(inner(x, y))
        return "done"

    good, bad, last = batches(3)
    bad[0][20] = np.nan
    results = [train_step(*guarded.tensors(batch)) for batch in (good, bad, last)]
    for batch in (good, last):
        plain.train(plain.function, batch)
    assert results == ["done", "skipped", "done"]
    assert (train_step.stats.skipped, inner.stats.skipped, inner.stats.split) == (1, 1, 2)
    assert distance(guarded.weights(), plain.weights()) < 1e-9


def test_a_skip_after_the_update_is_undone_or_an_error(job, backend):
    guarded = job()
    before = guarded.weights()

    @membridge.guard
    def step(x, y):
        guarded.apply(guarded.function(x, y))
        raise membridge.Skip("too late")

    if backend == "jax":  # Its arrays are immutable, so the old ones can be put back.
        step(*guarded.tensors(batches(1)[0]))
        assert (step.last.outcome, distance(guarded.weights(), before)) == ("skipped", 0)
    else:
        with pytest.raises(membridge.Error, match="could not be skipped"):
            step(*guarded.tensors(batches(1)[0]))
        assert step.stats.skipped == 0


@pytest.mark.parametrize("error", [KeyboardInterrupt(), ValueError("mine")])
def test_other_errors_inside_a_slice_pass_through_and_leave_no_patch(job, error):
    guarded, batch = job(), batches(1, rows=20)[0]
    step, before = (
        membridge.guard(split=("x", "y"), max_slice=8)(guarded.function),
        everything(guarded),
    )
    guarded.after_backward = lambda rows: rows == 4 and raiser(error)(rows)
    with pytest.raises(type(error)) as caught:
        step(*guarded.tensors(batch))
    assert caught.value is error
    assert distance(everything(guarded), before) == 0
    assert not patches_left()


def test_two_threads_with_a_guard_each_do_not_disturb_each_other(job, backend):
    plain, jobs = job(dtype="float32"), [job(dtype="float32") for _ in range(3)]
    steps = [
        membridge.guard(split=("x", "y"), max_slice=n)(j.function)
        for n, j in zip((8, 13), jobs, strict=False)
    ]
    steps.append(jobs[2].function)  # A third thread trains with no guard at all.
    data, barrier = batches(2, dtype="float32"), threading.Barrier(3, timeout=60)

    def train(one, step):
        for batch in data:
            barrier.wait()
            one.train(step, batch)

    threads = [threading.Thread(target=train, args=pair) for pair in zip(jobs, steps, strict=True)]
    [thread.start() for thread in threads], [thread.join() for thread in threads]
    for batch in data:
        plain.train(plain.function, batch)
    assert [one.updates for one in jobs] == [2, 2, 2]
    assert all(distance(one.weights(), plain.weights()) < 1e-5 for one in jobs)
    assert not patches_left()


def test_a_failed_attempts_tensors_are_gone_before_the_next_one(job):
    guarded, alive, seen = job(), Unseen(), Unseen()

    class Activation:
        pass

    @membridge.guard(split=("x", "y"))
    def step(x, y):
        seen.append(sum(activation() is not None for activation in alive))
        alive.append(weakref.ref(held := Activation()))
        return guarded.function(x, y), held and None

    guarded.room = 9
    gc.disable()
    try:
        step(*guarded.tensors(batches(1)[0]))
    finally:
        gc.enable()
    assert step.stats.ooms == 3
    assert set(seen) == {0}


def test_the_guard_keeps_no_model_alive(job):
    @membridge.guard(split=("x", "y"), max_slice=8)
    def step(owner, x, y):
        return owner.function(x, y)

    guarded = job()
    step(guarded, *guarded.tensors(batches(1)[0]))
    model = weakref.ref(getattr(guarded, "body", None) or getattr(guarded, "model", guarded))
    del guarded
    gc.collect()
    assert model() is None
