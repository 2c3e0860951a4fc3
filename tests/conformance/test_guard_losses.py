"""No wrong step is called exact, whatever the loss, and a plain mean is still sliced."""

import numpy as np
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import membridge
from membridge._guard.execution.attempt import running
from tests.conformance.hard_losses import MASKS, OUTERS, REDUCTIONS, Loss, batch, make_step
from tests.unseen import Unseen

LOSSES = st.builds(
    Loss,
    *(st.sampled_from(list(x)) for x in (MASKS, REDUCTIONS, OUTERS)),
    st.booleans(),
    st.booleans(),
)
KINDS = [
    Loss("class weight", "masked mean"),
    Loss("nan", "selected mean"),
    Loss("rare", "sum", added=True),
    Loss("none", "sum", "tiny"),
    Loss("none", "top 20"),
    Loss("label", "pairs"),
    Loss("none", "by size"),
    Loss("none", "by maximum"),
    Loss("rare", "mean", "clamp", added=True),
    Loss("rare", "dice", added=True),
    Loss(counts=True),
]


def train(framework, loss, max_slice, compiled=True):
    """Six steps, each compared with the plain one. Returns the guard, and the runs of each call."""
    plain, results = make_step(framework, loss, compiled)
    runs = Unseen()

    @membridge.guard(split=("x", "y"), max_slice=max_slice)
    def step(x, y):
        runs[-1] += 1
        # With no max_slice, the batch fits only in slices or with paging.
        if len(x) > 16 and not running.attempt.plan.paged:
            np.empty(1 << 42, np.uint8)
        return plain(x, y)

    for index in range(6):
        x, y = batch(index, unusual=index >= 4)
        expected = results(plain, x, y)
        runs.append(0)
        try:
            got = results(step, x, y)
        except membridge.InexactSplit:
            assert max_slice, "paging would have run it"
            return None, runs
        assert step.last.exact is True
        for a, b in zip(got, expected, strict=True):
            assert np.linalg.norm(a - b) <= 3e-3 * np.linalg.norm(b), f"call {index + 1} is wrong"
    return step, runs


@pytest.mark.parametrize("loss", KINDS, ids=lambda loss: "-".join(map(str, loss)))
def test_each_kind_of_hard_loss_is_refused_under_max_slice(framework, loss):
    assert train(framework, loss, 16)[0] is None


def test_no_wrong_step_is_called_exact(framework):
    @settings(max_examples=40 if framework == "torch" else 4, phases=[Phase.generate])
    @given(LOSSES, st.sampled_from([None, 16]))
    def holds(loss, max_slice):
        train(framework, loss, max_slice)

    holds()


@pytest.mark.parametrize("compiled", [True, False])
def test_a_mean_over_rows_is_sliced_and_left_alone_between_checks(framework, compiled):
    step, runs = train(framework, Loss("zeros", added=True), None, compiled)
    assert (step.last.slices, runs[4:]) == ([16, 16, 5], [3, 3])


def test_a_term_that_is_switched_on_between_checks_is_checked(framework):
    steps = [make_step(framework, x) for x in (Loss(), Loss("none", "dice", added=True))]
    results = steps[0][1]
    step = membridge.guard(split=("x", "y"), max_slice=16)(lambda x, y: steps[0][0](x, y))
    for index in range(4):
        results(step, *batch(index, False))
    steps.reverse()
    with pytest.raises(membridge.InexactSplit):
        results(step, *batch(4, False))


@pytest.mark.parametrize(
    ("loss", "cure"),
    [
        (Loss("none", "sum"), 'reduction="sum"'),
        (Loss("label", "masked mean"), "weight="),
        (Loss("none", "mean", "root"), 'inexact="allow"'),
    ],
)
def test_only_the_cure_that_fits_is_given(framework, loss, cure):
    plain, results = make_step(framework, loss)
    with pytest.raises(membridge.InexactSplit) as caught:
        results(membridge.guard(split=("x", "y"), max_slice=16)(plain), *batch(0, True))
    cures = ('reduction="sum"', "weight=", 'inexact="allow"', "merge=")
    assert [x for x in cures if x in str(caught.value)] == [cure]


class RootOfRareRows(Loss):
    """The term is too small to show, but its slope is not finite in a slice with no rare row."""

    def __call__(self, o, weights, x, y):
        term = o.mean(weights[0, 0] ** 2 * o.at_least(x[:, 2] - 9, 0.0)) ** 0.5
        return super().__call__(o, weights, x, y) + 1e-9 * term


def test_a_gradient_that_is_finite_only_for_the_whole_batch_is_refused(framework):
    plain, results = make_step(framework, RootOfRareRows())
    assert np.isfinite(results(plain, *batch(0, True))[1]).all()
    with pytest.raises(membridge.InexactSplit, match="to a value that is not finite"):
        results(membridge.guard(split=("x", "y"), max_slice=16)(plain), *batch(0, True))


def test_slices_of_one_row_are_checked_like_any_others(framework):
    assert train(framework, Loss("zeros"), 1)[0].last.slices == [1] * 37


def test_slices_of_one_row_that_differ_are_refused_like_any_others(framework):
    plain, results = make_step(framework, Loss("label", "masked mean"))
    with pytest.raises(membridge.InexactSplit, match="weight="):
        results(membridge.guard(split=("x", "y"), max_slice=1)(plain), *batch(0, True))


@pytest.mark.filterwarnings("ignore:.*not even two rows")
@pytest.mark.parametrize("max_slice", [1, 16])
def test_a_function_may_refuse_more_rows_than_max_slice(framework, max_slice):
    plain, results = make_step(framework, Loss())

    @membridge.guard(split=("x", "y"), max_slice=max_slice)
    def step(x, y):
        if len(x) > max_slice:
            raise ValueError("the buffer is too short")
        return plain(x, y)

    for got, expected in zip(*(results(f, *batch(0, False)) for f in (step, plain)), strict=True):
        np.testing.assert_allclose(got, expected, atol=1e-6)
    assert step.last.exact is (None if max_slice == 1 else True)
