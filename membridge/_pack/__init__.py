"""`membridge pack`: arrays from files of any size, copied into a store a piece at a time."""

from membridge._pack.errors import SourceError
from membridge._pack.packing import pack

__all__ = ["SourceError", "pack"]
