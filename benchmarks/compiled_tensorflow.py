"""Unchanged `tf.function` steps in a share of their memory. `compiled_runs` has the method."""

import functools
import os

os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")

import compiled_runs
import numpy as np
import tensorflow as tf

import membridge


def normal(seed, *shape, scale=1.0):
    deviation = scale * shape[-2] ** -0.5
    return tf.Variable(tf.random.stateless_normal(shape, [seed, 0], stddev=deviation))


def words(rows, length, vocabulary):
    return np.random.default_rng(0).integers(vocabulary, size=(rows, length), dtype="int32")


def normed(x, axes=-1):
    centred = x - tf.reduce_mean(x, axes, keepdims=True)
    return centred * tf.math.rsqrt(tf.reduce_mean(tf.square(centred), axes, keepdims=True) + 1e-5)


def attention(q, k, v):
    places = tf.range(q.shape[2])
    scores = tf.matmul(q, k, transpose_b=True) * q.shape[-1] ** -0.5
    return tf.nn.softmax(tf.where(places[:, None] >= places, scores, -1e9)) @ v


def block(x, weights, seed):
    heads = tf.reshape(normed(x) @ weights["qkv"], (*x.shape[:2], 12, -1))
    mixed = attention(*tf.split(tf.transpose(heads, (0, 2, 1, 3)), 3, 1))
    x += tf.reshape(tf.transpose(mixed, (0, 2, 1, 3)), x.shape) @ weights["out"]
    y = tf.nn.gelu(normed(x) @ weights["up"]) @ weights["down"]
    return x + tf.nn.experimental.stateless_dropout(y, 0.1, [seed, 0], "philox")


def encoder(layers, width, vocabulary):
    shapes = {"qkv": (1, 3), "out": (1, 1), "up": (1, 4), "down": (4, 1)}
    table = normal(0, vocabulary, width)
    blocks = [
        {name: normal(n, a * width, b * width) for name, (a, b) in shapes.items()}
        for n in range(layers)
    ]

    def encode(tokens):
        x = tf.gather(table, tokens)
        for number, weights in enumerate(blocks):
            x = block(x, weights, number)
        return x

    return encode, [table, *tf.nest.flatten(blocks)]


def cross_entropy(scores, labels):
    return tf.nn.sparse_softmax_cross_entropy_with_logits(labels, scores)


def language_model(rows, length, layers, width, vocabulary, xla=False):
    (encode, weights), head = encoder(layers, width, vocabulary), normal(1, width, vocabulary)

    def loss(tokens):
        mask = tf.cast(tokens > 0, tf.float32)
        losses = cross_entropy(normed(encode(tokens)) @ head, tf.roll(tokens, -1, 1))
        return tf.reduce_sum(losses * mask) / tf.reduce_sum(mask)

    return loss, [*weights, head], words(rows, length, vocabulary), xla


def contrastive():
    encode, weights = encoder(4, 64, 1000)

    def loss(tokens):
        queries, answers = tf.split(normed(tf.reduce_mean(encode(tokens), 1)), 2)
        scores = tf.matmul(queries, answers, transpose_b=True) / 8
        return tf.reduce_mean(cross_entropy(scores, tf.range(scores.shape[0])))

    return loss, weights, words(502, 64, 1000), False


def convolutional():
    kernels = [normal(n, 3, 3, 16, 16, scale=1 / 3) for n in range(24)]

    def loss(x):
        for kernel in kernels:
            x += tf.nn.relu(normed(tf.nn.conv2d(x, kernel, 1, "SAME"), (0, 1, 2)))
        return tf.reduce_mean(cross_entropy(tf.reduce_mean(x, (1, 2)), tf.range(x.shape[0]) % 16))

    return loss, kernels, np.random.default_rng(0).random((127, 32, 32, 16), "float32"), False


def dense(layers, width):
    weights = [normal(n, width, width) for n in range(layers)]

    def loss(x):
        return tf.reduce_mean(functools.reduce(lambda x, w: tf.tanh(x @ w), weights, x) ** 2)

    return loss, weights, np.random.default_rng(0).random((512, width), "float32"), False


WORK = {
    "transformer": (lambda: language_model(61, 256, 6, 64, 256), 0.15),
    "xla": (lambda: language_model(61, 256, 6, 64, 256, xla=True), 0.15),
    "vocabulary": (lambda: language_model(37, 128, 1, 64, 32_000), 0.2),
    "convolutions": (convolutional, 0.3),
    "contrastive": (contrastive, 0.3),
    "state": (lambda: dense(24, 2048), None),
}


def start(build):
    loss, weights, batch, xla = build()
    momenta = [tf.Variable(tf.zeros(w.shape)) for w in weights]

    @tf.function(jit_compile=xla, autograph=False)
    def step(batch):
        with tf.GradientTape() as tape:
            value = loss(batch)
        for w, m, gradient in zip(weights, momenta, tape.gradient(value, weights), strict=True):
            m.assign(0.9 * m + tf.convert_to_tensor(gradient))
            w.assign_sub(0.1 * m)

    def sample():
        return np.concatenate([tf.reshape(w, [-1])[:4096].numpy() for w in weights])

    return lambda: step(batch), sample, 2 * sum(4 * w.shape.num_elements() for w in weights)


def warm_up(is_limited):
    if is_limited:  # A script sets its limit before its first op, which keeps oneDNN's pool off.
        membridge.limit("auto")
    for xla in (False, True):
        tf.function(lambda x: x @ x, jit_compile=xla, autograph=False)(tf.eye(8))


if __name__ == "__main__":
    compiled_runs.main(WORK, start, warm_up)
