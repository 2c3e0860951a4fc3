"""Saving and loading state, and sessions that reset and resume without changing the result."""

from membridge._checkpoint.session import Session
from membridge._checkpoint.single import load, save

__all__ = ["Session", "load", "save"]
