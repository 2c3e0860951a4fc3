"""A session's folder of numbered checkpoints."""

import contextlib
import gc
import json
import logging
import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal

from membridge._checkpoint import disk, layout, writer
from membridge._checkpoint.errors import Damaged, DiskError, InUse
from membridge._checkpoint.reader import LARGEST_HEADER, Reader
from membridge._checkpoint.writer import Source
from membridge._errors import UsageError
from membridge._io.atomic import PARTIAL

logger = logging.getLogger("membridge")

_NAME = re.compile(r"checkpoint-([0-9]+)\.safetensors")
_DIGITS = "[0-9]" * 8
_SIGNATURE = b'{"__metadata__":{"format":"membridge"'

_Author = Literal["session", "copy", "user", "unknown"]


def resolve(path: Any, name: str) -> Path:
    """Absolute, so that a later change of directory is harmless, and past any symbolic link."""
    if not isinstance(path, str | os.PathLike):
        raise UsageError(f"{name} must be a path, not a {type(path).__name__}.")
    if "://" in str(path):
        raise UsageError(f"{name} must be on a mounted file system, and {path} is a URL.")
    return Path(path).expanduser().resolve()


def _name(number: int) -> str:
    return f"checkpoint-{number:08d}.safetensors"


def _written_by(folder: Path, *authors: _Author) -> list[Path]:
    """Oldest first."""
    matches = ((_NAME.fullmatch(path.name), path) for path in folder.iterdir())
    numbered = sorted((int(match[1]), path) for match, path in matches if match)
    return [path for number, path in numbered if _author(path, _name(number)) in authors]


def _author(path: Path, usual_name: str) -> _Author:
    """Who wrote a file that is named like a checkpoint. Damage can make that unknown."""
    try:
        with path.open("rb") as file:
            size = int.from_bytes(file.read(8), "little")
            header = json.loads(file.read(size if size <= LARGEST_HEADER else 0))
        name = header.get(layout.METADATA, {}).get("name", usual_name)
    except (OSError, ValueError, AttributeError):
        return "unknown" if path.name == usual_name and path.is_file() else "user"
    if not any(key.startswith(f"{layout.SESSION}/") for key in header):
        return "user"
    return "session" if name == path.name else "copy"


def _begins_as_ours(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(8 + len(_SIGNATURE))[8:] == _SIGNATURE


def open_newest(folder: Path, set_aside: bool = False) -> Reader | None:
    """The newest checkpoint that is intact, or None if the folder has never had one."""
    damaged: dict[Path, str] = {}
    # A copy that the user made under another name is read only if the session's own are gone.
    for path in reversed(_written_by(folder, "session", "unknown") or _written_by(folder, "copy")):
        try:
            reader = Reader(path)
        except Damaged as error:
            damaged[path] = str(error)
            continue
        for bad, why in damaged.items():
            logger.warning("%s Using %s instead.", why, path.name)
            # Under its old name, a damaged file would count towards `keep` and push a good one out.
            if set_aside and _begins_as_ours(bad):
                bad.replace(bad.with_name(f"{bad.name}.damaged"))
        return reader
    if damaged:
        raise Damaged(
            f"No checkpoint in {folder} is intact. Restore one from a backup, or move them away to "
            "start from the beginning.\n  " + "\n  ".join(damaged.values())
        )
    return None


class Folder:
    """The folder, held by its one writer."""

    def __init__(self, path: Path, keep: int) -> None:
        self.path, self._keep = path, keep
        try:
            disk.make_folder(path)
            try:
                self._lock = self._take_lock()
            except InUse:
                gc.collect()  # The holder may be a session of ours that nothing refers to any more.
                self._lock = self._take_lock()
        except OSError as error:
            raise DiskError(error.errno, f"Cannot write in {path}: {error.strerror}.") from error

    def _take_lock(self) -> disk.Lock:
        return disk.Lock(
            self.path / ".lock",
            f"Another Session is writing to {self.path}. Close it or stop its process, or give "
            "each run a folder of its own.",
        )

    def write(self, manifest: dict[str, Any], tensors: Mapping[str, Source]) -> Path:
        for leftover in self.path.glob(f".checkpoint-{_DIGITS}.safetensors{PARTIAL}"):
            leftover.unlink(missing_ok=True)
        names = (path.name for path in self.path.glob(f"checkpoint-{_DIGITS}.safetensors"))
        path = self.path / _name(1 + max((int(re.sub(r"\D", "", x)) for x in names), default=0))
        writer.write(path, manifest, tensors)
        for old in _written_by(self.path, "session")[: -self._keep]:
            with contextlib.suppress(OSError):  # On Windows, a reader may have it open.
                old.unlink()
        return path

    def close(self) -> None:
        self._lock.close()
