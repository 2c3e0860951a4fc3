"""Slices of a batch: cutting it, merging their outputs, and checking that they add up to it.

Nothing here runs a function. The guard does that, and gives the check its `Trials`.
"""
