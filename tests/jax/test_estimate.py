"""What `estimate` must get right on JAX in particular."""

import equinox as eqx
import jax
import jax.numpy as jnp
import optax
import pytest
from flax import nnx

import membridge

X = jax.ShapeDtypeStruct((512, 256), jnp.float32)
MATRIX = 4 * 256 * 256


def loss(weights, x):
    for weight in weights:
        x = jnp.tanh(x @ weight.astype(x.dtype))
    return x.astype(jnp.float32).sum()


def with_momentum():
    return {name: [jnp.ones((256, 256)) for _ in range(8)] for name in ("w", "v")}


def update(state, x):
    v = jax.tree.map(lambda v, g: 0.9 * v + g, state["v"], jax.grad(loss)(state["w"], x))
    return {"w": jax.tree.map(jnp.subtract, state["w"], v), "v": v}


@pytest.mark.parametrize("step", [update, jax.jit(update)])
def test_hand_written_momentum_is_told_from_the_weights(step):
    estimate = membridge.estimate(with_momentum, step, X)
    assert estimate.parameters == estimate.gradients == estimate.optimizer == 8 * MATRIX
    assert estimate.largest[0] == ("w.0", MATRIX)


def test_donating_the_state_saves_its_second_copy():
    x = jax.ShapeDtypeStruct((1, 256), jnp.float32)
    kept = membridge.estimate(with_momentum, jax.jit(update), x)
    donated = membridge.estimate(with_momentum, jax.jit(update, donate_argnums=0), x)
    assert kept.peak >= 32 * MATRIX
    assert 16 * MATRIX <= donated.peak < 26 * MATRIX


def test_a_weight_that_is_used_twice_counts_once():
    step = jax.jit(jax.grad(lambda weight, x: loss([weight, weight], x)))
    estimate = membridge.estimate(lambda: jnp.ones((256, 256)), step, X)
    assert estimate.parameters == estimate.gradients == MATRIX


def test_half_precision_halves_activations_and_not_master_weights():
    half = jax.ShapeDtypeStruct(X.shape, jnp.bfloat16)
    full, mixed = (membridge.estimate(with_momentum, update, x) for x in (X, half))
    assert mixed.parameters == mixed.gradients == full.parameters
    assert mixed.activations / full.activations == pytest.approx(0.5, abs=0.1)


def test_an_nnx_layer_that_is_shared_counts_once_beside_a_random_stream():
    def build():
        layer = nnx.Linear(256, 256, use_bias=False, rngs=nnx.Rngs(0))
        return nnx.Sequential(layer, nnx.Dropout(0.5, rngs=nnx.Rngs(1)), layer)

    estimate = membridge.estimate(build, nnx.jit(nnx.grad(lambda model, x: model(x).sum())), X)
    assert estimate.largest[0] == ("layers.0.kernel", MATRIX)
    assert estimate.parameters == pytest.approx(MATRIX, abs=16)
    assert estimate.gradients == MATRIX


def test_an_equinox_model_with_a_key_in_the_batch():
    optimizer = optax.adam(0.1)

    def build():
        model = eqx.nn.MLP(256, 256, 256, 1, use_bias=False, key=jax.random.key(0))
        return model, optimizer.init(eqx.filter(model, eqx.is_array))

    @eqx.filter_jit
    def step(state, x, key):
        model, moments = state
        noisy = x + jax.random.normal(key, x.shape)
        gradients = eqx.filter_grad(lambda model: jax.vmap(model)(noisy).sum())(model)
        updates, moments = optimizer.update(gradients, moments)
        return eqx.apply_updates(model, updates), moments

    estimate = membridge.estimate(build, step, X, jax.random.key(0))
    assert estimate.largest[0] == ("layers.0.weight", MATRIX)
    assert estimate.optimizer == pytest.approx(2 * estimate.parameters, abs=4)


def test_state_that_starts_as_one_array_counts_as_it_is_after_a_step():
    def shared():
        weights = with_momentum()["w"]
        return {"w": weights, "v": weights}

    one, two = (membridge.estimate(b, jax.jit(update), X) for b in (shared, with_momentum))
    assert (one.optimizer, one.peak) == (two.optimizer, two.peak)


@pytest.mark.parametrize("wrap", [lambda step: step, jax.jit], ids=["plain", "jit"])
def test_a_real_teacher_in_a_closure_is_counted(wrap):
    teacher, x = jnp.ones((256, 8192)), jax.ShapeDtypeStruct((1, 256), jnp.float32)
    step = wrap(lambda state, x: (update(state, x), x @ teacher[:, :4]))
    estimate = membridge.estimate(with_momentum, step, x)
    alone = membridge.estimate(with_momentum, wrap(update), x)
    assert estimate.parameters == 8 * MATRIX + teacher.nbytes
    assert estimate.peak == pytest.approx(alone.peak + teacher.nbytes, rel=0.05)
    assert estimate.gradients == alone.gradients


def test_gradients_for_each_example_are_counted():
    step = jax.jit(jax.vmap(jax.grad(loss), (None, 0)))
    estimate = membridge.estimate(lambda: [jnp.ones((256, 256))], step, X)
    assert estimate.gradients == 512 * MATRIX


def test_a_change_to_real_nnx_state_is_refused_with_the_cure():
    rngs = nnx.Rngs(0)
    with pytest.raises(membridge.UsageError, match="inside `build`"):
        membridge.estimate(lambda: nnx.Linear(256, 4, rngs=rngs), lambda model, x: model(x), X)
    assert rngs.default.count[...] == 0
