"""One video is too long for memory, on a machine where another job comes and goes.

No smaller batch exists, so the guard pages the activations. While the other job holds most of the
memory, it pages more, and runs large operators in tiles. The weights come out the same.

To leave your machine alone, the "machine" is a cap on this process, and the other job is a string.
"""

import sys

import torch
from torch import nn

import membridge

if sys.platform != "linux":
    sys.exit("This example needs Linux, to cap its own memory. The guard itself does not.")

HEADROOM = "100MB"
torch.set_num_threads(1)  # The layers are too narrow to gain from more.
torch.manual_seed(0)
# Half an hour of frame features takes 12 MB, and its activations 250 MB.
videos = [(torch.randn(1, frames, 64), torch.randint(64, [1])) for frames in (900, 45000, 45000)]


def another_job(megabytes):
    print(f"   another job takes {megabytes} MB")
    return b"x" * megabytes * 1_000_000


def train(guard, shared=False):
    torch.manual_seed(0)
    model = nn.Sequential(*(layer for _ in range(22) for layer in (nn.Linear(64, 64), nn.Tanh())))
    optimizer = torch.optim.SGD(model.parameters(), lr=0.1)

    def step(video, label):
        optimizer.zero_grad()
        loss = nn.functional.cross_entropy(model(video).mean(1), label)
        loss.backward()
        optimizer.step()
        return loss

    if guard:
        step = membridge.guard(step)

    for index, (video, label) in enumerate(videos):
        held = another_job(megabytes=60) if shared and index == 2 else None
        loss = step(video, label)
        del held
        print(f"   video {index}: {video.shape[1]} frames, loss {loss.item():.4f}")
    return nn.utils.parameters_to_vector(model.parameters())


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

    print("3. The same, with the guard and a neighbour")
    torch.testing.assert_close(train(guard=True, shared=True), expected, rtol=0, atol=1e-7)
print("The weights of runs 1 and 3 are the same.")
