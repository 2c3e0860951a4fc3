"""Paging for a whole script, with no function to decorate."""

from membridge._paging.protect.protection import Protection, protect

__all__ = ["Protection", "protect"]
