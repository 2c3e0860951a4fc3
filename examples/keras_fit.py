"""Keras's `fit` with batches that do not fit, and the same weights as with enough memory.

One layer's output for a batch is 537 MB, which is over the limit. Any backend will do: set
KERAS_BACKEND to tensorflow, jax or torch.
"""

import keras
import numpy as np

import membridge

rng = np.random.default_rng(0)
x = rng.normal(size=(512, 512, 4)).astype("float32")
y = (x[:, :, 0].mean(1) > 0).astype("int32")
sample_weight = rng.uniform(0.5, 2, len(x))


def build():
    keras.utils.set_random_seed(0)
    model = keras.Sequential(
        [
            keras.Input(x.shape[1:]),
            keras.layers.Dense(1024, "relu"),
            keras.layers.GlobalAveragePooling1D(),
            keras.layers.Dense(2, "softmax"),
        ]
    )
    model.compile(
        keras.optimizers.SGD(0.1), "sparse_categorical_crossentropy", metrics=["accuracy"]
    )
    return model


def fit(model):
    model.fit(x, y, 256, sample_weight=sample_weight, shuffle=False, verbose=2)
    return model.get_weights()


# This run comes first, since it could otherwise fit into what the other one has freed.
with membridge.limit(headroom="400MB"):
    model = build()
    guard = membridge.attach(model)
    weights = fit(model)

expected = fit(build())
error = max(np.abs(a - b).max() for a, b in zip(weights, expected, strict=True))
saved = guard.last.tiled + guard.last.paged + guard.last.offloaded
print(f"{guard.stats}, {saved / 1e6:.0f} MB kept out of memory, largest weight error {error:.1e}")
assert saved or guard.stats.split
assert error < 1e-5
