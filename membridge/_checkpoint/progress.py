"""Tells `membridge run --restarts` that the script has got further."""

import contextlib
import os
from pathlib import Path

VARIABLE = "MEMBRIDGE_PROGRESS_FILE"


def report(digest: str) -> None:
    """Record the content of the newest checkpoint. Saving the same again is not progress."""
    if path := os.environ.get(VARIABLE):
        with contextlib.suppress(OSError):
            Path(path).write_text(digest)
