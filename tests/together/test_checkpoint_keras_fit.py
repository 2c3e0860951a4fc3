"""Keras's `fit` across resets, on the backends where a new model starts its data once more."""

import pytest

from tests.scripts import run_code
from tests.together.servers import on_keras

FITTING = """
import json, sys, keras, numpy as np, tensorflow as tf, torch, membridge
from keras import layers

x = np.random.default_rng(0).normal(size=(12, 3)).astype("float32")
y = (x[:, 0] > 0).astype("int32")
DATA = {
    "arrays": lambda: (x, y, 4),
    "loader": lambda: [
        torch.utils.data.DataLoader(list(zip(x, y)), 4, True, generator=torch.Generator())
    ],
    "dataset": lambda: [tf.data.Dataset.from_tensor_slices((x, y)).shuffle(12, seed=1).batch(4)],
}

def build():
    keras.utils.set_random_seed(0)
    model = keras.Sequential([keras.Input((3,)), layers.Dropout(0.5), layers.Dense(2, "softmax")])
    model.compile("adam", "sparse_categorical_crossentropy", metrics=["accuracy"])
    return {"model": model}

def fit(state, data):
    history = state["model"].fit(*data, verbose=0).history
    return history, [weights.tolist() for weights in state["model"].get_weights()]

seen = {}
for name, make in DATA.items():
    state, data = build(), make()
    expected = [fit(state, data) for _ in range(2)]
    with membridge.Session(build, f"{sys.argv[1]}/{name}") as session:
        first = fit(session, data := make())
        for _ in range(2 if name == "arrays" else 1):
            session.reset()
        seen[name] = [first, fit(session, data)] == expected
print(json.dumps(seen))
"""


@pytest.mark.parametrize("engine", ["torch", "jax"])
def test_fit_is_bit_identical_after_a_reset(tmp_path, engine):
    seen = run_code(FITTING, tmp_path, **on_keras(engine))
    assert seen == {"arrays": True, "loader": True, "dataset": True}
