"""What the guard has learned about one torch step. It keeps nothing alive."""

import weakref
from typing import Any


class StepProfile:
    def __init__(self) -> None:
        self.constants: weakref.WeakValueDictionary[int, Any] = weakref.WeakValueDictionary()
        """Large buffers that have not changed."""
        self.plain_graphs: set[int] = set()
        """The counts of nodes of graphs that reached only known parameters, and ran no Python."""
        self.odd_graphs = False
        """Some graph was not plain, so every one is searched."""
        self.writes: dict[bool, str] = {}
        """How weights were seen to change, by whether backward had finished."""
