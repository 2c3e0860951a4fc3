"""A guess at the time of work that has not run yet. The runner measures it afterwards."""

# On the host, and on a device.
_FLOPS = 5e10, 2e13
_BYTES_A_SECOND = 1e10, 5e11
_PAGED_BYTES_A_SECOND = 1e9, 8e9
_LAUNCH_SECONDS = 1e-6, 5e-6
_NEW_HOST_BYTES_A_SECOND = 2e9


def guess_seconds(flops: float, touched: int, on_host: bool, launches: int = 1) -> float:
    """`touched` is the number of bytes that are read or written."""
    at = not on_host
    return flops / _FLOPS[at] + touched / _BYTES_A_SECOND[at] + launches * _LAUNCH_SECONDS[at]


def allocating_seconds(size: int, on_host: bool) -> float:
    """A host that is short gives freed memory back at once, so each new page is a fault."""
    return size / _NEW_HOST_BYTES_A_SECOND if on_host else 0.0


def paging_seconds(size: int, on_host: bool) -> float:
    """Out and back."""
    return 2 * size / _PAGED_BYTES_A_SECOND[not on_host]
