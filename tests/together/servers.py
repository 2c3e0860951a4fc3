"""Options for `run_python`, so that this folder's scripts share four sets of imports."""

import os
import re
from importlib.metadata import version

from tests.scripts import LOOPBACK, run_python

# Trainers leave variables behind, and each new environment would need a new server.
_ENV = os.environ | LOOPBACK
_TORCH = ["torch._dynamo", "lightning", "transformers.trainer", "sklearn.datasets"]
ON_TORCH = {"imports": [*_TORCH, "transformers.models.gpt2.modeling_gpt2"], "env": _ENV}


def on_keras(engine):
    """Keras imports TensorFlow on every backend."""
    env = _ENV | {"KERAS_BACKEND": engine}
    # XLA's other code generator compiles small programs in half the time. JAX 0.12 lacks it.
    if engine == "jax" and version("jax").startswith("0.10."):
        env["XLA_FLAGS"] = env.get("XLA_FLAGS", "") + " --xla_cpu_use_fusion_emitters=false"
    return {"imports": ["tensorflow", "keras"], "env": env}


def run_tests_on(engine, path):
    """Run a file's tests on another Keras backend, apart from the test that asks for that."""
    options = "-xq", "-p", "no:cacheprovider", "-k", "not other_backends"
    run_python("-m", "pytest", path, *options, timeout=290, **on_keras(engine))


def suited_to(source):
    """A script gets no framework that it does not import, since membridge would notice it."""
    names = set(re.findall(r"^(?:import|from) (torch|tensorflow|keras|jax)\b", source, re.M))
    if names == {"torch"}:
        return ON_TORCH
    return on_keras("tensorflow") if names and names <= {"tensorflow", "keras"} else {}
