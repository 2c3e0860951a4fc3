"""Random reads from a `Store` against h5py, on the same arrays, both in the page cache.

Each array is read by name and every element is used. "First" reads come from a newly opened store
and include its checksums; "later" reads are those of the following epochs.
"""

import sys
import tempfile
import time
from pathlib import Path

import h5py
import numpy as np

import membridge

CASES = [(4000, 16), (2000, 128), (1000, 512), (250, 2048)]  # Arrays, and features in a frame.


def epoch(source, names):
    start = time.perf_counter()
    total = sum(float(source[name][()].max()) for name in names)
    return time.perf_counter() - start, total


def compare(folder, count, features):
    rng = np.random.default_rng(0)
    with membridge.Store.create(folder / "a.store") as store, h5py.File(folder / "a.h5", "w") as h5:
        for n in range(count):
            array = rng.random((rng.integers(20, 180), features), np.float32)
            store[f"clip {n}"] = h5[f"clip {n}"] = array
    rounds = []
    for _ in range(9):
        names = [f"clip {n}" for n in rng.permutation(count)]
        with membridge.Store(folder / "a.store") as store, h5py.File(folder / "a.h5") as h5:
            times, totals = zip(*(epoch(s, names) for s in (h5, store, h5, store)), strict=True)
        assert len(set(totals)) == 1
        rounds.append((times[0] / times[1], times[2] / times[3]))
    return np.median(rounds, axis=0)


def main():
    print("mean array   speed-up over h5py: first reads   later reads")
    slowest = np.inf
    for count, features in CASES:
        with tempfile.TemporaryDirectory() as folder:
            first, later = compare(Path(folder), count, features)
        print(f"{features * 0.4:7.0f} kB {first:33.1f} {later:13.1f}")
        slowest = min(slowest, first, later)
    return slowest < 2


if __name__ == "__main__":
    sys.exit(int(main()))
