"""Two ranks on gloo, each of which writes what it saw to FOLDER/RANK.json."""

import contextlib
import datetime
import gc
import json
import os
import signal
import sys
from pathlib import Path

import torch
import torch.distributed as dist
from torch import nn

import membridge
from membridge._checkpoint import writer
from tests.scripts import LOOPBACK


def build():
    torch.manual_seed(0)
    model = nn.parallel.DistributedDataParallel(nn.Sequential(nn.Linear(3, 3), nn.Linear(3, 3)))
    optimizer = torch.optim.Adam(model.parameters())
    torch.manual_seed(dist.get_rank())

    def step(n):
        # Every other step leaves each rank with gradients of its own, not yet reduced.
        with contextlib.nullcontext() if n % 2 else model.no_sync():
            model(nn.functional.dropout(torch.randn(4, 3))).square().sum().backward()
        if n % 2:
            optimizer.step()
            optimizer.zero_grad()

    return {"model": model, "optimizer": optimizer, "step": step, "note": None}


def result(state):
    return {
        "weights": state["model"].module[0].weight.tolist(),
        "next_random": torch.rand(1).item(),
    }


def train(rank, folder):
    writes, write = [], writer.write
    writer.write = lambda *arguments: writes.append(write(*arguments))

    state = build()
    for n in range(10):
        state["step"](n)
    seen = {"plain": result(state)}

    with membridge.Session(build, folder / "run", reset_every=3) as session:
        try:
            for n in session.steps(range(10)):
                if (n, rank) == (4, 1):
                    signal.raise_signal(signal.SIGTERM)
                session["step"](n)
        except SystemExit as stop:
            seen["stopped"] = [stop.code, session.step]
    torch.manual_seed(99)
    with membridge.Session(build, folder / "run") as session:
        for n in session.steps(range(10)):
            session["step"](n)
        seen["resumed"] = result(session)
        session["note"] = object() if rank else None
        try:
            session.save()
        except membridge.Error as error:
            seen["failure"] = type(error).__name__
    (folder / f"{rank}.json").write_text(json.dumps(seen | {"writes": len(writes)}))


def main(rank, folder):
    dist.init_process_group(
        "gloo", f"file://{folder}/store", datetime.timedelta(seconds=60), world_size=2, rank=rank
    )
    train(rank, folder)
    # A DDP model that outlives the group joins gloo's threads while it holds the GIL, and may hang.
    gc.collect()
    dist.destroy_process_group()


if __name__ == "__main__":
    os.environ.update(LOOPBACK)
    # Forked before any thread exists, which saves two imports of torch.
    torch.multiprocessing.start_processes(main, (Path(sys.argv[1]),), 2, start_method="fork")
