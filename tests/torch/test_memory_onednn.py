"""oneDNN under a host limit. It crashes the process when its kernels' code does not fit."""

import pytest
import torch
from torch import nn

import membridge
from membridge_torch import onednn
from tests.conformance import IMPORTS
from tests.scripts import run_code

JOB = """
    import json, torch, membridge
    from torch import nn

    torch.manual_seed(0)
    model = nn.Sequential(
        nn.ConvTranspose2d(16, 32, 4, 2, 1), nn.GELU(), nn.Conv2d(32, 16, 4, 2, 1), nn.Flatten(2),
        nn.LSTM(64, 32),
    )

    def gradient(rows):
        model.zero_grad()
        x = torch.linspace(-1, 1, rows * 1024).view(rows, 16, 8, 8)
        model(x)[0].square().mean().backward()
        return model[0].weight.grad
"""


def test_no_cap_crashes_it_or_changes_its_results():
    code = f"""{JOB}
    gradient(2)
    results = {{}}
    for rows in range(3, 43):
        with membridge.limit(headroom=1_000_000 + 250_000 * rows):
            try:
                results[rows] = gradient(rows)
            except (RuntimeError, MemoryError) as error:
                assert "primitive" not in str(error) and membridge.is_oom(error), error
    print(json.dumps([torch.equal(result, gradient(rows)) for rows, result in results.items()]))
    """
    outcomes = run_code(code, imports=IMPORTS["torch"])
    assert outcomes
    assert all(outcomes)


def test_many_shapes_do_not_use_up_the_cap():
    code = f"""{JOB}
    with membridge.limit(headroom="60MB"):
        for rows in range(2, 43):
            gradient(rows)
        print(membridge.usage().host.free)
    """
    assert run_code(code, imports=IMPORTS["torch"]) > 35e6


def test_a_convolution_is_held_to_the_cap():
    layer, x = nn.Conv2d(16, 256, 3), torch.ones(61, 16, 66, 66)  # Its result takes 256 MB.
    with membridge.limit(headroom="200MB"), pytest.raises(RuntimeError) as caught:
        layer(x)
    assert membridge.is_oom(caught.value)


@pytest.mark.parametrize("transposed", [False, True])
def test_the_size_of_a_convolutions_result_is_known_beforehand(transposed):
    x, weight = torch.ones(3, 4, 11, 13), torch.ones(4, 2, 3, 2)
    arguments = x, weight, None, [2, 3], [1], [2, 1], transposed, [int(transposed), 0], 2
    assert onednn._convolved(arguments) == list(torch.convolution(*arguments).shape)


def test_limits_end_in_any_order_and_leave_torch_as_it_was():
    def intercepted():
        return torch._C._dispatch_has_kernel_for_dispatch_key("aten::convolution", "BackendSelect")

    first, second = (membridge.limit(headroom="9GB") for _ in range(2))
    with second:
        first.lift()
        assert intercepted()
        with pytest.raises(RuntimeError, match="stride"):
            nn.functional.conv1d(torch.ones(2, 1, 5), torch.ones(1, 1, 3), stride=0)
    assert not intercepted()


def test_the_compiler_does_not_trace_our_kernel():
    graphs, x, weight = [], torch.ones(2, 2, 7), torch.ones(3, 2, 3)

    @torch.compiler.disable(recursive=False)
    def eager(x):
        return nn.functional.conv1d(x, weight)

    def backend(graph, inputs):
        graphs.append([node.name for node in graph.graph.nodes if node.op.startswith("call")])
        return graph

    with membridge.limit(headroom="9GB"):
        torch.compile(lambda x: eager(x).sin(), backend=backend)(x)
    assert graphs == [["sin"]]
