"""Searching all of Python's objects, without disturbing other threads."""

import gc
import operator
from functools import partial
from itertools import chain, compress
from typing import Any


def live_instances(kind: type) -> list[Any]:
    """Every object of this class or of a subclass. No proxy is asked for its `__class__`.

    The list of all objects includes any tuple that another thread is still filling, and that thread
    would get a `SystemError` if it went on. So the list is made, read and emptied by one call,
    through lazy iterators that are written in C, and no other thread runs while it exists.
    """
    box: list[list[Any]] = []
    kinds = map(type, chain.from_iterable(box))
    making = map(box.append, map(operator.call, [gc.get_objects]))
    reading = compress(chain.from_iterable(box), map(partial(type.__subclasscheck__, kind), kinds))
    emptying = map(list.clear, box)
    return list(chain(making, reading, emptying))[1:-1]  # Making and emptying each give a None.
