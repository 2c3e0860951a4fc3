"""What is small enough for a guard to copy, or to remember, on every call."""

MOST_COPIED = 16_000_000
"""The bytes that an attempt copies before they are written, so that it can undo the writes."""
MOST_STATISTICS = 16384
"""A frozen tensor of up to so many elements may be a running statistic, and is saved as one."""
MOST_GRAPHS = 1000
"""The autograd graphs, or the sets of fetches, that are remembered of one step."""
LEAST_OWN_MESSAGE = 1 << 20
"""A gradient of so many bytes is reduced across ranks in place, and not in a copy with others."""
