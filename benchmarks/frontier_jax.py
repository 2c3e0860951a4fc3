"""The JAX jobs of `frontier.py`. A step is one `jit` over a donated `TrainState`."""

import functools

import frontier_jobs as jobs
import jax
import jax.numpy as jnp
import numpy as np
import optax
from flax import linen as nn
from flax.training import train_state
from frontier_jobs import CHANNELS, WIDTH, Job

MODELS = jobs.MODELS


class Attention(nn.Module):
    @nn.compact
    def __call__(self, x):
        x += nn.MultiHeadDotProductAttention(jobs.HEADS)(nn.LayerNorm()(x))
        return x + nn.Dense(WIDTH)(nn.gelu(nn.Dense(4 * WIDTH)(nn.LayerNorm()(x))))


class Residual(nn.Module):
    @nn.compact
    def __call__(self, x):
        y = nn.relu(nn.BatchNorm(False)(nn.Conv(CHANNELS, (3, 3), use_bias=False)(x)))
        return nn.relu(x + nn.BatchNorm(False)(nn.Conv(CHANNELS, (3, 3), use_bias=False)(y)))


class Net(nn.Module):
    model: str
    spans: tuple

    @nn.compact
    def __call__(self, x):
        is_conv = self.model == "conv"

        def blocks(net, x, numbers):
            for number in numbers:
                x = (Residual if is_conv else Attention)(name=f"block{number}", parent=net)(x)
            return x

        x = nn.Conv(CHANNELS, (3, 3))(x) if is_conv else nn.Embed(jobs.WORDS, WIDTH)(x)
        for numbers, recomputed in jobs.stretches(self.spans):
            stretch = functools.partial(blocks, numbers=numbers)
            x = (nn.remat(stretch) if recomputed else stretch)(self, x)
        head = nn.Dense(WIDTH if self.model == "contrastive" else jobs.CLASSES)
        return head(x.reshape(len(x), -1, x.shape[-1]).mean(1))


class State(train_state.TrainState):
    batch_stats: dict


def initial_state(net, x):
    """The weights come from numpy, which saves compiling `init`."""
    rng = np.random.default_rng(0)

    def initial(path, leaf):
        if path[-1].key in ("kernel", "embedding"):
            return rng.normal(0, 0.05, leaf.shape).astype("float32")
        return np.full(leaf.shape, path[-1].key in ("scale", "var"), "float32")

    shapes = jax.eval_shape(net.init, jax.random.key(0), x)
    variables = {"batch_stats": {}} | jax.tree.map_with_path(initial, shapes)
    state = State.create(apply_fn=None, tx=optax.sgd(jobs.RATE, jobs.MOMENTUM), **variables)
    return jax.tree.map(jnp.array, state.replace(step=np.int32(0)))


def peers(model):
    return jobs.checkpoints("jax.checkpoint") | jobs.accumulation(model)


def warm_up():
    jax.jit(lambda x: x @ x)(np.eye(8)).block_until_ready()  # This loads the compiler.


def build(model, guard, split=False, spans=(), rows=None):
    net, (x, y) = Net(model, tuple(spans)), map(jnp.asarray, jobs.batch(model))
    state = initial_state(net, x)

    def loss_of(params, batch_stats, x, y):
        variables = {"params": params, "batch_stats": batch_stats}
        scores, new = net.apply(variables, x, mutable="batch_stats")
        if model == "contrastive":
            both = scores, net.apply(variables, y)
            queries, answers = (z / jnp.linalg.norm(z, axis=1, keepdims=True) for z in both)
            scores, y = jobs.SCALE * queries @ answers.T, jnp.arange(len(x))
        return optax.softmax_cross_entropy_with_integer_labels(scores, y).mean(), new

    def gradients(params, x, y):
        (loss, _), found = jax.value_and_grad(loss_of, has_aux=True)(params, {}, x, y)
        return loss, found

    def whole(state, x, y):
        both = jax.value_and_grad(loss_of, has_aux=True)
        (loss, new), found = both(state.params, state.batch_stats, x, y)
        return state.apply_gradients(grads=found, **new), loss

    def accumulated(state, x, y):
        def add(total, part):
            loss, found = gradients(state.params, *part)
            return jax.tree.map(lambda a, b: a + b * (rows / len(x)), total, found), loss

        parts = x.reshape(-1, rows, *x.shape[1:]), y.reshape(-1, rows)
        total, losses = jax.lax.scan(add, jax.tree.map(jnp.zeros_like, state.params), parts)
        return state.apply_gradients(grads=total), losses.mean()

    if split:
        guarded = guard(jax.jit(gradients))
        update = jax.jit(lambda state, found: state.apply_gradients(grads=found), donate_argnums=0)

        def step(state, x, y):
            loss, found = guarded(state.params, x, y)
            return update(state, found), loss
    else:
        step = guard(jax.jit(accumulated if rows else whole, donate_argnums=0))

    def once():
        nonlocal state
        state, _ = jax.block_until_ready(step(state, x, y))

    return Job(once, lambda: [np.array(leaf) for leaf in jax.tree.leaves(state.params)])
