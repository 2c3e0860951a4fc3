"""A SLURM job's limit, with a stand-in for `scontrol`."""

import os
import sys

import pytest

from tests.scripts import run_code

MIB = 1 << 20
READING = """
    import json, membridge
    from membridge._memory import host
    host._control_groups = list
    reading = membridge.usage().host
    print(json.dumps([reading.total, reading.free + reading.used]))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")
@pytest.mark.parametrize(
    ("setting", "variables", "expected"),
    [
        ("UsePss,OverMemoryKill", {"MEM_PER_NODE": "701"}, 701 * MIB),
        ("OverMemoryKill", {"MEM_PER_CPU": "101", "CPUS_ON_NODE": "7"}, 707 * MIB),
        ("OverMemoryKill", {"MEM_PER_NODE": "1402", "STEP_TASKS_PER_NODE": "2"}, 701 * MIB),
        ("OverMemoryKill", {"MEM_PER_NODE": "0"}, None),
        ("NoOverMemoryKill", {"MEM_PER_NODE": "701"}, None),
        ("(null)", {"MEM_PER_NODE": "701"}, None),
    ],
)
def test_a_limit_counts_only_if_the_job_is_killed_for_passing_it(
    tmp_path, setting, variables, expected
):
    (tmp_path / "scontrol").write_text(f"#!/bin/sh\necho 'JobAcctGatherParams = {setting}'\n")
    (tmp_path / "scontrol").chmod(0o755)
    env = os.environ | {f"SLURM_{name}": value for name, value in variables.items()}
    total, within_reach = run_code(READING, env=env | {"PATH": f"{tmp_path}:{env['PATH']}"})
    if expected is None:
        assert within_reach > 1402 * MIB
    else:
        assert total == expected
        assert expected - 100 * MIB < within_reach < expected
