"""A script that knows nothing of membridge, and needs more memory than it is given."""

import functools
import json
import sys
import textwrap

import numpy as np
import pytest

from tests.scripts import run_python

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux caps host memory")

HEADROOM = 300_000_000
# Each keeps 28 activations of 20 MB for its backward pass, and has the update inside its step.
SCRIPTS = {
    "torch": """
        import torch
        weights = torch.nn.Parameter(torch.linspace(0.5, 1.5, 14))
        optimizer = torch.optim.Adam([weights], 0.01)
        def step():
            x = torch.linspace(-1, 1, 5_000_011)
            for weight in weights:
                x = torch.sin(x * weight)
            optimizer.zero_grad()
            x.square().mean().backward()
            optimizer.step()
    """,
    "jax": """
        import jax, jax.numpy as jnp
        weights = jnp.linspace(0.5, 1.5, 14)
        def loss(weights, x):
            for weight in weights:
                x = jnp.sin(x @ (weight * jnp.eye(4)))
            return (x**2).mean()
        update = jax.jit(lambda weights, x: weights - 0.01 * jax.grad(loss)(weights, x))
        def step():
            global weights
            weights = update(weights, jnp.linspace(-1, 1, 5_000_012).reshape(-1, 4))
    """,
    "tensorflow": """
        import tensorflow as tf
        weights = tf.Variable(tf.linspace(0.5, 1.5, 14))
        @tf.function(autograph=False)
        def update(x):
            with tf.GradientTape() as tape:
                for weight in tf.unstack(weights):
                    x = tf.sin(x * weight)
                loss = tf.reduce_mean(x**2)
            weights.assign_sub(0.01 * tape.gradient(loss, weights))
        def step():
            update(tf.linspace(-1.0, 1.0, 5_000_011))
    """,
}
LOOP = """
import json, psutil, re
info, calls = psutil.Process().memory_info(), 0
for _ in range(2):
    calls += 1
    step()
values = weights.tolist() if hasattr(weights, "tolist") else weights.numpy().tolist()
# ru_maxrss would start at the parent's peak.
peak = 1024 * int(re.search("VmHWM:(.*)kB", open("/proc/self/status").read())[1])
peak -= psutil.Process().memory_info().shared
print(json.dumps(dict(weights=values, calls=calls, start=info.rss - info.shared, peak=peak)))
"""
# The kernel would kill it at this size, with no error to catch.
IN_A_CONTAINER = """
import sys
from membridge._cli import main
from membridge._memory import host
size = int(sys.argv.pop(1))
host.container = lambda: (size, host.used())
sys.exit(main())
"""


@pytest.fixture(scope="module")
def unconstrained(tmp_path_factory):
    @functools.cache
    def run(framework):
        script = tmp_path_factory.mktemp(framework) / "train.py"
        script.write_text(textwrap.dedent(SCRIPTS[framework]) + LOOP)
        return script, json.loads(run_python(script).stdout)

    return run


@pytest.mark.parametrize("bound", ["limit", "container"])
def test_it_finishes_with_the_same_weights(framework, bound, unconstrained, tmp_path):
    script, plain = unconstrained(framework)
    size, path = plain["start"] + HEADROOM, tmp_path / "report.json"
    assert plain["peak"] > size + HEADROOM / 2
    start = ["-c", IN_A_CONTAINER, size, "run"]
    if bound == "limit":
        start = ["-m", "membridge", "run", "--limit", size]
    done = run_python(*start, "--report", path, script)
    found, report = json.loads(done.stdout), json.loads(path.read_text())
    exact = framework == "torch"
    np.testing.assert_allclose(found["weights"], plain["weights"], rtol=0 if exact else 1e-5)
    assert (found["calls"], report["steps"], report["findings"]) == (2, 2, [])
    assert bound == "limit" or found["peak"] < size
    assert sum(report["protection"][key] for key in ("paged", "recomputed", "tiled")) > HEADROOM / 2
    assert "What would be faster" in done.stderr
