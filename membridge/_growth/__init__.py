"""Locking graphs against growth, and finding what leaks."""

from membridge._growth.findings import Finding
from membridge._growth.locks import after_reset, before_reset, finalize
from membridge._growth.loops import watch

__all__ = ["Finding", "after_reset", "before_reset", "finalize", "watch"]
