"""What the author of a backend needs. Provisional: these names may change between releases.

A backend is a package with one module for each concern, registered in the entry-point group
`membridge.backends` under the name that its framework is imported by.
"""

from membridge._guard.attempt import Attempt
from membridge._guard.layers import keras_patches
from membridge._guard.protocol import (
    Arrays,
    Group,
    KeyKind,
    Kind,
    Named,
    Observer,
    Role,
    Rows,
    Steps,
    Weight,
)
from membridge._memory.protocol import Memory, Reading, Undo
from membridge._patch import Patch
from membridge._tree import Node, Opener

__all__ = [
    "Arrays",
    "Attempt",
    "Group",
    "KeyKind",
    "Kind",
    "Memory",
    "Named",
    "Node",
    "Observer",
    "Opener",
    "Patch",
    "Reading",
    "Role",
    "Rows",
    "Steps",
    "Undo",
    "Weight",
    "keras_patches",
]
