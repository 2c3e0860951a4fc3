"""A loop says `continue` when there is no loss, and the step after it runs out of memory.

Two networks share a criterion that returns None for a batch with no labels. No backward runs, so
the loop's variables keep both graphs alive while the next step builds its own. Raising
`membridge.Skip` in a guarded step frees them.
"""

import sys

import torch
from torch import nn

import membridge

if sys.platform != "linux":
    sys.exit("This example needs Linux, to cap its own memory. The guard itself does not.")

HEADROOM = "130MB"  # The two graphs of one step take 100 MB.
torch.set_num_threads(1)  # The layers are too narrow to gain from more.
torch.manual_seed(0)
batches = [(torch.randn(16384, 32), torch.randint(32, [16384])) for _ in range(6)]
batches[3][1].fill_(-1)


def criterion(first, second, labels):
    if (labels < 0).all():
        return None
    return nn.functional.cross_entropy(first + second, labels, ignore_index=-1)


def build():
    torch.manual_seed(0)
    networks = nn.ModuleList(
        nn.Sequential(*(layer for _ in range(24) for layer in (nn.Linear(32, 32), nn.Tanh())))
        for _ in range(2)
    )
    return networks, torch.optim.SGD(networks.parameters(), lr=0.1)


def train_plainly():
    networks, optimizer = build()
    for index, (x, y) in enumerate(batches):
        optimizer.zero_grad()
        first = networks[0](x)
        second = networks[1](x)
        loss = criterion(first, second, y)
        if loss is None:
            print(f"   step {index}: no loss")
            continue
        loss.backward()
        optimizer.step()
        print(f"   step {index}: loss {loss.item():.4f}")
    return nn.utils.parameters_to_vector(networks.parameters())


def train_guarded():
    networks, optimizer = build()

    @membridge.guard
    def step(x, y):
        optimizer.zero_grad()
        loss = criterion(networks[0](x), networks[1](x), y)
        if loss is None:
            raise membridge.Skip("the batch has no labels")
        loss.backward()
        optimizer.step()
        return loss

    for index, (x, y) in enumerate(batches):
        if (loss := step(x, y)) is not None:
            print(f"   step {index}: loss {loss:.4f}")
    assert (step.stats.skipped, step.stats.ooms) == (1, 0)
    return nn.utils.parameters_to_vector(networks.parameters())


print("1. The plain loop, with all the memory it wants")
expected = train_plainly()

with membridge.limit(headroom=HEADROOM):
    print(f"2. The plain loop, with {HEADROOM}")
    try:
        train_plainly()
    except RuntimeError as error:
        if not membridge.is_oom(error):
            raise
        print(f"   died: {error}")
    else:
        sys.exit("The plain loop was expected to run out of memory.")

    print(f"3. The guarded loop, with {HEADROOM}")
    assert torch.equal(train_guarded(), expected)
print("The weights of runs 1 and 3 are identical.")
