"""A batch that is sharded over four devices is sliced on each, and keeps its order."""

import jax
import numpy as np

import membridge

jax.config.update("jax_platforms", "cpu")
jax.config.update("jax_num_cpu_devices", 4)
by_rows = jax.NamedSharding(
    jax.make_mesh((4,), ("rows",), (jax.sharding.AxisType.Auto,)), jax.P("rows")
)
rng = np.random.default_rng(0)
weights = rng.normal(size=(8, 3)).astype(np.float32)
x = jax.device_put(rng.normal(size=(52, 8)).astype(np.float32), by_rows)


@jax.jit
def step(weights, x):
    def loss(weights):
        outputs = jax.numpy.tanh(x @ weights)
        return (outputs**2).mean(), outputs

    return jax.value_and_grad(loss, has_aux=True)(weights)


guarded = membridge.guard(step, split="x", max_slice=16)
(_, outputs), gradient = guarded(weights, x)
(_, whole_outputs), whole_gradient = step(weights, x)

np.testing.assert_allclose(gradient, whole_gradient, atol=1e-6)
np.testing.assert_allclose(outputs, whole_outputs, atol=1e-6)
assert outputs.sharding.is_equivalent_to(by_rows, 2)
print(
    f"Slices of {guarded.last.slices} rows gave the same gradient, and outputs on {by_rows.spec}."
)
