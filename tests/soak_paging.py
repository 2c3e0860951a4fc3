"""Trains under a bare guard and a cap that moves at random, and must keep a plain run's weights.

    python -m tests.soak_paging FRAMEWORK --seed S --steps N

The step has batch norm, dropout, a loss that compares rows, its update inside, and a large weight
that can leave memory. Memory, threads and page files must stay flat: the last quarter
of the run is compared with the second.

Weights are compared whenever the cap moves, and the plain run then goes on from the guarded one's.
Compiled segments round differently, and this training is chaotic: two plain runs that begin one
rounding error apart are 0.1 apart after 2,000 steps, which would hide any fault.
"""

import argparse
import contextlib
import json
import logging
import os
import random
from collections import Counter
from pathlib import Path

import numpy as np
import psutil

import membridge
from membridge._memory import heap, host
from membridge._memory.data_limit import host_caps
from tests.conformance import paging_capped as jobs
from tests.conformance.guard_jobs import distance

ROWS, DEPTH = {"torch": 4001, "tensorflow": 4001, "jax": 10007}, 12
CAPS = {"torch": (14, 40), "tensorflow": (24, 70), "jax": (24, 36)}  # MB of headroom.
TOLERANCE = {"torch": 0, "tensorflow": 1e-5, "jax": 1e-5}
TABLE = 16_000_000
SLACK = {"memory": 12e6, "threads": 0, "page_files": 0, "page_bytes": 12e6}


def caps(framework, seed, steps):
    """By the step where it begins, each cap's headroom, or None for no cap."""
    least, most = (size * 10**6 for size in CAPS[framework])
    # The tightest comes early, so that the first compiles and the first page file are no growth.
    rng, found, step = random.Random(seed), {0: most, 2: (least + most) // 2, 4: least}, 8
    while step < steps:
        found[step] = None if rng.random() < 0.25 else rng.randint(least, most)
        step += rng.randint(1, min(40, steps // 10))
    return found


def batches(rows, seed, steps):
    rng = random.Random(seed)
    for _ in range(steps):
        start = rng.randrange(len(jobs.X) - rows)
        yield jobs.X[start : start + rows]


def footprint():
    membridge.release()
    sizes = []
    for descriptor in Path("/proc/self/fd").iterdir():
        with contextlib.suppress(OSError):
            if os.readlink(descriptor).endswith("(deleted)") and int(descriptor.name) > 2:
                sizes.append(descriptor.stat().st_size)
    return {
        "memory": membridge.usage().host.used,
        "threads": psutil.Process().num_threads(),
        "page_files": len(sizes),
        "page_bytes": sum(sizes),
    }


def rise(name, earlier, later):
    """A leak lifts both the least and the greatest reading.

    After steps with no cap, the heap's holes alone move the greatest by tens of MB.
    """
    ends = (end(x[name] for x in later) - end(x[name] for x in earlier) for end in (min, max))
    return min(ends)


@contextlib.contextmanager
def compiling_for_free():
    """Raise the cap by what a compile keeps. JAX's code alone would fill caps as small as these."""
    with host_caps.lifted():
        before = host.used()
        yield
        heap.trim()
        if (cap := host_caps._limit) is not None:
            host_caps._limit = cap._replace(size=cap.size + max(0, host.used() - before))


def soak(framework, seed, steps):
    """Run it, check the end, and return a summary."""
    build, moves = getattr(jobs, f"on_{framework}"), caps(framework, seed, steps)
    shape = TABLE // jobs.X[: ROWS[framework]].nbytes, ROWS[framework], jobs.WIDTH
    table = 1 + np.random.default_rng(seed).random(shape, "float32")
    function, state, _ = build(jobs.FIRST[:DEPTH], table)
    # Filled now, so that they are no growth.
    kept = {index: [np.ones(x.shape, "float32") for x in state()] for index in (*moves, steps)}

    def keep(index):
        for copy, value in zip(kept[index], state(), strict=True):
            copy[...] = np.asarray(value)

    calls, quarters = Counter(), [[] for _ in range(4)]
    step = membridge.guard(function)
    with contextlib.ExitStack() as cap:
        for index, x in enumerate(batches(ROWS[framework], seed, steps)):
            if index in moves:
                cap.close()
                keep(index)
                quarters[4 * index // steps].append(footprint())
                if moves[index] is not None:
                    cap.enter_context(membridge.limit(headroom=moves[index]))
            step(x)
            last = step.last
            assert (last.outcome, last.exact) == ("whole", True), (index, last)
            saved = last.paged + last.recomputed + last.tiled + last.offloaded
            calls["short" if saved else "plain"] += 1
            calls["weights_out"] += last.offloaded >= table.nbytes
            calls["run_again"] += last.retries
    keep(steps)
    (function, state, write), furthest = build(jobs.FIRST[:DEPTH], table), 0
    for done, x in enumerate(batches(ROWS[framework], seed, steps), 1):
        function(x)
        if done in kept:
            furthest = float(np.maximum(furthest, distance(kept[done], state())))  # Keeps a NaN.
            write(kept[done])
    growth = {name: rise(name, quarters[1], quarters[3]) for name in SLACK}
    summary = {**calls, "distance": furthest, "growth": growth}
    assert summary["distance"] <= TOLERANCE[framework], summary
    assert all(growth[name] <= most for name, most in SLACK.items()), (summary, quarters)
    return summary


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("framework", choices=CAPS)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--steps", type=int, default=5000)
    options = parser.parse_args()
    if options.steps < 20:
        parser.error("--steps must be at least 20")
    logging.disable()
    if options.framework == "jax":
        host_caps.compiling = compiling_for_free
    print(json.dumps(soak(options.framework, options.seed, options.steps)))
