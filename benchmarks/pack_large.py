"""Packs a pickle of 4 GB and runs a shuffled epoch over it, in a process capped at 400 MB.

A tenth of the data is timed before and after, to show that time grows in proportion. It needs
twice the pickle's size on disk, under TMPDIR, and little memory.
"""

import argparse
import json
import pickle
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

import membridge
from membridge._cli import main as membridge_command

FEATURES = 2048
CAP = "400MB"


def write_pickle(path, size):
    """An ordinary pickle of {name: [frame, ...]}. Returns the sum of its first features."""
    rng = np.random.default_rng(0)
    # The frames are distinct objects over shared memory, so that this process stays small too.
    pool = rng.integers(0, 100, (1000, FEATURES)).astype(np.float32)
    videos, total = {}, 0
    while size > 0:
        rows = rng.integers(len(pool), size=rng.integers(20, 300))
        videos[f"video {len(videos)}"] = [pool[row] for row in rows]
        size -= len(rows) * pool[0].nbytes
        total += int(pool[rows, 0].sum())
    with path.open("wb") as file:
        pickle.dump(videos, file, protocol=5)
    return total


def capped_run(source):
    store = f"{source}.store"
    with membridge.limit(CAP):
        start = time.perf_counter(), time.process_time()
        assert membridge_command(["pack", source, store]) == 0
        packed = time.perf_counter(), time.process_time()
        status = Path("/proc/self/status").read_text()
        total = 0
        for clips in membridge.batches(membridge.Store(store), max_elements=8_000_000, seed=0):
            total += int(membridge.pad(clips)[0][..., 0].sum(dtype=np.float64))
        end = time.perf_counter(), time.process_time()
    peak = int(status.split("VmHWM:")[1].split()[0]) * 1024
    times = {"pack": packed[0] - start[0], "epoch": end[0] - packed[0], "cpu": end[1] - start[1]}
    print(json.dumps({**times, "peak": peak, "total": total}))


def measure(size):
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "videos.pkl")
        total = write_pickle(source, size)
        output = subprocess.check_output([sys.executable, __file__, "--child", source], text=True)
    result = json.loads(output.splitlines()[-1])
    assert result["total"] == total, "the epoch did not see the pickle's data"
    print(
        f"{size / 1e9:4.1f} GB under {CAP}: pack {result['pack']:5.1f} s with a peak of "
        f"{result['peak'] / 1e6:.0f} MB, epoch {result['epoch']:4.1f} s, CPU {result['cpu']:.1f} s"
    )
    return np.array([result["pack"] + result["epoch"], result["cpu"]])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--gigabytes", type=float, default=4)
    parser.add_argument("--child", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.child:
        return capped_run(arguments.child)
    before, large, after = (measure(arguments.gigabytes * share * 1e9) for share in (0.1, 1, 0.1))
    wall, cpu = large / ((before + after) / 2)
    print(f"Ten times the data took {wall:.1f} times as long, and {cpu:.1f} times the CPU time.")
    return int(cpu > 15)


if __name__ == "__main__":
    sys.exit(main())
