"""Unchanged jitted steps in a share of their memory. `compiled_runs` has the method."""

import functools

import compiled_runs
import jax
import jax.numpy as jnp
import numpy as np


def normal(seed, *shape):
    return jax.random.normal(jax.random.key(seed), shape) * shape[-2] ** -0.5


def words(rows, length, vocabulary):
    return np.random.default_rng(0).integers(vocabulary, size=(rows, length), dtype="int32")


def normed(x, axes=-1):
    centred = x - x.mean(axes, keepdims=True)
    return centred * jax.lax.rsqrt((centred**2).mean(axes, keepdims=True) + 1e-5)


def block(x, layer):
    weights, seed = layer
    q, k, v = jnp.split((normed(x) @ weights["qkv"]).reshape(*x.shape[:2], 12, -1), 3, 2)
    x += jax.nn.dot_product_attention(q, k, v, is_causal=True).reshape(x.shape) @ weights["out"]
    y = jax.nn.gelu(normed(x) @ weights["up"]) @ weights["down"]
    return x + y * jax.random.bernoulli(jax.random.key(seed), 0.9, y.shape), None


def blocks(layers, width):
    shapes = {"qkv": (1, 3), "out": (1, 1), "up": (1, 4), "down": (4, 1)}
    return [
        {name: normal(n, a * width, b * width) for name, (a, b) in shapes.items()}
        for n in range(layers)
    ]


def cross_entropy(scores, labels):
    return -jnp.take_along_axis(jax.nn.log_softmax(scores), labels[..., None], -1)[..., 0]


def language_model(rows, length, layers, width, vocabulary, scan=False):
    def loss(params, tokens):
        x = params["words"][tokens]
        if scan:
            x, _ = jax.lax.scan(block, x, (params["blocks"], jnp.arange(layers)))
        for number, weights in enumerate(() if scan else params["blocks"]):
            x, _ = block(x, (weights, number))
        mask = tokens > 0
        losses = cross_entropy(normed(x) @ params["head"], jnp.roll(tokens, -1, 1))
        return (losses * mask).sum() / mask.sum()

    inside = blocks(layers, width)
    params = {
        "words": normal(0, vocabulary, width),
        "blocks": jax.tree.map(lambda *x: jnp.stack(x), *inside) if scan else inside,
        "head": normal(1, width, vocabulary),
    }
    return loss, params, words(rows, length, vocabulary)


def contrastive():
    def loss(params, tokens):
        x = params["words"][tokens]
        for number, weights in enumerate(params["blocks"]):
            x, _ = block(x, (weights, number))
        queries, answers = jnp.split(normed(x.mean(1)), 2)
        return cross_entropy(queries @ answers.T / 8, jnp.arange(len(queries))).mean()

    params = {"words": normal(0, 1000, 64), "blocks": blocks(4, 64)}
    return loss, params, words(502, 64, 1000)


def convolutional():
    def loss(params, x):
        for kernel in params:
            y = jax.lax.conv_general_dilated(x, kernel, (1, 1), "SAME", None, None, layout)
            x = jax.nn.relu(normed(y, (0, 1, 2))) + x
        return cross_entropy(x.mean((1, 2)), jnp.arange(len(x)) % 16).mean()

    layout = ("NHWC", "HWIO", "NHWC")
    images = np.random.default_rng(0).random((251, 32, 32, 16), "float32")
    return loss, [normal(n, 3, 3, 16, 16) / 3 for n in range(24)], images


def dense(layers, width, columns):
    def loss(params, x):
        return (functools.reduce(lambda x, w: jnp.tanh(x @ w), params, x) ** 2).mean()

    x = np.random.default_rng(0).random((512, width), "float32")
    return loss, [normal(n, width, columns) for n in range(layers)], x


# The model, and its memory as a share of the plain peak, or else of its weights and momentum.
WORK = {
    "transformer": (lambda: language_model(61, 256, 6, 64, 256), 0.15),
    "scan": (lambda: language_model(61, 256, 6, 64, 256, scan=True), 0.15),
    "vocabulary": (lambda: language_model(37, 128, 1, 64, 32_000), 0.2),
    "convolutions": (convolutional, 0.3),
    "contrastive": (contrastive, 0.3),
    "state": (lambda: dense(24, 2048, 2048), None),
    "layer": (lambda: dense(1, 4096, 24_576), None),
}


def start(build):
    loss, params, batch = build()
    state = [params, jax.tree.map(jnp.zeros_like, params)]

    @functools.partial(jax.jit, donate_argnums=(0, 1))
    def update(params, momentum, batch):
        gradients = jax.grad(loss)(params, batch)
        momentum = jax.tree.map(lambda m, g: 0.9 * m + g, momentum, gradients)
        return jax.tree.map(lambda p, m: p - 0.1 * m, params, momentum), momentum

    def step():
        state[:] = jax.block_until_ready(update(*state, batch))

    def sample():
        return np.concatenate([np.asarray(x).ravel()[:4096] for x in jax.tree.leaves(state[0])])

    return step, sample, sum(x.nbytes for x in jax.tree.leaves(state))


def warm_up(is_limited):
    jax.jit(lambda x: x @ x)(np.eye(8)).block_until_ready()  # This loads the compiler.


if __name__ == "__main__":
    compiled_runs.main(WORK, start, warm_up)
