"""`python -m tests.conformance.guard_capped FRAMEWORK` prints how training under real caps went."""

import gc
import importlib
import json
import logging
import os
import sys
import warnings

import numpy as np

import membridge
from tests.conformance.guard_jobs import distance
from tests.unseen import Unseen

FRAMEWORK = sys.argv[1]
# With one thread, Eigen's scratch space is small. A failure to allocate that aborts the process.
os.environ.update(PJRT_NPROC="1", TF_NUM_INTRAOP_THREADS="1", TF_NUM_INTEROP_THREADS="1")
framework = importlib.import_module(FRAMEWORK)


def least_squares(shape, dtype="float64"):
    """`step(x)` gives the gradient of `mean(tanh(x @ weights) ** 2)`."""
    initial = np.resize(np.linspace(-1, 1, 1009, dtype=dtype), shape)
    if FRAMEWORK == "torch":
        weights = framework.nn.Parameter(framework.from_numpy(initial))

        def step(x):
            loss = (framework.from_numpy(x) @ weights).tanh().square().mean()
            return framework.autograd.grad(loss, weights)[0]

        return step
    if FRAMEWORK == "tensorflow":
        weights = framework.Variable(initial)

        def step(x):
            with framework.GradientTape() as tape:
                hidden = framework.tanh(framework.constant(x) @ weights)
                loss = framework.reduce_mean(framework.square(hidden))
            return tape.gradient(loss, weights)

        return step
    framework.config.update("jax_enable_x64", True)
    weights = framework.numpy.asarray(initial)
    gradient = framework.jit(framework.grad(lambda w, x: (framework.numpy.tanh(x @ w) ** 2).mean()))
    return lambda x, weights=weights: gradient(weights, x)


def failure(step, *arguments):
    try:
        step(*arguments)
    except membridge.OutOfMemory as error:
        return error.cause, str(error)


def squeeze():
    width = 10007 if FRAMEWORK == "jax" else 5003  # XLA needs only one activation.
    plain, x = least_squares((4, width)), np.random.default_rng(0).normal(size=(1009, 4))
    step, expected = membridge.guard(split="x")(plain), np.asarray(plain(x))
    results, outcomes, report = [step(x)], [step.last.outcome], {}
    with membridge.limit(headroom="50MB"):
        try:
            np.asarray(plain(x))
        except Exception as error:
            report["plain loop"] = membridge.is_oom(error) and "out of memory"
        for _ in range(3):
            results.append(step(x))
            outcomes.append(step.last.outcome)
    return {**report, "outcomes": outcomes, "distance": distance(results, [expected] * 4)}


def flat_memory():
    plain, x, failures = least_squares((4, 4001)), np.ones((5, 4)), Unseen()

    @membridge.guard
    def step(x, skip):
        gradient = plain(x)
        if skip:
            raise membridge.Skip("no loss")
        np.empty((failures.pop() if failures else 0) << 42, np.uint8)
        return gradient

    def rounds(count):
        for _ in range(count):
            failures.append(1)
            for skip in [True] * 10 + [False]:
                step(x, skip)
        membridge.release()
        return membridge.usage().host.used

    before = rounds(5)
    gc.freeze()
    growth = rounds(100) - before
    return {"growth": growth, "skips": step.stats.skipped - 50, "recoveries": step.stats.ooms - 5}


def oversized_layer():
    plain, attempts = least_squares((2000, 10000), "float32"), Unseen()
    weights = plain.__defaults__ or ()

    def step(x, weights):
        attempts.append(len(x))
        return plain(x, *weights)

    x = np.ones((131, 2000), "float32")
    np.asarray(plain(x[:3]))
    with membridge.limit(headroom="50MB"):
        report = {"model": failure(membridge.guard(split="x", spill=False)(step), x, weights)}
        report["model attempts"] = len(attempts)
        if FRAMEWORK != "tensorflow":  # Its eager code cannot be paged.
            (paging := membridge.guard(split="x")(step))(x, weights)
            report["model, paged"] = paging.last.slices
    return report


def leak():
    history, plain = [], least_squares((250, 12007))
    step = membridge.guard(spill=False)(lambda x: history.append(plain(x)) or history[-1])
    x = np.ones((3, 250))
    np.asarray(plain(x))
    with membridge.limit(headroom="200MB"):
        return {"leak": next(filter(None, (failure(step, x) for _ in range(30))), None)}


if __name__ == "__main__":
    logging.disable(), warnings.simplefilter("ignore")
    gc.freeze()  # Each recovery collects garbage, which is slow over a framework's objects.
    print(json.dumps(squeeze() | flat_memory() | oversized_layer() | leak()))
