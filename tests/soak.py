"""Trains through random caps, skips, resets and kills, and must end on a plain run's weights.

    python -m tests.soak FRAMEWORK --seed S --steps N

The caps are real, and so are the allocator's errors and the signals. Each row claims a ballast that
is never touched, so it costs no time. It is so large that a slice either fails or leaves room:
TensorFlow and JAX abort when one nearly fits.
"""

import argparse
import contextlib
import json
import math
import os
import random
import signal
import sys
import tempfile
import threading
from collections import Counter

import numpy as np

import membridge
from tests.conformance import IMPORTS
from tests.scripts import run_python

ROWS, FEATURES, HIDDEN, CLASSES = 11, 6, 9, 3
BALLAST = 100_000_000  # A row claims this in the forward pass, and twice this in the backward pass.
SPARE = 90_000_000
TOLERANCE = 1e-9
KILLS = {"in a step": -signal.SIGKILL, "in a reset": -signal.SIGKILL, "SIGTERM": 143}


class Ordeal:
    """What happens at which step, counted from 1. Every kind of trouble comes at least once."""

    def __init__(self, seed, steps):
        rng = random.Random(seed)

        def some_steps(one_in, least=1):
            return sorted(rng.sample(range(2, steps), max(least, steps // one_in)))

        starts = [1, *some_steps(8, least=3)]
        capped = rng.choice([starts[::2], starts[1::2]])
        self.caps = {
            start: rng.randint(2, 2 * ROWS - 1) * BALLAST + SPARE
            if start in capped or rng.random() < 0.3
            else None
            for start in starts
        }
        self.skips = {s: ("Skip", "NaN")[i % 2] for i, s in enumerate(some_steps(10, least=2))}
        self.resets = set(some_steps(25))
        self.kills = [(s, rng.choice(list(KILLS)), rng.random() / 20) for s in some_steps(60)]
        self.save_every = rng.randint(2, 9)

    def phase(self, step):
        return max(start for start in self.caps if start <= step)


class Batches:
    """Drawn from the global generator, so that a resume or a rollback that moves it shows."""

    def __init__(self, count):
        self.count = count

    def __iter__(self):
        for _ in range(self.count):
            x = np.random.normal(size=(ROWS, FEATURES))
            yield x, (x[:, :CLASSES] + np.random.normal(size=(ROWS, CLASSES))).argmax(1)


class Torch:
    def build(self):
        import torch
        from torch import nn

        torch.manual_seed(0)
        layers = nn.Linear(FEATURES, HIDDEN), nn.Tanh(), nn.Linear(HIDDEN, CLASSES)
        model = nn.Sequential(*layers).double()

        def claim(size):
            torch.empty(size, dtype=torch.uint8)

        def gradients(x, y):
            hidden = model[:2](torch.tensor(x))
            claim(len(x) * BALLAST)
            hidden.register_hook(lambda _: claim(2 * len(x) * BALLAST))
            loss = nn.functional.cross_entropy(model[2](hidden), torch.tensor(y))
            loss.backward()
            return loss

        optimizer = torch.optim.Adam(model.parameters(), 0.01)
        return {"model": model, "optimizer": optimizer, "gradients": gradients}

    def arguments(self, state):
        return ()

    def update(self, state, outputs):
        state["optimizer"].step()
        state["optimizer"].zero_grad()

    def updates(self, state):
        return int(state["optimizer"].state_dict()["state"][0]["step"])

    def weights(self, state):
        return [p.detach().numpy() for p in state["model"].parameters()]


class TensorFlow(Torch):
    def build(self):
        import keras
        import tensorflow as tf

        keras.config.set_floatx("float64")
        keras.utils.set_random_seed(0)
        layers = keras.layers.Dense(HIDDEN, "tanh"), keras.layers.Dense(CLASSES)
        model = keras.Sequential([keras.Input([FEATURES]), *layers])

        def claim(x, size):
            with tf.control_dependencies([x]):
                ballast = tf.raw_ops.Empty(shape=[x.shape[0], size // 8], dtype=tf.float64)
            with tf.control_dependencies([ballast]):
                return tf.identity(x)

        @tf.custom_gradient
        def hungry(x):
            return claim(x, BALLAST), lambda gradient: claim(gradient, 2 * BALLAST)

        @tf.function
        def gradients(x, y):
            with tf.GradientTape() as tape:
                logits = layers[1](hungry(layers[0](x)))
                loss = tf.reduce_mean(tf.nn.sparse_softmax_cross_entropy_with_logits(y, logits))
            return loss, tape.gradient(loss, model.trainable_variables)

        return {"model": model, "optimizer": keras.optimizers.Adam(0.01), "gradients": gradients}

    def update(self, state, outputs):
        state["optimizer"].apply(outputs[1], state["model"].trainable_variables)

    def updates(self, state):
        return int(state["optimizer"].iterations.numpy())

    def weights(self, state):
        return state["model"].get_weights()


class Jax:
    def build(self):
        import jax
        import jax.numpy as jnp
        import optax

        jax.config.update("jax_enable_x64", True)
        jax.config.update("jax_disable_most_optimizations", True)  # Compiling is most of the time.
        rng, adam = np.random.default_rng(0), optax.adam(0.01)
        shapes = (FEATURES, HIDDEN), (HIDDEN, CLASSES)
        params = [jnp.asarray(rng.normal(size=shape) / 2) for shape in shapes]

        def loss(params, x, y):
            logits = jnp.tanh(x @ params[0]) @ params[1]
            return optax.softmax_cross_entropy_with_integer_labels(logits, y).mean()

        def fill(rows, turns):
            ballast = jnp.full((rows, 2 * BALLAST // 8), turns, float)
            return jax.lax.fori_loop(0, turns, lambda i, b: b.at[:, i].add(1), ballast)[:, 0].mean()

        @jax.jit
        def gradients(params, x, y):
            value, found = jax.value_and_grad(loss)(params, x, y)
            # XLA allocates for both passes at once, and for a branch that never runs.
            turns = params[0][0, 0].astype(int)

            def solve(_, zero):
                return jax.lax.cond(turns > 99, lambda: fill(len(y), turns), lambda: zero)

            # The pager would open a bare `cond`, and spare that branch. It cannot open a solver.
            return value + jax.lax.custom_linear_solve(lambda x: x, jnp.zeros(()), solve), found

        @jax.jit
        def update(params, moments, found):
            changes, moments = adam.update(found, moments)
            return optax.apply_updates(params, changes), moments

        moments = adam.init(params)
        return {"params": params, "moments": moments, "gradients": gradients, "update": update}

    def arguments(self, state):
        return (state["params"],)

    def update(self, state, outputs):
        updated = state["update"](state["params"], state["moments"], outputs[1])
        state["params"], state["moments"] = updated

    def updates(self, state):
        return int(state["moments"][0].count)

    def weights(self, state):
        return state["params"]


JOBS = {"torch": Torch(), "tensorflow": TensorFlow(), "jax": Jax()}


def undisturbed(job, ordeal, seed, steps):
    """The weights with no guard, cap or session. Batches that are to be skipped are left out."""
    state = job.build()
    np.random.seed(seed)
    for step, (x, y) in enumerate(Batches(steps), 1):
        if step not in ordeal.skips:
            job.update(state, state["gradients"](*job.arguments(state), x, y))
    return np.concatenate(job.weights(state), axis=None)


def die(number=signal.SIGKILL):
    os.kill(os.getpid(), number)


def guarded(state):
    gradients = state.pop("gradients")

    @membridge.guard(split=("x", "y"), state=state.get("model"))
    def step(arguments, x, y, refused, fatal):
        outputs = gradients(*arguments, x, y)
        if fatal:
            die()
        if refused is not None and refused in x[:, 0]:
            raise membridge.Skip("a bad row")
        return outputs

    return {**state, "step": step}


def train_step(job, session, x, y, skip, fatal):
    row = session.step % ROWS
    if skip == "NaN":
        x[row] = math.nan
    refused = float(x[row, 0]) if skip == "Skip" else None
    if (outputs := session["step"](job.arguments(session), x, y, refused, fatal)) is not None:
        job.update(session, outputs)
    return session["step"].last


def live(framework, seed, steps, folder, deaths):
    """One process's share of the run. It prints a line of JSON for each step, and for the end."""
    os.environ["CUDA_VISIBLE_DEVICES"] = ""  # The caps are on the host.
    job, ordeal, phase = JOBS[framework], Ordeal(seed, steps), None
    last_step, kill, delay = [*ordeal.kills, (None, None, None)][deaths]
    session = membridge.Session(lambda: guarded(job.build()), folder, save_every=ordeal.save_every)
    np.random.seed(seed)
    with session, contextlib.ExitStack() as cap:
        for x, y in session.steps(Batches(steps)):
            step = session.step
            if phase != (phase := ordeal.phase(step)):
                cap.close()
                if ordeal.caps[phase] is not None:
                    cap.enter_context(membridge.limit(headroom=ordeal.caps[phase]))
            now = kill if step == last_step else None
            last = train_step(job, session, x, y, ordeal.skips.get(step), now == "in a step")
            print(json.dumps({"step": step, **last._asdict()}), flush=True)
            if now == "SIGTERM":
                die(signal.SIGTERM)
            if now == "in a reset":
                threading.Timer(delay, die).start()
                session.reset()
                signal.pause()
            if step in ordeal.resets:
                session.reset()
    weights = np.concatenate(job.weights(session), axis=None)
    distance = abs(weights - undisturbed(job, ordeal, seed, steps)).max()
    print(json.dumps({"distance": distance, "updates": job.updates(session)}))


def soak(framework, seed, steps):
    """Run it all, check each step and the end, and return a summary."""
    ordeal, lines = Ordeal(seed, steps), []
    options = {"imports": IMPORTS[framework], "check": False, "timeout": None}
    code = "import json, sys, tests.soak; tests.soak.live(*json.loads(sys.argv[1]))"
    with tempfile.TemporaryDirectory() as folder:
        for deaths, status in enumerate([*(KILLS[kill] for _, kill, _ in ordeal.kills), 0]):
            arguments = json.dumps([framework, seed, steps, folder, deaths])
            done = run_python("-c", code, arguments, **options)
            assert done.returncode == status, (
                f"exit {done.returncode}, not {status}\n{done.stdout[-500:]}\n{done.stderr[-6000:]}"
            )
            lines += map(json.loads, done.stdout.splitlines())

    *calls, end = lines
    assert {call["step"] for call in calls} == set(range(1, steps + 1))
    for call in calls:
        assert (call["outcome"] == "skipped") == (call["step"] in ordeal.skips), call
        headroom = ordeal.caps[ordeal.phase(call["step"])] or math.inf
        assert call["outcome"] == "skipped" or 2 * BALLAST * max(call["slices"]) < headroom, call
    assert end["updates"] == steps - len(ordeal.skips)
    assert end["distance"] < TOLERANCE, end
    return {
        **Counter(call["outcome"] for call in calls),
        "ooms": sum(call["retries"] for call in calls),
        "resets": len(ordeal.resets),
        "kills": [kill for _, kill, _ in ordeal.kills],
        **end,
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("framework", choices=JOBS)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--steps", type=int, default=300)
    options = parser.parse_args()
    if options.steps < 5:
        parser.error("--steps must be at least 5")
    if sys.platform != "linux":
        parser.error("it caps the process's memory, which needs Linux")
    os.environ["TF_ENABLE_ONEDNN_OPTS"] = "0"  # oneDNN stalls for 10 s at each failed allocation.
    print(soak(options.framework, options.seed, options.steps))
