"""Keeping eager code inside its memory, one operator at a time."""
