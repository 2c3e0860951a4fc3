"""The TensorFlow jobs of `frontier.py`. A step is one `tf.function`, with Keras layers."""

import functools
import os

# oneDNN keeps what it frees in a pool of its own, which hides a step's peak.
os.environ.setdefault("TF_ENABLE_ONEDNN_OPTS", "0")
os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")

import frontier_jobs as jobs
import keras
import tensorflow as tf
from frontier_jobs import CHANNELS, HEADS, WIDTH, Job
from keras import layers

MODELS = jobs.MODELS


def attention():
    x = keras.Input([None, WIDTH])
    normal = layers.LayerNormalization()(x)
    y = x + layers.MultiHeadAttention(HEADS, WIDTH // HEADS)(normal, normal)
    hidden = layers.Dense(4 * WIDTH, "gelu")(layers.LayerNormalization()(y))
    return keras.Model(x, y + layers.Dense(WIDTH)(hidden))


def residual():
    def convolution(x):
        return layers.BatchNormalization()(layers.Conv2D(CHANNELS, 3, 1, "same", use_bias=False)(x))

    x = keras.Input([None, None, CHANNELS])
    return keras.Model(x, layers.ReLU()(x + convolution(layers.ReLU()(convolution(x)))))


def peers(model):
    return jobs.checkpoints("keras.remat") | jobs.accumulation(model)


def warm_up():
    tf.function(lambda x: x @ x)(tf.eye(8))


def build(model, guard, split=False, spans=(), rows=None):
    keras.utils.set_random_seed(0)
    is_conv, (x, y) = model == "conv", map(tf.constant, jobs.batch(model))
    stem = layers.Conv2D(CHANNELS, 3, 1, "same") if is_conv else layers.Embedding(jobs.WORDS, WIDTH)
    blocks = [residual() if is_conv else attention() for _ in range(jobs.DEPTH)]
    head = layers.Dense(WIDTH if model == "contrastive" else jobs.CLASSES)
    head(stem(x[:1]))
    trained = [v for layer in (stem, *blocks, head) for v in layer.trainable_variables]
    optimizer = keras.optimizers.SGD(jobs.RATE, jobs.MOMENTUM)
    optimizer.build(trained)

    def run(numbers, x):
        for number in numbers:
            x = blocks[number](x, training=True)
        return x

    def net(x):
        x = stem(x)
        for numbers, recomputed in jobs.stretches(spans):
            stretch = functools.partial(run, numbers)
            x = (keras.remat(lambda x, stretch=stretch: stretch(x)) if recomputed else stretch)(x)
        return head(tf.reduce_mean(x, (1, 2) if is_conv else 1))

    def gradients(x, y):
        with tf.GradientTape() as tape:
            scores = net(x)
            if model == "contrastive":
                queries, answers = (tf.math.l2_normalize(z, 1) for z in (scores, net(y)))
                scores, y = jobs.SCALE * queries @ tf.transpose(answers), tf.range(len(x))
            loss = tf.reduce_mean(tf.nn.sparse_softmax_cross_entropy_with_logits(y, scores))
        return loss, [*map(tf.convert_to_tensor, tape.gradient(loss, trained))]

    def update(found):
        optimizer.apply_gradients(zip(found, trained, strict=True))

    def whole(x, y):
        loss, found = gradients(x, y)
        update(found)
        return loss

    def accumulated(x, y):
        def add(total, part):
            pairs = zip(total, gradients(*part)[1], strict=True)
            return [a + b * (rows / len(x)) for a, b in pairs]

        parts = tf.reshape(x, [-1, rows, *x.shape[1:]]), tf.reshape(y, [-1, rows])
        update(tf.foldl(add, parts, [*map(tf.zeros_like, trained)], parallel_iterations=1))

    if split:
        guarded, compiled_update = guard(tf.function(gradients)), tf.function(update)
        step = lambda x, y: compiled_update(guarded(x, y)[1])  # noqa: E731
    else:
        step = guard(tf.function(accumulated if rows else whole))
    return Job(lambda: step(x, y), lambda: [variable.numpy() for variable in trained])
