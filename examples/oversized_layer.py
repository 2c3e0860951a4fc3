"""Trains a dense layer that is larger than the memory, where no batch size would help.

A convolution's output is flattened into a layer of 193,600 by 256. Its weights take 198 MB, and so
do its gradient and its momentum. The limit leaves 120 MB. Linux only.
"""

import sys

import torch
from torch import nn

import membridge


def train():
    torch.manual_seed(0)
    model = nn.Sequential(
        nn.Conv2d(3, 64, 11, stride=4, padding=2),
        nn.ReLU(),
        nn.Flatten(),
        nn.Linear(64 * 55 * 55, 256),
        nn.ReLU(),
        nn.Linear(256, 10),
    )
    optimizer = torch.optim.SGD(model.parameters(), lr=0.001, momentum=0.9)
    images, labels, losses = torch.randn(10, 3, 224, 224), torch.arange(10), []
    for _ in range(3):
        optimizer.zero_grad()
        loss = nn.functional.cross_entropy(model(images), labels)
        loss.backward()
        optimizer.step()
        losses.append(loss.item())
    return losses


expected = train()
print("With all the memory it wants:", expected)

with membridge.limit(headroom="120MB"):
    try:
        train()
    except RuntimeError as error:
        print("With 120 MB:", error)
    else:
        sys.exit("The layer was expected not to fit.")

    with membridge.protect():
        losses = train()
    print("With 120 MB, protected:", losses)

torch.testing.assert_close(losses, expected, rtol=1e-5, atol=0)
assert losses[-1] < losses[0]
