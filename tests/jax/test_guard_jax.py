"""What the guard does with JAX's own features and traps."""

import equinox as eqx
import jax
import jax.numpy as jnp
import numpy as np
import optax
import pytest
from flax import linen, nnx

import membridge
from tests.conformance import IMPORTS, guard_jobs
from tests.conformance.guard_job_jax import waste
from tests.scripts import run_code
from tests.unseen import Unseen

SPLIT = ("x", "y")


def distance(a, b):
    return guard_jobs.distance(jax.tree.leaves(a), jax.tree.leaves(b))


def data(rows=37):
    return tuple(map(jnp.asarray, guard_jobs.batches(1, rows, "float32")[0]))


def parameters():
    return list(map(jnp.asarray, guard_jobs.initial_weights("float32")))


def cross_entropy(logits, y, room):
    logits = waste(logits, guard_jobs.TOO_MANY_BYTES * (len(y) > room)) if room < 99 else logits
    return optax.softmax_cross_entropy_with_integer_labels(logits, y).mean()


def gradients(params, x, y, room=99):
    x = waste(x, guard_jobs.TOO_MANY_BYTES * (len(y) > room))
    loss = lambda p: cross_entropy(jnp.tanh(x @ p[0]) @ p[1], y, 99)  # noqa: E731
    return jax.value_and_grad(loss)(params)


jitted = jax.jit(gradients, static_argnames="room")


@pytest.mark.parametrize("function", [gradients, jitted], ids=["eager", "jit"])
def test_an_error_that_surfaces_only_when_awaited_is_recovered(function):
    step = membridge.guard(split=SPLIT)(function)
    assert distance(step(parameters(), *data(), room=9), jitted(parameters(), *data())) < 1e-6
    assert step.last.slices == [8, 8, 8, 8, 5]


def update(params, x, y, room):
    loss, grads = gradients(params, x, y, room)
    return jax.tree.map(lambda p, g: p - 0.1 * g, params, grads), loss


def test_a_bare_guard_hands_the_old_state_back_through_fallback():
    step = membridge.guard(fallback=lambda params, *_: (params, None))(
        jax.jit(update, static_argnums=3)
    )
    params, (x, y) = parameters(), data()
    assert step(params, x * jnp.nan, y, 99) == (params, None)
    assert step.last.outcome == "skipped"


def test_donated_inputs_outlast_a_foreseen_failure_and_are_never_used_again():
    donating, (x, y) = jax.jit(update, static_argnums=3, donate_argnums=0), data()
    step = membridge.guard(fallback=lambda params, *_: (params, None), on_oom="skip")(donating)
    params, loss = step(parameters(), x, y, 9)
    assert (distance(params, parameters()), loss, step.last.outcome) == (0, None, "skipped")

    @membridge.guard(fallback=lambda params: (params, None), on_oom="skip")
    def failing(params):
        return donating(params, x, y, 99), np.empty(guard_jobs.TOO_MANY_BYTES, "uint8")

    with pytest.raises(membridge.OutOfMemory, match="donated"):
        failing(parameters())
    assert failing.stats.ooms == 1
    params, loss = step(parameters(), x * jnp.nan, y, 99)
    assert (params[0].is_deleted(), bool(jnp.isnan(loss))) == (False, True)


def test_a_split_function_that_donates_is_refused_before_it_deletes_anything():
    params = parameters()
    with pytest.raises(membridge.UsageError, match="donates"):
        membridge.guard(split=SPLIT)(jax.jit(gradients, donate_argnums=0))(params, *data())
    assert not params[0].is_deleted()


def test_variables_rebound_to_a_failed_result_are_put_back():
    params, rooms, compiled = parameters(), Unseen([9, 99]), jax.jit(update, static_argnums=3)

    @membridge.guard
    def step(x, y):
        nonlocal params
        params, _ = compiled(params, x, y, rooms.pop(0))

    step(*data())
    assert distance(params, compiled(parameters(), *data(), 99)[0]) == 0
    with pytest.raises(membridge.UsageError, match="assigns to `params`"):
        rooms.append(99), membridge.guard(split=SPLIT)(step.__wrapped__)(*data())


def test_an_optax_update_in_a_split_function_fails_on_the_first_call():
    adam = optax.adam(0.1)
    step = jax.jit(lambda p, state, x, y: adam.update(gradients(p, x, y)[1], state))
    with pytest.raises(membridge.UsageError, match="returns a new ScaleByAdamState"):
        membridge.guard(split=SPLIT)(step)(parameters(), adam.init(parameters()), *data())


def test_a_guard_under_jit_is_refused_even_with_closed_over_inputs():
    step, (x, y) = membridge.guard(jitted), data()
    with pytest.raises(membridge.UsageError, match=r"inside jax\.jit"):
        jax.jit(lambda: step(parameters(), x, y))()


class Net(linen.Module):
    norm: bool

    @linen.compact
    def __call__(self, x):
        x = linen.Dense(11)(x)
        x = linen.BatchNorm(use_running_average=False)(x) if self.norm else x
        return linen.Dense(3)(linen.Dropout(0.3, deterministic=False)(jnp.tanh(x)))


@pytest.mark.parametrize(("norm", "exact"), [(False, True), (True, False)])
def test_linen_dropout_is_no_difference_and_its_batch_norm_is_recognised(norm, exact):
    net, key = Net(norm), jax.random.key(0)

    @membridge.guard(split=SPLIT)
    @jax.jit
    def step(variables, key, x, y):
        def loss(params):
            logits, new = net.apply(
                {**variables, "params": params}, x, rngs=key, mutable="batch_stats"
            )
            return cross_entropy(logits, y, 99), new

        return jax.value_and_grad(loss, has_aux=True)(variables["params"])

    verdict = step.verify(jax.jit(net.init)(key, data()[0]), key, *data())
    assert (verdict.exact, verdict.differs) == (exact, False)


def test_equinox_modules_go_in_and_their_gradients_come_out():
    model = eqx.nn.MLP(6, 3, 11, 1, key=jax.random.key(0))

    @eqx.filter_jit
    @eqx.filter_value_and_grad
    def step(model, x, y):
        return cross_entropy(jax.vmap(model)(x), y, 99)

    got = membridge.guard(split=SPLIT, max_slice=20)(step)(model, *data())
    assert isinstance(got[1], eqx.nn.MLP)
    assert distance(got, step(model, *data())) < 1e-6


def test_a_failed_nnx_update_is_undone_and_made_once():
    def train(guard, rooms):
        model = nnx.Linear(6, 3, rngs=nnx.Rngs(0))
        optimizer = nnx.Optimizer(model, optax.adam(0.1), wrt=nnx.Param)

        @nnx.jit(static_argnums=4)
        def step(model, optimizer, x, y, room):
            x = waste(x, guard_jobs.TOO_MANY_BYTES * (len(y) > room))
            optimizer.update(model, nnx.grad(lambda m: cross_entropy(m(x), y, 99))(model))

        guarded = guard(lambda x, y: step(model, optimizer, x, y, rooms.pop(0)))
        guarded(*data()), guarded(*data())
        return nnx.state(model)

    assert distance(train(membridge.guard, Unseen([99, 9, 99])), train(lambda f: f, [99, 99])) == 0


SHARDED = """
    import json, jax
    jax.config.update("jax_num_cpu_devices", 4)
    import jax.numpy as jnp, numpy as np, membridge
    from tests.jax.test_guard_jax import data, distance, parameters, waste
    from tests.unseen import Unseen

    report = {}
    for kind in (jax.sharding.AxisType.Auto, jax.sharding.AxisType.Explicit):
        mesh, shardings = jax.make_mesh((4,), ("rows",), axis_types=(kind,)), Unseen()
        rows, everywhere = (jax.NamedSharding(mesh, spec) for spec in (jax.P("rows"), jax.P()))
        x, params = jax.device_put(data(52)[0], rows), jax.device_put(parameters(), everywhere)

        @jax.jit
        def compute(params, x):
            def loss(p):
                logits = jnp.tanh(x @ p[0]) @ p[1]
                return (logits**2).mean(), logits

            return jax.value_and_grad(loss, has_aux=True)(params)

        @membridge.guard(split=("x", "names"))
        def step(params, x, names):
            shardings.append(x.sharding.is_equivalent_to(rows, 2))
            np.empty((len(x) > 20) << 42, np.uint8)
            return compute(params, x), names

        names = [f"row {n}" for n in range(52)]
        with jax.set_mesh(mesh):
            (got, echo), expected = step(params, x, names), compute(params, x)
        kept = all(shardings) and got[0][1].sharding.is_equivalent_to(rows, 2)
        report[kind.name] = [distance(got, expected) < 1e-6, kept, echo == names, step.last.slices]
    print(json.dumps(report))
"""


def test_a_sharded_batch_keeps_its_sharding_and_its_row_order():
    expected = [True, True, True, [16, 16, 16, 4]]
    assert run_code(SHARDED, imports=IMPORTS["jax"]) == {"Auto": expected, "Explicit": expected}


@pytest.mark.parametrize("nest", [lambda f: f, jax.jit], ids=["flat", "nested"])
@pytest.mark.parametrize("clip", [optax.clip_by_global_norm, optax.clip, optax.clip_by_block_rms])
def test_returning_clipped_gradients_is_refused_on_the_first_call(clip, nest):
    # The bound is so wide that nothing is clipped yet, which hides it from the exactness check.
    clipped = nest(lambda found: clip(1e3).update(found, optax.EmptyState())[0])

    @jax.jit
    def step(params, x, y):
        loss, found = gradients(params, x, y)
        return loss, clipped(found)

    step(parameters(), *data())  # It has been traced before the guard meets it.
    with pytest.raises(membridge.UsageError, match="clipped gradients"):
        membridge.guard(split=SPLIT)(step)(parameters(), *data())


def test_clipping_each_example_is_split_exactly():
    @jax.jit
    def step(params, x, y):
        each = jax.vmap(lambda x, y: gradients(params, x[None], y[None])[1])(x, y)
        return optax.per_example_global_norm_clip(each, 0.1)[0]

    sliced = membridge.guard(split=SPLIT, max_slice=8, reduction="sum")(step)
    assert distance(sliced(parameters(), *data()), step(parameters(), *data())) < 1e-5


def updating(rule):
    @jax.jit
    def step(params, x, y):
        loss, found = gradients(params, x, y)
        return {"loss": loss, "new": jax.tree.map(rule, params, found)}

    return step


def test_a_small_update_written_by_hand_does_not_hide_behind_the_weights():
    step = updating(lambda weight, gradient: weight - 1e-4 * jnp.sign(gradient))
    with pytest.raises(membridge.InexactSplit, match="Return the gradients"):
        membridge.guard(split=SPLIT, max_slice=8)(step)(parameters(), *data())


@pytest.mark.parametrize("rate", [0.0, 1e-6, 1e-3])
def test_rounding_of_large_weights_is_no_difference_in_their_update(rate):
    step = updating(lambda weight, gradient: weight - rate * gradient)
    large = [100 * weight for weight in parameters()]
    assert membridge.guard(split=SPLIT)(step).verify(large, *data()).exact is True
