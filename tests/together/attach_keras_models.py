"""Keras models for any backend, with a layer that really runs out of memory on too many tokens."""

import keras
import numpy as np
from keras import layers, ops

ROWS, SHORT, LONG, WORDS, CLASSES = 13, 4, 9, 20, 3
ROOM = ROWS * SHORT
HUGE = 1 << 20


def waste(x, room):
    """`x` unchanged, through a buffer that no compiler can do without."""
    rows, length = ops.shape(x)[:2]
    if keras.backend.backend() == "tensorflow":  # Its shapes may be known only when it runs.
        import tensorflow as tf

        size = tf.cast(rows * length > room, "int64") * HUGE**2 + 1
        running = tf.cumsum(tf.fill([size], ops.sum(x)))  # No tiles can cut a running sum.
        return x + ops.stop_gradient(ops.min(running * 0))
    if rows * length <= room:
        return x * 1
    first = ops.stop_gradient(x[0, 0, 0])
    rounds, buffer = ops.cast(first * 0, "int32") + 1, ops.ones([HUGE, HUGE]) * first
    return x + ops.fori_loop(0, rounds, lambda i, b: b.at[i, i].add(1), buffer)[0, 0]


class Squeeze(layers.Layer):
    def __init__(self, room, where, **options):
        super().__init__(**options)
        self.room, self.where, self.supports_masking = room, where, True

    def compute_output_shape(self, shape):
        return shape

    def call(self, x):
        if self.room is None:
            return x * 1
        if self.where == "forward":
            return waste(x, self.room)

        @ops.custom_gradient
        def identity(x):
            def gradient(*args, upstream=None):
                return waste(args[0] if upstream is None else upstream, self.room)

            return x * 1, gradient

        return identity(x)


def tagger(room=None, where="forward", masked=False, extra=None, kind=keras.Model, heads=1):
    keras.utils.set_random_seed(0)
    tokens = keras.Input([None], dtype="int32")
    hidden = layers.Embedding(WORDS, 5, mask_zero=masked)(tokens)
    hidden = layers.Dense(6, "tanh", kernel_regularizer=keras.regularizers.L2(0.05))(hidden)
    hidden = Squeeze(room, where)(hidden if extra is None else extra()(hidden))
    outputs = [layers.Dense(CLASSES, name=f"head{index}")(hidden) for index in range(heads)]
    return kind(tokens, outputs if heads > 1 else outputs[0])


def cross_entropy(**options):
    return keras.losses.SparseCategoricalCrossentropy(from_logits=True, **options)


def optimizer(**options):
    rate = keras.optimizers.schedules.ExponentialDecay(0.5, 2, 0.7)
    return keras.optimizers.SGD(rate, momentum=0.9, **options)


class Batches(keras.utils.PyDataset):
    """Short batches fit, and long ones do not. Token 0 is padding."""

    def __init__(self, lengths=(SHORT, LONG, SHORT, LONG), heads=1, weighted=True):
        super().__init__()
        rng, self.batches = np.random.default_rng(0), []
        for length in lengths:
            x = rng.integers(1, WORDS, size=(ROWS, length), dtype="int32")
            x[np.arange(length) >= rng.integers(1, length + 1, size=(ROWS, 1))] = 0
            y = x % CLASSES if heads == 1 else (x % CLASSES, (x // 2) % CLASSES)
            weights = rng.uniform(0.1, 2, size=x.shape).astype("float32")
            self.batches.append((x, y, weights) if weighted else (x, y))

    def __len__(self):
        return len(self.batches)

    def __getitem__(self, index):
        return self.batches[index]
