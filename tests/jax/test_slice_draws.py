"""Each slice of a JAX step draws its own random numbers, wherever its key comes from."""

import jax
import jax.numpy as jnp
import numpy as np
import pytest

import membridge


def test_each_slice_draws_its_own_numbers_from_any_key():
    noise, x = jax.jit(lambda key, x: jax.random.normal(key, x.shape)), jnp.zeros(16)
    for key in jax.random.key(0), jax.random.PRNGKey(0):
        with pytest.warns(membridge.GuardWarning, match="randomness"):
            assert len(np.unique(membridge.guard(split="x", max_slice=8)(noise)(key, x))) == 16


@pytest.mark.parametrize("compile_", [jax.jit, lambda function: function])
def test_a_key_in_a_closure_varies_the_masks_and_not_a_fixed_draw(compile_):
    key = jax.random.key(0)

    def layer(x, index):
        return x * jax.random.bernoulli(jax.random.fold_in(key, index), 0.8, x.shape), None

    @membridge.guard(split="x", max_slice=4)
    @compile_
    def step(x):
        return jax.lax.scan(layer, x, jnp.arange(2))[0], jax.random.normal(key, [3])

    masks, fixed = step(jnp.ones((13, 64)))
    assert (len(np.unique(masks, axis=0)), step.last.exact) == (13, None)
    np.testing.assert_allclose(fixed, jax.random.normal(key, [3]), rtol=1e-5)


@pytest.mark.parametrize("key", [jax.random.key, jax.random.PRNGKey])
def test_a_step_may_return_its_next_key(key):
    step = jax.jit(lambda key, x: (x.mean(), jax.random.split(key)[1]))
    guarded, arguments = membridge.guard(split="x")(step), (key(0), jnp.arange(13.0))
    for guarded.max_slice in (None, 4):
        assert np.all(guarded(*arguments)[1] == step(*arguments)[1])
    assert guarded.last == ("split", [4, 4, 3, 2], 0, True, None)
