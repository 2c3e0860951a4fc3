"""What the summary says of a paged run is put to the test."""

import sys

import pytest

from tests.conformance import IMPORTS
from tests.scripts import reports_of

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="limits host memory, and forks")

TRAIN = """
import torch, membridge
membridge.limit(headroom={})
model = torch.nn.Sequential(*[torch.nn.Linear(1024, 1024) for _ in range(16)])
optimizer = torch.optim.Adam(model.parameters())
for _ in range(2):
    optimizer.zero_grad()
    model(torch.randn(7, 1024)).sum().backward()
    optimizer.step()
"""


def test_the_memory_that_was_lacking_ends_the_paging_and_half_of_it_does_not(tmp_path):
    def run(*rooms):
        scripts = {f"train{room}": TRAIN.format(room) for room in rooms}
        return list(reports_of(scripts, tmp_path, IMPORTS["torch"]).values())

    (short,) = run(room := 100_000_000)
    account = short["protection"]
    assert (short["steps"], short["output"].count("is short of memory")) == (2, 1)
    assert account["copy_seconds"] > 0
    half, whole = run(room + account["lacked"] // 2, room + account["lacked"])
    assert (half["protection"]["offloaded"] > 0, whole["protection"]["offloaded"]) == (True, 0)
