"""Trains an LSTM on clips of varying length from a store that is larger than the memory limit."""

import sys
import tempfile
from pathlib import Path

import numpy as np
import torch

import membridge

CLASSES = ["walk", "run", "jump", "sit"]
FEATURES = 512
HEADROOM = 150_000_000


def write_clips(path):
    """Stands in for `membridge pack features.pkl clips.store`."""
    rng = np.random.default_rng(0)
    patterns = 0.2 * rng.standard_normal((len(CLASSES), FEATURES), np.float32)
    with membridge.Store.create(path) as writer:
        for n in range(1600):
            label = n % len(CLASSES)
            noise = rng.standard_normal((rng.integers(10, 140), FEATURES), np.float32)
            writer[f"{CLASSES[label]}/{n}.mp4"] = patterns[label] + noise


class Classifier(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.lstm = torch.nn.LSTM(FEATURES, 32, batch_first=True)
        self.head = torch.nn.Linear(32, len(CLASSES))

    def forward(self, x, mask):
        states = self.lstm(x)[0] * mask[..., None]
        return self.head(states.sum(1) / mask.sum(1, keepdim=True))


def train(store):
    torch.manual_seed(0)
    model = Classifier()
    optimizer = torch.optim.Adam(model.parameters(), lr=3e-3)
    labels = [name.split("/")[0] for name in store]
    # Short clips come many to a batch and long ones few: at most 8 MB of features either way.
    stream = membridge.batches((store, labels), max_elements=2_000_000, seed=0)

    with membridge.limit(headroom=HEADROOM):
        for epoch in range(2):
            correct = real = padded = 0
            for clips, names in stream:
                batch = (*membridge.pad(clips), membridge.one_hot(names, CLASSES, smoothing=0.1))
                x, mask, y = membridge.from_numpy(batch, "torch")
                optimizer.zero_grad()
                logits = model(x, mask)
                torch.nn.functional.cross_entropy(logits, y).backward()
                optimizer.step()
                correct += (logits.argmax(1) == y.argmax(1)).sum().item()
                real, padded = real + mask.sum().item(), padded + mask.numel()
            accuracy = correct / len(store)
            print(f"epoch {epoch}: accuracy {accuracy:.0%}, padding {1 - real / padded:.0%}")
    return accuracy


def main():
    torch.set_num_threads(1)  # Each thread's stack would count against the limit.
    with tempfile.TemporaryDirectory() as folder:
        write_clips(path := Path(folder, "clips.store"))
        size = path.stat().st_size
        print(f"{size / 1e6:.0f} MB of clips, with {HEADROOM / 1e6:.0f} MB to train in")
        with membridge.Store(path) as store:
            accuracy = train(store)
    return 0 if accuracy > 0.95 and size > HEADROOM else 1


if __name__ == "__main__":
    sys.exit(main())
