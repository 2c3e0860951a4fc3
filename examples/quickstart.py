"""Train on handwritten digits, lose most of the memory in mid-run, and learn the same weights.

The shortage is real: `membridge.limit` caps the process, and PyTorch's allocator fails.
"""

import contextlib
import sys

import torch
from sklearn.datasets import load_digits
from torch import nn

import membridge

if sys.platform != "linux":
    sys.exit("This example needs Linux, to cap its own memory. The guard itself does not.")

digits = load_digits()
images, labels = torch.tensor(digits.images / 16), torch.tensor(digits.target)
batches = list(zip(images.chunk(3), labels.chunk(3), strict=True)) * 6
SQUEEZED, HEADROOM = range(5, 10), "70MB"


def train(squeeze, guard):
    torch.manual_seed(0)
    model = nn.Sequential(nn.Linear(8, 1024), nn.ReLU(), nn.Flatten(), nn.Linear(8192, 10)).double()
    optimizer = torch.optim.SGD(model.parameters(), lr=0.01, momentum=0.8)

    def step(x, y):
        loss = nn.functional.cross_entropy(model(x), y)
        loss.backward()
        return loss

    if guard:
        step = membridge.guard(step, split=("x", "y"))  # The only change that your loop needs.

    for index, (x, y) in enumerate(batches):
        short = squeeze and index in SQUEEZED
        with membridge.limit(headroom=HEADROOM) if short else contextlib.nullcontext():
            optimizer.zero_grad()
            loss = step(x, y)
            optimizer.step()
        if guard:
            print(f"   step {index:2}  loss {loss:.3f}  rows at once {max(step.last.slices)}")
    return nn.utils.parameters_to_vector(model.parameters()).detach()


print("1. With all the memory it wants")
expected = train(squeeze=False, guard=False)
print(f"   finished {len(batches)} steps")

print(f"2. With {HEADROOM} to spare in steps {SQUEEZED[0]} to {SQUEEZED[-1]}")
try:
    train(squeeze=True, guard=False)
except RuntimeError as error:
    if not membridge.is_oom(error):
        raise
    print(f"   died: {error}")
else:
    sys.exit("The plain loop was expected to run out of memory.")

print("3. The same, with the guard")
difference = (train(squeeze=True, guard=True) - expected).abs().max()
assert difference < 1e-9, difference
print(f"The weights of runs 1 and 3 are the same: they differ by at most {difference:.0e}.")
