"""Saying that a framework has moved a private name that one feature needs."""

import functools
import logging


@functools.cache
def unavailable(feature: str) -> None:
    logging.getLogger("membridge").warning(
        "%s is unavailable with this version of the framework. The rest of membridge works.",
        feature,
    )
