"""What the guard costs, as ratios within one interleaved run. Linux only.

python benchmarks/guard_cost.py [torch] [tensorflow] [jax] [--only fixed,mlp,cap,keras,import]

With CPU_TIME=1 it counts CPU time, which other work on the machine disturbs less.
"""

import argparse
import itertools
import logging
import os
import subprocess
import sys
import tempfile
import time
import warnings
from functools import partial
from pathlib import Path
from statistics import median

import guard_models

import membridge

SPLIT = ("x", "y")
MODELS = ("mlp", "conv", "transformer")
clock = time.process_time if os.environ.get("CPU_TIME") else time.perf_counter


def interleave(job, functions, rounds, warm_up=3):
    """The seconds of each function in each round. The order alternates."""
    times = [[] for _ in functions]
    for index in range(-warm_up, rounds):
        for position in sorted(range(len(functions)), reverse=index % 2 == 1):
            job.before()
            start = clock()
            job.wait(functions[position]())
            times[position].append(clock() - start)
    return [series[warm_up:] for series in times]


def ratio(a, b):
    """The median over the rounds, and half the width of its 95% confidence interval."""
    ratios = sorted(x / y for x, y in zip(a, b, strict=True))
    outside = max(0, round(len(ratios) / 2 - len(ratios) ** 0.5))
    return f"{median(ratios):.3f} ± {(ratios[-1 - outside] - ratios[outside]) / 2:.3f}"


def peaks(job, *functions):
    """The process's peak resident memory during a call of each, the least of three turns."""
    found = [[] for _ in functions]
    with membridge.limit(headroom="16GB"):  # Under a limit, freed tensors go back at once.
        for _ in range(3):
            for series, function in zip(found, functions, strict=True):
                job.before()
                membridge.release()
                Path("/proc/self/clear_refs").write_text("5")
                job.wait(function())
                series.append(membridge.usage().host.peak)
    return [min(series) for series in found]


def peak_ratio(job, plain, guarded):
    below, above = peaks(job, plain, guarded)
    return above / below


def rows_for(job, seconds):
    rows = 32
    for _ in range(3):
        batch = job.batch(rows)
        taken = min(interleave(job, [lambda batch=batch: job.step(*batch)], 3)[0])
        rows = max(8, 8 * round(rows * seconds / taken / 8))
    return rows


def fixed(framework):
    for name, rounds in (("tiny", 3000), (200, 200), (2000, 40)):
        job = guard_models.build(framework, name)
        step, batch = membridge.guard(split=SPLIT)(job.step), job.batch(8)
        plain, guarded = interleave(job, [lambda: job.step(*batch), lambda: step(*batch)], rounds)  # noqa: B023
        extra = median(g - p for g, p in zip(guarded, plain, strict=True))
        print(f"{framework} {name}: {extra * 1e6:.0f} us on top of {median(plain) * 1e6:.0f} us")


def own_memory(framework):
    job = guard_models.build(framework, "tiny")
    step, batch, used = membridge.guard(split=SPLIT)(job.step), job.batch(8), []
    for calls in (10_000, 90_000):
        for _ in range(calls):
            job.before()
            step(*batch)
        membridge.release()
        used.append(membridge.usage().host.used)
    print(f"{framework}: {(used[1] - used[0]) / 1e3:+.0f} kB from step 10,000 to step 100,000")


def one_model(framework, name):
    job = guard_models.build(framework, name)
    rows = rows_for(job, 0.05)
    step, batch = membridge.guard(split=SPLIT)(job.step), job.batch(rows)
    idle = [lambda: job.step(*batch), lambda: step(*batch)]
    plain, guarded = interleave(job, idle, 150)
    line = f"{framework} {name}: {median(plain) * 1e3:.0f} ms step"
    line += f"; idle time {ratio(guarded, plain)}, peak {peak_ratio(job, *idle):.3f}"

    large, sliced = job.batch(4 * rows), membridge.guard(split=SPLIT, max_slice=rows)(job.step)
    split = [lambda: job.by_hand(*large, rows), lambda: sliced(*large)]
    hand, guarded = interleave(job, split, 33)
    line += f"; split time {ratio(guarded, hand)}, peak {peak_ratio(job, *split):.3f}"
    for peer, make in job.peers.items():
        hand, theirs = interleave(job, [split[0], partial(make(rows), *large)], 3, warm_up=1)
        line += f"; {peer} {ratio(theirs, hand)}"
    print(line, flush=True)


def without_waiting(framework):
    """A loop whose host work could overlap the step, were the step not waited for."""
    job = guard_models.build(framework, "mlp")
    step, batch = membridge.guard(split=SPLIT)(job.step), job.batch(rows_for(job, 0.05))

    def loop(function):
        for _ in range(5):
            time.sleep(0.02)
            job.before()
            outputs = function(*batch)
        return outputs

    plain, guarded = interleave(job, [lambda: loop(job.step), lambda: loop(step)], 4)
    print(f"{framework}: {ratio(guarded, plain)} with 20 ms of loading between 50 ms steps")


def cap(framework, name="transformer", steps=200):
    """From the first failure on: the guard's whole run, against the best size that fits."""
    job, rows = guard_models.build(framework, name), 256
    batch = job.batch(rows)
    before, whole = peaks(job, lambda: job.step(*job.batch(8)), lambda: job.step(*batch))
    needed, step, fitting = whole - before, membridge.guard(split=SPLIT)(job.step), {}
    sizes = (rows // 2, rows // 4, rows // 8)

    def seconds(function):
        """None if it ran out of memory."""
        job.before()
        start = clock()
        try:
            job.wait(function())
        except Exception as error:
            if not membridge.is_oom(error):
                raise
            return None
        return clock() - start

    for size in sizes:  # Both sides find these shapes compiled.
        job.wait(job.by_hand(*batch, size))
    with membridge.limit(headroom=0.8 * needed):
        for size in sizes:
            if all(times := [seconds(partial(job.by_hand, *batch, size)) for _ in range(3)]):
                fitting[size] = min(times)
        best, hand, guarded = min(fitting, key=fitting.get), [], []
        for _ in range(steps):
            hand.append(seconds(partial(job.by_hand, *batch, best)) or fitting[best])
            guarded.append(seconds(partial(step, *batch)))
    print(
        f"{framework} {name}: {sum(guarded) / sum(hand):.3f} over {steps} steps, "
        f"{sum(guarded[:40]) / sum(hand[:40]):.3f} over the first 40; the first step took as long "
        f"as {guarded[0] / median(hand):.1f}; {step.stats.ooms} failures; "
        f"slices of {max(step.last.slices)} against {best} of {rows}"
    )


def ddp_rank(rank, folder):
    import torch
    import torch.distributed as dist

    torch.set_num_threads(1)
    dist.init_process_group("gloo", f"file://{folder}/rendezvous", rank=rank, world_size=2)
    layers = [m for _ in range(4) for m in (torch.nn.Linear(512, 512), torch.nn.ReLU())]
    model = torch.nn.parallel.DistributedDataParallel(torch.nn.Sequential(*layers))
    job, x = guard_models.Job(None, None, None, (), before=model.zero_grad), torch.randn(1536, 512)

    def step(x):
        model(x).square().mean().backward()

    guard = membridge.guard(split="x")(step)
    plain, guarded = interleave(job, [lambda: step(x), lambda: guard(x)], 40)
    if rank == 0:
        print(f"DDP: {median(plain) * 1e3:.0f} ms step; idle time {ratio(guarded, plain)}")
    dist.destroy_process_group()


def ddp(framework):
    if framework == "torch":
        import torch.multiprocessing

        with tempfile.TemporaryDirectory() as folder:
            torch.multiprocessing.spawn(ddp_rank, (folder,), nprocs=2)


def keras_fit(framework):
    """Epochs of `fit`, on steps of about 1 ms and on longer ones."""
    os.environ["KERAS_BACKEND"] = framework
    import keras
    import numpy as np

    def epoch(rows, width, steps, options):
        hidden = [keras.layers.Dense(width, "relu") for _ in range(2)]
        model = keras.Sequential([keras.Input([width]), *hidden, keras.layers.Dense(1)])
        model.compile("adam", "mse")
        if options is not None:
            membridge.attach(model, **options)
        x = np.random.default_rng(0).normal(size=(rows * steps, width)).astype("float32")
        return partial(model.fit, x, x[:, :1], batch_size=rows, verbose=0)

    job = guard_models.Job(None, None, None, ())
    for *sizes, steps in ((32, 32, 300), (512, 512, 20)):
        epochs = [epoch(*sizes, steps, options) for options in (None, {}, {"watch": False})]
        plain, guarded, unwatched = interleave(job, epochs, 9, 1)
        line = f"Keras on {framework}: {median(plain) / steps * 1e3:.1f} ms step"
        print(f"{line}; attached {ratio(guarded, plain)}, unwatched {ratio(unwatched, plain)}")


def import_time():
    code = "import numpy, time; t = time.time(); import membridge; {}; print(time.time() - t)"
    for label, use in (
        ("import membridge", "pass"),
        ("and the first use of guard", "membridge.guard"),
    ):
        runs = [subprocess.check_output([sys.executable, "-c", code.format(use)]) for _ in range(5)]
        print(f"{label}: {min(map(float, runs)) * 1e3:.1f} ms")


PARTS = {
    "fixed": fixed,
    **{name: partial(one_model, name=name) for name in MODELS},
    "cap": cap,
    "ddp": ddp,
    "keras": keras_fit,
    "async": without_waiting,
    "memory": own_memory,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("frameworks", nargs="*", default=["torch", "tensorflow", "jax"])
    parser.add_argument("--only", default=",".join([*PARTS, "import"]))
    arguments = parser.parse_args()
    os.environ.update(TF_ENABLE_ONEDNN_OPTS="0", TF_CPP_MIN_LOG_LEVEL="3")
    logging.disable(), warnings.simplefilter("ignore")
    parts = [part for part in arguments.only.split(",") if part != "import"]
    if "import" in arguments.only:
        import_time()
    if len(arguments.frameworks) == len(parts) == 1:
        if parts == ["cap"]:  # With more threads, XLA and Eigen may abort under a cap.
            os.environ.update(PJRT_NPROC="1", TF_NUM_INTRAOP_THREADS="1", OMP_NUM_THREADS="1")
        PARTS[parts[0]](arguments.frameworks[0])
    else:
        for framework, part in itertools.product(arguments.frameworks, parts):  # A process each.
            subprocess.run([sys.executable, __file__, framework, "--only", part], check=True)
