"""Paging on JAX. A jitted call that would not fit runs in tiles and segments.

| module       | job                                                       |
|--------------|-----------------------------------------------------------|
| interception | sees each call, and decides how it runs                   |
| jitted       | what one compiled program needs                           |
| steps        | fits a jaxpr to the free memory, and drives its loops     |
| pieces       | cuts the graph, and has `segments` compile each part      |
| program      | runs segments and moves `pages` for the core's runner     |
| streams      | reads and writes what is larger than memory, in parts     |
| state        | keeps the user's arrays in the slower tier between calls  |
"""

from contextlib import AbstractContextManager
from typing import Any

from membridge.backend import PagingContext, unavailable

interception: Any
try:
    from membridge_jax.paging import interception
except (ImportError, AttributeError):
    interception = None


def pager(context: PagingContext) -> AbstractContextManager[None] | None:
    if interception is None:
        unavailable("Running a JAX step in segments")
        return None
    return interception.Pager(context)


def expects_no_failure() -> bool:
    """Has all that this thread's step has left running been found to have memory to spare?"""
    return interception is not None and interception.expects_no_failure()
