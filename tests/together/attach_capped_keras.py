"""`python -m tests.together.attach_capped_keras SCENARIO...`: Keras models under a real cap."""

import os

import keras
import numpy as np
from keras import layers, ops

from tests.together import attach_capped

ENGINE = keras.backend.backend()
ROWS, WIDTH, STEPS = 12007, 64, 3


def deep(outputs, depth=8, norm=False):
    """A layer's output takes 3 MB for a batch."""
    blocks = [
        [layers.Dense(WIDTH), *[layers.BatchNormalization()] * norm, layers.Activation("silu")]
        for _ in range(depth)
    ]
    inner = [layer for block in blocks for layer in block]
    return keras.Sequential([keras.Input([WIDTH]), *inner, layers.Dense(outputs)])


class Custom(keras.Model):
    """Its `train_step` follows each of `objectives` in turn, with an optimizer for each."""

    def __init__(self, first, second):
        super().__init__()
        self.first, self.second, self.seeds = first, second, keras.random.SeedGenerator(1)
        self.tracker = keras.metrics.Mean(name="objective")
        self.solvers = [keras.optimizers.SGD(0.05, 0.9) for _ in self.objectives()]
        for solver, (_, weights) in zip(self.solvers, self.objectives(), strict=True):
            solver.build(weights)
        self.built = True

    def call(self, x):
        return self.first(x)

    def noise(self, x):
        return keras.random.normal(ops.shape(x), seed=self.seeds)

    def compile(self):
        # Keras carries one optimizer's variables through a JAX step, and the model's own.
        super().compile(self.solvers[0])
        if ENGINE == "jax":
            self.slots = [slot for solver in self.solvers[1:] for slot in solver.variables]

    def train_step(self, *arguments):
        return getattr(self, f"on_{ENGINE}")(*arguments)

    def on_torch(self, x):
        import torch

        for solver, (objective, weights) in zip(self.solvers, self.objectives(), strict=True):
            self.zero_grad()
            (loss := objective(x)).backward()
            with torch.no_grad():
                solver.apply([weight.value.grad for weight in weights], weights)
                self.tracker.update_state(loss)
        return {"objective": self.tracker.result()}

    def on_tensorflow(self, x):
        import tensorflow as tf

        for solver, (objective, weights) in zip(self.solvers, self.objectives(), strict=True):
            with tf.GradientTape() as tape:
                loss = objective(x)
            solver.apply(tape.gradient(loss, weights), weights)
            self.tracker.update_state(loss)
        return {"objective": self.tracker.result()}

    def on_jax(self, state, x):
        import jax

        groups = self.trainable_variables, self.non_trainable_variables
        groups += self.optimizer.variables, self.metrics_variables
        variables = keras.tree.flatten(groups)
        given = zip(variables, keras.tree.flatten(state), strict=True)

        def evaluate(values, objective, weights):
            now = [(variable, variable.value) for variable in variables]
            with keras.StatelessScope([*now, *zip(weights, values, strict=True)]):
                return objective(x), self.seeds.state.value

        with keras.StatelessScope(list(given)):
            for solver, (objective, weights) in zip(self.solvers, self.objectives(), strict=True):
                (loss, seed), gradients = jax.value_and_grad(evaluate, has_aux=True)(
                    [weight.value for weight in weights], objective, weights
                )
                self.seeds.state.assign(seed)
                solver.apply(gradients, weights)
                self.tracker.update_state(loss)
            new = tuple([variable.value for variable in group] for group in groups)
            return {"objective": self.tracker.result()}, new


class Autoencoder(Custom):
    def objectives(self):
        return [(self.bound, self.trainable_weights)]

    def bound(self, x):
        mean, spread = ops.split(self.first(x), 2, axis=1)
        rebuilt = self.second(mean + ops.exp(spread / 2) * self.noise(mean))
        return ops.mean((rebuilt - x) ** 2) + ops.mean(mean**2 + ops.exp(spread) - spread) / 2


class Adversaries(Custom):
    def objectives(self):
        def fooling(x):
            return ops.mean(ops.softplus(-self.second(self.first(self.noise(x)))))

        def judging(x):
            fake = ops.stop_gradient(self.first(self.noise(x)))
            return ops.mean(ops.softplus(self.second(fake)) + ops.softplus(-self.second(x)))

        return [(fooling, self.first.trainable_weights), (judging, self.second.trainable_weights)]


class Contrastive(Custom):
    def objectives(self):
        return [(self.agreement, self.trainable_weights)]

    def agreement(self, x):
        a, b = (self.second(self.first(x + self.noise(x) / 4)) for _ in range(2))
        scores = ops.matmul(a, ops.transpose(b[:101]))
        return ops.mean(ops.logsumexp(scores, axis=1) - ops.sum(a * b, axis=1))


def recurrent():
    hidden = [layers.Dense(WIDTH, "silu") for _ in range(16)]
    memory = layers.SimpleRNN(WIDTH, stateful=True, unroll=True)
    inputs = [keras.Input(batch_shape=[ROWS, WIDTH]), layers.Reshape([2, WIDTH // 2])]
    return keras.Sequential([*inputs, memory, *hidden, layers.Dense(1)])


def scenario(make, headroom=84e6):
    x = np.random.default_rng(0).normal(size=(STEPS * ROWS, WIDTH)).astype("float32")

    def build():
        keras.utils.set_random_seed(0)
        model = make()
        is_custom = isinstance(model, Custom)
        model.compile(*() if is_custom else (keras.optimizers.SGD(0.05, 0.9), "mse"))

        def train(_):
            y = None if is_custom else x[:, :1]
            history = model.fit(x, y, batch_size=ROWS, shuffle=False, verbose=0).history
            values = [ops.convert_to_numpy(v).astype("float64") for v in model.variables]
            return [*values, np.array(history["objective" if is_custom else "loss"])]

        return model, train

    return attach_capped.compare(build, headroom)[0]


SCENARIOS = {
    "vae": lambda: scenario(lambda: Autoencoder(deep(2 * WIDTH), deep(WIDTH))),
    "gan": lambda: scenario(lambda: Adversaries(deep(WIDTH), deep(1)), 69e6),
    "simclr": lambda: scenario(lambda: Contrastive(deep(WIDTH), deep(8, 1))),
    "stateful": lambda: scenario(recurrent, 60e6 if ENGINE == "jax" else 84e6),
    "batch_norm": lambda: scenario(lambda: deep(1, 12, norm=True)),
}

if __name__ == "__main__":
    # As docs/memory.md advises under a cap: scratch space grows with kernel threads.
    os.environ.update(TF_NUM_INTRAOP_THREADS="1", TF_NUM_INTEROP_THREADS="1")
    attach_capped.main(SCENARIOS)
