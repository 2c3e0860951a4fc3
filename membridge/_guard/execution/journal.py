"""Playing back an attempt's journal, which undoes what it has changed."""

from collections.abc import Iterable

from membridge._memory import is_oom, release
from membridge._objects.generators import Restore


def run_all(steps: Iterable[Restore]) -> bool:
    """Finish every step, whatever interrupts it. False if there was no memory for one."""
    interruption, complete = None, True
    for step in steps:
        released = False
        while True:
            try:
                step()
            except (KeyboardInterrupt, SystemExit) as error:
                interruption = error
                continue
            except Exception as error:
                if not is_oom(error):
                    raise
                if not released and complete:
                    released = True
                    release()
                    continue
                complete = False
            break
    if interruption is not None:
        raise interruption
    return complete
