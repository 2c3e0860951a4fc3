"""PyTorch jobs that are larger than their memory, unchanged under `protect()`. Linux only.

    python benchmarks/beyond_memory.py [JOB ...] [--no-peers] [--cold] [--cpu-time]

Each way of running a job has a new process, with one thread. It first runs a miniature of the job,
so that the libraries are loaded. Memory is the kernel's resident peak above that point, from
loading the model to saving it. A time is the quickest step after the first, over the plain job's.

Plain jobs and peers run under a limit that they never meet, since any limit makes malloc give freed
memory back at once. With `--cold`, membridge's files are flushed and dropped from the page cache
in each step.
"""

import argparse
import contextlib
import itertools
import multiprocessing
import os
import sys
import time
import warnings
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from frontier_worker import VAST, page_files, status

import membridge

_STEPS, _SAMPLES, _SAVING = 3, 4096, 0.95


def _drop_from_the_cache():
    for descriptor in page_files():
        os.fdatasync(descriptor)
        os.posix_fadvise(descriptor, 0, 0, os.POSIX_FADV_DONTNEED)


def _sample(tensors):
    return [x.detach().flatten()[:_SAMPLES].double().numpy().copy() for x in tensors]


def run(name, way, megabytes, is_protected, options):
    import beyond_memory_jobs as jobs
    import torch

    warnings.simplefilter("ignore")
    sys.stdout = sys.stderr
    jobs.transformers.logging.set_verbosity_error()
    jobs.transformers.logging.disable_progress_bar()
    torch.set_num_threads(1)
    job, clock = getattr(jobs, name), time.process_time if options.cpu_time else time.perf_counter
    job(way, small=True)[0](1, int)
    membridge.release()

    def tick():
        if options.cold:
            _drop_from_the_cache()
        times.append(clock())

    times = []
    with contextlib.ExitStack() as stack:
        stack.enter_context(membridge.limit(headroom=megabytes * 10**6 if megabytes else VAST))
        Path("/proc/self/clear_refs").write_text("5")  # This resets the kernel's peak.
        resting = status("VmRSS")
        if is_protected:
            stack.enter_context(membridge.protect())
        torch.manual_seed(0)
        take_steps, tensors = job(way, small=False)
        first = _sample(tensors)
        take_steps(_STEPS, tick)
        peak = status("VmHWM") - resting
    return min(b - a for a, b in itertools.pairwise(times)), peak, first, _sample(tensors)


def _in_a_new_process(*arguments):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(run, *arguments).result()


def _length(left, right):
    return sum(((x - y) ** 2).sum() for x, y in zip(left, right, strict=True)) ** 0.5


def compare(name, budgets, peers, options):
    """membridge gets its `budgets`, and then as much as each peer took, if that saved any."""
    from beyond_memory_jobs import PLAIN

    def row(label, way=PLAIN, size=None, is_protected=False):
        results.append(_in_a_new_process(name, way, size, is_protected, options))
        (seconds, peak, _, last), (unit, _, first, expected) = results[-1], results[0]
        figures = f"{peak / 1e6:.0f} | {seconds:.2f} | {seconds / unit:.2f}"
        distance = _length(last, expected) / _length(first, expected)
        print(f"| {name} | {label} | {figures} | {distance:.1g} |", flush=True)
        return peak // 10**6

    results = []
    plain = row(PLAIN)
    for size in budgets:
        row(f"membridge, {f'{size} MB' if size else 'ample'}", PLAIN, size, True)
    for way in () if options.no_peers else peers:
        if (size := row(way, way)) < _SAVING * plain:
            row(f"membridge, {size} MB", PLAIN, size, True)


def main():
    from beyond_memory_jobs import JOBS

    jobs = {job.__name__: ways for job, ways in JOBS.items()}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("jobs", nargs="*", metavar="JOB", help=", ".join(jobs))
    parser.add_argument("--no-peers", action="store_true")
    parser.add_argument("--cold", action="store_true")
    parser.add_argument("--cpu-time", action="store_true", help="for a machine that is busy")
    options = parser.parse_args()
    if unknown := set(options.jobs) - set(jobs):
        parser.error(f"there is no job named {unknown.pop()}")
    print("| job | way | peak, MB | step, s | time | distance |\n|---|---|---|---|---|---|")
    for name in options.jobs or jobs:
        compare(name, *jobs[name], options)


if __name__ == "__main__":
    main()
