"""Public reports of JAX running out of memory, rebuilt small. A comment names its report."""

import pytest

from tests.bug_reports import Death, check_diagnosed, check_quiet, verdicts

START = """
import jax, jax.numpy as jnp, membridge
jax.config.update("jax_disable_most_optimizations", False)
jax.jit(lambda x: x @ x)(jnp.ones((64, 64))).block_until_ready()
membridge.limit(headroom="300MB")
"""


def script(source, *rest):
    return Death(START + source, *rest)


DEATHS = {
    # jax-ml/jax#1923
    "vmap_over_everything": script(
        """
spread = jax.jit(jax.vmap(lambda x: jnp.sort(jnp.outer(x, x), 0)[1].sum()))
for events in jnp.split(jnp.ones((8008, 128)), 1)[:2]:
    spread(events).block_until_ready()
""",
        "128)), 1)",
        "128)), 8)",
        "batch",
        ("8,008 rows", "!donate"),
    ),
    # HomebrewML/Olmax#37
    "state_not_donated": script(
        """
params = [jnp.full((2048, 2048), i / 9) for i in range(11)]
step = jax.jit(lambda params, rate: [w - rate * jnp.sin(w) for w in params])
for _ in range(3):
    params = step(params, 0.1)
    float(params[-1][0, 0])
""",
        "for w in params])",
        "for w in params], donate_argnums=0)",
        "model",
        ("`donate_argnums=0`", "!rows"),
    ),
    "gradient_of_a_scan": script(
        """
def energy(gain, pulses):
    field = jnp.linspace(0.0, 1.0, 1000 * 1000).reshape(1000, 1000)
    turn = lambda state, pulse: (state + jnp.sin(gain * (field + pulse)), None)
    return jax.lax.scan(turn, jnp.zeros_like(field), pulses)[0].mean()
pulses = jnp.linspace(0.0, 1.0, 101)
float(jax.grad(energy)(0.5, pulses))
""",
        "float(jax.grad(energy)(0.5, pulses))",
        "with membridge.protect(): float(jax.jit(jax.grad(energy))(0.5, pulses))",
        "example",
        ("`jax.jit` around the whole step", "!rows"),
    ),
}


@pytest.fixture(scope="module")
def reports(tmp_path_factory):
    return verdicts(DEATHS, tmp_path_factory.mktemp("deaths"), ["jax"], ["--no-protect"])


@pytest.mark.parametrize("name", DEATHS)
def test_the_cause_is_named_and_the_cure_works(reports, name):
    check_diagnosed(DEATHS[name], reports[name])
    check_quiet(reports[f"{name}_cured"])
