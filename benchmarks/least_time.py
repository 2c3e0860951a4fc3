"""A lower bound on the time of an eager step, for any pager that keeps the operators' order.

Take any stretch of operators. It lasts at least as long as each of these:

- its kernels;
- fetching the older tensors that it uses, less the most that the card can have held of them;
- sending out what it writes and leaves for later use, less the most that the card can hold.

The stretches of a step follow one another, so every way to cut the step gives a bound.
"""

from collections import defaultdict

import numpy as np

MOST_CUTS = 1500


def least_seconds(step, room, rate):
    """For an `EagerStep` that repeats, `room` bytes for tensors, and a link of `rate` each way."""
    count = len(step.operators)
    kernels = np.cumsum([0, *(operator.seconds for operator in step.operators * 2)])
    (earlier, used, used_sizes), (written, lasts, written_sizes) = _uses_and_writes(step)

    def longest(first):
        """`ends[i]` bounds the time from operator `first` to the end of the one before `i`."""
        ends = np.zeros(2 * count + 1)
        for start in range(first, first + count, count // MOST_CUTS + 1):
            is_old = (earlier < start) & (start <= used)
            come = np.bincount(used[is_old] + 1, used_sizes[is_old], len(ends))
            is_new = written >= start
            leave = np.bincount(written[is_new] + 1, written_sizes[is_new], len(ends) + 1)
            leave -= np.bincount(lasts[is_new] + 1, written_sizes[is_new], len(ends) + 1)
            copies = (np.maximum(come.cumsum(), leave.cumsum()[:-1]) - room) / rate
            stretch = np.maximum(kernels - kernels[start], copies)
            ends[start:] = np.maximum(ends, ends[start] + stretch)[start:]
        return ends[first + count]

    # What the update writes is still to be sent out when the next forward pass begins.
    sizes = [sum(step.sizes[x] for x in operator.writes) for operator in step.operators]
    return max(longest(0), longest(int(np.argmax(sizes))))


def _uses_and_writes(step):
    """Over two steps: when each use's tensor was last used, and until when each write matters."""
    count, times = len(step.operators), defaultdict(list)
    lasting = step.before & step.after
    for time, operator in enumerate(step.operators * 2):
        for x in operator.uses:
            times[x, 0 if x in lasting else time // count].append((time, x in operator.writes))
    uses, writes = [], []
    for (x, _), each in times.items():
        is_lasting, moments = x in lasting, [time for time, _ in each]
        pairs = [*zip([-1, *moments], moments, strict=False)][not is_lasting :]
        uses += [(*pair, step.sizes[x]) for pair in pairs]
        changes = [time for time, is_write in each if is_write]
        ends = [*changes[1:], 2 * count if is_lasting else moments[-1]]
        writes += [(*pair, step.sizes[x]) for pair in zip(changes, ends, strict=False)]
    return np.array(uses).T, np.array(writes).T
