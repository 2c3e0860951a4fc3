"""How much of the free memory a step may plan to use."""

_RESERVE_SHARE = 1 / 16
_USUAL_RESERVE = 24_000_000
_LEAST_RESERVE = 3_000_000
_FIRST_HOST_RESERVE = 8_000_000
_MOST_HOST_RESERVE = 64_000_000
_MOST_FOR_THE_DRIVER = 1_000_000_000


def reserve(pool: str, free: int) -> int:
    """Bytes kept back for what no operator announces: Python's objects and kernels' own buffers.

    A device keeps a share of any size, because its allocator also loses memory to fragmentation.
    """
    kept = max(int(free * _RESERVE_SHARE), min(_USUAL_RESERVE, free // 4), _LEAST_RESERVE)
    return min(kept, _MOST_HOST_RESERVE) if pool == "host" else kept


def usable(pool: str, free: int) -> int:
    """The bytes that tensors may take, out of those that are free."""
    return max(0, free - reserve(pool, free))


def first_reserve(pool: str, free: int) -> int:
    """The reserve of eager code until it is first short, so that a job that fits moves nothing.

    A device refuses an allocation cleanly, and the operator can then run again. The host may not.
    """
    return min(reserve(pool, free), _FIRST_HOST_RESERVE) if pool == "host" else 0


def left_to_the_script(pool: str, capacity: int) -> int:
    """What eager paging frees beyond the need, for a loader's arrays and other data on the host."""
    return capacity // 8 if pool == "host" else 0


def left_to_the_driver(capacity: int) -> int:
    """The part of a device's reserve that is for handles, kernels' code and NCCL's buffers."""
    return min(capacity // 40, _MOST_FOR_THE_DRIVER)


def copy_window(capacity: int) -> int:
    """The bytes of a device that may be on their way, in each direction."""
    return capacity // 8


def large_block(capacity: int) -> int:
    """A larger allocation may find no block in a device's cache, however much of that is free."""
    return capacity // 100


def wider_margin(margin: int, failed: int, capacity: int) -> int:
    """An allocation has failed although enough was free, so the cache is in pieces."""
    return min(margin + failed // 2, capacity // 4)
