"""Nominal speeds, from which a step that has never run is given times."""

from typing import NamedTuple

from membridge._memory import process
from membridge._planner import Link

_CORE_FLOPS, _CORE_BYTES, _FILE_BYTES = 5e10, 5e9, 1.5e9
_CORES_THAT_FILL_THE_BUS = 8


class Machine(NamedTuple):
    """Each speed is per second."""

    flops: float
    half_flops: float
    """On numbers of 16 bits or fewer."""
    bandwidth: float
    link: Link

    def seconds(self, flops: float, touched: int, itemsize: int = 4) -> float:
        """An operation is bound by its arithmetic, or by the bytes that it reads and writes."""
        speed = self.half_flops if itemsize <= 2 else self.flops
        return max(flops / speed, touched / self.bandwidth)


H100 = Machine(494.7e12, 989.4e12, 3.35e12, Link(64e9, 64e9, overlaps=True, is_duplex=True))
"""The SXM model's published peaks: dense TF32 and BF16, HBM3, and PCIe 5 in one direction."""


def machine_of(pool: str) -> Machine:
    if pool != "host":
        return H100
    cores = process.cores()
    flops, bandwidth = _CORE_FLOPS * cores, _CORE_BYTES * min(cores, _CORES_THAT_FILL_THE_BUS)
    # A copy to a file takes a core that the step would have used, so it hides behind nothing.
    return Machine(flops, flops, bandwidth, Link(_FILE_BYTES, _FILE_BYTES, overlaps=False))
