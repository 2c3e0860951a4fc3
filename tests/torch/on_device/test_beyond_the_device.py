"""Whole scripts whose model is larger than the device, against the same script with room."""

import copy

import pytest
import torch
from torch import nn

import membridge
from tests.torch import toy_device
from tests.torch.step_kinds import same

MB, WIDTH, LAYERS = 1 << 20, 509, 32
ROOM = 16 * MB  # The weights take 33 MB, and 133 MB with their gradients and Adam's state.


def deep(device=None):
    layers = [nn.Linear(WIDTH, WIDTH, device=device) for _ in range(LAYERS)]
    return nn.Sequential(*(each for layer in layers for each in (layer, nn.SELU())))


def train(model, optimizer, steps=1, width=WIDTH):
    for _ in range(steps):
        x = torch.randn(13, width, device="toy", dtype=next(model.parameters()).dtype)
        optimizer.zero_grad()
        model(x).square().mean().backward()
        optimizer.step()
    return [weight.detach().cpu() for weight in model.parameters()]


def both(script, room=ROOM):
    """What the script returns with all the memory that it wants, and with `room` bytes."""
    torch.manual_seed(0)
    expected = script()
    with toy_device.capped(room):
        with pytest.raises(torch.OutOfMemoryError):
            script()
        torch.manual_seed(0)
        with membridge.protect():
            return script(), expected


def built_on_meta():
    model = deep("meta").to_empty(device="toy")
    for layer in model[::2]:
        layer.reset_parameters()
    return model


def built_by_default():
    with torch.device("toy"):
        return deep()


BUILDS = {
    "device=": lambda: deep("toy"),
    "the default device": built_by_default,
    "to": lambda: deep().to("toy"),
    "to, in bfloat16": lambda: deep().to("toy", torch.bfloat16),
    "to_empty": built_on_meta,
    "deepcopy": lambda: copy.deepcopy(deep("toy")),
    "there and back": lambda: deep("toy").cpu().to("toy"),
}


@pytest.mark.parametrize("build", BUILDS)
def test_a_model_larger_than_the_device_is_built_and_trained(build):
    def script():
        model = BUILDS[build]()
        assert {weight.device.type for weight in model.parameters()} == {"toy"}
        return train(model, torch.optim.SGD(model.parameters(), 0.1))

    assert same(*both(script))


@pytest.mark.parametrize("build", ["device=", "to"])
@pytest.mark.parametrize("foreach", [False, True])
def test_one_layer_larger_than_the_device_is_trained(build, foreach):
    def script():
        sizes = 2053, 4099  # It takes 34 MB.
        layer = nn.Linear(*sizes).to("toy") if build == "to" else nn.Linear(*sizes, device="toy")
        first = [weight.detach().to("cpu", copy=True) for weight in layer.parameters()]
        optimizer = torch.optim.SGD(layer.parameters(), 0.1, 0.9, foreach=foreach)
        last = train(layer, optimizer, steps=2, width=sizes[0])
        return first, [after - before for before, after in zip(first, last, strict=True)]

    (first, moved), expected = both(script)
    assert same(first, expected[0])
    for ours, plain in zip(moved, expected[1], strict=True):
        assert (ours - plain).norm() < 1e-4 * plain.norm()


@pytest.mark.parametrize("map_location", [None, "cpu"])
def test_a_model_larger_than_the_device_is_saved_and_resumed(tmp_path, map_location):
    def make():
        model = deep("toy")
        return model, torch.optim.SGD(model.parameters(), 0.1, 0.9)

    def script():
        train(*(state := make()))
        torch.save([each.state_dict() for each in state], tmp_path / "state.pt")
        state, saved = make(), torch.load(tmp_path / "state.pt", map_location)
        for each, values in zip(state, saved, strict=True):
            each.load_state_dict(values)
        return train(*state)

    assert same(*both(script))


def test_one_layer_larger_than_the_device_is_saved_and_loaded(tmp_path):
    def script():
        torch.save(nn.Linear(2053, 4099, device="toy").state_dict(), tmp_path / "layer.pt")
        layer = nn.Linear(2053, 4099, device="toy")
        layer.load_state_dict(torch.load(tmp_path / "layer.pt"))
        return [weight.detach().cpu() for weight in layer.parameters()]

    assert same(*both(script))


def test_a_checkpoint_of_a_model_larger_than_the_device_resumes(tmp_path):
    def make():
        model = deep("toy")
        return {"model": model, "optimizer": torch.optim.AdamW(model.parameters())}

    def script():
        train(**(state := make()))
        membridge.save(tmp_path / "checkpoint", state)
        membridge.load(tmp_path / "checkpoint", state := make())
        return train(**state)

    assert same(*both(script))
