"""What the guard does with torch's own features and traps."""

import copy
import gc
import sys
import threading
import weakref

import pytest
import torch
import torch.nn.functional as F
from torch import nn
from torch.utils.checkpoint import checkpoint

import membridge
from tests.scripts import run_code
from tests.unseen import Unseen

SPLIT = ("x", "y")


def run_out():
    torch.empty(1 << 42, dtype=torch.uint8)


def squeeze(hidden, room=9):
    """Runs out of memory in mid-backward, when the layers after `hidden` have their gradients."""
    if len(hidden) > room:
        hidden.register_hook(lambda _: run_out())
    return hidden


def mlp(dtype=torch.float64, seed=0):
    torch.manual_seed(seed)
    return nn.Sequential(nn.Linear(6, 11), nn.Tanh(), nn.Linear(11, 3)).to(dtype)


def data(rows=37, dtype=torch.float64, seed=0):
    generator = torch.Generator().manual_seed(seed)
    x = torch.randn(rows, 6, generator=generator, dtype=dtype)
    return x, torch.randint(3, (rows,), generator=generator)


def gradient_error(*pairs):
    tensors = [
        (a, b) for m, n in pairs for a, b in zip(m.parameters(), n.parameters(), strict=True)
    ]
    return float(torch.stack([(a.grad - b.grad).to_dense().abs().max() for a, b in tensors]).max())


def reference(x, y, model=None):
    model = model or mlp(x.dtype)
    F.cross_entropy(model(x), y).backward()
    return model


def backward_step(model, room=9):
    def step(x, y):
        loss = F.cross_entropy(model[2](squeeze(model[:2](x), room)), y)
        loss.backward()
        return loss

    return step


def test_the_users_own_accumulation_survives_a_failure_in_mid_backward():
    model, expected = mlp(), mlp()
    step = membridge.guard(split=SPLIT)(backward_step(model))
    for seed, rows in enumerate((5, 37, 23)):
        step(*data(rows, seed=seed))
        reference(*data(rows, seed=seed), expected)
    assert step.stats.ooms >= 3
    assert gradient_error((model, expected)) < 1e-12


def test_a_retry_with_the_update_inside_uses_the_gradients_already_there():
    def train(guard, failures):
        model, failures = mlp(), Unseen(failures)
        optimizer = torch.optim.Adam(model.parameters(), 0.1)

        def step(x, y, last):
            backward_step(model, room=0 if failures.pop(0) else 99)(x, y)
            if last:
                optimizer.step()
                optimizer.zero_grad()

        step = guard(step)
        for index in range(4):
            step(*data(seed=index), index % 2 == 1)
        return torch.cat([p.flatten() for p in model.parameters()])

    assert torch.equal(train(membridge.guard, [0, 1, 0, 0, 1, 0]), train(lambda f: f, [0] * 4))


def test_several_models_and_backward_calls():
    def both(first, second, x, y, room):
        shared = first(x)
        F.cross_entropy(shared, y).backward(retain_graph=True)
        torch.autograd.backward([(squeeze(second(x), room) - shared).pow(2).mean()])

    models, expected = (mlp(), mlp(seed=1)), (mlp(), mlp(seed=1))
    both(*expected, *data(), 99)
    step = membridge.guard(split=SPLIT)(both)
    step(*models, *data(), 9)
    assert step.last.outcome == "split"
    assert gradient_error(*zip(models, expected, strict=True)) < 1e-12


@pytest.mark.parametrize("reentrant", [True, False])
def test_checkpointed_layers_are_weighted_once_and_rolled_back(reentrant):
    model, expected, (x, y) = mlp(), reference(*data()), data()
    reference(x, y, model), reference(x, y, expected)

    @membridge.guard(split=SPLIT)
    def step(x, y):
        hidden = squeeze(model[0](x))
        F.cross_entropy(checkpoint(model[1:], hidden, use_reentrant=reentrant), y).backward()

    model.zero_grad(), expected.zero_grad()
    reference(x, y, model), reference(x, y, expected), reference(x, y, expected)
    step(x, y)
    assert gradient_error((model, expected)) < 1e-12


@pytest.mark.parametrize("whole_step", [False, True])
def test_compiled_code_is_split_and_not_compiled_again(whole_step):
    model, (x, y), compiles = mlp(), data(), Unseen()

    def count(graph, inputs):
        compiles.append(graph)
        return graph

    forward = model if whole_step else torch.compile(model, backend=count, dynamic=False)

    def step(x, y):
        loss = F.cross_entropy(forward(x), y)
        loss.backward()
        return loss

    step = torch.compile(step, backend=count, dynamic=False) if whole_step else step
    step = membridge.guard(split=SPLIT, max_slice=16)(step)
    for _ in range(5):
        model.zero_grad()
        step(x, y)
    torch.compiler.reset()
    assert gradient_error((model, reference(x, y))) < 1e-12
    assert len(compiles) == 2, "one for 16 rows and one for 5"


def test_a_compiled_optimizer_step_is_seen_and_not_compiled_again():
    model, compiles = mlp(), []
    optimizer = torch.optim.SGD(model.parameters(), 0.1)
    update = torch.compile(lambda: optimizer.step(), backend=lambda g, _: compiles.append(g) or g)

    @membridge.guard
    def step(x, y, fail):
        reference(x, y, model)
        update()
        fail and run_out()

    for _ in range(4):
        step(*data(), False)
    settled = len(compiles)
    for _ in range(6):
        step(*data(), False)
    with pytest.raises(membridge.OutOfMemory, match="update may have begun"):
        step(*data(), True)
    torch.compiler.reset()
    assert len(compiles) == settled


def scaled_training(decorate, data_scale=1.0, **scaler_options):
    model = mlp(torch.float32)
    optimizer = torch.optim.SGD(model.parameters(), 0.1)
    scaler = torch.amp.GradScaler("cpu", **scaler_options)

    @decorate
    def step(x, y):
        with torch.autocast("cpu", torch.float16):
            loss = F.cross_entropy(model(x), y)
        scaler.scale(loss).backward()
        return loss

    for seed in range(6):
        optimizer.zero_grad()
        x, y = data(dtype=torch.float32, seed=seed)
        assert step(x * data_scale, y) is not None
        scaler.step(optimizer)
        scaler.update()
    return torch.cat([p.detach().flatten() for p in model.parameters()]), scaler.get_scale()


def test_float16_slices_are_scaled_before_backward_and_do_not_overflow():
    # At this scale a slice's own mean overflows float16, and the batch's does not.
    weights, scale = scaled_training(membridge.guard(split=SPLIT, max_slice=3), init_scale=2.0**16)
    expected, expected_scale = scaled_training(lambda f: f, init_scale=2.0**16)
    assert scale == expected_scale == 2.0**16
    assert (weights - expected).abs().max() < 1e-3


def test_the_scaler_still_sees_overflowed_gradients():
    guard = membridge.guard(split=SPLIT, nonfinite="gradients")
    _, scale = scaled_training(guard, init_scale=2.0**24)
    assert scale == scaled_training(lambda f: f, init_scale=2.0**24)[1] < 2.0**24


def test_a_skip_after_unscaling_does_not_inflate_the_next_update():
    def train(skips):
        model = mlp(torch.float32)
        optimizer, scaler = torch.optim.SGD(model.parameters(), 0.1), torch.amp.GradScaler("cpu")

        @membridge.guard
        def step(x, y, skip):
            optimizer.zero_grad()
            scaler.scale(F.cross_entropy(model(x), y)).backward()
            if skip:
                scaler.unscale_(optimizer)
                raise membridge.Skip("the norm is too large")
            scaler.step(optimizer)
            scaler.update()

        for skip in skips:
            step(*data(dtype=torch.float32), skip)
        return model[0].weight

    assert torch.equal(train([False, True, False]), train([False, False]))


@pytest.mark.parametrize("kind", ["ignored labels", "cleaned gradients", "update by hand"])
def test_a_loss_that_is_not_finite_changes_nothing_unless_it_would_ruin_the_weights(kind):
    def train(guard):
        model = mlp()
        optimizer = None if kind == "update by hand" else torch.optim.AdamW(model.parameters(), 0.1)

        @guard
        def step(x, y):
            model.zero_grad()
            reference(x, y, model)
            for p in model.parameters():
                p.grad.nan_to_num_() if kind == "cleaned gradients" else None
                p.data.sub_(p.grad + 0.01) if optimizer is None else None
            optimizer and optimizer.step()

        for index in range(7):
            x, y = data(seed=index)
            if index in (3, 6):
                x.fill_(torch.nan) if kind == "cleaned gradients" else y.fill_(-100)
            step(x, y)
        return model[0].weight

    assert torch.equal(train(membridge.guard), train(lambda f: f))


def test_a_small_error_in_half_precision_is_told_from_rounding():
    model, (x, y) = mlp(torch.bfloat16), data(dtype=torch.bfloat16)

    def step(x, y, share):
        logits = model(x)
        (F.cross_entropy(logits, y) + share * logits.mean(0).square().sum()).backward()

    guarded = membridge.guard(step, split=SPLIT, max_slice=8)
    with pytest.raises(membridge.InexactSplit, match=r"by 1?\d\.\d%"):
        guarded(x, y, 0.2)
    plain = membridge.guard(backward_step(model, 99), split=SPLIT, max_slice=8)
    plain(x, y)
    assert plain.last.exact is True


def test_a_guard_never_changes_the_hooks_that_another_threads_step_is_going_through():
    optimizer, other = torch.optim.SGD((model := mlp()).parameters(), 0.1), mlp()
    inside, leave, seen = threading.Event(), threading.Event(), []

    @membridge.guard
    def step(x, y):
        reference(x, y, other), len(optimizer.state)
        inside.set(), leave.wait(60)

    thread = threading.Thread(target=step, args=data())

    def start_the_other_step(*_):
        thread.start(), inside.wait(60)

    register = sys.modules["torch.optim.optimizer"].register_optimizer_step_pre_hook
    with register(start_the_other_step), register(lambda *_: seen.append(1)):
        reference(*data(), model)
        try:
            optimizer.step()
        finally:
            leave.set(), thread.join()
    assert (seen, step.last.outcome) == ([1], "whole")


def test_gradients_that_are_not_finite_can_skip_the_step():
    model, (x, y) = mlp(), data()

    @membridge.guard(nonfinite="gradients")
    def step(x, y):
        (model(x) * 0).sqrt().sum().backward()
        return True

    assert step(x, y) is None
    assert step.last.reason == "a gradient is not finite"
    assert all(p.grad is None for p in model.parameters())


@pytest.mark.parametrize(
    ("before", "after", "message"),
    [
        (lambda m: m.zero_grad(), None, "clears gradients"),
        (lambda m: m.zero_grad(set_to_none=False), None, "clears gradients"),
        (None, lambda m: nn.utils.clip_grad_norm_(m.parameters(), 1e9), "clipping"),
        (None, lambda m: m[0].weight.grad.data.clamp_(-1e-3, 1e-3), "clipping"),
        (None, lambda m: torch.optim.SGD(m.parameters(), 0.1, fused=True).step(), "SGD.step"),
    ],
)
def test_touching_gradients_in_a_split_function_fails_on_the_first_call(before, after, message):
    model = mlp()

    @membridge.guard(split=SPLIT)
    def step(x, y):
        loss = F.cross_entropy(model(x), y)
        before and before(model)
        loss.backward()
        after and after(model)

    with pytest.raises(membridge.UsageError, match=message):
        step(*data())
    assert torch.equal(model[0].weight, mlp()[0].weight)
    assert all(p.grad is None for p in model.parameters())


def test_a_scheduler_step_in_a_split_function_fails_on_the_first_call():
    optimizer = torch.optim.SGD((model := mlp()).parameters(), 0.1)
    scheduler = torch.optim.lr_scheduler.StepLR(optimizer, 1)
    optimizer.step()

    @membridge.guard(split=SPLIT)
    def step(x, y):
        reference(x, y, model)
        scheduler.step()

    with pytest.raises(membridge.UsageError, match="scheduler"):
        step(*data())


def test_leaving_backward_to_the_caller_fails_only_in_a_split_function():
    model = mlp()

    def forward(x, y):
        return F.cross_entropy(model(x), y)

    with pytest.raises(membridge.UsageError, match="leaves backward"):
        membridge.guard(split=SPLIT)(forward)(*data())
    membridge.guard(forward)(*data()).backward()
    assert gradient_error((model, reference(*data()))) == 0


def test_a_batch_with_a_graph_of_its_own_fails_on_the_first_call():
    model, (x, y) = mlp(), data()
    step = membridge.guard(split=SPLIT)(lambda x, y: F.cross_entropy(model[1:](x), y).backward())
    with pytest.raises(membridge.UsageError, match="built outside"):
        step(model[0](x), y)


def test_a_gradient_outside_the_given_state_is_an_error():
    model, other = mlp(), mlp()
    step = membridge.guard(state=model)(lambda x: (model(x) + other(x)).sum().backward())
    with pytest.raises(membridge.UsageError, match="state="):
        step(data()[0])


MODELS = {}


def loss_behind_a_helper(x, y):
    return F.cross_entropy(MODELS["main"](x), y)


def test_state_is_found_behind_helpers_and_after_it_is_replaced():
    step = membridge.guard(split=SPLIT, max_slice=8)(
        lambda x, y: loss_behind_a_helper(x, y).backward()
    )
    for seed in range(5):
        MODELS["main"] = mlp(seed=seed)
        step(*data())
        assert gradient_error((MODELS.pop("main"), reference(*data(), mlp(seed=seed)))) < 1e-12


def test_a_method_of_a_module_is_guarded_and_the_module_can_be_copied():
    class Learner(nn.Module):
        def __init__(self):
            super().__init__()
            self.net = mlp()

        @membridge.guard(split=SPLIT, weight=lambda x, y: len(y))
        def step(self, x, y):
            return backward_step(self.net)(x, y)

    learner = Learner()
    twin = copy.deepcopy(learner)
    learner.step(*data())
    assert gradient_error((learner.net, reference(*data()))) < 1e-12
    assert (learner.step.stats.split, twin.step.stats.calls) == (1, 0)


def test_lazy_layers_and_sparse_gradients():
    def build():
        torch.manual_seed(0)
        return nn.Sequential(nn.Embedding(50, 4, sparse=True), nn.LazyLinear(3)).double()

    x, y = torch.arange(37), data()[1]
    expected = reference(x, y, reference(x, y, build()))
    model = build()
    step = membridge.guard(split=SPLIT)(lambda x, y: reference(x, y, model) and None)
    step(x, y)
    step.max_slice = 8
    step(x, y)
    assert gradient_error((model, expected)) < 1e-12


@pytest.mark.parametrize("mode", [torch.no_grad, torch.inference_mode])
def test_inference_is_concatenated_on_the_axis_that_follows_the_batch(mode):
    torch.manual_seed(0)
    lstm, x = nn.LSTM(6, 8).double(), torch.randn(5, 37, 6, dtype=torch.float64)

    @membridge.guard(split={"x": 1})
    def predict(x):
        x.shape[1] > 8 and run_out()
        return lstm(x)

    with mode():
        torch.testing.assert_close(predict(x), lstm(x), rtol=0, atol=1e-12)


def test_outputs_come_back_detached_and_a_skip_frees_its_graph():
    model, graphs = mlp(), Unseen()

    @membridge.guard
    def step(x, y, skip):
        hidden = model[0](x)
        graphs.append(weakref.ref(hidden))
        loss = F.cross_entropy(model[1:](hidden), y)
        if skip:
            error = membridge.Skip("no loss")  # A cycle: the error, its traceback, this frame.
            raise error
        loss.backward()
        return {"loss": loss}

    gc.disable()
    try:
        outputs = [step(*data(), False), step(*data(), True)]
        assert [graph() for graph in graphs] == [None, None]
    finally:
        gc.enable()
    assert outputs[0]["loss"].grad_fn is None


def test_a_batch_changed_in_place_is_changed_once():
    model, (x, y) = mlp(), data()

    @membridge.guard(split="batch")
    def step(batch):
        labels = batch.pop("y")
        return backward_step(model)(batch["x"].mul_(3), labels)

    step({"x": x.clone(), "y": y})
    assert gradient_error((model, reference(x * 3, y))) < 1e-12


def test_a_metric_counts_each_row_once():
    torchmetrics = pytest.importorskip("torchmetrics")
    model, (x, y), metric = mlp(), data(), torchmetrics.MeanMetric()

    @membridge.guard(split=SPLIT)
    def step(x, y):
        metric.update(y.float())
        return backward_step(model)(x, y)

    step(x, y)
    assert (float(metric.weight), float(metric.mean_value)) == (37, y.sum())


def test_adam_works_after_its_first_step_ran_out_of_memory(monkeypatch):
    model, expected = mlp(), mlp()
    optimizer, zeros_like, calls = torch.optim.Adam(model.parameters()), torch.zeros_like, []

    @membridge.guard
    def step(x, y):
        optimizer.zero_grad()
        reference(x, y, model)
        optimizer.step()

    def failing(*args, **kwargs):
        calls.append(None)
        return run_out() if len(calls) == 4 else zeros_like(*args, **kwargs)

    monkeypatch.setattr(torch, "zeros_like", failing)
    with pytest.raises(membridge.OutOfMemory, match="in the optimizer") as caught:
        step(*data())
    step(*data())
    reference(*data(), expected)
    torch.optim.Adam(expected.parameters()).step()
    assert caught.value.cause == "model"
    assert torch.equal(model[0].weight, expected[0].weight)


def test_onednn_is_turned_off_once_it_has_failed_for_memory(monkeypatch):
    monkeypatch.setattr(torch.backends.mkldnn, "enabled", True)
    monkeypatch.setattr("membridge._memory.oom.memory_is_low", lambda: True)

    @membridge.guard
    def step():
        if torch.backends.mkldnn.enabled:
            raise RuntimeError("could not create a primitive")
        return "done"

    assert step() == "done"


@pytest.mark.gpu
@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA device")
def test_a_cuda_limit_gives_a_real_error_that_slices_cure():
    torch.manual_seed(0)
    model = nn.Sequential(nn.Linear(6, 4096), nn.Tanh(), nn.Linear(4096, 3)).double().cuda()
    x, y = (part.cuda() for part in data(20011))
    expected = reference(x, y, copy.deepcopy(model))
    step = membridge.guard(split=SPLIT)(lambda x, y: reference(x, y, model) and None)
    with membridge.limit(headroom="400MB", device="cuda:0"):
        assert membridge.usage().devices["cuda:0"].free <= 400_000_000
        step(x, y)
    assert step.last.outcome == "split"
    assert gradient_error((model, expected)) < 1e-9


def test_rare_weighted_rows_are_among_those_checked():
    model, (x, y), weight = mlp(), data(61), torch.tensor([1.0, 1.0, 20.0]).double()
    y = y.clamp(max=1).index_fill(0, torch.tensor([17]), 2)
    step = membridge.guard(split=SPLIT)(
        lambda x, y: (
            F.cross_entropy(model(x), y, weight, reduction="sum") / weight[y].sum()
        ).backward()
    )
    assert step.verify(x, y).exact is False


def test_a_modules_recurrent_state_and_a_running_total_are_put_back():
    def train(guard, failures):
        model, total = mlp(), torch.zeros(3, dtype=torch.long)
        model.memory, failures = None, Unseen(failures)

        def step(x, y):
            hidden = model[0](x) + (0 if model.memory is None else model.memory)
            model.memory = hidden.detach()
            total.add_(y.bincount())
            failures.pop(0) and run_out()
            F.cross_entropy(model[1:](hidden), y).backward()

        step = guard(step)
        for _ in range(4):
            step(*data())
        return model, total.tolist()

    (got, total), (expected, counted) = (
        train(membridge.guard, [1, 0] * 4),
        train(lambda f: f, [0] * 4),
    )
    assert (gradient_error((got, expected)), total) == (0, counted)


def test_gradients_with_respect_to_the_batch_and_squeezed_outputs():
    model, (x, y) = nn.Linear(6, 1).double(), data(17)

    def attack(x, y, room):
        x.requires_grad = True
        len(x) > room and run_out()
        F.binary_cross_entropy_with_logits(
            model(x).squeeze(), y.double(), reduction="sum"
        ).backward()
        return x.grad

    got = membridge.guard(split=SPLIT, reduction="sum")(attack)(x, y, 4)
    torch.testing.assert_close(got, attack(x, y, 99), rtol=0, atol=1e-12)


def test_overflow_in_the_checks_few_rows_is_no_difference():
    guard = membridge.guard(split=SPLIT, max_slice=8)
    assert scaled_training(guard, init_scale=2.0**20)[0].isfinite().all()


def test_a_skip_puts_back_what_the_step_had_frozen_for_a_while():
    model, (x, _) = mlp(), data()

    @membridge.guard
    def step(x):
        model.requires_grad_(False).eval()
        model(x).sum().backward()
        model.requires_grad_(True).train()

    step((x * torch.nan).requires_grad_())
    assert (step.last.outcome, model[0].training, model[0].weight.requires_grad) == (
        "skipped",
        True,
        True,
    )


def test_checks_that_overlap_leave_the_compiler_on():
    from membridge_torch.guard import steps

    graphs, (first, second) = [], [steps.plain([], [], series) for series in (0, 1)]
    compiled = torch.compile(lambda x: x.cos(), backend=lambda g, _: graphs.append(g) or g)
    first.__enter__(), second.__enter__()
    first.__exit__(None, None, None), second.__exit__(None, None, None)
    compiled(torch.ones(1))
    torch.compiler.reset()
    assert graphs


@pytest.mark.filterwarnings("ignore:Dynamo")
def test_a_guard_inside_torch_compile_is_refused():
    step = membridge.guard(split="x", max_slice=2)(lambda x: x.mean())
    with pytest.raises(membridge.UsageError, match=r"inside torch\.compile"):
        torch.compile(lambda x: step(x * 2), backend="eager")(torch.ones(5))
    torch.compiler.reset()


class Counter(nn.Linear):
    """It keeps a large constant buffer, and a count of its calls in a plain attribute."""

    def __init__(self):
        super().__init__(6, 3, dtype=torch.float64)
        self.register_buffer("table", torch.zeros(20_000))
        self.calls = torch.zeros(())

    def forward(self, x):
        self.calls = self.calls + 1
        return super().forward(x)


def test_a_model_that_replaces_another_is_rolled_back_like_it():
    models = [Counter()]

    @membridge.guard
    def step(x, y):
        F.cross_entropy(models[0](x), y).backward()

    x, y = data()
    for _ in range(9):
        step(x, y)
    models[0] = Counter()
    step(x * torch.nan, y)
    assert (step.last.outcome, models[0].calls) == ("skipped", 0)


def test_statistics_at_the_address_of_a_freed_constant_are_rolled_back():
    model = nn.Sequential(nn.BatchNorm1d(6, dtype=torch.float64), Counter())

    @membridge.guard
    def step(x, y):
        F.cross_entropy(model(x), y).backward()

    x, y = data()
    for _ in range(9):
        step(x, y)
    gc.collect()
    address, model[1].table = id(model[1].table), None
    means = [torch.zeros(6, dtype=torch.float64) for _ in range(1000)]
    model[0].running_mean = next((mean for mean in means if id(mean) == address), means[0])
    step(x * torch.nan, y)
    assert (step.last.outcome, model[0].running_mean.tolist()) == ("skipped", [0] * 6)


def test_slicing_imports_nothing_large_while_memory_is_short():
    imported = run_code("""
        import json, sys, torch, membridge
        model = torch.nn.Linear(2, 1)
        step = membridge.guard(split="x", max_slice=3)(lambda x: model(x).mean().backward())
        step(torch.ones(7, 2))
        print(json.dumps([step.last.slices, "sympy" in sys.modules]))
    """)
    assert imported == [[3, 2, 2], False]


def test_a_backward_with_gradients_turned_off_or_with_a_seed_is_weighted():
    model, plain = mlp(), mlp()

    def step(x, y, model):
        loss, rows = F.cross_entropy(model(x), y), model(x).square().sum(1)
        with torch.no_grad():
            loss.backward()
        rows.backward(torch.full_like(rows, 1 / len(x)))

    membridge.guard(split=SPLIT, max_slice=8)(step)(*data(), model)
    step(*data(), plain)
    assert gradient_error((model, plain)) < 1e-12


def from_an_edge(x, y, model):
    loss = F.cross_entropy(model(x), y)
    torch.autograd.backward(torch.autograd.graph.get_gradient_edge(loss))


def in_inference_mode(x, y, model):
    loss = F.cross_entropy(model(x), y)
    with torch.inference_mode():
        loss.backward()


def in_two_stages(x, y, model):
    hidden = model[0](x)
    cut = hidden.detach().requires_grad_()
    F.cross_entropy(model[1:](cut), y).backward()
    hidden.backward(cut.grad)


@pytest.mark.parametrize("step", [from_an_edge, in_inference_mode, in_two_stages])
def test_other_ways_to_start_a_backward_are_weighted_once(step):
    model, plain = mlp(), mlp()
    membridge.guard(split=SPLIT, max_slice=8)(step)(*data(), model)
    step(*data(), plain)
    assert gradient_error((model, plain)) < 1e-12
