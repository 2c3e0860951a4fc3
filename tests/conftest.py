"""Chooses the frameworks under test.

`--frameworks=torch,jax` names them, and one that is missing fails the run. Without the option,
whatever is installed is tested. A test that takes `framework` runs once for each. One that takes
`backend` also runs on numpy, unless frameworks are named.
"""

import functools
import gc
import importlib.util
import os
from contextlib import nullcontext
from unittest import mock

import hypothesis.strategies
import pluggy
import pytest

from membridge._growth import variables

FRAMEWORKS = ("torch", "tensorflow", "jax")

# With oneDNN, TensorFlow stalls for 10 s at each failed allocation.
os.environ["TF_ENABLE_ONEDNN_OPTS"] = "0"
os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
# The frameworks share one GPU where there is one, and test environments share the cores.
os.environ.setdefault("TF_FORCE_GPU_ALLOW_GROWTH", "true")
os.environ.setdefault("XLA_PYTHON_CLIENT_PREALLOCATE", "false")
os.environ.setdefault("OMP_NUM_THREADS", "1")
# Nearly all of the tests' programs take longer to compile than to run.
os.environ.setdefault("JAX_DISABLE_MOST_OPTIMIZATIONS", "1")

# A diagnosis or a search for leaks would otherwise walk through every test that was collected.
RUNNER = pytest.Item, pytest.Collector, pytest.Config, pytest.Mark, pytest.PytestPluginManager
for kind in (*RUNNER, pluggy.HookImpl, pluggy.HookCaller, hypothesis.strategies.SearchStrategy):
    kind.membridge_holds = ()

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--frameworks", help="comma-separated frameworks that must be tested")


def pytest_configure(config):
    installed = [name for name in FRAMEWORKS if importlib.util.find_spec(name)]
    named = config.getoption("--frameworks")
    config.frameworks = installed if named is None else [n for n in named.split(",") if n]
    if missing := set(config.frameworks) - set(installed):
        raise pytest.UsageError(f"Not installed: {', '.join(sorted(missing))}")


def pytest_ignore_collect(collection_path, config):
    if collection_path.name == "on_device":  # These run only when they are named.
        return True
    if collection_path.parent == config.rootpath / "tests":
        folder = collection_path.name
        needs = FRAMEWORKS if folder == "together" else [folder] if folder in FRAMEWORKS else []
        if not set(needs) <= set(config.frameworks):
            return True
    return None


def pytest_generate_tests(metafunc):
    if "framework" in metafunc.fixturenames:
        metafunc.parametrize("framework", metafunc.config.frameworks)
    if "backend" in metafunc.fixturenames:
        numpy = [] if metafunc.config.getoption("--frameworks") else ["numpy"]
        metafunc.parametrize("backend", [*metafunc.config.frameworks, *numpy])


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup():
    """Recovery collects garbage, which is slow over the frameworks and what earlier tests left."""
    gc.collect()
    gc.freeze()


@pytest.fixture(autouse=True, scope="session")
def other_tests_are_not_searched():
    """A search for leaks reads all the user's modules. It finds the running test's on the stack."""
    modules = variables._user_modules

    def others(count):
        return [name for name in modules(count) if ".test_" not in name]

    with mock.patch.object(variables, "_user_modules", others):
        yield


def jax_in_float64():
    import jax.experimental

    return (jax if hasattr(jax, "enable_x64") else jax.experimental).enable_x64()


@pytest.fixture
def job(backend):
    """Makes the guard's training job on each framework, and on plain numpy."""
    from tests.conformance.guard_jobs import make_job

    with jax_in_float64() if backend == "jax" else nullcontext():
        yield functools.partial(make_job, backend)
