"""Large models on a GPU, by simulation. Nothing here runs on a GPU.

    python benchmarks/simulate.py [JOB ...]

Each job is trained by the real pager on the tests' pretend device, whose kernels take an H100's
time and compute nothing. Beside that stands what `estimate` predicts for the same card and link.
"""

import argparse
import dataclasses
import logging
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import llama
import torch

import membridge
from membridge._estimate.machines import H100
from membridge._io import pinned
from membridge._paging.policy import budget
from membridge._planner import Link

GB, TOKENS, STEPS = 10**9, 4096, 4
HOST = 1000 * GB
TITLES = "job", "card", "plain peak", "compute", "copies", "predicted", "paged", "first step"
TITLES += "pinned", "host waits", "readings"


class Job(NamedTuple):
    size: str
    lora: bool
    rows: int
    card: int


JOBS = {
    "7B-full": Job("7B", False, 1, 24 * GB),
    "7B-LoRA": Job("7B", True, 1, 24 * GB),
    "7B-LoRA-x4": Job("7B", True, 4, 24 * GB),
    "70B-LoRA": Job("70B", True, 1, 80 * GB),
}


def predicted(job, rate):
    """The step's plain peak, the time of its necessary copies, and its time on the card."""
    tokens = torch.zeros(job.rows, TOKENS, dtype=torch.long)
    estimate = membridge.estimate(lambda: llama.build(job.size, job.lora), llama.step, tokens)
    [stage] = estimate._stages(H100)
    # The fake tensors are a CPU's. A device has another reserve, and works while Python does.
    stage = dataclasses.replace(stage, pool="cuda:0")
    each_way = zip(*stage._traffic(budget.usable(stage.pool, job.card)), strict=True)
    copies = max(map(sum, each_way)) / rate
    return stage.peak, copies, stage.seconds_in(job.card, Link(rate, rate, overlaps=True))


def paged(job, toy_device):
    """What the device did in each step."""
    with (
        toy_device.configured(dry=True, segment_scale=1),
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


def run(name):
    sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
    from tests.torch import toy_device

    logging.disable()
    job = JOBS[name]
    peak, copies, prediction = predicted(job, toy_device.settings.link_rate)
    first, *_, last = paged(job, toy_device)
    times = last.kernel_seconds, copies, prediction, last.seconds, first.seconds
    sizes = [f"{size / GB:.0f} GB" for size in (job.card, peak, toy_device.counts.pinned)]
    row(name, *sizes[:2], *(f"{x:.2f} s" for x in times), sizes[2], last.waits, last.readings)


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("jobs", nargs="*", metavar="JOB", help=f"of {', '.join(JOBS)}")
    parser.add_argument("--here", choices=JOBS, help="run one job in this process")
    options = parser.parse_args()
    if options.here:
        run(options.here)
    else:
        row(*TITLES)
        row(*["---"] * len(TITLES))
        for name in options.jobs or JOBS:
            subprocess.run([sys.executable, __file__, "--here", name], check=True)
