"""The figures of the report's chart of one step, on each framework."""

import json
import sys

import pytest

from tests.conformance import IMPORTS
from tests.scripts import run_python

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads the page map")

# Each has 16 MB of weights and Adam's 32 MB, and makes activations of 41 MB.
SCRIPTS = {
    "torch": """
import torch
model = torch.nn.Embedding(4000, 1000)
optimizer = torch.optim.Adam(model.parameters())
for _ in range(3):
    optimizer.zero_grad()
    model(torch.arange(10_243) % 4000).sin().sin().sum().backward()
    optimizer.step()
""",
    "jax": """
import jax, jax.numpy as jnp, optax
params, adam = {"table": jnp.ones((4000, 1000))}, optax.adam(0.1)
opt_state = adam.init(params)
def loss(params):
    return jnp.sin(jnp.cumsum(params["table"][jnp.arange(10_243) % 4000], 1)).sum()
@jax.jit
def step(params, opt_state):
    updates, opt_state = adam.update(jax.grad(loss)(params), opt_state)
    return optax.apply_updates(params, updates), opt_state
for _ in range(3):
    params, opt_state = jax.block_until_ready(step(params, opt_state))
""",
    "tensorflow": """
import keras, tensorflow as tf
table, optimizer = tf.Variable(tf.ones((4000, 1000))), keras.optimizers.Adam()
optimizer.build([table])
@tf.function(autograph=False)
def step(ids):
    with tf.GradientTape() as tape:
        loss = tf.reduce_sum(tf.sin(tf.sin(tf.gather(table * 2, ids))))
    optimizer.apply(tape.gradient(loss, [table]), [table])
for _ in range(3):
    step(tf.range(10_243) % 4000)
""",
}


def test_a_steps_memory_is_told_by_kind(framework, tmp_path):
    (tmp_path / "train.py").write_text(SCRIPTS[framework])
    command = "-m", "membridge", "run", "--limit=2GB", "--report=r.json", "train.py"
    run_python(*command, cwd=tmp_path, imports=IMPORTS[framework])
    report = json.loads((tmp_path / "r.json").read_text())
    profile = report["step_memory"]
    peaks = {key: max(x[key] for x in profile["samples"]) for key in profile["samples"][0]}
    assert (report["steps"], profile["budget"]) == (3, pytest.approx(2e9, rel=0.01))
    assert (peaks["weights"], peaks["optimizer state"]) == pytest.approx((16e6, 32e6), rel=0.01)
    assert peaks["gradients"] == (16e6 if framework == "torch" else 0)
    assert 30e6 < peaks["activations"] < 400e6
    assert framework != "torch" or min(x["gradients"] for x in profile["samples"]) == 0
