"""Train on data that is loaded one file at a time, and carry on after a crash in the third.

The run that crashed ends with the same weights, to the bit, as one that did not.
"""

import tempfile
from pathlib import Path

import numpy as np
import torch
from torch import nn

import membridge


def build():
    torch.manual_seed(0)
    model = nn.Sequential(nn.Linear(20, 32), nn.BatchNorm1d(32), nn.Dropout(0.2), nn.Linear(32, 5))
    optimizer = torch.optim.Adam(model.parameters(), 0.01)
    schedule = torch.optim.lr_scheduler.ExponentialLR(optimizer, 0.7)

    def step(x, y):
        optimizer.zero_grad()
        nn.functional.cross_entropy(model(x), y).backward()
        optimizer.step()

    return {"model": model, "optimizer": optimizer, "schedule": schedule, "step": step}


def read(chunk):
    """A generator, so a chunk that was finished before a restart is never opened."""
    print(f"  reading {chunk.name}")
    x = torch.from_numpy(np.load(chunk))
    for rows in torch.randperm(len(x)).split(32):
        yield x[rows], x[rows, :5].argmax(1)


def train(chunks, folder, crash_at=None):
    with membridge.Session(build, folder, save_every=15) as session:
        for chunk in chunks:
            for x, y in session.steps(read(chunk)):
                if session.step == crash_at:
                    raise ConnectionError(f"lost the data server at step {session.step}")
                session["step"](x, y)
            session["schedule"].step()
        return session["model"].state_dict()


with tempfile.TemporaryDirectory() as temporary:
    root = Path(temporary)
    chunks = [root / f"chunk{n}.npy" for n in range(4)]
    for n, chunk in enumerate(chunks):
        np.save(chunk, np.random.default_rng(n).normal(size=(640, 20)).astype("float32"))

    print("Without a crash:")
    expected = train(chunks, root / "whole")
    print("With one:")
    try:
        train(chunks, root / "crashed", crash_at=50)
    except ConnectionError as error:
        print(f"  {error}")
    weights = train(chunks, root / "crashed")

assert all(torch.equal(weights[name], expected[name]) for name in expected)
print("The weights are identical.")
