"""Checking a spill folder at the start, since it is opened only once memory is short."""

import os
from typing import Any

from membridge._errors import UsageError


def check_spill_folder(spill: Any, name: str = "spill") -> None:
    if spill is None or isinstance(spill, bool):
        return
    if not isinstance(spill, str | os.PathLike):
        raise UsageError(f"{name} must be a folder or False, not {spill!r}.")
    path = os.path.abspath(spill)
    while not os.path.exists(path) and path != os.path.dirname(path):
        path = os.path.dirname(path)  # The missing folders are made below this one.
    if not (os.path.isdir(path) and os.access(path, os.W_OK)):
        raise UsageError(f"{name} must be a folder that can be written to: {os.fspath(spill)!r}.")
