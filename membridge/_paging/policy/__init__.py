"""Every decision on what fits, what leaves memory and when operators are followed."""
