"""Models that are larger than their memory, which is here a count of the live arrays' bytes."""

import functools
import gc
import pickle

import jax
import jax.numpy as jnp
import numpy as np
import pytest

import membridge
from membridge._paging.context import PagingContext
from membridge._paging.policy import compiled as policy
from membridge_jax.paging import pages, program, state
from membridge_jax.private import paging as private
from tests.jax.paged_steps import distance, layer, normal

WIDTH = 256
WEIGHT = WIDTH * WIDTH * 4


class Memory:
    def __init__(self):
        gc.collect()
        self._others = jax.live_arrays()
        self.capacity, self.peak = 1 << 40, 0

    def limit(self, weights):
        self.capacity, self.peak = self.used() + int(weights * WEIGHT), 0

    def used(self):
        others = set(map(id, self._others))
        ours = private.whole_arrays(lambda x: id(x) not in others and x.nbytes > 1000)
        ours = [x for x in ours if x.sharding.memory_kind != pages.PINNED]
        return sum({private.address(x): x.nbytes for x in ours if not state.is_away(x)}.values())

    def free(self):
        self.peak = max(self.peak, used := self.used())
        return max(0, self.capacity - used)


@pytest.fixture(params=["host", "device"])
def memory(request, monkeypatch, caplog):
    """With "device", arrays wait in pinned memory, as those of a GPU do."""
    memory, run = Memory(), program.Program.run

    def watched(*args):
        results = run(*args)
        memory.free()
        return results

    monkeypatch.setattr(program.Program, "run", watched)
    monkeypatch.setattr(PagingContext, "free", lambda context, pool: memory.free())
    monkeypatch.setattr(policy, "usable", lambda pool, free: int(0.9 * free))
    monkeypatch.setattr(policy, "spare", lambda context, pool: 0)
    monkeypatch.setattr(policy, "SMALL", WEIGHT // 2)
    memory.is_device = request.param == "device"
    memory.moves_in_place = not memory.is_device or private.can_change_memory_kind()
    monkeypatch.setattr(pages, "is_on_device", lambda sharding: memory.is_device)
    yield memory
    assert not [line for line in caplog.get_records("call") if "without tiles" in line.getMessage()]


def weights(*shape):
    return jnp.sin(jnp.arange(np.prod(shape), dtype="float32").reshape(shape) * 0.37) / 8


def looped(params, x):
    return functools.reduce(layer, params, x)


MODELS = {
    "layers": (lambda: [weights(WIDTH, WIDTH) * (1 + n / 9) for n in range(9)], looped),
    "scanned layers": (
        lambda: weights(11, WIDTH, WIDTH),
        lambda params, x: jax.lax.scan(lambda x, w: (layer(x, w), None), x, params)[0],
    ),
    "one layer": (lambda: weights(WIDTH, 11 * WIDTH + 3), lambda params, x: layer(x, params)),
}


def training(name, donate):
    make, forward = MODELS[name]

    @functools.partial(jax.jit, donate_argnums=(0,) * donate)
    def step(state, x):
        gradients = jax.grad(lambda params: (forward(params, x) ** 2).mean())(state[0])
        momentum = jax.tree.map(lambda m, g: 0.9 * m + g, state[1], gradients)
        return jax.tree.map(jnp.subtract, state[0], momentum), momentum

    def train(x):
        state = jax.jit(lambda: (make(), jax.tree.map(lambda p: p / 99, make())))()
        for _ in range(3):
            state = step(state, x)
        return [np.array(leaf) for leaf in jax.tree.leaves(state)]

    return train


@pytest.mark.parametrize(
    ("name", "donate"),
    [("layers", True), ("layers", False), ("scanned layers", True), ("one layer", False)],
)
def test_a_model_is_made_and_trained_in_half_the_memory_of_its_state(memory, name, donate):
    train, x = training(name, donate), np.asarray(normal(7, WIDTH))
    expected = train(x)
    memory.limit(weights=9 if memory.moves_in_place or donate else 15)
    with membridge.protect() as protection:
        got = train(x)
    assert distance(got, expected) < 1e-5
    assert protection.offloaded > 0
    assert memory.peak <= memory.capacity


def test_eager_code_offloads_the_arrays_that_it_is_not_using_and_they_stay_valid(memory):
    if not memory.moves_in_place:
        pytest.skip("This JAX cannot move an array to another kind of memory in place.")

    def run():
        loaded = [jax.device_put(np.full((WIDTH, WIDTH), n, "float32")) for n in range(11)]
        made = [jnp.sin(x) + 1 for x in loaded]
        return loaded, functools.reduce(jnp.add, made + loaded)

    expected = np.array(run()[1])
    memory.limit(weights=7)
    with membridge.protect():
        loaded, total = run()
        assert state.is_away(loaded[0]) or state.is_away(loaded[1])
    assert memory.peak <= memory.capacity
    assert np.array_equal(total, expected)
    assert [np.asarray(x).mean() for x in pickle.loads(pickle.dumps(loaded))] == list(range(11))


def test_the_gradient_of_an_eager_scan_keeps_its_rounds_in_the_slower_tier(memory):
    def energy(gain):
        def turn(total, pulse):
            return total + jnp.sin(gain * (field + pulse)), None

        return jax.lax.scan(turn, field, jnp.linspace(0, 1, 23))[0].mean()

    field = weights(WIDTH, WIDTH)
    expected = float(jax.grad(energy)(0.5))
    memory.limit(weights=19)
    with membridge.protect():
        assert float(jax.grad(energy)(0.5)) == pytest.approx(expected, 1e-5)
    assert memory.peak <= memory.capacity


def test_frozen_weights_are_written_once_and_return_when_there_is_room(memory):
    if not memory.moves_in_place:
        pytest.skip("This JAX cannot move an array to another kind of memory in place.")
    frozen, x = MODELS["layers"][0](), normal(211, WIDTH)
    step = jax.jit(jax.grad(lambda x, frozen: jnp.cumsum(looped(frozen, x), 0).mean() ** 2))
    expected, guarded, written = np.array(step(x, frozen)), membridge.guard(step), []
    memory.limit(weights=1)
    for _ in range(4):
        assert distance([guarded(x, frozen)], [expected]) < 1e-5
        written.append([state.copy_of(weight) for weight in frozen])
    assert any(written[1])
    assert all(first in (None, last) for first, last in zip(written[1], written[3], strict=True))
    memory.limit(weights=1000)
    assert distance([guarded(x, frozen)], [expected]) < 1e-5
    assert not any(map(state.is_away, frozen))
    assert distance([step(x, frozen)], [expected]) < 1e-5


def test_a_ref_that_changes_after_it_has_moved_does_not_get_its_old_value_back(memory):
    if memory.is_device:
        pytest.skip("Only on the host can unprotected code use an array that has moved.")
    ref = jax.new_ref(jnp.zeros((WIDTH, WIDTH)))
    add = jax.jit(lambda ref: jax.ref.set(ref, ..., ref[...] + 1))
    for protected in (False, True, False):
        with membridge.protect():
            memory.limit(weights=0.5)
            jnp.ones((WIDTH, WIDTH))
            assert state.is_away(private.value_of(ref))
            memory.limit(weights=1.5)
            add(ref) if protected else None
        add(ref)
    assert np.all(ref[...] == 4)


def test_with_no_slower_tier_results_that_cannot_fit_are_named(memory):
    params = MODELS["layers"][0]()
    memory.limit(weights=5)
    with pytest.raises(membridge.OutOfMemory, match="the arrays that it returns"):
        membridge.guard(spill=False)(jax.jit(lambda params: [2 * p for p in params]))(params)
