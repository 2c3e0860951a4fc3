"""`one_hot` against `keras.utils.to_categorical`, on the same labels. Fails if it is slower."""

import statistics
import sys
import timeit
from functools import partial

import keras
import numpy as np

import membridge

CASES = [(32, 10), (256, 1000), (60_000, 10), (1_000_000, 10), (512, 50_000)]


def main():
    print("labels x classes     to_categorical   one_hot   speed-up")
    ratios = []
    for count, classes in CASES:
        labels = np.random.default_rng(0).integers(classes, size=count)
        calls = [
            partial(f, labels, classes) for f in (keras.utils.to_categorical, membridge.one_hot)
        ]
        assert np.array_equal(*(call() for call in calls))
        number = max(1, int(0.02 / timeit.timeit(calls[0], number=1)))
        rounds = [
            [timeit.timeit(call, number=number) / number for call in calls] for _ in range(21)
        ]
        theirs, ours = np.median(rounds, axis=0) * 1e6
        ratios.append(statistics.median(a / b for a, b in rounds))
        print(f"{count:>9,} x {classes:<7,} {theirs:>11,.1f} us {ours:>9,.1f} us {ratios[-1]:6.2f}")
    return int(min(ratios) < 1)


if __name__ == "__main__":
    sys.exit(main())
