"""Telling the user's code from libraries."""

import functools
import os
import site
import sys
import sysconfig
import warnings
from pathlib import Path


@functools.cache
def _library_folders() -> tuple[str, ...]:
    package = Path(__file__).parent
    paths = sysconfig.get_paths()
    folders = [package, package.parent / "backends", paths["stdlib"], paths["purelib"]]
    return tuple(f"{folder}{os.sep}" for folder in [*folders, *site.getsitepackages()])


@functools.lru_cache(maxsize=4096)
def is_user_file(filename: str) -> bool:
    """Is this source file neither membridge, the standard library, nor an installed package?"""
    return not (
        filename.startswith((*_library_folders(), "<frozen"))
        or f"{os.sep}site-packages{os.sep}" in filename
        # Autograph runs the user's function from a rewritten copy in the temporary folder.
        or "__autograph_generated_file" in filename
    )


def is_user_class(kind: type) -> bool:
    """Is this class defined in the main script or notebook, or in a file of the user's?"""
    file = getattr(sys.modules.get(kind.__module__), "__file__", None)
    return kind.__module__ == "__main__" or bool(file and is_user_file(file))


def warn(warning: Warning) -> None:
    """Issue `warning` from the nearest line of the user's code."""
    level, frame = 2, sys._getframe(1)
    while frame.f_back is not None and not is_user_file(frame.f_code.co_filename):
        level, frame = level + 1, frame.f_back
    warnings.warn(warning, stacklevel=level)
