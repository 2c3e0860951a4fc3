"""Guarded steps. `decorator` is the public face, and `main_path` is what a call does."""

from membridge._guard.decorator import Guard, guard

__all__ = ["Guard", "guard"]
