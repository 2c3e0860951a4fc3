"""Small training steps of every kind. Each recipe returns `step`, its first state and a batch.

`state, loss = step(state, *batch)`, and `step` is the function that gets the guard.
"""

import functools

import equinox as eqx
import jax
import jax.numpy as jnp
import numpy as np
import optax
import pytest
from flax import linen
from flax.training import train_state

import membridge
from tests.conformance import guard_jobs

ROWS, WIDTH, LAYERS = 4001, 16, 8
ACTIVATION = ROWS * WIDTH * 4
SGD = optax.sgd(0.1, momentum=0.9)
RECIPES = {}


def recipe(function):
    RECIPES[function.__name__] = function
    return function


def normal(*shape, seed=0, scale=1.0):
    return jnp.asarray(np.random.default_rng(seed).normal(0, scale, shape).astype("float32"))


def weights(layers=LAYERS):
    return [normal(WIDTH, WIDTH, seed=n, scale=0.3) for n in range(layers)]


def layer(x, weight):
    return jnp.tanh(x @ weight)


def deep(params, x, layer=layer):
    return (functools.reduce(layer, params, x) ** 2).mean()


def descend(loss, params, *batch):
    value, gradients = jax.value_and_grad(loss)(params, *batch)
    return jax.tree.map(lambda p, g: p - 0.5 * g, params, gradients), value


def plain_step(loss, params=None, **options):
    step = jax.jit(functools.partial(descend, loss), **options)
    return step, weights() if params is None else params, [normal(ROWS, WIDTH)]


@recipe
def donated():
    return plain_step(deep, donate_argnums=0)


def deep_step(params, x):
    return descend(deep, params, x)


def step_with_an_unused_argument(params, unused, x):
    return deep_step(params, x)


@recipe
def compiled_ahead_of_time():
    params, x = weights(), normal(ROWS, WIDTH)
    step = jax.jit(step_with_an_unused_argument, donate_argnums=0)
    return step.lower(params, x[0], x).compile(), params, [x[0], x]


class Net(linen.Module):
    @linen.compact
    def __call__(self, x):
        for _ in range(4):
            x = linen.BatchNorm(use_running_average=False)(linen.Dense(WIDTH)(x))
            x = linen.Dropout(0.2, deterministic=False)(linen.gelu(x))
            x = linen.Dense(WIDTH)(x)
        return x


class TrainState(train_state.TrainState):
    batch_stats: dict
    key: jax.Array


@recipe
def linen_train_state():
    @functools.partial(jax.jit, donate_argnums=0)
    def step(state, x):
        key, mask = jax.random.split(state.key)

        def loss(params):
            variables = {"params": params, "batch_stats": state.batch_stats}
            y, new = state.apply_fn(variables, x, rngs={"dropout": mask}, mutable="batch_stats")
            return (y**2).mean(), new

        (value, new), gradients = jax.value_and_grad(loss, has_aux=True)(state.params)
        return state.apply_gradients(grads=gradients, key=key, **new), value

    x = normal(ROWS, WIDTH)
    shapes = jax.eval_shape(Net().init, jax.random.key(0), x)
    variables = jax.tree.map(lambda leaf: normal(*leaf.shape, scale=0.5), shapes)
    tx = optax.chain(optax.clip_by_global_norm(0.1), SGD)
    state = TrainState.create(apply_fn=Net().apply, tx=tx, key=jax.random.key(1), **variables)
    return step, state.replace(step=jnp.int32(0)), [x]


@recipe
def nnx_module():
    nnx = pytest.importorskip("flax.nnx", exc_type=ImportError)  # It lags behind the latest JAX.
    rngs = nnx.Rngs(0)
    layers = [[nnx.Linear(WIDTH, WIDTH, rngs=rngs), nnx.tanh] for _ in range(LAYERS)]
    extras = nnx.BatchNorm(WIDTH, rngs=rngs), nnx.Dropout(0.2, rngs=rngs)
    model = nnx.Sequential(*extras, *(part for parts in layers for part in parts))
    optimizer = nnx.Optimizer(model, SGD, wrt=nnx.Param)

    @nnx.jit
    def update(model, optimizer, x):
        value, gradients = nnx.value_and_grad(lambda model: (model(x) ** 2).mean())(model)
        optimizer.update(model, gradients)
        return value

    def step(_, x):
        value = update(model, optimizer, x)
        return nnx.to_pure_dict(nnx.state((model, optimizer))), value

    return step, None, [normal(ROWS, WIDTH)]


@recipe
def equinox_filter_jit():
    model = eqx.nn.MLP(WIDTH, WIDTH, WIDTH, LAYERS, jnp.tanh, key=jax.random.key(0))

    @eqx.filter_jit
    def step(state, x):
        model, momentum = state
        value, gradients = eqx.filter_value_and_grad(lambda m: (jax.vmap(m)(x) ** 2).mean())(model)
        updates, momentum = SGD.update(gradients, momentum)
        return (eqx.apply_updates(model, updates), momentum), value

    return step, (model, SGD.init(eqx.filter(model, eqx.is_array))), [normal(ROWS, WIDTH)]


@recipe
def python_round_jitted_calls():
    @functools.partial(jax.jit, static_argnames="act")
    def gradient(params, x, scale, act):
        return jax.value_and_grad(deep)(params, x * scale, lambda x, w: act(x @ w))

    def step(params, x):
        value, gradients = gradient(params, x, 0.5, act=jnp.sin)
        return [p - g for p, g in zip(params, gradients, strict=True)], value

    return step, weights(), [np.array(normal(ROWS, WIDTH), "float64")]


@recipe
def scan_over_layers():
    def loss(params, x):
        y, means = jax.lax.scan(lambda x, w: (layer(x, w), x.mean()), x, params)
        return (y**2).mean() + means @ jnp.arange(LAYERS)

    return plain_step(loss, jnp.stack(weights()), donate_argnums=0)


def recurrent(params, x, **options):
    def cell(state, x):
        for weight in params:
            state = layer(state + x, weight)
        return state, state[:, 0]

    _, ys = jax.lax.scan(cell, x[0], x, **options)
    return (ys[::3] ** 2).mean()


@recipe
def scan_over_time():
    step, params, _ = plain_step(recurrent, weights(4))
    return step, params, [normal(101, 41, WIDTH)]


@recipe
def scan_backwards_and_unrolled():
    step, params, _ = plain_step(functools.partial(recurrent, reverse=True, unroll=3), weights(4))
    return step, params, [normal(101, 41, WIDTH)]


@recipe
def scan_over_time_inside_scan_over_layers():
    def loss(params, x):
        def recur(xs, weight):
            return jax.lax.scan(lambda h, x: (layer(h + x, weight),) * 2, xs[0], xs)[1], None

        return (jax.lax.scan(recur, x, params)[0] ** 2).mean()

    step, params, _ = plain_step(loss, jnp.stack(weights()))
    return step, params, [normal(31, 67, WIDTH)]


@recipe
def scan_over_steps():
    @functools.partial(jax.jit, donate_argnums=0)
    def epoch(params, batches):
        return jax.lax.scan(functools.partial(descend, deep), params, batches)

    return epoch, weights(), [normal(3, ROWS, WIDTH)]


@recipe
def while_loop_over_steps():
    @jax.jit
    def train(params, x, rounds):
        def body(carry):
            return carry[0] + 1, *descend(deep, carry[1], x)

        return jax.lax.while_loop(lambda carry: carry[0] < rounds, body, (0, params, 0.0))[1:]

    return train, weights(), [normal(ROWS, WIDTH), 2]


@recipe
def cond_that_changes_its_mind():
    @jax.jit
    def step(state, x):
        def loss(params):
            return jax.lax.cond(state[1] % 2, deep, lambda p, x: deep(p[::-1], 2 * x), params, x)

        params, value = descend(loss, state[0])
        return (params, state[1] + 1), value

    return step, (weights(), jnp.int32(0)), [normal(ROWS, WIDTH)]


@jax.custom_vjp
def halve_gradient(x):
    return x


halve_gradient.defvjp(lambda x: (x, None), lambda _, gradient: (gradient / 2,))


@recipe
def remat_and_custom_derivatives():
    block = jax.checkpoint(lambda x, w: halve_gradient(jax.nn.softplus(x @ w) - 1))
    return plain_step(functools.partial(deep, layer=block), weights(12))


@recipe
def results_that_are_arguments_constants_or_repeated():
    table = normal(WIDTH, WIDTH, scale=0.3)

    @functools.partial(jax.jit, donate_argnums=0)
    def step(state, x):
        params, value = descend(deep, state[0], x @ table)
        return (params, state[1], params[0], jnp.full(3, 2.0), 1), value

    return (
        step,
        (weights(), normal(3), normal(WIDTH, WIDTH), jnp.full(3, 2.0), 1),
        [normal(ROWS, WIDTH)],
    )


@recipe
def bfloat16():
    def loss(params, x):
        return deep(params, x, lambda x, w: layer(x, w).astype(jnp.bfloat16)).astype(float)

    return plain_step(loss, weights(16))


@recipe
def refs():
    params = [jax.new_ref(weight) for weight in weights()]

    @jax.jit
    def update(count, x):
        new, value = descend(deep, [ref[...] for ref in params], x)
        for ref, weight in zip(params, new, strict=True):
            ref[...] = weight
        count[...] += 1
        return value

    def step(_, x):
        value = update(count, x)
        return [ref[...] for ref in (*params, count)], value

    count = jax.new_ref(jnp.int32(0))
    return step, None, [normal(ROWS, WIDTH)]


# These need four devices.


def sharded(kind, step, params=None):
    mesh = jax.make_mesh((2, 2), ("rows", "columns"), axis_types=(kind, kind))
    automatic = kind == jax.sharding.AxisType.Auto
    x = jax.device_put(normal(4 * 1009, WIDTH), jax.NamedSharding(mesh, jax.P(("rows", "columns"))))
    spec = jax.P(None, "columns") if automatic and params is None else jax.P()
    params = jax.device_put(weights() if params is None else params, jax.NamedSharding(mesh, spec))
    jitted = jax.jit(functools.partial(step, mesh), donate_argnums=0)

    def in_mesh(params, x):
        with jax.set_mesh(mesh):
            return jitted(params, x)

    return jitted if automatic else in_mesh, params, [x]


def scanned(params, x):
    return (jax.lax.scan(lambda x, w: (layer(x, w), None), x, params)[0] ** 2).mean()


def automatic_sharding():
    def loss(params, x):
        return deep(params, x * jax.random.bernoulli(jax.random.key(0), 0.9, x.shape))

    return sharded(jax.sharding.AxisType.Auto, lambda _, *args: descend(loss, *args))


def explicit_sharding():
    step = lambda _, *args: descend(scanned, *args)  # noqa: E731
    return sharded(jax.sharding.AxisType.Explicit, step, jnp.stack(weights()))


def shard_map_under_grad():
    def step(mesh, params, x):
        @jax.shard_map(mesh=mesh, in_specs=(jax.P(), jax.P(mesh.axis_names)), out_specs=jax.P())
        def loss(params, x):
            return jax.lax.pmean(scanned(params, x), mesh.axis_names)

        return descend(loss, params, x)

    return sharded(jax.sharding.AxisType.Auto, step, jnp.stack(weights()))


def averaged(params, x):
    noise = jax.random.normal(jax.random.key(jax.lax.axis_index("devices")), x.shape)
    return jax.lax.pmean(descend(deep, params, x + noise), "devices")


def pmap():
    params = [jnp.stack([weight] * 4) for weight in weights()]
    return jax.pmap(averaged, "devices", donate_argnums=0), params, [normal(4, 1009, WIDTH)]


def scan_over_steps_inside_pmap():
    epoch = jax.pmap(lambda params, xs: jax.lax.scan(averaged, params, xs), "devices")
    return epoch, pmap()[1], [normal(4, 2, 1009, WIDTH)]


SHARDED = {
    function.__name__: function
    for function in (
        automatic_sharding,
        explicit_sharding,
        shard_map_under_grad,
        pmap,
        scan_over_steps_inside_pmap,
    )
}


def train(step, state, batch, steps=2):
    for _ in range(steps):
        state, loss = step(state, *batch)
    return [leaf for leaf in jax.tree.leaves((state, loss)) if isinstance(leaf, jax.Array)]


def distance(got, expected):
    def host(x):
        is_key = jax.dtypes.issubdtype(x.dtype, jax.dtypes.prng_key)
        return np.asarray(jax.random.key_data(x) if is_key else x, "float64")

    return guard_jobs.distance(map(host, got), map(host, expected))


def compare(recipe, **options):
    """Train with a bare guard and without, and say how the results differ."""
    step, state, batch = recipe()
    guarded = membridge.guard(**options)(step)
    expected = train(
        step, jax.tree.map(lambda x: x.copy() if hasattr(x, "copy") else x, state), batch
    )
    if state is None:  # It is inside the step.
        guarded = membridge.guard(**options)(recipe()[0])
    got = train(guarded, state, batch)
    kinds = [[(jax.typeof(x), x.sharding, x.committed) for x in run] for run in (got, expected)]
    last = guarded.last
    return {
        "equal": distance(got, expected) < 1e-5,
        "same types and shardings": kinds[0] == kinds[1],
        "evicted": last.tiled + last.paged + last.recomputed > 0,
        "whole, once": (last.outcome, last.exact, guarded.stats.ooms) == ("whole", True, 0),
    }
