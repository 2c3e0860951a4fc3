"""`python -m tests.conformance.estimate_capped FRAMEWORK` trains in the estimated least memory.

Each builder gives `build`, `step`, and what reads the weights from the state.
"""

import gc
import json
import logging
import sys

import numpy as np

import membridge
from tests.conformance.guard_jobs import distance

ROWS, WIDTH, DEPTH = 100_003, 32, 16
RNG = np.random.default_rng(0)
FIRST = [np.linalg.qr(RNG.normal(size=(WIDTH, WIDTH)))[0].astype("float32") for _ in range(DEPTH)]
X = RNG.standard_normal((ROWS, WIDTH), "float32")


def on_torch():
    import torch

    def build():
        ws = [torch.nn.Parameter(torch.tensor(w)) for w in FIRST]
        return ws, torch.optim.SGD(ws, 0.1, momentum=0.9)

    def step(state, x):
        for w in state[0]:
            x = (x @ w).tanh()
        state[1].zero_grad()
        x.square().mean().backward()
        state[1].step()
        return state

    return build, step, torch.tensor(X), lambda state: [w.detach().numpy() for w in state[0]]


def on_tensorflow():
    import tensorflow as tf

    @tf.function(autograph=False)
    def update(ws, x):
        with tf.GradientTape() as tape:
            for w in ws:
                x = tf.tanh(x @ w)
            loss = tf.reduce_mean(tf.square(x))
        for w, gradient in zip(ws, tape.gradient(loss, ws), strict=True):
            w.assign_sub(0.1 * gradient)

    def step(ws, x):
        update(ws, x)
        return ws

    return lambda: list(map(tf.Variable, FIRST)), step, tf.constant(X), list


def on_jax():
    import jax
    import jax.numpy as jnp

    def loss(ws, x):
        for w in ws:
            x = jnp.tanh(x @ w)
        return jnp.square(x).mean()

    @jax.jit
    def update(ws, x):
        return jax.tree.map(lambda w, gradient: w - 0.1 * gradient, ws, jax.grad(loss)(ws, x))

    def step(ws, x):
        return jax.block_until_ready(update(ws, x))

    return lambda: list(map(jnp.array, FIRST)), step, jnp.array(X), list


def main(build, step, x, weights):
    estimate = membridge.estimate(build, step, x)
    least, expected = estimate.min_memory(), weights(step(build(), x))
    report = {"least": least, "peak": estimate.peak, "slowdown": estimate.slowdown(least)}
    membridge.guard(step)(build(), x[:7])  # What the guard imports is no part of the estimate.
    state = build()
    gc.collect()
    with membridge.limit(headroom=int(1.05 * least) - X.nbytes):
        state = membridge.guard(step)(state, x)
    return report | {"at the least": distance(weights(state), expected)}


if __name__ == "__main__":
    logging.disable()
    print(json.dumps(main(*globals()[f"on_{sys.argv[1]}"]())))
