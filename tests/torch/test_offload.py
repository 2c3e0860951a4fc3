"""An update with its state in the slower tier is the ordinary update, bit for bit."""

import copy
import inspect
import os
import shutil

import pytest
import torch
from torch import nn

import membridge
from membridge.backend import PagingContext
from tests.torch.step_kinds import same, tensors

OPTIONS = {
    "SGD": {"momentum": 0.9, "nesterov": True},
    "Adam": {"amsgrad": True},
    "RMSprop": {"momentum": 0.5, "centered": True},
    **{name: {} for name in ("AdamW", "Adamax", "NAdam", "RAdam", "Rprop", "Adagrad", "Adadelta")},
    **{name: {} for name in ("ASGD", "Adafactor")},
}
CASES = [
    (name, way)
    for name in OPTIONS
    for way in ("foreach", "fused", None)
    if way is None or way in inspect.signature(getattr(torch.optim, name)).parameters
]


@pytest.fixture
def free(monkeypatch):
    sizes = [0]
    monkeypatch.setattr(PagingContext, "free", lambda context, pool: sizes[0])
    return sizes


def build(name="Adam", **options):
    """The first weight is not laid out row by row."""
    torch.manual_seed(0)
    model = nn.Sequential(nn.Conv2d(101, 211, 3), nn.Flatten(), nn.Linear(211, 23))
    model.to(memory_format=torch.channels_last).unused = nn.Parameter(torch.ones(3))
    groups = [{"params": model[0].parameters()}, {"params": [*model[2].parameters(), model.unused]}]
    return model, getattr(torch.optim, name)(groups, lr=0.01, **options)


def loss_of(model):
    return model(torch.randn(3, 101, 3, 3)).square().mean()


def train(decorate, name="Adam", before=lambda call: None, **options):
    model, optimizer = build(name, **options)
    step = decorate(optimizer.step)
    for call in range(3):
        before(call)
        optimizer.zero_grad()
        loss_of(model).backward()
        step()
    return step, list(tensors([model, optimizer]))


@pytest.mark.parametrize(("name", "way"), CASES)
def test_each_optimizer_is_identical(name, way, free):
    options = OPTIONS[name] | ({way: True} if way else {})
    step, state = train(membridge.guard, name, **options)
    assert same(state, train(lambda step: step, name, **options)[1])
    assert step.last.offloaded > 700_000


def test_state_comes_back_when_memory_does(free):
    step, state = train(membridge.guard, before=lambda call: free.insert(0, (call > 1) << 40))
    assert same(state, train(lambda step: step)[1])
    assert step.last.offloaded == 0


@pytest.mark.parametrize("fused", [False, True])
def test_hooks_schedulers_and_the_scaler_see_one_ordinary_step(fused, free, recwarn, tmp_path):
    def run(decorate):
        (model, optimizer), seen = build(fused=fused), []
        scheduler = torch.optim.lr_scheduler.ExponentialLR(optimizer, 0.5)
        scaler = torch.amp.GradScaler("cpu")
        note = lambda opt, *_: seen.append([len(g["params"]) for g in opt.param_groups])  # noqa: E731
        optimizer.register_step_pre_hook(note), optimizer.register_step_post_hook(note)

        def step(overflow):
            optimizer.zero_grad()
            scaler.scale(loss_of(model)).backward()
            model[2].bias.grad[0] += overflow
            scaler.step(optimizer), scaler.update(), scheduler.step()

        step = decorate(step)
        for overflow in (0, torch.inf, 0):
            step(overflow)
        return step, seen, {"model": model, "optimizer": optimizer}

    (step, seen, state), (_, expected_seen, expected) = run(membridge.guard), run(lambda f: f)
    assert step.last.offloaded > 0
    assert (seen, len(recwarn)) == (expected_seen, 0)
    membridge.save(tmp_path / "state", state)
    loaded = dict(zip(state, build(fused=fused), strict=True))
    membridge.load(tmp_path / "state", loaded)
    for found in (state, loaded, copy.deepcopy(state)):
        assert same(
            *(list(tensors(x["optimizer"].state_dict()["state"])) for x in (found, expected))
        )


def test_a_closure_runs_once_and_gives_its_loss(free):
    def run(decorate):
        (model, optimizer), losses = build(), []

        def closure():
            losses.append(loss_of(model))
            losses[-1].backward()
            return losses[-1]

        assert decorate(lambda: optimizer.step(closure))() == losses[0]
        return len(losses), list(tensors([model, optimizer]))

    (count, state), (_, expected) = run(membridge.guard), run(lambda step: step)
    assert count == 1
    assert same(state, expected)


class Sign(torch.optim.Optimizer):
    """It keeps its state where no other optimizer does."""

    def __init__(self, parameters):
        super().__init__(parameters, {})
        self.sums = [torch.zeros_like(p) for p in self.param_groups[0]["params"]]

    def step(self, closure):
        closure()
        for parameter, total in zip(self.param_groups[0]["params"], self.sums, strict=True):
            parameter.data -= total.add_(parameter.grad).sign() / 8


@pytest.mark.filterwarnings("ignore:.*duplicate parameters")
@pytest.mark.parametrize(
    "make",
    [torch.optim.LBFGS, Sign, lambda weights: torch.optim.Adam(weights * 2)],
    ids=["lbfgs", "custom", "listed_twice"],
)
def test_any_optimizer_is_identical(make, free):
    def run(decorate):
        weight = nn.Parameter(torch.linspace(0, 9, 50_021))
        optimizer = make([weight])

        def closure():
            optimizer.zero_grad()
            (loss := weight.sin().sum()).backward()
            return loss

        step = decorate(lambda: optimizer.step(closure))
        step(), step()
        return step, weight

    step, weight = run(membridge.guard)
    assert torch.equal(weight, run(lambda step: step)[1])
    assert step.last.offloaded > 2 * weight.nbytes


def test_state_in_shared_memory_stays_shared(free):
    model, optimizer = build()
    loss_of(model).backward(), optimizer.step()
    average = optimizer.state[model[0].weight]["exp_avg"].share_memory_()
    (step := membridge.guard(optimizer.step))()
    assert step.last.offloaded > 0
    if not (child := os.fork()):
        average.numpy()[:] = 3
        os._exit(0)
    os.waitpid(child, 0)
    assert average.is_shared()
    assert (average == 3).all()


def test_a_full_disk_is_an_error_before_any_weight_is_stepped(free, monkeypatch):
    model, optimizer = build()
    loss_of(model).backward()
    before = copy.deepcopy(model)
    usage = shutil.disk_usage(".")._replace(free=1_000_000)
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: usage)
    with pytest.raises(membridge.Error, match="No space left"):
        membridge.guard(optimizer.step)()
    assert same([*model.parameters()], [*before.parameters()])
