"""Slices on torch: divisors that the guard reads, seeded draws, and batches of objects."""

import types

import pytest
import torch
import torch.nn.functional as F
from torch import nn

import membridge
from tests.unseen import Unseen

WEIGHTS = torch.tensor([1, 1, 50, 1, 1.0], dtype=torch.float64)
LOSSES = {
    "padding": lambda z, y: F.cross_entropy(z.transpose(1, 2), y),
    "shifted": lambda z, y: F.cross_entropy(z[:, :-1].flatten(0, 1), y[:, 1:].flatten()),
    "class weights": lambda z, y: nn.CrossEntropyLoss(WEIGHTS, label_smoothing=0.1)(z.mT, y),
    "computed labels": lambda z, y: F.nll_loss(z.log_softmax(2).mT, y.clamp(min=0), ignore_index=0),
    "two heads and a mean": lambda z, y: (
        F.cross_entropy(z[:, 1], y[:, 1])
        + F.cross_entropy(z[:, 0], y[:, 0].abs() % 5, ignore_index=2)
        + z.square().mean()
    ),
}


def tokens(index):
    generator = torch.Generator().manual_seed(index)
    x = torch.randn(37, 3, 4, dtype=torch.float64, generator=generator)
    y = torch.tensor([1, 3, 4])[torch.randint(3, (37, 3), generator=generator)]
    if index >= 4:  # After the last scheduled check of these calls.
        y[:9, 1:], y[20 + index] = -100, 2
    return x, y


def compare(loss, wrap=lambda function: function):
    """Seven calls, each against the whole batch. Returns how often the last ran the function."""
    torch.manual_seed(0)
    model, runs = nn.Linear(4, 5).double(), Unseen()
    forward = wrap(lambda x, y: loss(model(x), y))

    @membridge.guard(split=("x", "y"), max_slice=8, state=model)
    def step(x, y):
        runs.append(len(x))
        (value := forward(x, y)).backward()
        return value

    for index in range(7):
        x, y = tokens(index)
        expected = loss(model(x), y)
        [gradient] = torch.autograd.grad(expected, model.weight)
        model.zero_grad(), runs.clear()
        torch.testing.assert_close((step(x, y), model.weight.grad), (expected.detach(), gradient))
        assert step.last == ("split", [8, 8, 8, 8, 5], 0, True, None)
    return len(runs)


@pytest.mark.parametrize("name", ["padding", "shifted", "class weights"])
def test_cross_entropy_needs_no_weight_and_no_extra_run(name):
    assert compare(LOSSES[name]) == 5


@pytest.mark.parametrize("name", ["computed labels", "two heads and a mean"])
def test_a_divisor_that_cannot_be_predicted_is_still_right(name):
    assert compare(LOSSES[name]) <= 10


@pytest.mark.filterwarnings("ignore:.*not even two rows")
@pytest.mark.parametrize("name", LOSSES)
def test_a_divisor_is_right_in_slices_too_small_to_check(name):
    torch.manual_seed(0)
    model = nn.Linear(4, 5).double()

    def plain(x, y):
        (loss := LOSSES[name](model(x), y)).backward()
        return loss.detach()

    @membridge.guard(split=("x", "y"), max_slice=1)
    def step(x, y):
        torch.empty((len(x) > 1) << 42, dtype=torch.uint8)
        return plain(x, y)

    for index in (4, 0, 5, 6):
        results = []
        for function in (step, plain):
            model.zero_grad()
            results.append((function(*tokens(index)), model.weight.grad))
        torch.testing.assert_close(*results)


def masked_rows():
    generator = torch.Generator().manual_seed(0)
    x, mask = torch.randn(37, 4, generator=generator), torch.ones(37)
    mask[10:25] = 0
    return x, mask


@pytest.mark.filterwarnings("ignore::membridge.GuardWarning")
@pytest.mark.parametrize("dtype", [torch.float32, torch.float16])
def test_a_scalar_gradient_that_slices_make_nan_is_not_called_exact(dtype):
    scale, (x, mask) = nn.Parameter(torch.tensor(1.5, dtype=dtype)), masked_rows()

    def plain(x, mask):
        loss = (scale * x).square().mean() + 1e-9 * (scale**2 * mask).mean().sqrt()
        loss.backward()
        return loss

    verdict = membridge.guard(plain, split=("x", "mask"), max_slice=5).verify(
        x.to(dtype), mask.to(dtype)
    )
    # Half precision may just have overflowed.
    assert verdict.exact is (False if dtype == torch.float32 else None)
    assert "not finite" in verdict.reason


def test_a_metric_that_slices_make_nan_is_refused():
    @membridge.guard(split=("x", "mask"), max_slice=5)
    def step(x, mask):
        return {"loss": x.square().mean(), "share": (x[mask > 0] < 99).float().mean()}

    with pytest.raises(membridge.InexactSplit, match=r"share.* not finite.*merge="):
        step(*masked_rows())


def test_unchecked_slices_that_give_nan_say_that_they_may_be_the_cause():
    @membridge.guard(split=("x", "mask"), max_slice=1)
    def step(x, mask):
        torch.empty((len(x) > 1) << 42, dtype=torch.uint8)
        return x[mask > 0].mean()

    with pytest.warns(membridge.GuardWarning, match="whether that changes its result is unknown"):
        assert step(*masked_rows()).isnan()


def test_a_mean_that_the_step_weighs_itself_is_not_weighed_twice():
    compare(
        lambda z, y: F.cross_entropy(z.mT, y.abs() % 5, ignore_index=3) * (y != 3).sum() / len(y)
    )


def test_a_compiled_loss_is_right_when_padding_first_comes():
    torch.compiler.reset()
    compare(LOSSES["padding"], torch.compile(backend="aot_eager"))


@pytest.mark.filterwarnings("ignore::membridge.GuardWarning")
@pytest.mark.parametrize("own_generator", [False, True])
def test_a_step_that_seeds_itself_gives_each_slice_its_own_mask(own_generator):
    @membridge.guard(split="x", max_slice=4)
    def step(x):
        if own_generator:
            return x * (torch.rand(x.shape, generator=torch.Generator().manual_seed(3)) < 0.5)
        torch.manual_seed(3)
        return F.dropout(x, 0.5)

    assert len(step(torch.ones(13, 64)).unique(dim=0)) == 13
    assert step.last.exact is None


def test_a_list_of_objects_keeps_its_slice_size():
    @membridge.guard(split="graphs", inexact="allow")
    def step(graphs):
        torch.empty((len(graphs) > 32) << 42, dtype=torch.uint8)
        return torch.stack([graph.x.mean() for graph in graphs]).mean()

    for _ in range(3):
        step([types.SimpleNamespace(x=torch.ones(20 + i % 7, 4)) for i in range(97)])
        assert max(step.last.slices) == 32


def test_a_slicer_cuts_flattened_targets():
    torch.manual_seed(0)
    model, (x, y) = nn.Linear(4, 5).double(), tokens(5)

    def step(x, y):
        (loss := F.cross_entropy(model(x).flatten(0, 1), y)).backward()
        return loss

    slicer = {"y": lambda y, start, stop: y[3 * start : 3 * stop]}
    expected = step(x, y.flatten()).detach(), model.weight.grad
    model.zero_grad()
    loss = membridge.guard(split=("x", "y"), slicer=slicer, max_slice=8)(step)(x, y.flatten())
    torch.testing.assert_close((loss, model.weight.grad), expected)
