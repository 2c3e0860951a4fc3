"""A session's checkpoints as every rank sees them. Rank 0 alone writes.

Each rank describes its own state. A tensor that equals rank 0's is stored once, and any other is
stored for its rank, so generators, data positions and unreduced gradients all stay apart.
"""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from membridge._checkpoint.decode import Decoder
from membridge._checkpoint.encode import Node
from membridge._checkpoint.errors import RankFailed
from membridge._checkpoint.folder import Folder, open_newest
from membridge._checkpoint.protocol import Ranks, resetters
from membridge._checkpoint.reader import Reader
from membridge._checkpoint.writer import Source

Result = TypeVar("Result")
Tensors = dict[str, Source]


class _Alone:
    rank, size = 0, 1

    def exchange(self, value: Any) -> list[Any]:
        return [value]

    collect = exchange

    def any(self, flags: Sequence[bool]) -> list[bool]:
        return list(flags)


class Share(NamedTuple):
    """One rank's part of an open checkpoint."""

    reader: Reader
    state: Node
    session: Node
    captured: dict[str, Node]
    renamed: dict[str, str]
    ranks: int
    """How many processes wrote the checkpoint."""
    is_own: bool
    """False for a rank that the saved job did not have, which gets rank 0's part."""

    def decoder(self) -> Decoder:
        return Decoder(self.reader, self.renamed)


class Archive:
    def __init__(self, path: Path, keep: int) -> None:
        found = (backend.ranks() for backend in resetters())
        self.ranks: Ranks = next(filter(None, found), None) or _Alone()
        self.newest: Path | None = None
        self._path = path
        self._folder = self.together(lambda: Folder(path, keep) if self.ranks.rank == 0 else None)

    def together(self, work: Callable[[], Result]) -> Result:
        """Do `work` on every rank. If it fails on one, all raise, and so none is left waiting."""
        try:
            result = work()
        except Exception as error:
            self.ranks.exchange(f"{type(error).__name__}: {error}")
            raise
        for rank, failure in enumerate(self.ranks.exchange(None)):
            if failure is not None:
                raise RankFailed(f"Rank {rank} failed with {failure}")
        return result

    def find(self) -> Share | None:
        """Open the newest intact checkpoint in the folder."""
        reader = self.together(
            lambda: open_newest(self._path, set_aside=True) if self._folder else None
        )
        self._agree_on(reader.path if reader else None)
        if self.newest is None:
            return None
        return self._share(self.together(lambda: reader or self._reader()))

    def open(self) -> Share:
        """Open the checkpoint that was last found or written."""
        return self._share(self.together(self._reader))

    def _reader(self) -> Reader:
        assert self.newest is not None
        return Reader(self.newest)

    def _agree_on(self, path: Path | None) -> None:
        name = self.ranks.exchange(path and path.name)[0]
        self.newest = name and self._path / name

    def _share(self, reader: Reader) -> Share:
        parts = [reader.manifest, *reader.manifest.get("ranks", [])]
        is_own = self.ranks.rank < len(parts)
        part = parts[self.ranks.rank if is_own else 0]
        nodes = part["state"], part["session"], part.get("captured", {})
        return Share(reader, *nodes, part.get("tensors", {}), len(parts), is_own)

    def write(self, describe: Callable[[], tuple[dict[str, Node], Tensors]]) -> None:
        manifest, tensors = self.together(describe)
        if self.ranks.size > 1:
            manifest["ranks"] = self._add_other_ranks(manifest, tensors)
        self._agree_on(
            self.together(lambda: self._folder.write(manifest, tensors) if self._folder else None)
        )

    def _add_other_ranks(self, manifest: dict[str, Node], tensors: Tensors) -> list[Any]:
        ours = self.together(lambda: {n: t.checksum() for n, t in tensors.items()})
        first = self.ranks.exchange(ours if self.ranks.rank == 0 else None)[0]
        arrays = self.together(
            lambda: {n: t.read() for n, t in tensors.items() if ours[n] != first.get(n)}
        )
        parts = []
        for rank, (theirs, differing) in enumerate(self.ranks.collect((manifest, arrays))[1:], 1):
            renamed = {}
            for name, array in differing.items():
                renamed[name] = f"rank{rank}/{name}"
                while renamed[name] in tensors:
                    renamed[name] += "'"
                tensors[renamed[name]] = Source.of(array)
            parts.append(theirs | {"tensors": renamed})
        return parts

    def close(self) -> None:
        if self._folder is not None:
            self._folder.close()
