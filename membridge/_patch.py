"""Temporary patches that may overlap, end in any order, and leave other threads alone."""

import functools
import importlib
import threading
from collections.abc import Callable
from threading import get_ident
from typing import Any

Handler = Callable[..., Any]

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
        self.owner, self.name = owner, name
        self.active: tuple[Patch, ...] = ()
        self.original: Any = None
        self.own: Any = _ABSENT
        self.dispatcher: Any = None

    def install(self) -> None:
        original = getattr(self.owner, self.name)
        if original is not self.dispatcher:
            if original is not self.original:
                self.original, self.dispatcher = original, self._wrap(original)
            self.own = vars(self.owner).get(self.name, _ABSENT)
            setattr(self.owner, self.name, self.dispatcher)

    def remove(self) -> None:
        # Somebody else's patch on top of ours stays, and the idle dispatcher passes calls on.
        if vars(self.owner).get(self.name) is self.dispatcher:
            if self.own is _ABSENT:
                delattr(self.owner, self.name)
            else:
                setattr(self.owner, self.name, self.own)

    def _wrap(self, original: Any) -> Any:
        @functools.wraps(original)
        def dispatcher(*args: Any, **kwargs: Any) -> Any:
            call, handler = original, None
            for patch in self.active if dispatcher is self.dispatcher else ():
                if patch.every_thread or get_ident() in patch.threads:
                    call = call if handler is None else functools.partial(handler, call)
                    handler = patch.handler
            return call(*args, **kwargs) if handler is None else handler(call, *args, **kwargs)

        return dispatcher


_sites: dict[tuple[int, str], _Site] = {}


class Patch:
    """Inside `with patch:`, calls to `owner.name` become `handler(original, *args, **kwargs)`.

    `owner` is a module or a class. Make a patch once and enter it often: entering is cheap, may
    nest, and affects only the threads that entered, unless `every_thread` is set.
    """

    def __init__(self, owner: Any, name: str, handler: Handler, every_thread: bool = False) -> None:
        self.handler, self.every_thread = handler, every_thread
        self.threads: list[int] = []
        with _lock:
            self._site = _sites.setdefault((id(owner), name), _Site(owner, name))

    def __enter__(self) -> None:
        site = self._site
        with _lock:
            if not self.threads:
                if not site.active:
                    site.install()
                site.active += (self,)
            self.threads.append(get_ident())

    def __exit__(self, *error: object) -> None:
        site, threads = self._site, self.threads
        with _lock:
            threads.remove(threads[0] if self.every_thread else get_ident())
            if threads:
                return
            if len(site.active) > 1:
                site.active = tuple(patch for patch in site.active if patch is not self)
            else:
                site.active = ()
                site.remove()
