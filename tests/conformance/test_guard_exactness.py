"""The guard refuses slices that would change the result, and misuse fails on the first call."""

import numpy as np
import pytest

import membridge
from membridge._guard.execution.attempt import running
from tests.conformance.guard_jobs import HIDDEN, batches, distance


def split_guard(job, **options):
    return membridge.guard(split=("x", "y"), **options)(job.function)


def masked_batch():
    x, y = batches(1)[0]
    y[20:] = -1
    return x, y


@pytest.mark.parametrize("dropout", [0.0, 0.5])
@pytest.mark.parametrize(
    ("loss", "fix"),
    [("sum", 'reduction="sum"'), ("masked", "weight="), ("contrastive", "contrastive")],
)
def test_an_inexact_loss_is_refused_before_any_gradient_is_kept(job, loss, fix, dropout):
    guarded = job(loss=loss, dropout=dropout)
    before, guarded.room = guarded.side_state(), 9
    with pytest.raises(membridge.InexactSplit, match=fix):
        split_guard(guarded)(
            *guarded.tensors(masked_batch() if loss == "masked" else batches(1)[0])
        )
    assert distance(guarded.side_state(), before) == 0


def test_a_mean_declared_as_a_sum_is_refused(job):
    guarded = job()
    with pytest.raises(membridge.InexactSplit, match='reduction="mean"'):
        guarded.train(split_guard(guarded, reduction="sum", max_slice=8), batches(1)[0])


def test_a_later_check_catches_padding_that_the_first_batch_lacked(job):
    guarded = job(loss="masked")
    step = split_guard(guarded, max_slice=8)
    guarded.train(step, batches(1)[0])
    with pytest.raises(membridge.InexactSplit, match="weight="):
        guarded.train(step, masked_batch())


def test_an_inexact_loss_may_be_allowed_and_is_marked(job):
    guarded = job(loss="contrastive")
    step = split_guard(guarded, max_slice=8, inexact="allow")
    guarded.train(step, batches(1)[0])
    assert (step.last.outcome, step.last.exact) == ("split", False)


@pytest.mark.parametrize(("loss", "exact"), [("mean", True), ("sum", False)])
def test_verify_sees_through_dropout_and_leaves_no_trace(job, loss, exact):
    guarded, batch = job(loss=loss, dropout=0.5), batches(1)[0]
    guarded.train(guarded.function, batch)
    step, before = split_guard(guarded), guarded.weights() + guarded.side_state()
    assert step.verify(*guarded.tensors(batch)).exact is exact
    assert distance(guarded.weights() + guarded.side_state(), before) == 0
    assert (step.last, step.stats.calls) == (None, 0)


def test_other_randomness_makes_the_answer_unknown(job):
    guarded, noise = job(), np.random.default_rng(0)

    @membridge.guard(split=("x", "y"), max_slice=8)
    def step(x, y):
        return guarded.function(*guarded.tensors((x + noise.normal(size=x.shape), y)))

    with pytest.warns(membridge.GuardWarning, match="randomness") as warnings:
        [step(*batch) for batch in batches(3)]
    assert (len(warnings), step.last.exact) == (1, None)


def test_slicing_batch_norm_warns_once_and_never_uses_one_row(job, backend):
    if backend == "numpy":
        pytest.skip("numpy has no batch norm for the guard to recognise")
    guarded = job(norm=True)
    step = split_guard(guarded, max_slice=8)
    with pytest.warns(membridge.GuardWarning, match="batch norm") as warnings:
        [guarded.train(step, batch) for batch in batches(3, rows=17)]
    assert (len(warnings), step.last.exact, step.last.slices) == (1, False, [8, 7, 2])


def test_batch_norm_does_not_hide_a_summed_loss(job):
    guarded = job(norm=True, loss="sum")
    with pytest.raises(membridge.InexactSplit, match='reduction="sum"'):
        guarded.train(split_guard(guarded, max_slice=8), batches(1)[0])


def test_the_check_does_not_leave_batch_norm_frozen_for_slices_of_its_sizes(job):
    plain, guarded, batch = job(norm=True), job(norm=True), batches(1, rows=7)[0]
    step = split_guard(guarded)
    step.verify(*guarded.tensors(batch))
    plain.train(plain.function, batch)
    guarded.train(step, batch)
    assert distance(guarded.weights(), plain.weights()) == 0


@pytest.mark.parametrize("update", ["apply", "update_by_hand"])
@pytest.mark.parametrize("max_slice", [None, 8])
def test_a_split_function_that_updates_fails_on_the_first_call(job, update, max_slice):
    guarded = job()

    @membridge.guard(split=("x", "y"), max_slice=max_slice)
    def step(x, y):
        getattr(guarded, update)(guarded.function(x, y))

    with pytest.raises(membridge.UsageError, match="updates weights"):
        step(*guarded.tensors(batches(1)[0]))
    assert len(guarded.rows_seen) == 1


def test_an_integer_output_needs_a_rule_from_the_first_call(job):
    guarded, batch = job(), batches(1)[0]

    def count(x, y):
        return guarded.function(x, y)["loss"], guarded.tensors([np.array(len(x))])[0]

    with pytest.raises(membridge.UsageError, match=r"output\[1\] is an integer"):
        membridge.guard(split=("x", "y"))(count)(*guarded.tensors(batch))
    step = membridge.guard(split=("x", "y"), merge=("mean", "sum"), max_slice=8)(count)
    assert int(step(*guarded.tensors(batch))[1]) == 37


def test_batch_parts_of_different_lengths_fail_on_the_first_call(job):
    guarded, (x, y) = job(), batches(1)[0]
    with pytest.raises(membridge.UsageError, match="x has 37 rows; y has 36 rows"):
        guarded.train(split_guard(guarded), (x, y[1:]))
    assert not guarded.rows_seen


def test_a_gradient_as_long_as_the_slice_is_not_taken_for_rows(job):
    plain, guarded, batch = job(), job(), batches(1, rows=22)[0]
    plain.train(plain.function, batch)
    guarded.train(split_guard(guarded, max_slice=11), batch)  # The hidden layer has 11 units.
    assert distance(guarded.weights(), plain.weights()) < 1e-9


def short_unless_paged(job):
    """The whole batch fails as long as the guard has not turned to paging."""

    def fail(rows):
        plan = running.attempt.plan
        np.empty((rows > 9 and not plan.paged) << 42, np.uint8)

    job.after_forward = fail
    return job


@pytest.mark.parametrize("settings", [{"loss": "contrastive"}, {"norm": True}, {"dropout": 0.5}])
def test_paging_goes_before_slices_that_would_change_the_result(job, backend, settings, recwarn):
    if backend == "numpy" and "loss" not in settings:
        pytest.skip("the numpy job has neither batch norm nor dropout")
    plain = job(**settings)
    for batch in batches(3):
        plain.train(plain.function, batch)
    guarded = short_unless_paged(job(**settings))
    step = split_guard(guarded)
    for batch in batches(3):
        guarded.rows_seen.clear()
        guarded.train(step, batch)
    assert distance(guarded.weights(), plain.weights()) == 0
    assert step.last == ("whole", [37], 0, True, None)
    assert guarded.rows_seen == [37], "what fitted was not remembered"
    assert not [w for w in recwarn if w.category is membridge.GuardWarning]


def test_a_step_that_cannot_take_part_of_its_batch_is_paged(job):
    guarded = short_unless_paged(job())

    @membridge.guard(split=("x", "y"))
    def step(x, y):
        np.zeros(37).reshape(len(x))
        return guarded.function(x, y)

    guarded.train(step, batches(1)[0])
    assert (step.last.outcome, step.last.exact) == ("whole", True)
    guarded.room = 9
    with pytest.raises(ValueError, match="reshape"):
        guarded.train(step, batches(1)[0])


@pytest.mark.filterwarnings("error::membridge.GuardWarning")
def test_slices_with_dropout_are_not_called_exact(job, backend):
    if backend == "numpy":
        pytest.skip("the numpy job has no dropout")
    guarded = job(dropout=0.5)
    asked = split_guard(guarded, max_slice=8)
    guarded.train(asked, batches(1)[0])
    assert (asked.last.outcome, asked.last.exact) == ("split", None)


@pytest.mark.parametrize(
    ("settings", "reason"), [({"norm": True}, "batch norm"), ({"dropout": 0.5}, "random numbers")]
)
def test_batch_norm_and_dropout_are_not_sliced_as_a_last_resort(job, backend, settings, reason):
    if backend == "numpy":
        pytest.skip("the numpy job has neither batch norm nor dropout")
    guarded, batch = job(**settings), batches(1)[0]
    guarded.room, before = 9, guarded.side_state()
    with pytest.raises(membridge.InexactSplit, match=f'{reason}.*inexact="allow"'):
        guarded.train(split_guard(guarded), batch)
    assert guarded.train(split_guard(guarded, on_oom="skip"), batch) is None
    assert distance(guarded.side_state(), before) == 0
    guarded.train(allowed := split_guard(guarded, inexact="allow"), batch)
    assert (allowed.last.outcome, bool(allowed.last.exact)) == ("split", False)


@pytest.mark.filterwarnings("ignore::membridge.GuardWarning")
def test_running_statistics_move_once_for_a_batch(job, backend):
    if backend == "numpy":
        pytest.skip("numpy has no batch norm for the guard to recognise")
    plain, guarded, (x, y) = job(norm=True), job(norm=True), batches(1)[0]
    plain.train(plain.function, (x + 5, y))
    guarded.train(split_guard(guarded, max_slice=8), (x + 5, y))
    ours, theirs = (
        [x for x in one.side_state() if x.shape == (HIDDEN,)][-2:] for one in (guarded, plain)
    )
    assert distance(ours[:1], theirs[:1]) < 1e-6
    # torch's variance is an unbiased estimate, so that of slices differs by chance.
    assert distance(ours[1:], theirs[1:]) < (0.03 if backend == "torch" else 1e-5)


def pairs(value, start, stop):
    half = len(value) // 2
    return np.concatenate([value[start:stop], value[half + start : half + stop]])


@pytest.mark.parametrize("slicer", [(pairs, lambda value: len(value) // 2), pairs])
def test_a_slicer_keeps_paired_rows_together(job, slicer):
    plain, guarded, (x, y) = job(), job(), batches(1, rows=74)[0]

    def preference(job):
        return lambda x, y: job.function(
            *job.tensors((x[: len(x) // 2] - x[len(x) // 2 :], y[: len(y) // 2]))
        )

    step = membridge.guard(split=("x", "y"), slicer=slicer, max_slice=8)(preference(guarded))
    if slicer is pairs:
        with pytest.raises(membridge.UsageError, match=r"slicer=\(cut, count\)"):
            step(x, y)
        return
    plain.apply(preference(plain)(x, y))
    guarded.apply(step(x, y))
    assert step.last == ("split", [8, 8, 8, 8, 5], 0, True, None)
    assert distance(guarded.weights(), plain.weights()) < 1e-9
