"""Spilled activations give the same gradients, and leave nothing behind."""

import os
import stat

import pytest
import torch
from torch import nn

import membridge
from membridge_torch.paging.pager import active
from tests.conformance import IMPORTS
from tests.scripts import run_code


def fits_only_when_spilled():
    """Room for this operator cannot be made, so the guard runs the step again and pages it all."""
    if not active.pager or not active.pager.runner.contexts[-1].page_all:
        torch.empty(1 << 42, dtype=torch.uint8)


def transformer():
    torch.manual_seed(0)
    return nn.TransformerEncoderLayer(32, 2, 64, batch_first=True)


def test_gradients_are_identical_and_the_file_is_private_and_nameless(tmp_path):
    def gradients(guard, before):
        model = transformer()
        x = torch.randn(1, 101, 32)

        def step(x):
            before()
            loss = model(x).pow(2).mean()
            for number in os.listdir("/proc/self/fd"):
                if os.path.realpath(path := f"/proc/self/fd/{number}").startswith(str(tmp_path)):
                    modes.append(stat.S_IMODE(os.stat(path).st_mode))
            assert not os.listdir(tmp_path)
            loss.backward()

        step = guard(step)
        step(x), step(x)
        return [p.grad for p in model.parameters()]

    modes = []
    spilled = gradients(membridge.guard(split="x", spill=tmp_path), fits_only_when_spilled)
    assert set(modes) == {0o600}
    assert all(map(torch.equal, spilled, gradients(lambda f: f, lambda: None)))


def test_spilling_can_be_turned_off():
    model = transformer()
    step = membridge.guard(spill=False)(lambda x: (fits_only_when_spilled(), model(x)))
    with pytest.raises(membridge.OutOfMemory, match="Leave spill= on"):
        step(torch.randn(1, 7, 32))


CAPPED = """
    import json, resource, signal, torch, membridge
    from torch import nn
    torch.manual_seed(0)
    model = nn.Sequential(*(m for _ in range(40) for m in (nn.Linear(64, 64), nn.Tanh())))
    video = torch.randn(1, 20011, 64)

    def step(x):
        model(x).pow(2).mean().backward()

    def gradients():
        found = torch.cat([p.grad.flatten() for p in model.parameters()])
        model.zero_grad()
        return found

    needed = 40 * video.nbytes
    step(video)
    expected, guarded, report = gradients(), membridge.guard(split="x")(step), {}
    with membridge.limit(headroom=needed / 2.5):
        try:
            step(video)
        except RuntimeError as error:
            report["plain"] = membridge.is_oom(error)
        model.zero_grad()
        guarded(video)
        report["same"] = torch.equal(gradients(), expected)
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000_000, -1))
        try:
            guarded(video)
        except membridge.Error as error:
            report["full disk"] = str(error)

    # Earlier gradients with no room for their copy: the step fits without a guard, so it must fit.
    wide, x = nn.Sequential(*(nn.Linear(2000, 2000) for _ in range(8))), torch.randn(3, 2000)
    wide(x).sum().backward()
    once = wide[0].bias.grad.clone()
    accumulate = membridge.guard(spill=False)(lambda x: wide(x).sum().backward())
    with membridge.limit(headroom="60MB"):
        accumulate(x)
        accumulate(x)
    report["accumulated"] = torch.allclose(wide[0].bias.grad, 3 * once), accumulate.last.retries
    print(json.dumps(report))
"""


def test_under_a_real_cap():
    report = run_code(CAPPED, imports=IMPORTS["torch"])
    assert report["plain"], "the sequence fitted without the guard"
    assert report["same"]
    assert "Cannot spill tensors" in report["full disk"]
    assert report["accumulated"] == [True, 0]
