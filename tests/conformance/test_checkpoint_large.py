"""State that is several times the memory is resumed, trained and saved within it."""

import functools
import sys

import pytest

from tests.conformance import IMPORTS
from tests.scripts import run_code

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads the kernel's resident peak")

ROOM = 120_000_000
JOBS = {
    "torch": """
import torch

def build():
    weights = torch.nn.ParameterList(torch.ones(shape) for shape in SHAPES)
    return {"weights": weights, "optimizer": torch.optim.SGD(weights, 0.5, momentum=0.5)}

def step(session):
    for weight in session["weights"]:
        weight.grad = torch.arange(weight.shape[0] * 1.0)[:, None] * weight.detach()
    session["optimizer"].step()
    session["optimizer"].zero_grad()
""",
    "jax": """
import jax, jax.numpy as jnp

def build():
    return {"weights": [jnp.ones(shape) for shape in SHAPES * 2]}

scaled = jax.jit(lambda x: x * jnp.arange(len(x))[:, None], donate_argnums=0)

def step(session):
    for index in range(len(session["weights"])):
        session["weights"][index] = scaled(session["weights"][index])
""",
    "tensorflow": """
import tensorflow as tf

def build():
    return {"weights": [tf.Variable(tf.ones(shape)) for shape in SHAPES * 2]}

@tf.function(autograph=False)
def scale(weights):
    for x in weights:
        x.assign(x * tf.range(float(x.shape[0]))[:, None])

def step(session):
    scale(session["weights"])
""",
}
RUN = """
import contextlib, json, pathlib, sys
import membridge
from membridge._checkpoint.folder import open_newest

folder, steps, room = pathlib.Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3])

def resident(key):
    return int(open("/proc/self/status").read().partition(key)[2].split()[0]) * 1024

def train(folder, steps):
    with membridge.Session(build, folder, keep=1) as session:
        for _ in session.steps(range(1), epochs=steps):
            step(session)

SHAPES = [(7, 5)]
with membridge.protect():
    train(folder / f"warm{steps}", 1)  # Imports and threads are no part of the measurement.
SHAPES = [(5003, 1009)] * 8
before = resident("VmRSS:")
open("/proc/self/clear_refs", "w").write("5")
with contextlib.ExitStack() as stack:
    if room:
        stack.enter_context(membridge.limit(headroom=room))
        stack.enter_context(membridge.protect())
    train(folder, steps)
rise = resident("VmHWM:") - before
with open_newest(folder) as reader:
    sums = {x: reader.checksum(x) for x in reader._extents if x.startswith(("weights", "optim"))}
print(json.dumps([rise, sums]))
"""


def test_a_session_of_three_times_the_memory_resumes_within_it(framework, tmp_path):
    run = functools.partial(run_code, JOBS[framework] + RUN, imports=IMPORTS[framework])
    _, expected = run(tmp_path / "whole", 2, 0)
    first, halfway = run(tmp_path / "short", 1, ROOM)
    second, resumed = run(tmp_path / "short", 2, ROOM)
    assert halfway != resumed == expected
    assert max(first, second) < 1.15 * ROOM
