"""DistributedDataParallel and FSDP2 on gloo over loopback. The scenarios are in guard_ranks.py."""

import json

import pytest

from tests.conformance import IMPORTS
from tests.scripts import run_python


@pytest.mark.parametrize("size", [2, 3])
def test_ranks_recover_alone_and_reduce_skip_or_raise_together(size, tmp_path):
    run_python("-m", "tests.torch.guard_ranks", size, tmp_path, imports=IMPORTS["torch"])
    for rank in range(size):
        report = json.loads((tmp_path / f"{rank}.json").read_text())
        recovered = [True, "split" if rank else "whole"]
        assert report == {
            **{f"{w} from {n}": recovered for w in ("forward", "backward") for n in (0, 2)},
            "no_sync outside": True,
            "no_sync inside": True,
            "split skips": [True, 1],
            "bare skips": [True, 1],
            "skip before": [["done", None, "done"], True],
            "skip after": [["done", None, "done"], True],
            "error": [["done", "KeyError" if rank == size - 1 else "Error", "done"], True],
            "hopeless": [["done", "OutOfMemory", "done"], True],
            "evaluation": True,
            "caller's backward": True,
            "adversarial": True,
            "last skipped": True,
            "fsdp": [True, True, 1, True],
            "pages alone": [[True, rank == size - 1, rank == size - 1]] * 2,
            "full at the vote": "OutOfMemory",
            "tensor parallel": True,
        }
