"""What a checkpoint file's writer and reader agree on. docs/checkpoint-format.md describes it.

The file is safetensors, with a JSON manifest and checksums as two of its tensors. The safetensors
library wants every tensor on the host and contiguous at once, and reads only into memory of its
own. Both would double the memory needed, so the layout is streamed here instead.
"""

from typing import Any

import numpy as np

from membridge._checkpoint.errors import Damaged

VERSION = 1
MANIFEST, CHECKSUMS, METADATA = RESERVED = (
    "membridge.manifest",
    "membridge.checksums",
    "__metadata__",
)
SESSION = "membridge.session"
"""The names of the tensors that only a session writes begin with this."""
_CODES = {
    "bool": "BOOL",
    "bfloat16": "BF16",
    "complex64": "C64",
    "float8_e4m3fn": "F8_E4M3",
    "float8_e5m2": "F8_E5M2",
    **{f"float{bits}": f"F{bits}" for bits in (16, 32, 64)},
    **{f"int{bits}": f"I{bits}" for bits in (8, 16, 32, 64)},
    **{f"uint{bits}": f"U{bits}" for bits in (8, 16, 32, 64)},
}
PIECE = 1 << 19  # Small enough to stay in the processor's cache between copying and hashing.


def code_of(dtype: np.dtype[Any]) -> str | None:
    """Its name in safetensors. None for a type that is stored as bytes."""
    return None if dtype.str[0] == ">" else _CODES.get(dtype.name)


def dtype_to_json(dtype: np.dtype[Any]) -> Any:
    if dtype.str[0] != ">" and (dtype.name in _CODES or dtype.type.__module__ == "ml_dtypes"):
        return dtype.name
    return np.lib.format.dtype_to_descr(dtype)


def dtype_from_json(text: Any) -> np.dtype[Any]:
    # This teaches numpy names such as "bfloat16". It is slow, and every backend loads this module.
    import ml_dtypes  # noqa: F401

    dtype: np.dtype[Any] = np.lib.format.descr_to_dtype(_with_tuples(text))
    if dtype.hasobject:
        raise Damaged("The checkpoint claims to hold Python objects, which membridge never saves.")
    return dtype


def _with_tuples(description: Any) -> Any:
    """JSON has turned a record type's tuples into lists."""
    if isinstance(description, str):
        return description
    return [
        (name if isinstance(name, str) else tuple(name), _with_tuples(kind), *map(tuple, shape))
        for name, kind, *shape in description
    ]


def as_bytes(array: np.ndarray) -> Any:
    """The array's values in row-major order. It is a view if the array is laid out that way."""
    return np.ascontiguousarray(array).reshape(-1).view(np.uint8).data
