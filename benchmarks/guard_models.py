"""The models that the guard's benchmarks train, on each framework.

`build(framework, name)` returns a `Job`: `step(x, y)` computes the gradients of a mean loss and
waits for them, and `by_hand(x, y, size)` does the same by accumulating over slices.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

SHAPES = {"tiny": (4,), "mlp": (512,), "conv": (24, 24, 8), "transformer": (48, 64)}


@dataclass
class Job:
    step: Callable
    by_hand: Callable
    to_tensor: Callable
    shape: tuple
    before: Callable = lambda: None
    wait: Callable = lambda outputs: None
    leading: tuple = ()
    """Arguments that come before the batch."""
    peers: dict = field(default_factory=dict)

    def batch(self, rows):
        rng = np.random.default_rng(0)
        x = rng.normal(size=(rows, *self.shape)).astype(np.float32)
        return *self.leading, self.to_tensor(x), self.to_tensor(rng.integers(4, size=rows))


def build(framework, name):
    """`name` is one of SHAPES, or a number of parameter tensors."""
    return {"torch": _torch, "tensorflow": _tensorflow, "jax": _jax}[framework](name)


def _slices(x, y, size):
    return ((x[i : i + size], y[i : i + size]) for i in range(0, len(x), size))


def _torch(name):
    import torch
    from torch import nn

    class Apply(nn.Module):
        def __init__(self, function):
            super().__init__()
            self.forward = function

    def block(inputs):
        return nn.Conv2d(inputs, 32, 3, padding=1), nn.BatchNorm2d(32), nn.ReLU()

    torch.manual_seed(0)
    if name == "mlp":
        layers = [m for _ in range(4) for m in (nn.Linear(512, 512), nn.ReLU())] + [
            nn.Linear(512, 4)
        ]
    elif name == "conv":
        layers = [Apply(lambda x: x.permute(0, 3, 1, 2)), *block(8), *block(32), *block(32)]
        layers += [Apply(lambda x: x.mean((2, 3))), nn.Linear(32, 4)]
    elif name == "transformer":
        layers = [nn.TransformerEncoderLayer(64, 4, 256, 0.0, batch_first=True) for _ in range(2)]
        layers += [Apply(lambda x: x.mean(1)), nn.Linear(64, 4)]
    else:
        layers = [nn.Linear(4, 4) for _ in range(2 if name == "tiny" else name // 2)]
    model = nn.Sequential(*layers)

    def step(x, y):
        loss = nn.functional.cross_entropy(model(x), y)
        loss.backward()
        return loss

    def by_hand(x, y, size):
        for a, b in _slices(x, y, size):
            (nn.functional.cross_entropy(model(a), b) * (len(a) / len(x))).backward()

    return Job(step, by_hand, torch.from_numpy, SHAPES.get(name, (4,)), before=model.zero_grad)


def _tensorflow(name):
    import keras
    import tensorflow as tf
    from keras import layers

    keras.utils.set_random_seed(0)
    h = inputs = keras.Input(SHAPES.get(name, (4,)))
    if name == "mlp":
        for _ in range(4):
            h = layers.Dense(512, "relu")(h)
    elif name == "conv":
        for _ in range(3):
            h = layers.ReLU()(layers.BatchNormalization()(layers.Conv2D(32, 3, padding="same")(h)))
        h = layers.GlobalAveragePooling2D()(h)
    elif name == "transformer":
        for _ in range(2):
            h = layers.LayerNormalization()(h + layers.MultiHeadAttention(4, 16)(h, h))
            h = layers.LayerNormalization()(h + layers.Dense(64)(layers.Dense(256, "relu")(h)))
        h = layers.GlobalAveragePooling1D()(h)
    model = keras.Model(inputs, layers.Dense(4)(h))
    extra = [] if name in SHAPES else [tf.Variable(tf.zeros(4)) for _ in range(name - 2)]
    trained = [*model.trainable_variables, *extra]

    @tf.function
    def step(x, y):
        with tf.GradientTape() as tape:
            logits = tf.add_n([model(x, training=True)]) + (tf.add_n(extra) if extra else 0)
            loss = tf.reduce_mean(tf.nn.sparse_softmax_cross_entropy_with_logits(y, logits))
        return loss, tape.gradient(loss, trained)

    def by_hand(x, y, size):
        total = None
        for a, b in _slices(x, y, size):
            scaled = [gradient * (len(a) / len(x)) for gradient in step(a, b)[1]]
            total = scaled if total is None else list(map(tf.add, total, scaled))
        return total

    return Job(step, by_hand, tf.constant, SHAPES.get(name, (4,)))


def _jax(name):
    import jax
    import optax
    from flax import linen as nn

    class Model(nn.Module):
        @nn.compact
        def __call__(self, h):
            if name == "mlp":
                for _ in range(4):
                    h = nn.relu(nn.Dense(512)(h))
            elif name == "conv":
                for _ in range(3):
                    h = nn.relu(nn.BatchNorm(use_running_average=False)(nn.Conv(32, (3, 3))(h)))
                h = h.mean((1, 2))
            elif name == "transformer":
                for _ in range(2):
                    h = nn.LayerNorm()(h + nn.MultiHeadAttention(4)(h))
                    h = nn.LayerNorm()(h + nn.Dense(64)(nn.relu(nn.Dense(256)(h))))
                h = h.mean(1)
            return nn.Dense(4)(h)

    shape, model = SHAPES.get(name, (4,)), Model()
    variables = jax.jit(model.init)(jax.random.key(0), np.ones((2, *shape), np.float32))
    extra = [] if name in SHAPES else [jax.numpy.zeros(4) + 0 for _ in range(name - 2)]

    def loss(params, x, y):
        logits, _ = model.apply({**variables, "params": params[0]}, x, mutable="batch_stats")
        logits += jax.numpy.stack(params[1]).sum(0) if extra else 0
        return optax.softmax_cross_entropy_with_integer_labels(logits, y).mean()

    step = jax.jit(lambda params, x, y: jax.value_and_grad(loss)(params, x, y))
    add = jax.jit(lambda t, g, w: jax.tree.map(lambda a, b: a + w * b, t, g), donate_argnums=0)
    zeros = jax.jit(lambda params: jax.tree.map(jax.numpy.zeros_like, params))

    def by_hand(params, x, y, size):
        total = zeros(params)
        for a, b in _slices(x, y, size):
            total = jax.block_until_ready(add(total, step(params, a, b)[1], len(a) / len(x)))
        return total

    def microbatch(size):
        mean = optax.microbatching.AccumulationType.MEAN
        return jax.jit(optax.microbatch(jax.grad(loss), (1, 2), size, accumulator=mean))

    def wait(outputs):
        jax.block_until_ready(outputs[0] if isinstance(outputs[0], jax.Array) else outputs)

    leading = ((variables["params"], extra),)
    return Job(
        step,
        by_hand,
        jax.numpy.asarray,
        shape,
        wait=wait,
        leading=leading,
        peers={"optax.microbatch": microbatch},
    )
