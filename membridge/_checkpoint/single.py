"""`save` and `load`: one checkpoint in one file."""

import contextlib
import errno
import os
from collections.abc import Mapping
from typing import Any, TypeVar

from membridge._checkpoint import disk, folder, writer
from membridge._checkpoint.decode import Decoder
from membridge._checkpoint.encode import Encoder, Node
from membridge._checkpoint.errors import DiskError, NotFound, warn_once
from membridge._checkpoint.reader import Reader
from membridge._checkpoint.restore import Restorer
from membridge._errors import UsageError
from membridge._own_work import own_work

State = TypeVar("State")


def save(path: str | os.PathLike[str], state: Any) -> None:
    """Write any tree of models, optimizers, schedulers, generators, arrays and plain values.

        membridge.save("run.safetensors", {"model": model, "optimizer": optimizer, "epoch": 3})

    Unlike `torch.save` it uses no pickle, holds one tensor at a time, and replaces the file in one
    step: a kill or a full disk leaves the old checkpoint or the new one.
    """
    target = folder.resolve(path, "path")
    if target.exists() and not target.is_file():
        raise UsageError(f"A checkpoint is one file, and {target} is not a file. Name one.")
    refusal = f"Another writer is saving {target}. Save from one process, or to separate files."
    with own_work():
        encoder = Encoder()
        manifest = {"state": encoder.encode(state)}
        try:
            disk.make_folder(target.parent)
            lock = disk.Lock(target.with_name(f".{target.name}.lock"), refusal)
        except OSError as error:
            raise DiskError(error.errno, f"Cannot write {target}: {error.strerror}.") from error
        with contextlib.closing(lock):
            writer.write(target, manifest, encoder.tensors)
    for caveat in encoder.caveats("state"):
        warn_once(caveat)


def load(path: str | os.PathLike[str], state: State) -> State:
    """Load a checkpoint into `state`, a tree like the one that was saved, and return the tree.

        state = membridge.load("run.safetensors", {"model": model, "optimizer": opt, "epoch": 0})

    Mutable objects are filled in place. Immutable ones, such as JAX's arrays, are replaced in the
    result. Names, shapes, types and checksums are all checked before anything changes.
    From a `Session`'s folder it takes the newest checkpoint, and only the names in `state`.
    """
    source = folder.resolve(path, "path")
    reader = folder.open_newest(source) if source.is_dir() else Reader(source)
    if reader is None:
        raise NotFound(errno.ENOENT, f"The folder {source} holds no session's checkpoint.")
    with reader, own_work():
        node = reader.manifest["state"]
        if "session" in reader.manifest and isinstance(state, Mapping):
            node = _only(node, state)
        return Restorer(Decoder(reader)).plan(node, state)()


def _only(node: Node, names: Mapping[Any, Any]) -> Node:
    kept = {k: v for k, v in zip(node["keys"], node["values"], strict=True) if k in names}
    return node | {"keys": list(kept), "values": list(kept.values())}
