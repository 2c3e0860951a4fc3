"""`protect` in a real notebook kernel, where each cell runs by itself."""

import sys

import pytest
from jupyter_client.manager import KernelManager

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux caps host memory")

GRADIENT = """
import torch
def gradient():
    weights, x = torch.linspace(0.5, 1.5, 14).requires_grad_(), torch.linspace(-1, 1, 2_000_003)
    for weight in weights:
        x = torch.sin(x * weight)
    x.square().mean().backward()
    return weights.grad.tolist()
"""


@pytest.fixture
def cell(tmp_path):
    manager = KernelManager(transport="ipc", ip=str(tmp_path / "kernel"))
    manager.start_kernel()
    client = manager.client()
    client.start_channels()

    def run(code):
        """Whether it succeeded, and what it printed."""
        messages = []
        reply = client.execute_interactive(code, output_hook=messages.append, timeout=200)
        text = "".join(message["content"].get("text", "") for message in messages)
        return reply["content"]["status"] == "ok", text

    try:
        client.wait_for_ready(timeout=200)
        yield run
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


def test_it_lasts_from_cell_to_cell_and_explains_what_it_cannot_save(cell):
    for _ in range(2):  # Cells get run again.
        assert cell("import membridge; protection = membridge.protect()") == (True, "")
    assert cell(GRADIENT + "plain = gradient(); membridge.limit(headroom='100MB')")[0]
    succeeded, text = cell("print(gradient() == plain, protection.paged > 50_000_000)")
    assert (succeeded, "is short of memory" in text, "True True\n" in text) == (True, True, True)
    succeeded, text = cell("torch.ones(7, 10**12)")
    assert (succeeded, text.count("ran out of memory. Cause:")) == (False, 1)
    assert cell("protection.lift()")[0]
    assert cell("gradient()") == (False, "")
