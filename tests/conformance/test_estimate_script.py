"""`membridge estimate train.py`, on scripts as their authors would write them."""

import importlib.util
import re
import textwrap

import pytest

from membridge._sizes import parse_size
from tests.conformance import IMPORTS
from tests.scripts import run_python

WIDE = 100_000
WEIGHTS = 4 * (WIDE * WIDE // 10 + WIDE // 10)  # One layer of 4 GB.
START = f"""
import sys
import numpy as np
WIDE = {WIDE}
x = np.ones((24, WIDE), "float32")
log = open("log.txt", "w")
log.write("a new run")
log.flush()
"""
SCRIPTS = {
    "torch": """
        import torch
        data = torch.utils.data.TensorDataset(torch.from_numpy(x))
        loader = torch.utils.data.DataLoader(data, 7, shuffle=True, num_workers=1)
        model = torch.nn.Linear(WIDE, WIDE // 10)
        optimizer = torch.optim.SGD(model.parameters(), 0.1, momentum=0.9)
        try:
            for epoch in range(10**6):
                for (rows,) in loader:
                    loss = model(rows).square().mean()
                    assert not torch.isnan(loss)
                    if "early" in sys.argv and loss > 0:
                        break
                    optimizer.zero_grad()
                    loss.backward()
                    optimizer.step()
                    print(f"{loss.item():.3f}")
                    if "late" in sys.argv and loss > 0:
                        break
        finally:
            print("left the loop")
    """,
    "tensorflow": """
        import keras
        import tensorflow as tf
        model = keras.Sequential([keras.layers.Dense(WIDE // 10)])
        loss = tf.reduce_mean(model(x[:1]))
        optimizer = keras.optimizers.SGD(0.1, momentum=0.9)
        try:
            for epoch in range(10**6):
                for rows in tf.data.Dataset.from_tensor_slices(x).batch(7):
                    with tf.GradientTape() as tape:
                        loss = tf.reduce_mean(model(rows) ** 2)
                    if "early" in sys.argv and loss > 0:
                        break
                    optimizer.apply(tape.gradient(loss, model.weights), model.weights)
                    if "late" in sys.argv and loss > 0:
                        break
        finally:
            print("left the loop")
    """,
    "jax": """
        import jax, optax
        kernel = jax.random.normal(jax.random.key(0), (WIDE, WIDE // 10))
        params, sgd = {"kernel": kernel, "bias": jax.numpy.zeros(WIDE // 10)}, optax.sgd(0.1, 0.9)
        opt_state = sgd.init(params)
        del kernel

        def loss_of(params, rows):
            return ((rows @ params["kernel"] + params["bias"]) ** 2).mean()

        def step(params, opt_state, rows):
            loss, gradients = jax.value_and_grad(loss_of)(params, rows)
            updates, opt_state = sgd.update(gradients, opt_state)
            return optax.apply_updates(params, updates), opt_state, loss

        step = step if "late" in sys.argv else jax.jit(step, donate_argnums=(0, 1))
        try:
            for epoch in range(10**6):
                rows = x[np.array(jax.random.permutation(jax.random.key(epoch), 24))[:7]]
                if "early" in sys.argv and loss_of(params, rows) > 0:
                    break
                params, opt_state, loss = step(params, opt_state, rows)
                print(f"{loss:.3f} {float(loss)}")
                if "late" in sys.argv and loss > 0:
                    break
        finally:
            print("left the loop")
    """,
}
KERAS = """
    import os
    os.environ["KERAS_BACKEND"] = sys.argv[1]
    import keras
    model = keras.Sequential([keras.Input([WIDE]), keras.layers.Dense(WIDE // 10)])
    model.compile(keras.optimizers.SGD(0.1, momentum=0.9), "mse")
    model.fit(x, x[:, : WIDE // 10], batch_size=7, epochs=10**6)
"""
# The command's own process says how much it took, just before it ends.
MEASURED = """
import os, sys, membridge._cli
leave = os._exit
os._exit = lambda code: (print("Took", membridge.usage().host.peak, flush=True), leave(code))
sys.exit(membridge._cli.main(sys.argv[1:]))
"""


def estimate(folder, source, *arguments, imports=()):
    (folder / "train.py").write_text(START + textwrap.dedent(source))
    command = "estimate", "--memory", "6GB", "train.py", *arguments
    return run_python("-c", MEASURED, *command, cwd=folder, check=False, imports=imports)


def check_table(done):
    assert done.returncode == 0, done.stderr
    table = dict(re.findall(r"^  (\w[\w ]*?) {3,}(?:at least )?([\d.]+ \w?B)$", done.stdout, re.M))
    for row in ("Weights", "Gradients", "Optimizer state"):
        assert parse_size(table[row], row) == pytest.approx(WEIGHTS, rel=0.01), done.stdout
    assert parse_size(table["Peak"], "peak") >= 2 * WEIGHTS
    assert "does not fit in 6 GB" in done.stdout
    assert int(done.stdout.split()[-1]) < WEIGHTS / 2


def line_of(framework, word):
    lines = (START + SCRIPTS[framework]).splitlines()
    return next(n for n, line in enumerate(lines, 1) if f'if "{word}" in sys.argv and' in line)


def test_a_script_is_estimated_without_its_memory_and_keeps_its_files(framework, tmp_path):
    (tmp_path / "log.txt").write_text("a week of training")
    check_table(done := estimate(tmp_path, SCRIPTS[framework]))
    assert "left the loop" not in done.stdout
    assert (tmp_path / "log.txt").read_text() == "a week of training"


def test_a_branch_on_values_before_the_update_is_named(framework, tmp_path):
    done = estimate(tmp_path, SCRIPTS[framework], "early", imports=IMPORTS[framework])
    assert done.returncode == 1
    assert f"train.py:{line_of(framework, 'early')}:" in done.stderr
    assert "needs the values in a tensor" in done.stderr


def test_a_branch_on_values_after_the_update_still_gives_the_table(framework, tmp_path):
    done = estimate(tmp_path, SCRIPTS[framework], "late", imports=IMPORTS[framework])
    check_table(done)
    assert f"train.py:{line_of(framework, 'late')}:" in done.stdout


def test_keras_fit_is_estimated(framework, tmp_path):
    if not importlib.util.find_spec("keras"):  # Importing it would ask for TensorFlow.
        pytest.skip("needs Keras")
    check_table(estimate(tmp_path, KERAS, framework, imports=IMPORTS[framework]))
