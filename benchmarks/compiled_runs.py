"""Measuring compiled steps in a share of their memory, against the same with all that they want.

Each run is a process of its own, which makes the weights and takes some steps of SGD with momentum.
Its memory is the kernel's resident peak above the imports, compiling included. Its error is a share
of the distance that the weights moved. Linux only.
"""

import argparse
import contextlib
import json
import logging
import os
import re
import statistics
import subprocess
import sys
import time
from pathlib import Path

import numpy as np

import membridge


def status(field):
    return 1024 * int(re.search(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[1])


def flush_page_files():
    for descriptor in map(int, os.listdir("/proc/self/fd")):
        with contextlib.suppress(OSError):
            if not os.fstat(descriptor).st_nlink:
                os.fsync(descriptor)
                os.posix_fadvise(descriptor, 0, 0, os.POSIX_FADV_DONTNEED)


def train(start, memory, steps, cold):
    imports, times = status("VmRSS"), []
    with contextlib.ExitStack() as stack:
        if memory:
            stack.enter_context(membridge.limit(headroom=memory))
            stack.enter_context(membridge.protect())
        step, sample, size = start()
        first = sample()
        for _ in range(steps + 1):
            began = time.perf_counter(), time.process_time()
            step()
            if cold:
                flush_page_files()
            times.append((time.perf_counter() - began[0], time.process_time() - began[1]))
        peak = status("VmHWM") - imports
        return {"times": times, "peak": peak, "state": size, "moved": (sample() - first).tolist()}


def measure(*arguments):
    command = [sys.executable, sys.argv[0], "--worker", json.dumps(arguments)]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


def compare(name, share, options):
    plain = measure(name, 0, options.steps, False)
    memory = int(share * plain["peak"] if share else plain["state"] / 2)
    ours = measure(name, memory, options.steps, options.cold)
    first, later = [], []
    for run in (ours, plain):
        seconds = [pair[options.clock == "cpu"] for pair in run["times"]]
        first.append(seconds[0])
        later.append(statistics.median(seconds[1:]))
    error = np.linalg.norm(np.subtract(ours["moved"], plain["moved"]))
    sizes = " | ".join(f"{size / 1e6:,.0f}" for size in (plain["peak"], memory, ours["peak"]))
    print(
        f"| {name} | {sizes} | {later[0] / later[1]:.2f}x of {later[1]:.1f} s "
        f"| {first[0] / first[1]:.1f}x | {error / np.linalg.norm(plain['moved']):.0e} |",
        flush=True,
    )


def main(work, start, warm_up):
    """`work` has each model's builder and its memory: a share of the plain peak, or else None for
    half of its weights and momentum.

    `start(builder)` gives what takes a step, what samples the weights, and the size of the state.
    `warm_up(is_limited)` loads the parts of the framework that count as its imports.
    """
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", nargs="*", default=list(work))
    parser.add_argument("--steps", type=int, default=3)
    parser.add_argument("--share", type=float, help="of the plain peak, for every row")
    parser.add_argument("--clock", choices=("wall", "cpu"), default="wall")
    parser.add_argument("--cold", action="store_true", help="drop the page cache after each step")
    parser.add_argument("--worker", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.worker:
        name, memory, *rest = json.loads(options.worker)
        logging.disable(logging.WARNING)
        warm_up(bool(memory))
        print(json.dumps(train(lambda: start(work[name][0]), memory, *rest)))
        return
    print("| work | plain peak, MB | limit | peak | step | first call | error |")
    print("|---|---|---|---|---|---|---|")
    for name in options.work:
        compare(name, options.share or work[name][1], options)
