"""Time and extra memory of saving and loading 1 GB, against bare safetensors with the same syncing.

python benchmarks/checkpoint_speed.py [numpy|torch|tensorflow|jax ...]
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

import membridge

TENSORS, ELEMENTS, ROUNDS = 16, 15_625_000, 5
LARGEST = 4 * ELEMENTS


def arrays():
    rng = np.random.default_rng(0)
    return ((f"w{n}", rng.random(ELEMENTS, "float32")) for n in range(TENSORS))


# Each returns the state, and how safetensors alone saves it and loads it into the same objects.


def with_numpy():
    from safetensors.numpy import load_file, save_file

    state = dict(arrays())
    return state, lambda path: save_file(state, path), lambda path: state.update(load_file(path))


def with_torch():
    import torch
    from safetensors.torch import load_file, save_file

    model = torch.nn.ParameterDict({name: torch.from_numpy(array) for name, array in arrays()})
    return (
        model,
        lambda path: save_file(model.state_dict(), path),
        lambda path: model.load_state_dict(load_file(path)),
    )


def with_tensorflow():
    import tensorflow as tf
    from safetensors.tensorflow import load_file, save_file

    state = {name: tf.Variable(array) for name, array in arrays()}

    def load(path):
        for name, tensor in load_file(path).items():
            state[name].assign(tensor)

    return state, lambda path: save_file(dict(state), path), load


def with_jax():
    import jax
    from safetensors.flax import load_file, save_file

    state = {name: jax.numpy.array(array) for name, array in arrays()}
    return (
        state,
        lambda path: save_file(dict(state), path),
        lambda path: state.update(jax.block_until_ready(load_file(path))),
    )


def sync(*paths):
    for path in paths:
        descriptor = os.open(path, os.O_RDONLY)
        os.fsync(descriptor)
        os.close(descriptor)


def resident(key):
    lines = Path("/proc/self/status").read_text().splitlines()
    return next(1024 * int(line.split()[1]) for line in lines if line.startswith(key))


def measure(work):
    """Seconds, and how far resident memory rose."""
    membridge.release()
    Path("/proc/self/clear_refs").write_text("5")  # Starts this process's peak afresh.
    before, started = resident("VmRSS"), time.perf_counter()
    work()
    return time.perf_counter() - started, resident("VmHWM") - before


def compare(name, folder):
    state, bare_save, bare_load = globals()[f"with_{name}"]()
    ours, bare = folder / "ours", folder / "bare"
    pairs = {
        "save": (
            lambda: membridge.save(ours, state),
            lambda: (bare_save(bare), sync(bare, folder)),
        ),
        "load": (lambda: membridge.load(ours, state), lambda: bare_load(bare)),
    }
    results = {action: [] for action in pairs}
    for turn in range(ROUNDS + 1):
        order = 1 if turn % 2 else -1
        for action, pair in pairs.items():
            results[action].append([measure(work) for work in pair[::order]][::order])
    for action, (_warm_up, *rounds) in results.items():
        ratios = sorted(mine[0] / theirs[0] for mine, theirs in rounds)
        seconds = [statistics.median(pair[side][0] for pair in rounds) for side in (0, 1)]
        extra = [max(pair[side][1] for pair in rounds) / LARGEST for side in (0, 1)]
        print(
            f"{name:10} {action}: {statistics.median(ratios):.2f}x bare "
            f"({ratios[0]:.2f} to {ratios[-1]:.2f}; {seconds[0]:.2f} s to {seconds[1]:.2f} s), "
            f"extra memory {extra[0]:.2f}x the largest tensor (bare {extra[1]:.2f}x)"
        )


if __name__ == "__main__":
    names = sys.argv[1:] or ["numpy", "torch", "tensorflow", "jax"]
    if len(names) == 1:
        with tempfile.TemporaryDirectory() as temporary:
            compare(names[0], Path(temporary))
    else:
        for each in names:
            subprocess.run([sys.executable, __file__, each], check=True)
