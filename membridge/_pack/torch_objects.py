"""What the calls in a pickle of torch tensors would make, worked out without importing torch."""

import io
from dataclasses import dataclass
from typing import Any

import ml_dtypes
import numpy as np

from membridge._pack.arrays import Array, Source, Span, array_in, layout
from membridge._pack.errors import SourceError, cut, damaged, refused
from membridge._pack.unpickler import Constructors, Dialect, unpickle
from membridge._pack.values import Global, text_of

# torch.save before version 1.6 wrote this format, and a tensor in a plain pickle still embeds it:
# three small pickles, the object, the keys of its storages, then each one's length and bytes.
LEGACY_MAGIC = b"\x8a\x0a" + (0x1950A86A20F9469CFC6C).to_bytes(10, "little")
_LONGEST_PREAMBLE = 1024

_STORAGES = {
    "Double": "float64",
    "Float": "float32",
    "Half": "float16",
    "BFloat16": "bfloat16",
    "Long": "int64",
    "Int": "int32",
    "Short": "int16",
    "Char": "int8",
    "Byte": "uint8",
    "Bool": "bool",
    "ComplexFloat": "complex64",
    "ComplexDouble": "complex128",
}
_WITHOUT_STORAGE = ["uint16", "uint32", "uint64", *(n for n in vars(ml_dtypes) if "float8" in n)]
_DTYPES = {
    **{f"torch.{kind}Storage": np.dtype(name) for kind, name in _STORAGES.items()},
    **{f"torch.{name}": np.dtype(name) for name in _WITHOUT_STORAGE},
    "torch.storage.UntypedStorage": np.dtype("uint8"),
}
_RECORDS = Dialect({}, is_data=False)


@dataclass(frozen=True, slots=True)
class Storage:
    """`size` bytes that start `skip` bytes into a span of the source."""

    dtype: np.dtype
    size: int
    span: Span
    skip: int = 0


def storage_reference(source: Source, reference: Any) -> tuple[str, np.dtype, int]:
    """The key, dtype and size in bytes of the storage that a persistent id refers to."""
    _, kind, key, _, count, *view = reference
    if not isinstance(kind, Global) or type(count) is not int or count < 0:
        raise TypeError
    if any(part is not None for part in view):
        raise refused("a view of a storage, as saved before torch 0.4")
    return text_of(source, key), _DTYPES[kind.name], count * _DTYPES[kind.name].itemsize


def skip_legacy_preamble(source: Source) -> int:
    position = 0
    for _ in range(3):
        system, position = unpickle(source, position, _RECORDS)
    if not isinstance(system, dict) or system.get("little_endian") is not True:
        raise big_endian()
    return position


def big_endian() -> SourceError:
    return SourceError("its tensors are not marked little-endian. Load and save it with torch.")


def legacy_spans(source: Source, start: int, sizes: dict[str, int]) -> dict[str, Span]:
    """Where each storage's bytes are, from the list of keys at `start`."""
    keys, position = unpickle(source, start, _RECORDS)
    spans = {}
    try:
        for key in [text_of(source, key) for key in keys]:
            spans[key] = Span(position + 8, sizes[key])
            position += 8 + sizes[key]
    except (TypeError, KeyError, UnicodeError):
        raise damaged("its list of storages does not match its tensors") from None
    return spans


def _embedded_storage(source: Source, blob: Any) -> Storage:
    if not isinstance(blob, Span):
        raise TypeError
    # Twice the length, since a protocol 2 pickle may spend two bytes on one.
    head = Source(io.BytesIO(next(source.pieces(blob, step=2 * _LONGEST_PREAMBLE), b"")))
    names = Dialect(dict.fromkeys(_DTYPES), lambda id: storage_reference(head, id), is_data=False)
    (key, dtype, size), end = unpickle(head, skip_legacy_preamble(head), names)
    start = legacy_spans(head, end, {key: size})[key].start
    if start + size > blob.size:
        raise cut()
    return Storage(dtype, size, blob, start)


def _tensor(
    storage: Any, dtype: np.dtype, offset: Any, shape: Any, steps: Any, flags: Any
) -> Array:
    if flags:
        raise refused("a lazily conjugated or negated tensor (see Tensor.resolve_conj)")
    if not isinstance(storage, Storage) or type(offset) is not int or offset < 0:
        raise TypeError
    view, skip = layout(dtype, shape, steps, is_view=True), offset * dtype.itemsize
    if view.extent and skip + view.extent > storage.size:
        raise damaged(f"a tensor of shape {view.shape} reaches past the end of its storage")
    return array_in(storage.span, view, storage.skip + skip)


def _tensor_v2(
    source: Source, storage: Any, offset: Any, shape: Any, steps: Any, *rest: Any
) -> Array:
    return _tensor(storage, storage.dtype, offset, shape, steps, any(rest[2:]))


def _tensor_v3(
    source: Source, storage: Any, offset: Any, shape: Any, steps: Any, *rest: Any
) -> Array:
    return _tensor(storage, _DTYPES[rest[2].name], offset, shape, steps, any(rest[3:]))


CONSTRUCTORS: Constructors = {
    **dict.fromkeys(_DTYPES),
    "torch.storage._load_from_bytes": _embedded_storage,
    "torch._utils._rebuild_tensor": _tensor_v2,
    "torch._utils._rebuild_tensor_v2": _tensor_v2,
    "torch._utils._rebuild_tensor_v3": _tensor_v3,
    "torch._utils._rebuild_parameter": lambda source, tensor, *rest: tensor,
}
