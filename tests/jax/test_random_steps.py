"""Random training steps in random amounts of memory, against the same steps with no guard."""

import functools
import os
import random

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from jax import lax

import membridge
from membridge._paging.context import PagingContext
from membridge._paging.policy import compiled as policy
from tests.conftest import jax_in_float64

ROWS, TOKENS, WIDTH = 37, 6, 128
SEEDS = range(int(os.environ.get("MEMBRIDGE_TEST_SEEDS", "4")))


def normed(x, axes):
    centred = x - x.mean(axes, keepdims=True)
    return centred * lax.rsqrt((centred**2).mean(axes, keepdims=True) + 0.1)


def attention(x, y):
    return jax.nn.softmax(x @ jnp.swapaxes(y, -1, -2) / WIDTH) @ y


def recurrent(x, w):
    def turn(state, token):
        return (state := jnp.tanh(state @ w + token)), state

    return lax.scan(turn, x[:, 0], x.swapaxes(0, 1), reverse=True)[1].swapaxes(0, 1)


def scanned(x, w):
    return lax.scan(lambda x, w: (x + jnp.sin(x @ w), None), x, jnp.stack([w, w.T, -w]))[0]


def convolution(x, w):
    return lax.conv_general_dilated(
        x, jnp.stack([w, w.T]), (1,), "SAME", None, None, ("NWC", "WIO", "NWC")
    )


def indices(count, *shape):
    return np.random.default_rng(0).integers(count, size=shape)


# Each takes the latest value, an earlier one, and a weight that other layers may share.
LAYERS = {
    "dense": lambda x, y, w: jnp.tanh(x @ w + w[0]),
    "gate": lambda x, y, w: y * jax.nn.sigmoid(x @ w.T),
    "batch norm": lambda x, y, w: normed(x, (0, 1)) + y,
    "layer norm": lambda x, y, w: normed(x, -1) * w[1],
    "dropout": lambda x, y, w: x * jax.random.bernoulli(jax.random.key(1), 0.7, x.shape),
    "noise": lambda x, y, w: x + jax.random.normal(jax.random.key(2), x.shape),
    "attention": lambda x, y, w: attention(x @ w, y),
    "attention over rows": lambda x, y, w: x + attention(x.mean(1), y[:, 0])[:, None],
    "merged axes": lambda x, y, w: jnp.sin(x.reshape(-1, WIDTH) @ w).reshape(x.shape),
    "mixed axes": lambda x, y, w: x.swapaxes(0, 1).reshape(x.shape) + y,
    "softmax over rows": lambda x, y, w: jax.nn.softmax(x, 0) * y * ROWS,
    "running sum": lambda x, y, w: jnp.cumsum(x, 0) / ROWS,
    "shift": lambda x, y, w: jnp.roll(x, 1, 0) - y[::-1],
    "position": lambda x, y, w: x * jnp.cos(lax.broadcasted_iota(x.dtype, x.shape, 0)),
    "embedding": lambda x, y, w: x + w[indices(WIDTH, ROWS, TOKENS)],
    "neighbours": lambda x, y, w: y.at[indices(ROWS, ROWS)].add(x[indices(ROWS - 1, ROWS)]),
    "largest": lambda x, y, w: x / (1 + jnp.abs(y).max()),
    "recurrent": lambda x, y, w: recurrent(x, w),
    "scanned": lambda x, y, w: scanned(x, w),
    "convolution": lambda x, y, w: convolution(x, w),
    "branch": lambda x, y, w: lax.cond(x.mean() > 0, lambda: jnp.sin(x @ w), lambda: x * y),
    "checkpoint": jax.checkpoint(lambda x, y, w: jax.nn.gelu(x @ w) + y),
}


def random_step(draw):
    layers = [(draw.choice([*LAYERS]), draw.randrange(n + 1), draw.randrange(3)) for n in range(5)]

    def loss(params, x):
        values = [x @ params[0]]
        for name, earlier, weight in layers:
            values.append(LAYERS[name](values[-1], values[earlier], params[weight]))
        mask = x[..., :1] > 0
        return (jnp.sin(values[-1]) * mask).sum() / mask.sum(), values[2]

    @functools.partial(jax.jit, donate_argnums=draw.choice([(), 0]))
    def step(params, x):
        (value, features), gradients = jax.value_and_grad(loss, has_aux=True)(params, x)
        norm = jnp.sqrt(sum((g**2).sum() for g in gradients))
        return [p - g / (1 + norm) for p, g in zip(params, gradients, strict=True)], value, features

    return step, layers


def train(step):
    draw = np.random.default_rng(0)
    params = [jnp.array(draw.normal(size=(WIDTH, WIDTH)) / WIDTH**0.5) for _ in range(3)]
    for _ in range(2):
        params, *rest = step(params, jnp.array(draw.normal(size=(ROWS, TOKENS, WIDTH))))
    return [np.array(x) for x in (*params, *rest)]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_step_in_little_memory_reaches_the_same_weights(seed, monkeypatch, caplog):
    draw = random.Random(seed)
    step, layers = random_step(draw)
    free = int(draw.uniform(3, 6) * ROWS * TOKENS * WIDTH * 8)
    monkeypatch.setattr(PagingContext, "free", lambda context, pool: free)
    monkeypatch.setattr(policy, "usable", lambda pool, free: free)
    monkeypatch.setattr(policy, "SMALL", 0)
    with jax_in_float64():
        guarded = membridge.guard(step)
        for got, expected in zip(train(guarded), train(step), strict=True):
            np.testing.assert_allclose(got, expected, 1e-9, 1e-10, err_msg=str(layers))
    assert "compiled in segments" in caplog.text
    assert "without tiles" not in caplog.text
