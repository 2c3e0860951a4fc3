"""Training steps as users write them, each with its update inside. `build()` is repeatable."""

import keras
import numpy as np
import tensorflow as tf

from membridge._paging.context import TOTAL

layers = keras.layers
ROWS, WIDTH = 211, 64


def saved():
    """The bytes that segments have kept out of memory so far, in this process."""
    return TOTAL.paged + TOTAL.recomputed + TOTAL.tiled


def batch(seed, *shape, rows=ROWS):
    rng = np.random.default_rng(seed)
    return rng.normal(size=(rows, *(shape or [WIDTH]))).astype("float32"), rng.integers(
        3, size=rows
    )


def weights(count, width=WIDTH):
    return [
        tf.Variable(tf.random.stateless_normal([width, width], [i, 1]) / width**0.5)
        for i in range(count)
    ]


def cross_entropy(y, logits):
    return tf.reduce_mean(tf.nn.sparse_softmax_cross_entropy_with_logits(y, logits))


def training(forward, variables, optimizer=None):
    """The step, and what gives every variable that it changes."""
    optimizer = optimizer or keras.optimizers.SGD(0.1, momentum=0.9)

    def step(x, y):
        with tf.GradientTape() as tape:
            loss = cross_entropy(y, forward(x))
        trained = [v for v in variables() if v.trainable]
        optimizer.apply_gradients(zip(tape.gradient(loss, trained), trained, strict=True))
        return loss

    return step, lambda: [*variables(), *optimizer.variables]


def of_model(model, optimizer=None):
    return training(lambda x: model(x, training=True), lambda: model.variables, optimizer)


def of_layers(forward, count=8):
    ws = weights(count)
    return training(lambda x: forward(x, ws)[:, :3], lambda: ws)


def chain(x, ws):
    for w in ws:
        x = tf.tanh(x @ w)
    return x


def dense():
    return of_layers(chain, 12)


def keras_layers():
    """Its variables are made by the first call."""
    block = lambda: [  # noqa: E731
        layers.Conv2D(16, 3, padding="same", use_bias=False),
        layers.BatchNormalization(),
        layers.ReLU(),
        layers.Dropout(0.2),
    ]
    blocks = [layer for _ in range(4) for layer in block()]
    head = [layers.GlobalAveragePooling2D(), layers.Dense(3)]
    model = keras.Sequential([layers.Reshape((4, 4, 4)), *blocks, *head])
    return of_model(model, keras.optimizers.SGD(0.1, momentum=0.9, global_clipnorm=0.5))


def lstm():
    recurrent = [layers.LSTM(24, return_sequences=True, dropout=0.1), layers.SimpleRNN(24)]
    return of_model(keras.Sequential([layers.Reshape((16, 4)), *recurrent, layers.Dense(3)]))


def conditional():
    def forward(x, ws):
        # The first choice changes from step to step, and each branch holds most of the model.
        deep = lambda: chain(x, ws[:8])  # noqa: E731
        x = tf.cond(x[0, 0] > 0, deep, lambda: tf.sin(chain(x, ws[2:10])))
        ways = [lambda w=w: chain(x, [w]) for w in ws[10:]]
        return tf.switch_case(tf.argmax(x[0, :2], output_type=tf.int32), ways)

    return of_layers(forward, 12)


def loop():
    def forward(x, ws):
        for turn in tf.range(12):
            x = tf.tanh(x @ ws[0]) if turn % 2 == 0 else tf.sin(x @ ws[1])
        return x

    return of_layers(forward, 2)


def loop_as_long_as_the_batch_says():
    def forward(x, ws):
        states = tf.TensorArray(x.dtype, 0, dynamic_size=True)
        for turn in tf.range(14 + tf.argmax(x[0, :3], output_type=tf.int32)):
            x = tf.tanh(x @ ws[0])
            states = states.write(turn, x[:, :3])
        return tf.reduce_mean(states.stack(), 0)

    return of_layers(forward, 1)


def loop_that_the_data_ends():
    def forward(x, ws):
        x = chain(x, ws[:8])
        turns = 1 + tf.cast(x[0, 0] > 0, tf.int32)
        _, x = tf.while_loop(lambda i, _: i < turns, lambda i, h: (i + 1, h @ ws[8]), (0, x))
        return chain(x, ws[9:])

    return of_layers(forward, 18)


def sparse_gradients():
    table, ws = tf.Variable(tf.random.stateless_normal([50, WIDTH], [0, 0])), weights(10)

    def forward(x):
        words = tf.cast(tf.abs(x[:, 0]) * 10, tf.int32) % 50
        return chain(tf.nn.embedding_lookup(table, words), ws)[:, :3]

    return training(forward, lambda: [table, *ws], keras.optimizers.SGD(0.1))


def stateful_draws():
    generator = tf.random.Generator.from_seed(5)

    def forward(x, ws):
        x += 0.1 * generator.normal(tf.shape(x)) + 0.1 * tf.random.truncated_normal(tf.shape(x))
        x = tf.gather(x, tf.random.shuffle(tf.range(WIDTH)), axis=1)
        for w in ws:
            x = tf.nn.dropout(tf.tanh(x @ w), 0.2) + 0.1 * tf.random.normal([WIDTH])
        return x * tf.cast(tf.random.uniform([], 1, 4, tf.int32), x.dtype)

    return of_layers(forward)


def nested_functions():
    @tf.custom_gradient
    def halved(x):
        return x, lambda gradient: gradient / 2

    block = tf.function(lambda x, a, b: halved(chain(x, [a, b])))

    def forward(x, ws):
        for a, b in zip(ws[::2], ws[1::2], strict=True):
            x = block(x, a, b)
        return tf.recompute_grad(tf.sin)(x)

    return of_layers(forward, 12)


def loss_scaling():
    ws = weights(12)
    optimizer = keras.optimizers.LossScaleOptimizer(keras.optimizers.SGD(1e3, momentum=0.9))
    return training(lambda x: chain(x, ws)[:, :3], lambda: ws, optimizer)
