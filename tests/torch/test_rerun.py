"""A function that is run again gives the unguarded result, or is refused."""

import itertools
import signal
import types

import numpy as np
import pytest
import torch
from torch import nn
from torch.utils._python_dispatch import TorchDispatchMode

import membridge
from tests.torch.step_kinds import same, tensors
from tests.unseen import Unseen

CHANGES = {
    "torch generator": (
        lambda: torch.Generator().manual_seed(0),
        lambda g: torch.rand(1, generator=g),
    ),
    "numpy generator": (lambda: np.random.default_rng(0), lambda g: g.random()),
    "tensor in place": (lambda: {"sum": torch.ones(1)}, lambda kept: kept["sum"].data.mul_(2) + 0),
    "tensor rebound": (lambda: [torch.ones(1)], lambda x: x.append(x.pop() * 2) or x[0]),
    "numpy array": (lambda: np.ones(1), lambda x: float(np.add(x, 1, out=x)[0])),
    "counter": (lambda: {"n": 1}, lambda kept: kept.update(n=kept["n"] + 1) or kept["n"]),
    "object's counter": (
        lambda: types.SimpleNamespace(n=1.0),
        lambda kept: setattr(kept, "n", kept.n / 2) or kept.n,
    ),
}


class Surprise:
    """Fails once outside any operator, in a way that the guard cannot see coming or put back."""

    membridge_holds = ()
    armed = False

    def __call__(self):
        if self.armed:
            self.armed = False
            raise MemoryError


def train(make_step, decorate, failing_call, calls=7):
    torch.manual_seed(0)
    model, surprise = nn.Linear(4, 4), Surprise()
    optimizer = torch.optim.SGD(model.parameters(), 0.1)
    step = decorate(make_step(model, optimizer, surprise))
    for call in range(calls):
        surprise.armed = call == failing_call
        step(torch.randn(3, 4))
        assert call != failing_call or (step.last.retries, step.last.exact) == (1, True)
        optimizer.step()
    return list(tensors([model, optimizer]))


def assert_exact(make_step, failing_call):
    expected = train(make_step, lambda step: step, None)
    assert same(train(make_step, membridge.guard, failing_call), expected)


@pytest.mark.parametrize("failing_call", [0, 5])
@pytest.mark.parametrize("change", CHANGES)
def test_what_a_layer_keeps_in_its_attributes_changes_once(change, failing_call):
    def make_step(model, optimizer, surprise):
        make, use = CHANGES[change]
        model.kept = make()
        return lambda x: (loss := (model(x) * use(model.kept)).mean(), surprise(), loss.backward())

    assert_exact(make_step, failing_call)


@pytest.mark.parametrize("failing_call", [1, 5])
def test_gradients_scaled_in_place_and_a_rate_set_by_hand_change_once(failing_call):
    def make_step(model, optimizer, surprise):
        def step(x):
            optimizer.param_groups[0]["lr"] *= 0.9
            if model.weight.grad is not None:
                model.weight.grad.mul_(0.5)
            model(x).square().mean().backward()
            surprise()

        return step

    assert_exact(make_step, failing_call)


def test_gradients_that_are_replaced_by_hand_are_put_back_or_refused():
    def make_step(model, optimizer, surprise):
        def step(x):
            (new,) = torch.autograd.grad(model(x).square().mean(), model.weight)
            model.weight.grad = new if model.weight.grad is None else model.weight.grad + new
            surprise()

        return step

    assert_exact(make_step, 0)
    with pytest.raises(membridge.OutOfMemory, match="replaced the earlier gradient of weight"):
        train(make_step, membridge.guard, 5)


@pytest.mark.parametrize("passes", [1, 2])
def test_a_graph_like_the_earlier_ones_is_undone_without_a_search_beforehand(passes):
    def make_step(model, optimizer, surprise):
        def step(x):
            for _ in range(passes):
                model(x).square().mean().backward()
            surprise()

        optimizer.register_step_post_hook(lambda *_: optimizer.zero_grad())
        return step

    assert_exact(make_step, 5)


@pytest.mark.parametrize("graph_grows", [True, False])
def test_a_leaf_that_first_appears_in_a_failing_call_never_gets_two_gradients(graph_grows):
    model, surprise, stranger = nn.Linear(4, 4), Surprise(), torch.ones(4, requires_grad=True)

    @membridge.guard(state=model)
    def step(scales):
        loss = (model(torch.ones(4)) * scales.scale).sum()
        (loss * 1 if scales.more else loss).backward()
        surprise()

    for _ in range(5):
        step(types.SimpleNamespace(scale=torch.ones(4), more=False))
        model.zero_grad()
    surprise.armed, scales = True, types.SimpleNamespace(scale=stranger, more=graph_grows)
    if graph_grows:
        step(scales)
    else:
        with pytest.raises(membridge.OutOfMemory, match=r"reached a tensor of shape \(4,\)"):
            step(scales)
    assert torch.equal(stranger.grad, model(torch.ones(4)))


def test_a_large_tensor_changed_in_place_forbids_a_second_run():
    def make_step(model, optimizer, surprise):
        bank = {"items": torch.zeros(5_000_000)}
        return lambda x: (bank["items"].add_(1), surprise(), model(x).sum().backward())

    with pytest.raises(membridge.OutOfMemory, match=r"large array `bank\[.items.\]`"):
        train(make_step, membridge.guard, 5)


@pytest.mark.parametrize("failing_call", [0, 5])
@pytest.mark.parametrize(
    "batches",
    [
        lambda: iter(list(torch.ones(9, 3, 4))),
        lambda: itertools.cycle([torch.ones(3, 4), torch.zeros(3, 4)]),
        lambda: (torch.ones(3, 4) for _ in range(9)),
        lambda: iter(torch.utils.data.DataLoader(torch.ones(27, 4), 3)),
    ],
    ids=["list", "cycle", "generator", "loader"],
)
def test_a_step_that_takes_its_own_batch_is_not_run_again(batches, failing_call):
    def make_step(model, optimizer, surprise):
        loader = batches()
        return lambda _: (model(next(loader)).sum().backward(), surprise())

    with pytest.raises(membridge.OutOfMemory, match="takes items from `loader`"):
        train(make_step, membridge.guard, failing_call)


def test_a_step_with_a_side_effect_is_always_followed():
    model, log = nn.Linear(2, 2), []
    step = membridge.guard(lambda x: log.append(torch._C._len_torch_dispatch_stack()) or model(x))
    for _ in range(8):
        step(torch.ones(2))
    assert log == [1] * 8


@pytest.mark.parametrize("split", [None, "x"])
def test_rerun_false_raises_rather_than_call_twice(split):
    runs = Unseen()

    @membridge.guard(rerun=False, split=split)
    def step(x):
        runs.append(None)
        raise MemoryError

    with pytest.raises(membridge.OutOfMemory, match="rerun=False"):
        step(torch.ones(7))
    assert len(runs) == 1


class AtOperator(TorchDispatchMode):
    def __init__(self, action):
        super().__init__()
        self.action, self.left = action, -1

    def __torch_dispatch__(self, func, types, args=(), kwargs=None):
        self.left -= 1
        self.left == -1 and self.action()
        return func(*args, **(kwargs or {}))


@pytest.mark.parametrize("operators_into_the_undo", range(0, 12, 3))
def test_ctrl_c_lets_an_undo_finish(operators_into_the_undo):
    model = nn.BatchNorm1d(3)
    mode = AtOperator(lambda: signal.default_int_handler(signal.SIGINT, None))

    @membridge.guard
    def step(x):
        model(x).exp().sum().backward()
        mode.left = operators_into_the_undo
        raise MemoryError

    x = torch.randn(5, 3)
    with pytest.raises(KeyboardInterrupt), mode:
        step(x)
    assert same(list(tensors(model)), list(tensors(nn.BatchNorm1d(3))))


def test_ctrl_c_leaves_no_sentinel_gradient():
    for at in range(24):
        model, x = nn.Linear(4, 2), torch.ones(7, 4)
        mode = AtOperator(lambda: signal.default_int_handler(signal.SIGINT, None))
        step, mode.left = membridge.guard(split="x")(lambda x, m: m(x).mean().backward()), at
        with pytest.raises(KeyboardInterrupt), mode:
            step(x, model)
        assert (model.weight.grad, model.bias.grad) == (None, None)


def test_gradients_that_the_step_clears_in_place_need_no_copy_and_are_cleared_once_more():
    def make_step(model, optimizer, surprise):
        def step(x):
            optimizer.zero_grad(set_to_none=False)
            model(x).square().mean().backward()
            surprise()

        return step

    assert_exact(make_step, 2)


def test_data_parallels_replicas_run_on_the_guards_thread(monkeypatch):
    applied, model = [], nn.DataParallel(nn.Linear(2, 2))
    model.device_ids = [0, 1]
    monkeypatch.setattr(
        "membridge_torch.guard.observer.parallel_apply", lambda *one: [applied.append(one)]
    )
    membridge.guard(lambda: model.parallel_apply(["a", "b"], [1, 2], [{}, {}]))()
    assert applied == [(["a"], [1], [{}], [0]), (["b"], [2], [{}], [1])]
