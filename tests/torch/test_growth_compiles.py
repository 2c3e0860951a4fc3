import pytest
import torch

import membridge
from tests.watching import finding_of, findings_of, source_at


@pytest.fixture(autouse=True)
def _empty_caches():
    yield
    torch.compiler.reset()


def test_the_lock_names_a_changed_python_value():
    scale = torch.compile(lambda x, mode: x * len(mode), backend="eager")
    scale(torch.ones(2), "train")
    with membridge.finalize(), pytest.raises(membridge.GraphGrowthError) as caught:
        scale(torch.ones(2), "test")
    assert "`mode` changed from 'train' to 'test'" in str(caught.value)


def test_recompiles_are_reported_when_the_compiler_gives_up():
    def loop(steps):
        double = torch.compile(lambda x: x * 2, backend="eager", dynamic=False)
        for step in steps:
            double(torch.ones(step + 2))

    finding = finding_of(loop)
    assert finding.kind == "recompile"
    assert source_at(finding.location) == "double(torch.ones(step + 2))"
    assert "axis 0 of `x` changed from 9 to 10" in str(finding)


def test_lengths_that_the_compiler_makes_dynamic_are_silent():
    def loop(steps):
        double = torch.compile(lambda x: x * 2, backend="eager")
        for step in steps:
            double(torch.ones(1 + step % 97))

    assert findings_of(loop, steps=2000) == []
