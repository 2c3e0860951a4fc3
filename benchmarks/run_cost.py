"""What `membridge run` adds to a short script while memory is ample, start-up included.

Runs with and without it take turns. Each figure is the least processor time of its runs, so that
a busy machine moves it little. Name scripts of your own, or some of the built-in ones.
"""

import argparse
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

SCRIPTS = {
    "empty": "",
    "torch": """
import torch
layer = torch.nn.TransformerEncoderLayer(64, 4, 128, batch_first=True)
model = torch.nn.TransformerEncoder(layer, 2)
optimizer = torch.optim.Adam(model.parameters())
for _ in range(20):
    optimizer.zero_grad()
    model(torch.randn(7, 16, 64)).square().mean().backward()
    optimizer.step()
""",
    "jax": """
import jax, jax.numpy as jnp
loss = lambda w, x: jnp.tanh(x @ w).mean()
step = jax.jit(lambda w, x: w - 0.1 * jax.grad(loss)(w, x))
w, x = jnp.eye(256), jnp.ones((101, 256))
for _ in range(20):
    w = step(w, x).block_until_ready()
""",
    "keras": """
import keras, numpy as np
model = keras.Sequential([keras.layers.Dense(64, "relu") for _ in range(3)])
model.compile("adam", "mse")
model.fit(*np.ones((2, 140, 64), "float32"), batch_size=7, verbose=0)
""",
}


def seconds(*arguments):
    def total():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = total()
    subprocess.run([sys.executable, *arguments], check=True, capture_output=True)
    return total() - before


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scripts", nargs="*", default=list(SCRIPTS))
    parser.add_argument("--rounds", type=int, default=5)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for name in arguments.scripts:
            path = Path(folder, f"on_{name}.py") if name in SCRIPTS else Path(name)
            if name in SCRIPTS:
                path.write_text(SCRIPTS[name])
            pairs = [
                (seconds(path), seconds("-m", "membridge", "run", path))
                for _ in range(arguments.rounds)
            ]
            plain, watched = map(min, zip(*pairs, strict=True))
            print(f"{name}: {plain:.2f} s plain, {watched - plain:+.2f} s under membridge run")


if __name__ == "__main__":
    main()
