"""Two dense layers with momentum SGD, as a user of each framework would write them."""

from types import SimpleNamespace

import numpy as np


def _torch(inputs, hidden, frozen):
    import torch

    def build():
        layers = {"wide": torch.nn.Linear(inputs, hidden), "head": torch.nn.Linear(hidden, 4)}
        model = torch.nn.ModuleDict(layers)
        model.wide.requires_grad_(not frozen)
        return model, torch.optim.SGD(model.parameters(), 0.1, momentum=0.9)

    def step(state, x):
        model, optimizer = state
        optimizer.zero_grad()
        loss = model.head(model.wide(torch.as_tensor(x)).relu()).square().mean()
        loss.backward()
        optimizer.step()
        return loss

    def seed():
        torch.manual_seed(0)

    return SimpleNamespace(build=build, step=step, seed=seed)


def _tensorflow(inputs, hidden, frozen):
    import keras
    import tensorflow as tf

    def build():
        wide = keras.layers.Dense(hidden, "relu", name="wide", trainable=not frozen)
        model = keras.Sequential([keras.Input([inputs]), wide, keras.layers.Dense(4, name="head")])
        return model, keras.optimizers.SGD(0.1, momentum=0.9)

    @tf.function
    def step(state, x):
        model, optimizer = state
        with tf.GradientTape() as tape:
            loss = tf.reduce_mean(model(x) ** 2)
        optimizer.apply(tape.gradient(loss, model.trainable_weights), model.trainable_weights)
        return loss

    return SimpleNamespace(build=build, step=step, seed=lambda: keras.utils.set_random_seed(0))


def _jax(inputs, hidden, frozen):
    import optax
    from flax import nnx

    trained = nnx.All(nnx.Param, nnx.PathContains("head")) if frozen else nnx.Param

    class Model(nnx.Module):
        def __init__(self, rngs):
            self.wide = nnx.Linear(inputs, hidden, rngs=rngs)
            self.head = nnx.Linear(hidden, 4, rngs=rngs)

    def build():
        model = Model(nnx.Rngs(0))
        return model, nnx.Optimizer(model, optax.sgd(0.1, momentum=0.9), wrt=trained)

    @nnx.jit
    def step(state, x):
        model, optimizer = state
        loss, gradients = nnx.value_and_grad(
            lambda model: (model.head(nnx.relu(model.wide(x))) ** 2).mean(),
            argnums=nnx.DiffState(0, trained),
        )(model)
        optimizer.update(model, gradients)
        return loss

    return SimpleNamespace(build=build, step=step, seed=lambda: None)


def make_job(framework, inputs=64, hidden=512, frozen=False, rows=32):
    job = globals()[f"_{framework}"](inputs, hidden, frozen)
    job.x = np.random.default_rng(0).standard_normal((rows, inputs), np.float32) / 10
    job.wide, job.head = 4 * (inputs + 1) * hidden, 4 * (hidden + 1) * 4
    return job
