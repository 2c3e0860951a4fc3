"""A store's bytes: a safetensors file of all the data, followed by an index. See docs/store.md.

The safetensors library holds a whole file's tensors in memory to write them and copies them to
read them, so the header, which is a length and some JSON, is handled here.
"""

import json
import re
from typing import Any

import ml_dtypes
import numpy as np
import xxhash

from membridge._data.arguments import is_extended
from membridge._errors import Error

FORMAT, VERSION = "membridge.store", 1
HEADER_SIZE = 4096  # Fixed, so that the header can be written last.
ALIGNMENT = 64
SIGNATURE = b'{"__metadata__":{"format":"%s"' % FORMAT.encode()
_VERSION_FIELD = re.compile(rb',"version":"([0-9]{1,9})"')  # Follows it in every version.

# In the order of the file. The wide ones come first, which keeps each one aligned.
INDEX = {
    "offsets": "I64",
    "shapes": "I64",
    "shape_ends": "I64",
    "name_ends": "I64",
    "dtypes": "I64",
    "checksums": "U64",
    "names": "U8",
    "dtype_names": "U8",
}
TYPES: dict[str, np.dtype] = {"I64": np.dtype("<i8"), "U64": np.dtype("<u8"), "U8": np.dtype("u1")}

# Eight times as fast as a CRC-32, which matters since each array's first read pays for it.
Checksum = xxhash.xxh3_64


class StoreError(Error, OSError):
    """A store cannot be read or written: it is missing, cut or damaged, or the disk is full."""


def damaged(path: str, detail: str) -> StoreError:
    return StoreError(f"The store {path} is damaged: {detail}. Copy or pack it again.")


def is_storable(dtype: np.dtype) -> bool:
    # A long double's bytes mean different things on different machines.
    return is_extended(dtype) or (dtype.kind in "biufcUSmM" and dtype.char not in "gG")


def dtype_name(dtype: np.dtype) -> str:
    return dtype.name if is_extended(dtype) else dtype.newbyteorder("<").str


def named_dtype(name: str) -> np.dtype:
    return np.dtype(name if name[0] in "<|" else getattr(ml_dtypes, name))


def header(data_size: int, counts: dict[str, int], index_checksum: int) -> bytes:
    """The header for `data_size` bytes of data and an index with `counts` items in each tensor."""
    metadata = {"format": FORMAT, "version": str(VERSION), "index_checksum": str(index_checksum)}
    entries: dict[str, Any] = {"__metadata__": metadata}
    end = 0
    for name, kind in {"data": "U8", **INDEX}.items():
        count = data_size if name == "data" else counts[name]
        start, end = end, end + count * TYPES[kind].itemsize
        entries[name] = {"dtype": kind, "shape": [count], "data_offsets": [start, end]}
    text = json.dumps(entries, separators=(",", ":")).encode()
    return (HEADER_SIZE - 8).to_bytes(8, "little") + text.ljust(HEADER_SIZE - 8)


def read_tensors(path: str, content: np.ndarray) -> tuple[dict[str, np.ndarray], int]:
    """The tensors of a store whose bytes are `content`, and the checksum of its index."""
    start = content[:HEADER_SIZE].tobytes()
    if not start[8:].startswith(SIGNATURE[: max(len(start) - 8, 0)]):
        raise StoreError(
            f"{path} is not a store, or is unfinished or damaged: it lacks a store's header. "
            "`membridge pack SOURCE STORE` makes a store from a pickle, npz or torch.save file."
        )
    field = _VERSION_FIELD.match(start, 8 + len(SIGNATURE))
    if field and (version := int(field[1])) > VERSION:
        raise StoreError(
            f"The store {path} has format version {version}, and this membridge reads up to "
            f"{VERSION}. Upgrade membridge."
        )
    if len(start) < HEADER_SIZE:
        raise _cut(path, len(content), f"at least {HEADER_SIZE:,}")
    try:
        entries = json.loads(start[8:])
        metadata = entries.pop("__metadata__")
        counts = {name: int(entry["shape"][0]) for name, entry in entries.items()}
        expected = int(metadata["index_checksum"])
        if start != header(counts["data"], counts, expected):
            raise ValueError
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError):
        raise damaged(path, "its header is not valid") from None

    body = content[HEADER_SIZE:]
    size = HEADER_SIZE + max(entry["data_offsets"][1] for entry in entries.values())
    if len(content) < size:
        raise _cut(path, len(content), f"{size:,}")
    if len(content) > size:
        raise damaged(path, f"it has {len(content):,} bytes and should have {size:,}")
    if Checksum(body[counts["data"] :].data).intdigest() != expected:
        raise damaged(path, "its index does not match its checksum")
    tensors = {
        name: body[slice(*entry["data_offsets"])].view(TYPES[entry["dtype"]])
        for name, entry in entries.items()
    }
    if not _fit_together(tensors):  # Another program may have written it, checksum and all.
        raise damaged(path, "the parts of its index do not fit together")
    return tensors, expected


def _fit_together(tensors: dict[str, np.ndarray]) -> bool:
    each = ("offsets", "shape_ends", "name_ends", "dtypes", "checksums")
    if len({len(tensors[name]) for name in each}) > 1:
        return False
    for ends, items in (("shape_ends", "shapes"), ("name_ends", "names")):
        steps = np.diff(tensors[ends], prepend=0)
        if (steps < 0).any() or steps.sum() != len(tensors[items]):
            return False
    return not any((tensors[name] < 0).any() for name in ("offsets", "shapes", "dtypes"))


def read_dtypes(path: str, tensors: dict[str, np.ndarray]) -> list[np.dtype]:
    try:
        names = json.loads(tensors["dtype_names"].tobytes())
        if unknown := [name for name in names if name[0].isalpha() and name not in vars(ml_dtypes)]:
            raise StoreError(f"The store {path} holds {unknown[0]} numbers. Upgrade ml_dtypes.")
        dtypes = [named_dtype(name) for name in names]
        if not all(map(is_storable, dtypes)) or (tensors["dtypes"] >= len(dtypes)).any():
            raise ValueError
    except (ValueError, LookupError, TypeError, AttributeError):
        raise damaged(path, "its list of dtypes is not valid") from None
    return dtypes


def _cut(path: str, size: int, expected: str) -> StoreError:
    return StoreError(
        f"The store {path} is cut short: it has {size:,} bytes and should have {expected}. "
        "Copy or pack it again."
    )
