"""The squeeze: memory is taken away in mid-run, then given back. Who finishes, and with what?

    python benchmarks/squeeze.py

It prints a table, and draws docs/squeeze.png. It needs Linux, accelerate, toma, lightning,
scikit-learn and matplotlib.
"""

import argparse
import functools
import gc
import logging
import math
import multiprocessing
import statistics
import sys
import tempfile
import time
import warnings
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

import lightning
import matplotlib.pyplot as plt
import numpy as np
import torch
from accelerate.utils import find_executable_batch_size
from lightning.pytorch.callbacks import BatchSizeFinder
from sklearn.datasets import load_digits
from toma import toma
from torch import nn
from torch.utils.data import DataLoader, TensorDataset

import membridge

BATCH, EPOCHS, SQUEEZED_EPOCHS, HEADROOM = 448, 10, (3, 4), "30MB"
EXAMPLES = 4 * BATCH
PICTURE = Path(__file__).parent.parent / "docs" / "squeeze.png"

digits = load_digits()
images, labels = torch.tensor(digits.images[:EXAMPLES] / 16), torch.tensor(digits.target[:EXAMPLES])


class Result(NamedTuple):
    updates: int
    seconds: float = math.nan
    weights: np.ndarray | None = None


class Job:
    """The model, its data, and the machine that they run on."""

    def __init__(self, squeezed=SQUEEZED_EPOCHS):
        torch.manual_seed(0)
        layers = nn.Linear(8, 768), nn.ReLU(), nn.Flatten(), nn.Linear(8 * 768, 10)
        self.model = nn.Sequential(*layers).double()
        self.optimizer = torch.optim.SGD(self.model.parameters(), lr=0.005, momentum=0.8)
        self.optimizer.register_step_post_hook(self._count)
        self.updates, self.epoch = 0, 0
        self._squeezed, self._cap = squeezed, None

    def _count(self, *_):
        self.updates += 1

    def enter(self, epoch):
        """The squeeze follows the furthest epoch reached, so starting over does not end it."""
        self.epoch = max(self.epoch, epoch)
        if self.epoch not in self._squeezed:
            self.lift()
        elif self._cap is None:
            self._cap = membridge.limit(headroom=HEADROOM)

    def lift(self):
        if self._cap is not None:
            self._cap.lift()
            self._cap = None

    def loss(self, x, y):
        return nn.functional.cross_entropy(self.model(x), y)

    def gradients(self, x, y):
        self.loss(x, y).backward()

    def train(self, size=BATCH, gradients=None):
        for epoch in range(EPOCHS):
            self.enter(epoch)
            for x, y in zip(images.split(size), labels.split(size), strict=True):
                self.optimizer.zero_grad()
                (gradients or self.gradients)(x, y)
                self.optimizer.step()

    def start_over(self):
        fresh = Job()
        self.model.load_state_dict(fresh.model.state_dict())
        self.optimizer.state.clear()
        self.updates = 0

    def weights(self):
        return nn.utils.parameters_to_vector(self.model.parameters()).detach().numpy()


def with_accelerate(job):
    @find_executable_batch_size(starting_batch_size=BATCH)
    def train(size):
        job.start_over()  # Its guide has the model and optimizer made inside the function.
        job.train(size)

    train()


def with_toma_batch(job):
    @toma.batch(initial_batchsize=BATCH)
    def train(size):
        job.start_over()
        job.train(size)

    train()


def with_toma_range(job, atomic=False):
    """Accumulation by hand over toma's chunks. A chunk that fails in backward has left its mark."""

    @toma.range(initial_step=BATCH)
    def chunk(start, end, x, y):
        loss = job.loss(x[start:end], y[start:end]) * (end - start) / len(y)
        if atomic:
            parameters = list(job.model.parameters())
            for p, gradient in zip(parameters, torch.autograd.grad(loss, parameters), strict=True):
                p.grad = gradient if p.grad is None else p.grad.add_(gradient)
        else:
            loss.backward()

    job.train(gradients=functools.partial(chunk, 0, BATCH))


class Module(lightning.LightningModule):
    def __init__(self, job):
        super().__init__()
        self.job, self.model, self.batch_size = job, job.model, BATCH

    def training_step(self, batch):
        return self.job.loss(*batch)

    def configure_optimizers(self):
        return self.job.optimizer

    def train_dataloader(self):
        return DataLoader(TensorDataset(images, labels), self.batch_size)


class Squeeze(lightning.Callback):
    def on_train_epoch_start(self, trainer, module):
        module.job.enter(trainer.current_epoch)


def with_lightning(job):
    finder = BatchSizeFinder(init_val=BATCH // 4, max_val=BATCH)
    with tempfile.TemporaryDirectory() as folder:
        trainer = lightning.Trainer(
            accelerator="cpu",
            precision="64-true",
            max_epochs=EPOCHS,
            callbacks=[Squeeze(), finder],
            default_root_dir=folder,
            logger=False,
            enable_checkpointing=False,
            enable_progress_bar=False,
            enable_model_summary=False,
        )
        try:
            trainer.fit(Module(job))
        finally:
            job.updates = trainer.global_step  # The finder takes back the updates of its trials.


def with_membridge(job):
    job.train(gradients=membridge.guard(job.gradients, split=("x", "y")))


METHODS = {
    "plain loop": Job.train,
    "accelerate `find_executable_batch_size`": with_accelerate,
    "`toma.batch`": with_toma_batch,
    "`toma.range`, accumulating with `backward`": with_toma_range,
    "`toma.range`, accumulating with `autograd.grad`": functools.partial(
        with_toma_range, atomic=True
    ),
    "Lightning `BatchSizeFinder`": with_lightning,
    "membridge": with_membridge,
}


def apart(function, *arguments):
    """Call it in a forked process, so that no run inherits another's heap or caches."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as pool:
        return pool.submit(function, *arguments).result()


def run(method, squeezed=SQUEEZED_EPOCHS):
    job, started = Job(squeezed), time.perf_counter()
    try:
        method(job)
    except (RuntimeError, MemoryError) as error:
        if not membridge.is_oom(error):
            raise
        return Result(job.updates)
    finally:
        job.lift()
    return Result(job.updates, time.perf_counter() - started, job.weights())


def compare(rounds):
    results, ratios = {}, {name: [] for name in METHODS}
    for _ in range(rounds):
        free = apart(run, Job.train, ())
        for name, method in METHODS.items():
            results[name] = apart(run, method)
            ratios[name].append(results[name].seconds / free.seconds)

    moved = np.linalg.norm(free.weights - Job().weights())
    print("| method | finished | updates | distance | time |\n|---|---|---|---|---|")
    print(f"| no squeeze | yes | {free.updates} | 0 | 1 ({free.seconds:.1f} s) |")
    for name, result in results.items():
        if result.weights is None:
            print(f"| {name} | no | {result.updates} | | |")
            continue
        distance, times = np.linalg.norm(result.weights - free.weights) / moved, ratios[name]
        shown = f"{distance:.1%}" if distance > 0.001 else f"{distance:.0e}"
        spread = f"{statistics.median(times):.2f} ({min(times):.2f} to {max(times):.2f})"
        print(f"| {name} | yes | {result.updates} | {shown} | {spread} |")


def record():
    """For each guarded step: its peak memory, the cap, and the most rows run at once."""
    job, steps = Job(), []
    step = membridge.guard(job.gradients, split=("x", "y"))

    def measured(x, y):
        before = membridge.usage().host
        Path("/proc/self/clear_refs").write_text("5")  # Resets the kernel's record of the peak.
        mapped_files = membridge.usage().host.peak - before.used
        step(x, y)
        peak = membridge.usage().host.peak - mapped_files
        steps.append(
            (peak, before.limit if job.epoch in SQUEEZED_EPOCHS else None, max(step.last.slices))
        )

    # Under any cap, freed tensors go straight back to the system, so a peak is the step's own.
    with membridge.limit(headroom="1GB"):
        idle = membridge.usage().host.used
        job.train(gradients=measured)
    return [((peak - idle) / 1e6, cap and (cap - idle) / 1e6, rows) for peak, cap, rows in steps]


def draw(steps, path):
    peaks, caps, rows = zip(*steps, strict=True)
    edges, capped = range(len(steps) + 1), [i for i, cap in enumerate(caps) if cap]
    start, end, blue, red = capped[0], capped[-1] + 1, "#1f6fb2", "#c0392b"
    figure, (memory, size) = plt.subplots(2, sharex=True, figsize=(8, 4.2), layout="constrained")
    for axes, values, label in (
        (memory, peaks, "peak memory of\nthe step (MB)"),
        (size, rows, f"rows at once,\nof {BATCH}"),
    ):
        axes.axvspan(start, end, color=red, alpha=0.08, linewidth=0)
        axes.stairs(values, edges, baseline=None, color=blue, linewidth=2)
        axes.set(ylabel=label, ylim=(0, 1.25 * max(values)), xlim=(0, len(steps)))
        axes.spines[["top", "right"]].set_visible(False)
    middle = (start + end) / 2
    memory.stairs(
        [caps[i] for i in capped], range(start, end + 1), baseline=None, color=red, ls="--"
    )
    memory.text(middle, 1.1 * caps[start], "cap", color=red, ha="center")
    memory.text(middle, 1.1 * max(peaks), "the squeeze", color=red, ha="center")
    size.set(xlabel="training step", yticks=sorted({0, *rows}))
    figure.suptitle("The guard slices the batch while memory is short, and makes the same updates")
    figure.savefig(path, dpi=120)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=3, help="runs of each method, interleaved")
    parser.add_argument("--picture", type=Path, default=PICTURE)
    options = parser.parse_args()
    if sys.platform != "linux":
        parser.error("it caps the process's memory, which needs Linux")
    if options.rounds < 1:
        parser.error("--rounds must be at least 1")
    torch.set_num_threads(1)
    logging.disable(logging.WARNING)
    warnings.filterwarnings("ignore", module="lightning")
    membridge.guard(Job().gradients, split=("x", "y"))(images[:8], labels[:8])  # Lazy imports.
    gc.freeze()  # toma collects garbage at each call, and should not pay for the others' modules.
    compare(options.rounds)
    draw(apart(record), options.picture)
