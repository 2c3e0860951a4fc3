"""One rank runs out of memory and splits alone. All ranks get the whole batch's gradient.

Start it with `torchrun --standalone --nproc-per-node 2 examples/ddp.py`, or with plain `python`.
"""

import contextlib
import os
import sys

import torch
import torch.distributed as dist
from torch import nn

import membridge

if "RANK" not in os.environ:
    launch = ["-m", "torch.distributed.run", "--standalone", "--local-addr=127.0.0.1"]
    os.execv(sys.executable, [sys.executable, *launch, "--nproc-per-node=2", __file__])

dist.init_process_group("gloo")
rank = dist.get_rank()


def train(guard, squeezed):
    torch.manual_seed(0)
    model = nn.Sequential(nn.Linear(8, 8192), nn.Tanh(), nn.Linear(8192, 1)).double()
    model = nn.parallel.DistributedDataParallel(model)
    optimizer = torch.optim.SGD(model.parameters(), 1e-4)
    torch.manual_seed(rank)

    @guard
    def step(x):
        model(x).square().mean().backward()

    for index in range(3):
        x = torch.randn(1009, 8, dtype=torch.float64)
        optimizer.zero_grad()
        short = squeezed and rank == 1 and index > 0
        with membridge.limit(headroom="80MB") if short else contextlib.nullcontext():
            step(x)
        optimizer.step()
    return nn.utils.parameters_to_vector(model.parameters()).detach(), step


expected, _ = train(lambda step: step, squeezed=False)
weights, step = train(membridge.guard(split="x"), squeezed=True)
difference = float((weights - expected).abs().max())
print(f"rank {rank}: slices {step.last.slices}, weights within {difference:.0e} of plain DDP's")
assert difference < 1e-9
assert step.last.outcome == ("split" if rank == 1 else "whole")
dist.destroy_process_group()
