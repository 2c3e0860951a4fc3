"""`python -m tests.tensorflow.paging_capped WAY` prints how training under a real cap went.

The ways are "host" (`membridge.limit`, with two replicas too), "onednn" (the same, with the pool
that TensorFlow uses by default) and "gpu" (the allocator for GPUs, on the CPU).
"""

import contextlib
import json
import logging
import os
import sys

WAY, ROWS, WIDTH, DEPTH, ROOM = sys.argv[1], 40009, 32, 40, 90 << 20
os.environ["TF_ENABLE_ONEDNN_OPTS"] = str(int(WAY == "onednn"))
if WAY == "gpu":
    os.environ.update(TF_CPU_ALLOCATOR_USE_BFC="true", TF_CPU_BFC_MEM_LIMIT_IN_MB=str(ROOM >> 20))

import numpy as np  # noqa: E402
import tensorflow as tf  # noqa: E402

import membridge  # noqa: E402
from tests.conformance.guard_jobs import distance  # noqa: E402
from tests.tensorflow.paging_steps import saved  # noqa: E402

(cpu,) = tf.config.list_physical_devices("CPU")
tf.config.set_logical_device_configuration(cpu, [tf.config.LogicalDeviceConfiguration()] * 2)
RNG = np.random.default_rng(0)
FIRST = [np.linalg.qr(RNG.normal(size=(WIDTH, WIDTH)))[0].astype("float32") for _ in range(DEPTH)]
X = RNG.normal(size=(ROWS, WIDTH)).astype("float32")


def by_numpy(steps):
    """The weights that the steps should reach. TensorFlow's own allocator may be too small."""
    ws = list(FIRST)
    for _ in range(steps):
        hidden = [X]
        for w in ws:
            hidden.append(np.tanh(hidden[-1] @ w))
        gradient = 2 * hidden[-1] / ROWS
        for layer in reversed(range(DEPTH)):
            gradient = gradient * (1 - hidden[layer + 1] ** 2)
            change, gradient = hidden[layer].T @ gradient, gradient @ ws[layer].T
            ws[layer] = ws[layer] - 0.1 * change
    return ws


def update(optimizer, ws, x):
    with tf.GradientTape() as tape:
        for w in ws:
            x = tf.tanh(x @ w)
        loss = tf.reduce_sum(x**2) / ROWS
    return optimizer.apply_gradients(zip(tape.gradient(loss, ws), ws, strict=True))


def descent():
    return tf.compat.v1.train.GradientDescentOptimizer(0.1)


def function(xla=False):
    ws, optimizer, x = [*map(tf.Variable, FIRST)], descent(), tf.constant(X)
    step = tf.function(lambda x: [update(optimizer, ws, x)][:0], jit_compile=xla)
    return lambda: step(x), lambda: [w.numpy() for w in ws]


def mirrored():
    strategy = tf.distribute.MirroredStrategy(["CPU:0", "CPU:1"])
    with strategy.scope():
        ws, optimizer = [*map(tf.Variable, FIRST)], descent()
    halves = np.split(X, [ROWS - 1009])
    x = strategy.experimental_distribute_values_from_function(
        lambda context: tf.constant(halves[context.replica_id_in_sync_group])
    )
    step = tf.function(lambda x: [strategy.run(update, (optimizer, ws, x))][:0])
    assert [part.device[-5:] for part in ws[0].values] == ["CPU:0", "CPU:1"]
    return lambda: step(x), lambda: [w.values[i % 2].numpy() for i, w in enumerate(ws)]


def session():
    with tf.Graph().as_default() as graph:
        ws, x = [*map(tf.Variable, FIRST)], tf.compat.v1.placeholder("float32", [None, WIDTH])
        train, running = update(descent(), ws, x), tf.compat.v1.Session()
        running.run(tf.compat.v1.global_variables_initializer())
    graph.finalize()
    return lambda: running.run(train, {x: X}), lambda: running.run(ws)


def under_the_cap(build, expected):
    plain, weights = build()
    step, moved = membridge.guard(plain), []
    with contextlib.nullcontext() if WAY == "gpu" else membridge.limit(headroom=ROOM):
        for _ in range(2):
            before = saved()
            step()
            moved.append(saved() - before > ROOM)
    return {"same": distance(weights(), expected) < 1e-5, "moved": moved, "ooms": step.stats.ooms}


if __name__ == "__main__":
    logging.disable()
    builds = {"function": function, "xla": lambda: function(True)}
    builds |= {"mirrored": mirrored, "session": session}
    expected = by_numpy(2)
    print(json.dumps({name: under_the_cap(builds[name], expected) for name in sys.argv[2:]}))
