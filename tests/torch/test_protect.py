"""`protect` on PyTorch, where following every operator would cost too much with ample memory."""

import json
import sys

import pytest
import torch
from safetensors.torch import load_file, save_file
from torch import nn

import membridge
from membridge._paging.context import PagingContext
from membridge_torch.private import paging as private
from tests.scripts import run_python
from tests.watching import finding_of


def train(batches, each_step=lambda: None, wrap=lambda step: step):
    torch.manual_seed(0)
    model = nn.Sequential(
        *(nn.Sequential(nn.Linear(64, 64), nn.Dropout(), nn.Tanh()) for _ in "abcd")
    )
    model[-1].register_forward_hook(lambda *_: each_step())
    optimizer = torch.optim.Adam(model.parameters())

    @wrap
    def step(x):
        optimizer.zero_grad()
        model(x).square().mean().backward()
        optimizer.step()

    for rows in batches:
        step(torch.randn(rows, 64))
    return torch.cat([weight.flatten() for weight in model.parameters()]).tolist()


def test_no_operator_of_a_model_is_followed_while_memory_is_ample(monkeypatch):
    monkeypatch.setattr(PagingContext, "free", lambda context, pool: 10**10)
    modes = []
    with membridge.protect():
        weights = train([7] * 4, lambda: modes.append(private.other_modes()))
    assert (modes[0], modes[2:], private.other_modes()) == (1, [0, 0], 0)
    assert weights == train([7] * 4)


@pytest.mark.parametrize("last", ["update", "evaluation"])
def test_a_large_operator_after_ample_steps_runs_in_tiles(monkeypatch, last):
    monkeypatch.setattr(PagingContext, "free", lambda context, pool: 10**10)
    torch.manual_seed(0)
    model, points, modes = nn.Linear(64, 64), torch.randn(1511, 64), []
    with membridge.protect() as protection:
        train([7] * 4, lambda: modes.append(private.other_modes()))
        if last == "evaluation":
            with torch.no_grad():
                model(points)
        monkeypatch.setattr(PagingContext, "free", lambda context, pool: 5_000_000)
        scores = points @ points.T
    assert not modes[-1]
    assert protection.tiled
    torch.testing.assert_close(scores, points @ points.T)


def test_a_batch_that_is_suddenly_large_is_paged(monkeypatch):
    modes, batches = [], [7, 7, 7, 20_011, 7, 7, 7]
    # Memory runs short in the middle of the large batch's forward pass.
    monkeypatch.setattr(
        PagingContext, "free", lambda context, pool: 0 if len(modes) == 3 else 300_000_000
    )
    with membridge.protect() as protection:
        weights = train(batches, lambda: modes.append(private.other_modes()))
    assert (modes[2], modes[3], modes[-1]) == (0, 1, 0)
    assert protection.paged > 20_011 * 64 * 4 * 4
    assert weights == train(batches)


def test_weights_that_a_loader_has_mapped_are_not_said_to_have_moved(tmp_path):
    save_file({"weight": torch.ones(211, 307)}, tmp_path / "model.safetensors")
    with membridge.protect() as protection:
        total = load_file(tmp_path / "model.safetensors")["weight"].sum()
    assert (total, protection.offloaded, protection.paged) == (211 * 307, 0, 0)


def test_a_change_in_place_is_still_refused():
    with membridge.protect():
        train([7] * 3)
        saved = torch.ones(3, requires_grad=True).exp()
        saved.add_(1)
        with pytest.raises(RuntimeError, match="modified by an inplace operation"):
            saved.sum().backward()


def test_a_guard_under_it_runs_as_it_does_alone():
    def modes():
        seen = []
        weights = train([7] * 8, lambda: seen.append(private.other_modes()), membridge.guard)
        return seen, weights

    with membridge.protect():
        protected = modes()
    assert protected == modes()


@pytest.mark.parametrize("free", [0, 10**10])
def test_the_watch_weighs_a_graph_that_the_pager_holds(monkeypatch, free):
    monkeypatch.setattr(PagingContext, "free", lambda context, pool: free)

    def loop(steps):
        weight, losses = torch.ones(1, requires_grad=True), []
        for _ in steps:
            losses.append((weight + torch.ones(10_000)).sin().sum())
            losses[-1].backward(retain_graph=True)

    with membridge.protect():
        assert finding_of(loop).bytes_per_step == pytest.approx(40_000, rel=0.1)


RANK = """
import hashlib, resource, psutil, torch
torch.distributed.init_process_group("gloo")
class Net(torch.nn.Linear):
    def forward(self, x):
        for weight in self.weight[0]:
            x = torch.sin(x * weight)
        return x.square().mean()
def train():
    torch.manual_seed(0)
    model = torch.nn.parallel.DistributedDataParallel(Net(14, 1, bias=False))
    model.module.weight.data += 1
    optimizer = torch.optim.SGD(model.parameters(), 0.1)
    model(torch.linspace(-1, 1 + torch.distributed.get_rank(), 2_000_003)).backward()
    optimizer.step()
    return model.module.weight.tolist()
plain, cap = train(), psutil.Process().memory_info().data + 100_000_000
resource.setrlimit(resource.RLIMIT_DATA, (cap, resource.RLIM_INFINITY))
assert train() == plain
resource.setrlimit(resource.RLIMIT_DATA, (resource.RLIM_INFINITY,) * 2)
torch.distributed.destroy_process_group()
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux caps host memory")
def test_each_rank_of_torchrun_is_protected_and_has_its_own_report(tmp_path):
    (tmp_path / "train.py").write_text(RANK)
    launcher = ["-m", "torch.distributed.run", "--nproc-per-node=2"]
    launcher += ["--rdzv-backend=c10d", "--rdzv-endpoint=127.0.0.1:0", "--local-addr=127.0.0.1"]
    command = ["-m", "membridge", "run", "--limit=8GB", "--report=run.json", "train.py"]
    done = run_python(*launcher, *command, cwd=tmp_path)
    for rank in range(2):
        report = json.loads((tmp_path / f"run.rank{rank}.json").read_text())
        assert report["protection"]["paged"] > 50_000_000
        assert f"membridge (rank {rank}): train.py ran for" in done.stderr
