"""Temporary patches that may overlap, end in any order, and leave other threads alone."""

import functools
import importlib
import threading
from collections.abc import Callable, Iterable
from threading import get_ident
from typing import Any

Handler = Callable[..., Any]
_Hook = tuple[Handler, list[int] | None]
"""A handler and the threads that it serves, or None if it serves all."""

_lock = threading.RLock()
_ABSENT = object()


def find_private(module: str, name: str | None = None) -> Any:
    """A framework's private module, or a name in it. None if it has moved."""
    try:
        found = importlib.import_module(module)
    except ImportError:
        return None
    return found if name is None else getattr(found, name, None)


def followed_by(hook: Callable[..., object]) -> Handler:
    """A handler that makes the call, and then passes its positional arguments to `hook`."""

    def handler(original: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        result = original(*args, **kwargs)
        hook(*args)
        return result

    return handler


class _Site:
    """One attribute. It holds a dispatcher while any patch of it is active."""

    def __init__(self, owner: Any, name: str) -> None:
        self.owner, self.name, self.space = owner, name, vars(owner)
        self.active: tuple[_Hook, ...] = ()
        self.original: Any = None
        self.own: Any = _ABSENT
        self.dispatcher: Any = None

    def install(self) -> None:
        original = getattr(self.owner, self.name)
        if original is not self.dispatcher:
            if original is not self.original:
                self.original, self.dispatcher = original, self._wrap(original)
            self.own = self.space.get(self.name, _ABSENT)
            setattr(self.owner, self.name, self.dispatcher)

    def _wrap(self, original: Any) -> Any:
        @functools.wraps(original)
        def dispatcher(*args: Any, **kwargs: Any) -> Any:
            call, handler = original, None
            for outer, threads in self.active if dispatcher is self.dispatcher else ():
                if threads is None or get_ident() in threads:
                    call = call if handler is None else functools.partial(handler, call)
                    handler = outer
            return call(*args, **kwargs) if handler is None else handler(call, *args, **kwargs)

        return dispatcher


_sites: dict[tuple[int, str], _Site] = {}


class Patch:
    """Inside `with patch:`, calls to `owner.name` become `handler(original, *args, **kwargs)`.

    `owner` is a module or a class. Make a patch once and enter it often: entering is cheap, may
    nest, and affects only the threads that entered, unless `every_thread` is set.
    """

    def __init__(self, owner: Any, name: str, handler: Handler, every_thread: bool = False) -> None:
        self._every_thread, self._threads = every_thread, list[int]()
        with _lock:
            site = _sites.get((id(owner), name)) or _Site(owner, name)
            _sites[id(owner), name] = site
        self._hooks = [(site, (handler, None if every_thread else self._threads))]

    @classmethod
    def of_all(cls, patches: Iterable["Patch"]) -> "Patch":
        """One patch for the entering thread that does the work of these, and is quicker."""
        joined = object.__new__(cls)
        joined._every_thread, joined._threads = False, []
        pairs = (pair for patch in patches for pair in patch._hooks)
        joined._hooks = [(site, (handler, joined._threads)) for site, (handler, _) in pairs]
        return joined

    def __enter__(self) -> None:
        threads = self._threads
        with _lock:
            threads.append(get_ident())
            try:
                for site, hook in self._hooks if len(threads) == 1 else ():
                    if not site.active:
                        site.install()
                    site.active += (hook,)
            except BaseException:
                self.__exit__()
                raise

    def __exit__(self, *error: object) -> None:
        threads = self._threads
        with _lock:
            threads.remove(threads[0] if self._every_thread else get_ident())
            for site, hook in () if threads else self._hooks:
                active = site.active
                if len(active) == 1 and active[0] is hook:
                    site.active = ()
                else:
                    site.active = _without(hook, active)
                # Somebody else's patch on top stays, and the idle dispatcher passes calls on.
                if not site.active and site.space.get(site.name, _ABSENT) is site.dispatcher:
                    if site.own is _ABSENT:
                        delattr(site.owner, site.name)
                    else:
                        setattr(site.owner, site.name, site.own)


def _without(hook: _Hook, hooks: tuple[_Hook, ...]) -> tuple[_Hook, ...]:
    return tuple(other for other in hooks if other is not hook)


def leave(entered: list[Any], error: tuple[object, ...] = (None, None, None)) -> None:
    """Leave and drop these context managers, the last first, even if one of them raises.

    It is an `ExitStack` at a fraction of the cost, for managers that swallow no error.
    """
    try:
        while entered:
            entered.pop().__exit__(*error)
    except BaseException as later:
        leave(entered, (type(later), later, later.__traceback__))
        raise
