"""What `estimate` must get right on torch in particular."""

import copy

import numpy as np
import pytest
import torch
from torch import nn
from torch.utils.checkpoint import checkpoint

import membridge

X = torch.ones(512, 64)
LINEAR = 4 * 65 * 64


def layers(count=1):
    return nn.Sequential(*[x for _ in range(count) for x in (nn.Linear(64, 64), nn.Tanh())])


def backward(model, x):
    model.zero_grad()
    model(x).float().sum().backward()


def test_tied_weights_count_once():
    def build():
        model = layers(2)
        model[2].weight = model[0].weight
        return model

    estimate = membridge.estimate(build, backward, X)
    assert estimate.parameters == estimate.gradients == LINEAR + 4 * 64


def test_a_model_that_is_cast_after_it_is_made_counts_in_its_new_type():
    def build():
        model = layers()
        nn.init.trunc_normal_(model[0].weight)
        return copy.deepcopy(model).to(torch.bfloat16)

    estimate = membridge.estimate(build, backward, X.bfloat16())
    assert estimate.parameters == estimate.gradients == LINEAR // 2


def test_autocast_with_a_scaler_halves_activations_and_not_weights():
    def build():
        model = layers(6)
        return model, torch.optim.AdamW(model.parameters()), torch.amp.GradScaler("cpu")

    def step(state, x, mixed):
        model, optimizer, scaler = state
        with torch.autocast("cpu", torch.float16, enabled=mixed):
            loss = model(x).float().mean()
        scaler.scale(loss).backward()
        scaler.unscale_(optimizer)
        nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        scaler.step(optimizer)
        scaler.update()
        optimizer.zero_grad()

    full, mixed = (membridge.estimate(build, step, X, on) for on in (False, True))
    assert mixed.parameters == mixed.gradients == full.parameters == 6 * LINEAR
    assert mixed.optimizer == pytest.approx(12 * LINEAR, rel=0.01)
    assert 0.5 < mixed.activations / full.activations < 0.75  # The batch stays as it is.


def test_a_loss_may_be_logged_but_not_branched_on():
    def logs(model, x):
        loss = model(x).sum()
        return f"{loss.item() * 2:.3f} {float(loss):.1f} {loss:.2f} {(x > 0).sum().item()}"

    assert membridge.estimate(layers, logs, X).parameters == LINEAR
    for step in (
        lambda model, x: 1 if model(x).sum().item() * 2 > 0 else 0,
        lambda model, x: 1 if model(x).sum() > 0 else 0,
    ):
        with pytest.raises(membridge.UsageError, match="needs the values"):
            membridge.estimate(layers, step, X)


def test_a_lazy_layer_gets_its_size_from_the_batch_unless_it_is_real():
    estimate = membridge.estimate(lambda: nn.LazyLinear(10**10), backward, X)
    assert estimate.parameters == estimate.gradients == 4 * 65 * 10**10
    real = nn.LazyLinear(3)
    with pytest.raises(membridge.UsageError, match="real lazy layer"):
        membridge.estimate(lambda: real, backward, X)
    assert real(X).shape == (512, 3)


def test_dropout_rates_may_be_read_from_a_linspace():
    rates = []

    def build():
        rates[:] = [rate.item() for rate in torch.linspace(0, 0.5, 3)]
        return nn.Sequential(layers(), *map(nn.Dropout, rates))

    membridge.estimate(build, backward, X)
    assert rates == [0, 0.25, 0.5]


def test_small_tensors_keep_their_values_until_a_placeholder_is_written_to_them():
    seen = []

    def step(model, x, is_written):
        mask = torch.arange(64) % 2 * 1.0
        y = model(x) * mask
        if is_written:
            mask[:2] += y[0, :2].detach()
        seen.append(mask[:3].tolist() if mask.sum() == 32 else None)

    membridge.estimate(layers, step, X, False)
    assert seen[-1] == [0, 1, 0]
    with pytest.raises(membridge.UsageError, match="needs the values"):
        membridge.estimate(layers, step, X, True)


def test_sparse_gradients_make_a_lower_bound():
    assert membridge.estimate(
        lambda: nn.Embedding(9, 4, sparse=True), backward, X.long()
    ).lower_bound


def test_a_masked_selection_counts_at_its_largest():
    estimate = membridge.estimate(layers, lambda model, x: x[x > 0], X)
    assert estimate.activations >= 2 * X.nbytes


def test_batch_norm_that_refuses_one_row_still_has_a_largest_batch():
    estimate = membridge.estimate(lambda: nn.BatchNorm1d(64), backward, X)
    assert 2 <= estimate.max_batch(estimate.peak // 2) < 256


def test_a_real_teacher_is_counted_and_keeps_its_statistics_gradients_and_mode():
    teacher = nn.Sequential(nn.Linear(64, 64), nn.BatchNorm1d(64))
    backward(teacher, X)
    teacher.eval()
    before, gradient = copy.deepcopy(teacher.state_dict()), teacher[0].weight.grad
    random = torch.get_rng_state()

    def step(model, x):
        torch.manual_seed(5)
        teacher.train().zero_grad()
        (model(x) - teacher(x)).sum().backward()

    estimate = membridge.estimate(layers, step, X)
    assert estimate.parameters == LINEAR + sum(x.nbytes for x in before.values())
    assert not teacher.training
    assert teacher[0].weight.grad is gradient
    assert torch.equal(torch.get_rng_state(), random)
    torch.testing.assert_close(teacher.state_dict(), before, rtol=0, atol=0)


def test_a_backward_that_would_reach_a_real_weight_is_stopped():
    real = layers()

    def step(model, x):
        checkpoint(real, model(x), use_reentrant=True).sum().backward()

    with pytest.raises(membridge.UsageError, match="reaches a real weight"):
        membridge.estimate(layers, step, X)
    assert real[0].weight.grad is None
    backward(real, X)
    assert type(real[0].weight.grad) is torch.Tensor


def test_a_model_given_in_place_of_build_is_refused():
    with pytest.raises(membridge.UsageError, match="not a Sequential"):
        membridge.estimate(layers(), backward, X)


@pytest.mark.gpu
@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA device")
def test_the_peak_on_a_gpu_is_near_the_allocators():
    x = torch.ones(65536, 64, device="cuda")
    estimate = membridge.estimate(lambda: layers(8).cuda(), backward, x)
    model = layers(8).cuda()
    backward(model, x)
    torch.cuda.reset_peak_memory_stats()
    before = torch.cuda.memory_allocated()
    backward(model, x)
    measured = torch.cuda.max_memory_allocated() - before + x.nbytes
    assert estimate.peak == pytest.approx(measured, rel=0.1)


def test_generators_of_the_users_own_and_torchs_settings_are_put_back():
    generator, real = torch.Generator(), layers()
    real.noise = np.random.default_rng(0)
    before = generator.get_state()

    def step(model, x):
        generator.manual_seed(5)
        backward(model, real(x) * real.noise.random())
        torch.set_default_dtype(torch.float64)

    try:
        membridge.estimate(layers, step, X)
        assert torch.get_default_dtype() == torch.float32
    finally:
        torch.set_default_dtype(torch.float32)
    assert torch.equal(generator.get_state(), before)
    assert real.noise.random() == np.random.default_rng(0).random()


def test_a_numpy_batch_and_a_checkpoint_file_are_not_written_to(tmp_path):
    x, path = np.ones((4, 64), np.float32), tmp_path / "best.pt"
    path.write_text("a week of training")

    def step(model, x):
        x /= 255
        backward(model, torch.from_numpy(x))
        torch.save(model.state_dict(), path)

    membridge.estimate(layers, step, x)
    assert x.min() == 1
    assert path.read_text() == "a week of training"


@pytest.mark.parametrize("how", ["load", "copy"])
def test_weights_that_build_has_let_go_of_do_not_count(tmp_path, how):
    torch.save(layers(4).state_dict(), tmp_path / "weights.pt")

    def build():
        model = layers(4)
        if how == "load":
            model.load_state_dict(torch.load(tmp_path / "weights.pt"))
        return copy.deepcopy(model) if how == "copy" else model

    expected = membridge.estimate(lambda: layers(4), backward, X).peak
    assert membridge.estimate(build, backward, X).peak == expected


def test_an_optimizer_may_read_the_norms_of_its_weights():
    def build():
        model = layers()
        return model, torch.optim.Adafactor(model.parameters())

    estimate = membridge.estimate(build, lambda s, x: (backward(s[0], x), s[1].step()), X)
    assert estimate.optimizer == pytest.approx(4 * 3 * 64, abs=16)


def test_a_real_model_that_build_only_copies_does_not_count():
    real = layers(4)
    backward(real, X)
    peaks = [
        membridge.estimate(b, backward, X).peak
        for b in (lambda: copy.deepcopy(real), lambda: layers(4))
    ]
    assert peaks[0] == peaks[1]
