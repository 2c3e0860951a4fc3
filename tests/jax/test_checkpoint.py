"""JAX's kinds of state."""

import os

import equinox as eqx
import jax
import jax.numpy as jnp
import numpy as np
import pytest
from flax import nnx

import membridge
from membridge._checkpoint.errors import Mismatch
from tests.scripts import ROOT, run_code


@pytest.fixture
def path(tmp_path):
    return tmp_path / "state.safetensors"


@pytest.mark.parametrize("like", ["arrays", "shapes", "nothing"])
def test_keys_bfloat16_and_weak_types_come_back_as_they_were(path, like):
    saved = {
        "keys": jax.random.split(jax.random.key(1), 3),
        "other": jax.random.key(2, impl="rbg"),
        "half": jnp.arange(3, dtype=jnp.bfloat16),
        "weak": jnp.full(2, 1.5),
    }
    membridge.save(path, saved)
    templates = {"arrays": dict(saved), "shapes": jax.eval_shape(lambda: saved), "nothing": None}
    loaded = membridge.load(path, templates[like])
    for name, array in saved.items():
        assert jax.typeof(loaded[name]) == jax.typeof(array)
        assert (loaded[name] == array).all()
        assert not loaded[name].committed


def test_a_raw_key_is_not_taken_for_a_typed_one(path):
    membridge.save(path, jax.random.PRNGKey(0))
    with pytest.raises(Mismatch, match="key<fry>"):
        membridge.load(path, jax.random.key(0))


def test_an_equinox_model_keeps_its_functions_and_is_left_unchanged(path):
    saved, like = (eqx.nn.MLP(2, 2, 3, 1, key=jax.random.key(n)) for n in (0, 1))
    before = like(jnp.ones(2))
    membridge.save(path, saved)
    assert eqx.tree_equal(membridge.load(path, like), saved)
    assert (like(jnp.ones(2)) == before).all()


def test_a_tree_of_arrays_that_is_used_elsewhere_is_not_overwritten(path):
    membridge.save(path, {"params": {"w": jnp.ones(2)}})
    anchor = {"w": jnp.zeros(2)}
    assert membridge.load(path, {"params": anchor})["params"]["w"].all()
    assert not anchor["w"].any()


class Net(nnx.Module):
    def __init__(self, n):
        self.linear, self.dropout = nnx.Linear(2, 2, rngs=nnx.Rngs(n)), nnx.Dropout(0.5)
        self.bare = jnp.full(2, n, "float32")

    def __call__(self):
        return self.dropout(self.linear(self.bare)).tolist()


def test_nnx_modules_load_in_place_and_their_split_states_as_trees(path):
    saved, model = Net(1), Net(2)
    saved.eval(), model.eval()
    membridge.save(path, nnx.state(saved))
    graph, state = nnx.split(model)
    assert nnx.merge(graph, membridge.load(path, state))() == saved() != model()
    membridge.save(path, saved)
    membridge.load(path, model)
    assert model() == saved()


def test_a_reset_keeps_evaluation_mode(tmp_path):
    with membridge.Session(lambda: {"model": Net(1)}, tmp_path) as session:
        session["model"].eval()
        session.reset()
        assert session["model"].dropout.deterministic


def test_donated_arrays_are_refused_and_the_old_file_stays(path):
    membridge.save(path, array := jnp.ones(3))
    array.delete()
    with pytest.raises(membridge.UsageError, match="donated"):
        membridge.save(path, array)
    np.testing.assert_equal(np.asarray(membridge.load(path, array)), 1)


def test_shardings_are_kept(tmp_path):
    code = """
        import json, sys, jax, numpy as np, membridge
        from jax.sharding import NamedSharding, PartitionSpec as P

        mesh = jax.make_mesh((2, 2), ("a", "b"))
        rows, columns = NamedSharding(mesh, P(("a", "b"))), NamedSharding(mesh, P(None, "b"))
        grid = np.arange(16, dtype="float32").reshape(4, 4)
        keys = jax.device_put(jax.random.split(jax.random.key(0), 4), rows)
        path = sys.argv[1] + "/state"
        membridge.save(path, [jax.device_put(grid, rows)] * 2 + [keys])
        like = [jax.numpy.zeros((4, 4)), jax.device_put(0 * grid, columns), keys]
        first, second, new_keys = membridge.load(path, like)

        session = membridge.Session(lambda: {"w": jax.device_put(grid, columns)}, sys.argv[1])
        session["w"] = first
        session.reset()
        print(json.dumps([
            first.sharding == session["w"].sharding == rows,
            second.sharding == columns,
            new_keys.sharding == rows and bool((new_keys == keys).all()),
            all(np.array_equal(each, grid) for each in (first, second, session["w"])),
        ]))
    """
    environment = os.environ | {"JAX_NUM_CPU_DEVICES": "4", "JAX_PLATFORMS": "cpu"}
    assert run_code(code, tmp_path, env=environment) == [True] * 4


def test_a_reset_tells_a_dict_that_a_step_changes_from_one_that_was_replaced(tmp_path):
    def build():
        changed, anchor = {"w": jnp.zeros(())}, {"w": jnp.zeros(())}

        def step(params):
            changed["w"] += 1
            return {"w": params["w"] + 1 + anchor["w"]}

        return {"changed": changed, "params": anchor, "step": step}

    with membridge.Session(build, tmp_path, reset_every=2) as session:
        for _ in session.steps(range(3)):
            session["params"] = session["step"](session["params"])
        assert session["changed"]["w"] == session["params"]["w"] == 3


def version_1_arrays():
    mesh = jax.sharding.Mesh(jax.devices("cpu")[:1], "rows")
    rows = jax.sharding.NamedSharding(mesh, jax.sharding.PartitionSpec("rows"))
    return [jax.random.key(2, impl="rbg"), jnp.full(2, 1.5), jax.device_put(jnp.arange(4), rows)]


def test_a_file_of_version_1_still_loads():
    loaded = membridge.load(ROOT / "tests/fixtures/checkpoint-v1/jax.safetensors", None)
    for array, expected in zip(loaded, version_1_arrays(), strict=True):
        assert (jax.typeof(array), array.sharding) == (jax.typeof(expected), expected.sharding)
        assert (array == expected).all()
