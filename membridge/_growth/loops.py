"""`watch`: the watch around any loop."""

from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar

from membridge._errors import UsageError
from membridge._growth import builds
from membridge._growth.finding_log import News
from membridge._growth.findings import Finding, tell
from membridge._growth.watcher import Watcher

T = TypeVar("T")


class Watch(Generic[T]):
    """An iterable whose items are steps. Iterating again, for another epoch, goes on counting."""

    membridge_holds = ()

    def __init__(self, iterable: Iterable[T], strict: bool) -> None:
        self._iterable, self._strict = iterable, strict
        self._watcher = Watcher()

    @property
    def findings(self) -> list[Finding]:
        return list(self._watcher.findings)

    @property
    def withdrawn(self) -> list[Finding]:
        return [withdrawal.finding for withdrawal in self._watcher.log.withdrawn]

    def __len__(self) -> int:
        return len(self._iterable)  # type: ignore[arg-type]

    def __bool__(self) -> bool:
        return True

    def __iter__(self) -> Iterator[T]:
        items, watcher = iter(self._iterable), self._watcher
        with builds.listening(watcher.note):
            while True:
                try:
                    # Held in no variable here, so the loop's body can free its batch.
                    yield next(items)
                except StopIteration:
                    break
                except GeneratorExit:
                    # The loop was left early, and nothing raised from here would reach it.
                    _report(watcher.end(), strict=False)
                    raise
                _report(watcher.step(), self._strict)
        _report(watcher.end(), self._strict)


def _report(news: News, strict: bool) -> None:
    for each, told in news:
        if strict and isinstance(each, Finding):
            raise each.warning()
        if not told:
            tell(each)


def watch(iterable: Iterable[T], strict: bool = False) -> Watch[T]:
    """Wrap a training loop's iterable, as tqdm does, and report what grows from step to step.

        for batch in membridge.watch(loader):
            ...

    It issues a `LeakWarning` that names the variable which holds a leak, or a
    `GraphGrowthWarning` that names the line which keeps building or compiling. With `strict` it
    raises them. The result's `findings` lists what was reported. One whose growth levels off moves
    to `withdrawn`.
    """
    if not hasattr(iterable, "__iter__") and not hasattr(iterable, "__getitem__"):
        raise UsageError(
            f"watch() wraps what a loop iterates over, such as a loader or range(steps), not a "
            f"{type(iterable).__name__}. To watch a function, decorate it with membridge.guard."
        )
    return Watch(iterable, strict)
