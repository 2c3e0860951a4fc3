import jax
import jax.numpy as jnp
import numpy as np
import pytest

import membridge


def test_a_bucketed_store_compiles_once_for_each_bucket(tmp_path):
    with membridge.Store.create(tmp_path / "s") as writer:
        for n in range(1, 33):
            writer[str(n)] = np.ones((n, 2), np.float32)
    shapes = []

    @jax.jit
    def frames(x, mask):
        shapes.append(x.shape)
        return (x[..., 0] * mask).sum()

    stream = membridge.batches(membridge.Store(tmp_path / "s"), 4, buckets=[8, 32], seed=0)
    padded = (membridge.pad(clips, buckets=[8, 32]) for clips in stream)
    assert sum(frames(*membridge.from_numpy(batch, "jax")) for batch in padded) == 32 * 33 / 2
    assert sorted(shapes) == [(4, 8, 2), (4, 32, 2)]


def test_an_array_outlives_the_donation_of_its_source():
    source = jnp.ones(4096) + 0
    array = membridge.to_numpy(source)
    jax.jit(lambda x: x + 1, donate_argnums=0)(source).block_until_ready()
    assert (array == 1).all()


@pytest.mark.parametrize("value", [2**40, 1e300])
def test_a_number_that_32_bits_cannot_hold_is_refused(value):
    with pytest.raises(membridge.UsageError, match="jax_enable_x64"):
        membridge.from_numpy(np.array([1, value]), "jax")


def test_keys_give_their_data_and_tracers_are_refused():
    np.testing.assert_array_equal(membridge.to_numpy(jax.random.key(7)), jax.random.PRNGKey(7))
    with pytest.raises(membridge.UsageError, match="no value yet"):
        jax.jit(lambda labels: membridge.one_hot(labels, 2))(jnp.arange(2))
