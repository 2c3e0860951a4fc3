"""`python -m tests.conformance.paging_capped FRAMEWORK` prints how a capped training went.

The step has all that slices get wrong: its update inside, batch norm, dropout, and a loss that
compares rows. Each builder gives the step, what reads the arrays that the step changes, and what
sets them. Its `table` is a further weight, which scales the batch and decays in every step.
"""

import functools
import json
import logging
import sys

import numpy as np

import membridge
from tests.conformance.guard_jobs import distance

ROWS, WIDTH, DEPTH, ROOM = 20011, 32, 24, 90_000_000
RNG = np.random.default_rng(0)
FIRST = [np.linalg.qr(RNG.normal(size=(WIDTH, WIDTH)))[0].astype("float32") for _ in range(DEPTH)]
X = RNG.normal(size=(ROWS, WIDTH)).astype("float32")
NO_TABLE, DECAY = np.ones((1, 1, 1), "float32"), 0.9999


def on_torch(first=FIRST, table=NO_TABLE):
    import torch

    torch.manual_seed(0)
    ws = [torch.nn.Parameter(torch.tensor(w)) for w in first]
    norms = [torch.nn.BatchNorm1d(WIDTH, affine=False) for _ in ws]
    optimizer = torch.optim.SGD(ws, 0.01, momentum=0.9)
    table = torch.nn.Parameter(torch.tensor(table), requires_grad=False)

    def step(x):
        x = torch.from_numpy(x) * table.mul_(DECAY).amin(0)
        for w, norm in zip(ws, norms, strict=True):
            x = torch.nn.functional.dropout(norm(x @ w).tanh(), 0.1)
        optimizer.zero_grad()
        (x @ x[:7].T).logsumexp(1).mean().backward()
        optimizer.step()

    def read():
        return [w.detach() for w in ws] + [norm.running_mean for norm in norms]

    def write(values):
        for tensor, value in zip(read(), values, strict=True):
            tensor.copy_(torch.from_numpy(value))

    return step, read, write


def on_tensorflow(first=FIRST, table=NO_TABLE):
    import tensorflow as tf

    tf.random.set_seed(0)
    ws = [tf.Variable(w) for w in first]
    means = [tf.Variable(tf.zeros(WIDTH), trainable=False) for _ in ws]
    table = tf.Variable(table)

    @tf.function(autograph=False)
    def step(x):
        x *= tf.reduce_min(table.assign(table * DECAY), 0)
        with tf.GradientTape() as tape:
            for w, running in zip(ws, means, strict=True):
                x = x @ w
                mean, variance = tf.nn.moments(x, 0)
                running.assign_add(0.1 * (mean - running))
                x = tf.nn.dropout(tf.tanh((x - mean) * tf.math.rsqrt(variance + 1e-5)), 0.1)
            loss = tf.reduce_mean(tf.reduce_logsumexp(x @ tf.transpose(x[:7]), 1))
        for w, gradient in zip(ws, tape.gradient(loss, ws), strict=True):
            w.assign_sub(0.01 * gradient)

    def write(values):
        for variable, value in zip(ws + means, values, strict=True):
            variable.assign(value)

    return step, lambda: [variable.numpy() for variable in ws + means], write


def on_jax(first=FIRST, table=NO_TABLE):
    import jax
    import jax.numpy as jnp

    jax.config.update("jax_disable_most_optimizations", False)  # Drawing is most of the time.

    def loss(ws, x, key):
        means = []
        for w, own_key in zip(ws, jax.random.split(key, len(ws)), strict=True):
            x = x @ w
            means.append(x.mean(0))
            x = jnp.tanh((x - means[-1]) * jax.lax.rsqrt(x.var(0) + 1e-5))
            x = x * jax.random.bernoulli(own_key, 0.9, x.shape) / 0.9
        return jax.nn.logsumexp(x @ x[:7].T, 1).mean(), jnp.stack(means)

    @functools.partial(jax.jit, donate_argnums=0)
    def update(state, x):
        ws, running, key, table = state
        x *= (table := table * DECAY).min(0)
        key, used = jax.random.split(key)
        gradients, means = jax.grad(loss, has_aux=True)(ws, x, used)
        ws = jax.tree.map(lambda w, gradient: w - 0.01 * gradient, ws, gradients)
        return ws, running + 0.1 * (means - running), key, table

    running = jnp.zeros((len(first), WIDTH))
    states = [([jnp.array(w) for w in first], running, jax.random.key(0), jnp.array(table))]

    def step(x):
        states[0] = jax.block_until_ready(update(states[0], x))

    def write(values):
        *ws, running = map(jnp.array, values)
        states[0] = ws, running, *states[0][2:]

    return step, lambda: [*states[0][0], states[0][1]], write


def main(build):
    step, state, _ = build()
    step(X), step(X)
    expected, report = [np.asarray(value).copy() for value in state()], {}
    for spill in (True, False):
        plain, state, _ = build()
        calls = []
        step = membridge.guard(spill=spill)(lambda x, f=plain, calls=calls: calls.append(f(x)))
        with membridge.limit(headroom=ROOM):
            step(X), step(X)
        last = step.last
        report[f"spill={spill}"] = {
            "distance": distance(state(), expected),
            "calls": len(calls),
            "outcome": last.outcome,
            "paged": last.paged,
            "recomputed": last.recomputed,
            "tiled": last.tiled,
        }
    return report


if __name__ == "__main__":
    logging.disable()
    print(json.dumps(main(globals()[f"on_{sys.argv[1]}"])))
