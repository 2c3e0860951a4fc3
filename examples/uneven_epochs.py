"""Even epochs train on enlarged images, which need 9 times the memory. One loader serves both.

The guard slices the large batches and runs the small ones whole. No example is dropped, and the
weights are those of a run with all the memory it wanted.
"""

import sys

import torch
from sklearn.datasets import load_digits
from torch import nn

import membridge

if sys.platform != "linux":
    sys.exit("This example needs Linux, to cap its own memory. The guard itself does not.")

HEADROOM = "50MB"
digits = load_digits()
dataset = torch.utils.data.TensorDataset(
    torch.tensor(digits.images[:, None] / 16), torch.tensor(digits.target)
)
loader = torch.utils.data.DataLoader(dataset, batch_size=400, shuffle=True)


def train(guard):
    torch.manual_seed(0)
    features = [nn.Conv2d(1, 16, 3, padding=1), nn.ReLU(), nn.AdaptiveAvgPool2d(4), nn.Flatten()]
    model = nn.Sequential(*features, nn.Linear(256, 10)).double()
    optimizer = torch.optim.Adam(model.parameters(), lr=0.02)

    def step(x, y):
        logits = model(x)
        nn.functional.cross_entropy(logits, y).backward()
        return logits.argmax(1)

    if guard:
        step = membridge.guard(step, split=("x", "y"))

    for epoch in range(1, 5):
        side, right, most_rows = 8 if epoch % 2 else 24, [], 0
        for x, y in loader:
            optimizer.zero_grad()
            right += (step(nn.functional.interpolate(x, side), y) == y).tolist()
            optimizer.step()
            most_rows = max(most_rows, *(step.last.slices if guard else [len(x)]))
        assert len(right) == len(dataset)
        print(
            f"   epoch {epoch}: {side:2} pixels a side, {len(right)} examples, "
            f"{sum(right) / len(right):.0%} right, up to {most_rows} at once"
        )
    return nn.utils.parameters_to_vector(model.parameters()).detach()


print("1. With all the memory it wants")
expected = train(guard=False)

with membridge.limit(headroom=HEADROOM):
    print(f"2. With {HEADROOM} to spare")
    try:
        train(guard=False)
    except RuntimeError as error:
        if not membridge.is_oom(error):
            raise
        print(f"   died: {error}")
    else:
        sys.exit("The plain loop was expected to run out of memory.")

    print("3. The same, with the guard")
    difference = (train(guard=True) - expected).abs().max()
assert difference < 1e-9, difference
print(f"The weights of runs 1 and 3 are the same: they differ by at most {difference:.0e}.")
