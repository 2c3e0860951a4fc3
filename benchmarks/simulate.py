"""Large models on a GPU, by simulation. Nothing here runs on a GPU.

    python benchmarks/simulate.py [JOB ...]
    python benchmarks/simulate.py --following

Each job is trained by the real pager on the tests' pretend device, whose kernels take a real
card's time and compute nothing. Beside that stands what `estimate` predicts for the same card
and link.
"""

import argparse
import contextlib
import dataclasses
import logging
import subprocess
import sys
import time
from pathlib import Path
from statistics import mean
from typing import NamedTuple
from unittest import mock

import llama
import torch
from least_time import least_seconds

import membridge
from membridge._estimate.machines import H100, Machine
from membridge._io import pinned
from membridge._paging.policy import budget, following
from membridge._planner import Link
from membridge_torch.private.paging import Mode

GB, TOKENS, STEPS, SETTLING = 10**9, 4096, 6, 3
HOST = 1000 * GB
TITLES = "job", "card", "plain peak", "compute", "copies", "least", "predicted", "paged"
TITLES += "first step", "pinned", "host waits", "readings"


class Job(NamedTuple):
    size: str
    lora: bool
    rows: int
    card: int
    machine: Machine = H100._replace(link=Link(50e9, 50e9, overlaps=True))


RTX_4090 = Machine(82.6e12, 165.2e12, 1.008e12, Link(25e9, 25e9, overlaps=True))
JOBS = {
    "7B-full": Job("7B", False, 1, 24 * GB),
    "7B-LoRA": Job("7B", True, 1, 24 * GB),
    "7B-LoRA-x4": Job("7B", True, 4, 24 * GB),
    "70B-LoRA": Job("70B", True, 1, 80 * GB),
    "7B-full-4090": Job("7B", False, 1, 24 * GB, RTX_4090),
    "7B-LoRA-4090": Job("7B", True, 1, 24 * GB, RTX_4090),
    "7B-LoRA-x4-4090": Job("7B", True, 4, 24 * GB, RTX_4090),
}


def predicted(job):
    """The step's plain peak, and the times of its necessary copies, at the least, and expected."""
    tokens = torch.zeros(job.rows, TOKENS, dtype=torch.long)
    estimate = membridge.estimate(lambda: llama.build(job.size, job.lora), llama.step, tokens)
    [stage] = estimate._stages(job.machine)
    # The fake tensors are a CPU's. A device has another reserve, and works while Python does.
    stage = dataclasses.replace(stage, pool="cuda:0")
    room, link = budget.usable(stage.pool, job.card), job.machine.link
    copies, least = max(stage.copies(room)) / link.out, least_seconds(stage, room, link.out)
    return stage.peak, copies, least, stage.seconds_in(job.card, link)


def paged(job, toy_device):
    """What the device did in each step."""
    _, flops, bandwidth, link = job.machine
    speeds = {"flops": flops, "memory_rate": bandwidth, "link_rate": link.out}
    with (
        toy_device.configured(dry=True, segment_scale=1, **speeds),
        toy_device.capped(job.card),
        mock.patch.object(pinned, "host_room", return_value=HOST),  # No page of it is touched.
        membridge.protect(),
    ):
        with torch.device("toy"):
            state = llama.build(job.size, job.lora)
            tokens = torch.zeros(job.rows, TOKENS, dtype=torch.long)
        for index in range(STEPS):
            with toy_device.measured(from_idle=not index) as took:
                llama.step(state, tokens)
            yield took


def cost_of_following():
    """The least processor time that is added to each operator, while nothing has to move."""
    from tests.torch import toy_device  # noqa: F401

    layers = [x for _ in range(20) for x in (torch.nn.Linear(48, 48), torch.nn.Tanh())]
    model, x, seen = torch.nn.Sequential(*layers).to("toy"), torch.randn(47, 48).to("toy"), []

    def step():
        began = time.process_time()
        model.zero_grad()
        model(x).sum().backward()
        return time.process_time() - began

    with Mode(lambda function, args, kwargs: seen.append(0) or function(*args, **kwargs)):
        step()
    ways = {
        "plain": contextlib.nullcontext,
        "an empty dispatch mode": lambda: Mode(lambda call, args, kwargs: call(*args, **kwargs)),
        "the pager": membridge.protect,
    }
    least = dict.fromkeys(ways, 1.0)
    with mock.patch.object(following.ScriptNeeds, "may_stop", return_value=False):
        for name, way in 7 * list(ways.items()):
            with way():
                least[name] = min(least[name], *(step() for _ in range(7)))
    plain = least.pop("plain")
    for name, seconds in least.items():
        print(f"{name}: {(seconds - plain) / len(seen) * 1e6:.0f} µs")


def run(name):
    from tests.torch import toy_device

    logging.disable()
    job = JOBS[name]
    peak, *predictions = predicted(job)
    steps = list(paged(job, toy_device))
    compute, seconds, *counts = (
        mean(getattr(step, name) for step in steps[SETTLING:])
        for name in ("kernel_seconds", "seconds", "waits", "readings")
    )
    times = compute, *predictions, seconds, steps[0].seconds
    sizes = [f"{size / GB:.0f} GB" for size in (job.card, peak, toy_device.counts.pinned)]
    row(name, *sizes[:2], *(f"{x:.2f} s" for x in times), sizes[2], *map(round, counts))


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("jobs", nargs="*", metavar="JOB", help=f"of {', '.join(JOBS)}")
    parser.add_argument("--here", choices=JOBS, help="run one job in this process")
    parser.add_argument("--following", action="store_true", help="time the pager's own Python")
    options = parser.parse_args()
    sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
    if options.following:
        cost_of_following()
    elif options.here:
        run(options.here)
    else:
        row(*TITLES)
        row(*["---"] * len(TITLES))
        for name in options.jobs or JOBS:
            subprocess.run([sys.executable, __file__, "--here", name], check=True)
