"""Real launchers start a script that knows nothing of membridge, and needs more than its limit."""

import json
import sys

import pytest

from tests.scripts import run_python

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux caps host memory")

# Its forward pass keeps 32 activations of 20 MB.
NET = """
import torch
def loss_of(weights):
    x = torch.linspace(-1, 1, 5_000_011)
    for weight in weights:
        x = torch.sin(x * weight)
    return x.square().mean()
"""
PLAIN = """
weights = torch.nn.Parameter(torch.ones(16))
loss_of(weights).backward()
torch.optim.SGD([weights], 0.1).step()
"""
LIGHTNING = """
import lightning
class Task(lightning.LightningModule):
    def __init__(self):
        super().__init__()
        self.weights = torch.nn.Parameter(torch.ones(16))
    def training_step(self, batch):
        return loss_of(self.weights)
    def configure_optimizers(self):
        return torch.optim.SGD(self.parameters(), 0.1)
if __name__ == "__main__":
    trainer = lightning.Trainer(
        accelerator="cpu", devices=2, strategy={!r}, max_steps=1, barebones=True
    )
    trainer.fit(Task(), torch.utils.data.DataLoader(range(2)))
"""
LOCAL = ["--rdzv-backend=c10d", "--rdzv-endpoint=127.0.0.1:0", "--local-addr=127.0.0.1"]
RANKS = ["run.rank0.json", "run.rank1.json"]


@pytest.mark.parametrize(
    ("command", "source", "reports"),
    [
        (["torchrun", "--nproc-per-node=2", *LOCAL], PLAIN, RANKS),
        (["accelerate", "launch", "--cpu", "--num_processes=1"], PLAIN, ["run.json"]),
        ([], LIGHTNING.format("ddp"), RANKS),
        ([], LIGHTNING.format("ddp_spawn"), RANKS),
    ],
    ids=["torchrun", "accelerate", "lightning", "lightning's spawn"],
)
def test_each_process_that_trains_is_protected(tmp_path, command, source, reports):
    (tmp_path / "train.py").write_text(NET + source)
    start = ["-m", "membridge", "run", "--limit=700MB", "--report=run.json"]
    run_python(*start, *command, "train.py", cwd=tmp_path, timeout=600)
    for name in reports:
        report = json.loads((tmp_path / name).read_text())
        assert report["protection"]["paged"] + report["protection"]["recomputed"] > 100_000_000
        assert (report["steps"], report["limit_bytes"]) == (1, pytest.approx(700e6, rel=0.01))
