"""Where the batch arguments sit in a call."""

import inspect
from collections.abc import Callable, Iterable
from typing import Any

from membridge._errors import UsageError

Args = tuple[Any, ...]
Kwargs = dict[str, Any]

_P = inspect.Parameter


class Signature:
    """Reads and replaces arguments by name, at a fraction of the cost of `Signature.bind`."""

    def __init__(self, function: Callable[..., Any]) -> None:
        try:
            function = getattr(function, "forward", function)  # A module's __call__ names nothing.
            parameters = list(inspect.signature(function).parameters.values())
        except (TypeError, ValueError):
            parameters = [_P("args", _P.VAR_POSITIONAL), _P("kwargs", _P.VAR_KEYWORD)]
        self._parameters = {p.name: p for p in parameters}
        self._positional = [p.name for p in parameters if p.kind <= _P.POSITIONAL_OR_KEYWORD]
        self._star = next((p.name for p in parameters if p.kind == _P.VAR_POSITIONAL), None)
        self._stars = next((p.name for p in parameters if p.kind == _P.VAR_KEYWORD), None)

    def named(self, args: Args, kwargs: Kwargs) -> Kwargs:
        """Every argument that was passed, by its name."""
        named = dict(zip(self._positional, args, strict=False))
        if self._star is not None:
            named[self._star] = args[len(self._positional) :]
        named.update(kwargs)
        return named

    def pick(self, names: Iterable[str], named: Kwargs, step: str) -> Kwargs:
        picked = {}
        for name in names:
            if name in named:
                picked[name] = named[name]
            elif name == self._stars:
                picked[name] = {k: v for k, v in named.items() if k not in self._parameters}
            elif name not in self._parameters:
                raise UsageError(
                    f"split names {name!r}, which is not an argument of {step}. "
                    f"Its arguments are: {', '.join({**self._parameters, **named}) or 'none'}."
                )
        return picked

    def replace(self, args: Args, kwargs: Kwargs, new: Kwargs) -> tuple[Args, Kwargs]:
        positional, keywords = list(args), dict(kwargs)
        for name, value in new.items():
            if name in kwargs:
                keywords[name] = value
            elif name == self._star:
                positional[len(self._positional) :] = value
            elif name == self._stars:
                keywords.update(value)
            else:
                positional[self._positional.index(name)] = value
        return tuple(positional), keywords
