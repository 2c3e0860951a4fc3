"""What layers keep in plain attributes, against the same steps with no session."""

import collections
import random
import types

import numpy as np
import pytest

import membridge

pytestmark = pytest.mark.filterwarnings("error::membridge.ResumeWarning")

KINDS = {"torch": ["torch"], "tensorflow": ["keras", "tf.Module"], "jax": ["nnx"]}


def pytest_generate_tests(metafunc):
    if "kind" in metafunc.fixturenames:
        metafunc.parametrize(
            "kind", [k for name in metafunc.config.frameworks for k in KINDS[name]]
        )


def base_and_tensor(kind):
    if kind == "torch":
        import torch

        return torch.nn.Module, torch.tensor
    if kind == "nnx":
        import jax
        from flax import nnx

        class Plain(nnx.Module, pytree=False):
            def __init_subclass__(cls):
                super().__init_subclass__(pytree=False)

        return Plain, jax.numpy.array
    import keras
    import tensorflow as tf

    return keras.Layer if kind == "keras" else tf.Module, tf.constant


class Meter:
    def __init__(self):
        self.count, self.total, self.rng = 0, np.zeros(2), np.random.default_rng(3)


def model_of(kind):
    base, tensor = base_and_tensor(kind)

    class Layer(base):
        def __init__(self):
            super().__init__()
            self.rng, self._python = np.random.default_rng(0), random.Random(1)
            self.mixed = {"rng": np.random.RandomState(2), "draws": 0, "function": abs}
            self.array, self.rate, self._phase = np.zeros(2), 0.5, "early"
            self.table = {"h": tensor([0.0]), "pair": (tensor([1.0]), np.ones(1))}
            self.recent = collections.deque(maxlen=3)
            self.history, self.meter = [], Meter()
            self.options = types.SimpleNamespace(scale=1.0, owner=self)

        def advance(self):
            self.array += self.rng.random() + self._python.random()
            self.mixed["draws"] += 1
            self.table["h"] = self.table["h"] + float(self.mixed["rng"].rand())
            self.table["pair"][1][:] *= 2
            self.recent.append(float(self.array[0]))
            self.history.append(len(self.history))
            self.meter.count += 1
            self.meter.total += self.meter.rng.random()
            self.options.scale *= 0.5
            if len(self.history) == 1:
                self.rate, self._phase, self.added = 0.0, "late", True
            arrays = (self.array, self.table["h"], *self.table["pair"], self.meter.total)
            plain = (self.mixed["draws"], self.meter.count, self.options.scale)
            plain += (self.rate, self._phase, self.added)
            return [np.asarray(x).tolist() for x in arrays], plain, [*self.recent, *self.history]

    class Model(base):
        def __init__(self):
            super().__init__()
            self.layer = Layer()

    return Model


def test_resets_and_restarts_keep_them(kind, tmp_path):
    model = model_of(kind)
    plain = model()
    expected = [plain.layer.advance() for _ in range(7)]
    seen = []
    for stop in (4, None):
        with membridge.Session(lambda: {"model": model()}, tmp_path, reset_every=2) as session:
            for index in session.steps(range(7)):
                if index == stop:
                    break
                seen.append(session["model"].layer.advance())
    assert seen == expected


def layer_with(kind, **attributes):
    layer = base_and_tensor(kind)[0]()
    vars(layer).update(attributes)
    return layer


def test_what_is_shared_stays_shared_and_what_was_replaced_stays_apart(kind, tmp_path):
    def build():
        shared, first = np.zeros(2), np.zeros(2)
        layer = layer_with(kind, kept={"a": shared}, now={"a": first})
        return {"model": layer, "read": lambda: (shared.tolist(), first.tolist())}

    with membridge.Session(build, tmp_path) as session:
        session["model"].kept["a"] += 1
        session["model"].now["a"] = np.full(2, 5.0)
        session.reset()
        shared, first = session["read"]()
        assert shared == [1, 1]
        assert first == [0, 0] or kind == "nnx"  # Its arrays are its weights, and are filled.
        assert session["model"].now["a"].tolist() == [5, 5]


def test_plain_settings_that_training_left_alone_follow_a_new_build(kind, tmp_path):
    for sizes in ([1], [2]):
        with membridge.Session(
            lambda s=sizes: {"m": layer_with(kind, sizes=s[:])}, tmp_path
        ) as run:
            assert run["m"].sizes == sizes
            run.save()


@pytest.mark.parametrize("lost", ["stream", "late"])
def test_what_cannot_be_kept_stops_a_reset_unless_that_is_allowed(kind, tmp_path, lost):
    name = f"model on {kind}"  # A warning is given once in a process.
    stream = iter([1]) if lost == "stream" else None

    def build():
        return {name: layer_with(kind, stream=stream, late=None, rng=random.Random(0))}

    def draw_and_reset(inexact):
        with membridge.Session(build, tmp_path / inexact, inexact=inexact) as session:
            vars(session[name])["late"] = random.Random(1) if lost == "late" else None
            session[name].rng.random()
            session.reset()
            return session[name].rng.random()

    with pytest.raises(membridge.UsageError, match=f"`{lost}`"):
        draw_and_reset("raise")
    with pytest.warns(membridge.ResumeWarning, match=f"`{lost}`"):
        assert draw_and_reset("allow") == [(rng := random.Random(0)).random(), rng.random()][1]


@pytest.mark.parametrize("change", ["function", "deletion"])
def test_a_change_to_a_layers_code_stops_a_reset_and_a_resume(kind, tmp_path, change):
    model = model_of(kind)

    def train(session):
        for index in session.steps(range(4)):
            if index == 1 and change == "function":
                vars(session["model"].layer)["activation"] = lambda x: x
            elif index == 1:
                del vars(session["model"].layer)["rate"]

    for _ in ("reset", "resume"):
        session = membridge.Session(lambda: {"model": model()}, tmp_path, reset_every=2)
        with session, pytest.raises(membridge.UsageError, match=r"`activation`|`rate`"):
            train(session)


OUTSIDE_BUILD = """
import numpy as np, membridge
{setup}
rng, count = np.random.default_rng(0), 0

def noise():
    global count
    count += 1
    return np.float32(rng.normal() / count)

with membridge.Session(build, folder, save_every=2) as session:
    model = session["model"]
    optimizer = make_optimizer(model)
    for index in session.steps(range(7)):
        if index == crash_at:
            raise InterruptedError
        train(model, optimizer, noise())
"""
TRAINING = {
    "torch": """
import torch
torch.manual_seed(0)
head, teacher = torch.nn.Linear(1, 1), torch.nn.Linear(1000, 1000)
build = lambda: {"model": torch.nn.Linear(1, 1)}
make_optimizer = lambda model: torch.optim.Adam([*model.parameters(), *head.parameters()], 0.1)

def train(model, optimizer, x):
    optimizer.zero_grad()
    (head(model(torch.tensor([x]))) - teacher.bias[0].item()).square().backward()
    optimizer.step()

weights = lambda: [p.item() for p in (*model.parameters(), *head.parameters())]
""",
    "tensorflow": """
import keras, tensorflow as tf
build = lambda: {"model": tf.Variable(1.0)}
make_optimizer = lambda model: keras.optimizers.Adam(0.1)
train = lambda model, optimizer, x: optimizer.apply([model * x], [model])
weights = lambda: model.numpy().item()
""",
    "jax": """
import jax.numpy as jnp, optax
from flax import nnx
build = lambda: {"model": nnx.Linear(1, 1, rngs=nnx.Rngs(0))}
make_optimizer = lambda model: nnx.Optimizer(model, optax.adam(0.1), wrt=nnx.Param)

def train(model, optimizer, x):
    optimizer.update(model, nnx.grad(lambda model: model(jnp.full(1, x))[0] ** 2)(model))

weights = lambda: model.kernel[...].item()
""",
}


def test_optimizers_generators_and_counters_outside_build_resume_too(framework, tmp_path):
    code = compile(OUTSIDE_BUILD.format(setup=TRAINING[framework]), "train.py", "exec")

    def run(folder, crash_at=None):
        exec(code, space := {"folder": tmp_path / folder, "crash_at": crash_at})
        return space["weights"]()

    with pytest.raises(InterruptedError):
        run("killed", crash_at=5)
    assert run("killed") == run("whole")
    assert all(x.stat().st_size < 1_000_000 for x in (tmp_path / "whole").iterdir())  # No teacher.
