"""Compiled steps under real caps, each in a process of its own."""

import pytest

from tests.conformance import IMPORTS
from tests.scripts import run_code

CAPPED = """
    import json, os, sys
    os.environ["PJRT_NPROC"] = "1"
    import jax
    jax.config.update("jax_num_cpu_devices", 4)
    import jax.numpy as jnp, numpy as np, membridge
    from tests.jax import paged_steps as steps

    name, spill = sys.argv[1], json.loads(sys.argv[2])
    params, x = steps.weights(24), steps.normal(100_003, steps.WIDTH)
    if name == "pmap":
        params = [jnp.stack([weight] * 4) for weight in params]
        step, x = steps.pmap()[0], x[3:].reshape(4, -1, steps.WIDTH)
    elif name == "epoch":
        step, x = steps.scan_over_steps()[0], jnp.stack([x, -x])
    else:
        step, params = steps.scan_over_layers()[0], jnp.stack(params[:8])
        x = jnp.concatenate([x, -x])
    copies = [jax.tree.map(jnp.copy, params) for _ in range(2)]
    expected, guarded = steps.train(step, copies.pop(), [x], 3), membridge.guard(spill=spill)(step)
    jax.block_until_ready(expected)
    with membridge.limit(headroom="110MB"):
        try:
            # Devices that have the memory would wait for ever for one that has not.
            failed = name == "pmap" or not jax.block_until_ready(step(copies.pop(), x))
        except Exception as error:
            failed = membridge.is_oom(error)
    with membridge.limit(headroom="110MB"):
        got = steps.train(guarded, params, [x], 3)
    evicted = guarded.last.tiled + guarded.last.paged + guarded.last.recomputed
    equal = steps.distance(got, expected) < 1e-5
    print(json.dumps([failed, equal, evicted > 0, guarded.stats.ooms]))
"""


@pytest.mark.parametrize(
    ("name", "spill"), [("layers", "true"), ("epoch", "false"), ("pmap", "true")]
)
def test_a_donating_step_that_fails_without_the_guard_never_fails_with_it(name, spill):
    assert run_code(CAPPED, name, spill, imports=IMPORTS["jax"]) == [True, True, True, 0]
