"""Paging, recomputing and retried operators give the unguarded step's state, bit for bit."""

import functools

import pytest
import torch
from torch import nn
from torch.utils._python_dispatch import TorchDispatchMode

import membridge
from membridge._io import mappings
from membridge._paging.policy import eager
from membridge.backend import PagingContext
from tests.torch.budgets import room_for
from tests.torch.step_kinds import KINDS, same, train

unguarded = functools.cache(lambda name, calls: train(name, calls=calls)[2])


@pytest.fixture
def no_room(monkeypatch):
    monkeypatch.setattr(PagingContext, "free", lambda context, pool: 0)


class Faults(TorchDispatchMode):
    """Operators whose numbers are in `failing` run out of memory. A retry has the next number."""

    def __init__(self, failing):
        super().__init__()
        self.failing, self.count = failing, 0

    def __torch_dispatch__(self, func, types, args=(), kwargs=None):
        self.count += 1
        if func.namespace == "aten" and self.count - 1 in self.failing:
            func.is_view or func._schema.is_mutable or func(*args, **(kwargs or {}))
            torch.empty(1 << 42, dtype=torch.uint8)
        return func(*args, **(kwargs or {}))


@pytest.mark.parametrize("name", KINDS)
@pytest.mark.parametrize("spill", [None, False], ids=["paged", "recomputed"])
def test_with_no_room_at_all_a_step_runs_once_and_is_identical(name, spill, no_room):
    step, runs, state = train(name, membridge.guard(spill=spill), calls=2)
    assert same(state, unguarded(name, 2))
    assert (runs, step.last.outcome, step.last.exact) == (2, "whole", True)
    if name in ("batch_norm_and_dropout", "residual_convolutions", "transformer"):
        assert (step.last.recomputed if spill is False else step.last.paged) > 0
        assert spill is None or step.last.paged == 0


@pytest.mark.parametrize("name", KINDS)
@pytest.mark.parametrize("spill", [None, False], ids=["paged", "recomputed"])
def test_each_operator_may_fail_in_turn(name, spill):
    # The fault comes after the kernel's work, so after it has drawn and moved its statistics.
    faults = Faults(range(0, 10**6, 2))
    step, runs, state = train(name, membridge.guard(spill=spill), 2, around=lambda call: faults)
    assert same(state, unguarded(name, 2))
    assert (runs, step.last.exact) == (2, True)
    assert step.stats.ooms > faults.count // 8


@pytest.mark.parametrize("name", KINDS)
def test_one_operator_may_fail_while_all_is_still_in_memory(name):
    counter = Faults(())
    train(name, membridge.guard, 1, around=lambda call: counter)
    for at in range(1, counter.count, counter.count // 7):
        faults = Faults([at])
        _, runs, state = train(name, membridge.guard, 1, around=lambda call: faults)  # noqa: B023
        assert (runs, same(state, unguarded(name, 1))) == (1, True), f"operator {at}"


def test_large_tensors_come_back_exact_and_a_custom_function_may_free_its_own(no_room):
    class Square(torch.autograd.Function):
        @staticmethod
        def forward(ctx, x):
            ctx.save_for_backward(2 * x)
            return x * x

        @staticmethod
        def backward(ctx, gradient):
            (slope,) = ctx.saved_tensors
            gradient = gradient * slope
            slope.untyped_storage().resize_(0)
            return gradient

    def step(x):
        return torch.autograd.grad(Square.apply(x.sin().exp().cos()).sin().sum(), x)[0]

    x, guarded = torch.linspace(0, 9, 100_003, requires_grad=True), membridge.guard(step)
    assert all(torch.equal(guarded(x), step(x)) for _ in range(4))
    assert guarded.last.paged >= 3 * x.nbytes


def test_what_the_user_holds_stays_valid_and_a_change_in_place_is_still_caught(no_room):
    model, x = nn.Linear(64, 64), torch.randn(37, 64)

    @membridge.guard
    def step(change):
        hidden = model(x).exp()
        row, copy = hidden.detach()[3].numpy(), hidden.detach().clone()
        loss = hidden.sin().cos().tanh().mean()
        assert torch.equal(hidden, copy)
        assert (row == copy[3].numpy()).all()
        change and hidden.mul_(2)
        del hidden, row
        (loss + loss.exp()).backward()

    step(False)
    assert step.last.paged > 0
    with pytest.raises(RuntimeError, match="modified by an inplace operation"):
        step(True)


@pytest.mark.parametrize("spill", [None, False])
def test_a_backward_outside_the_guard_gets_its_tensors_back(spill, no_room):
    def gradient(decorate):
        torch.manual_seed(0)
        model = nn.Sequential(*(m for _ in range(5) for m in (nn.Linear(64, 64), nn.Dropout(0.1))))
        loss = decorate(lambda x: model(x).square().mean())(torch.randn(37, 64))
        loss.backward(retain_graph=True), loss.backward()
        return [model[0].weight.grad, torch.get_rng_state()]

    assert same(gradient(membridge.guard(spill=spill)), gradient(lambda step: step))


def test_an_array_that_is_filled_again_does_not_change_what_is_recomputed(no_room):
    def gradient(decorate):
        weight, data = torch.ones(5000, requires_grad=True), torch.ones(5000).numpy()

        def step():
            loss = (weight.exp() + torch.from_numpy(data)).sin().exp().sum() * 2
            data[:] = 7
            loss.backward()

        return (step := decorate(step)), step(), weight.grad

    step, _, found = gradient(membridge.guard(spill=False))
    assert torch.equal(found, gradient(lambda step: step)[2])
    assert step.last.recomputed > 0


def test_a_replay_that_differs_in_one_bit_is_an_error_and_no_wrong_gradient(no_room):
    weight = nn.Parameter(torch.ones(5000))
    bits = weight.detach().numpy().view("int32")

    @membridge.guard(spill=False)
    def step():
        loss = (weight * 2).sin().exp().sum() * 2
        bits[1234] += 1
        loss.backward()

    with pytest.raises(membridge.Error, match="gave other values"):
        step()
    assert weight.grad is None


def test_a_compiled_model_stays_compiled_and_is_paged(no_room):
    def gradient(decorate):
        torch.manual_seed(0)
        layers, ran = [nn.Sequential(nn.Linear(64, 64), nn.Tanh()) for _ in range(3)], []

        def backend(graph, inputs):
            compiled = torch._dynamo.lookup_backend("aot_eager")(graph, inputs)
            return lambda *args: ran.append(None) or compiled(*args)

        model = nn.Sequential(*(torch.compile(layer, backend=backend) for layer in layers))
        step = decorate(lambda x: model(x).square().mean().backward())
        for x in torch.randn(2, 37, 64):
            step(x)
        model(x)
        torch.compiler.reset()
        return step, len(ran), layers[0][0].weight.grad

    (step, ran, got), (_, _, expected) = gradient(membridge.guard), gradient(lambda step: step)
    assert (ran, torch.equal(got, expected), step.last.paged > 0) == (9, True, True)


def test_nested_guards_share_a_pager_and_both_count(no_room):
    model = nn.Sequential(nn.Linear(64, 64), nn.Tanh(), nn.Linear(64, 64), nn.Tanh())
    inner = membridge.guard(lambda x: model(x).square().mean().backward())
    outer = membridge.guard(lambda x: inner(x))
    outer(torch.randn(37, 64))
    assert outer.last.paged == inner.last.paged > 0


def test_with_ample_memory_a_routine_call_is_not_followed():
    model, followed = nn.Linear(8, 8), []

    @membridge.guard
    def step(x):
        model(x).sum().backward()
        return torch.tensor(float(torch._C._len_torch_dispatch_stack()))

    followed = [bool(step(torch.ones(rows, 8))) for rows in (3, 3, 3, 3, 3, 3, 5, 3)]
    assert followed == [True, True, True, False, True, False, True, False]


def test_the_diagnosis_names_the_operator_its_line_and_its_sizes():
    model = nn.Linear(1, 1)

    @membridge.guard
    def step(x):
        return (model(x) @ x.T).sum()

    with pytest.raises(membridge.OutOfMemory) as caught:
        step(torch.ones(2_000_003, 1))
    assert "operator mm, on tensors of shape (2000003, 1) (8 MB)" in str(caught.value)
    assert f"test_paging.py:{step.__wrapped__.__code__.co_firstlineno + 2}" in str(caught.value)


def test_more_activations_than_linux_has_memory_areas_for_are_paged(monkeypatch):
    def gradient(note):
        h = first = torch.linspace(-1, 1, 4099, requires_grad=True)
        for _ in range(211):
            h = h.sin()
        note(len(mappings._alive))
        h.sum().backward()
        return first.grad

    mapped, before = [], len(mappings._alive)
    monkeypatch.setattr(mappings, "_most_areas", lambda: 3 * (before + 20))
    monkeypatch.setattr(eager, "NODES_HOOKED_AT_ONCE", 7)
    with room_for(400_000), membridge.protect() as protection:
        found = gradient(mapped.append)
    assert torch.equal(found, gradient(int))
    assert mapped[0] <= before + 20
    assert protection.paged > 180 * 4 * 4099
