"""What the program was doing when memory ran out, read from its running functions."""

import ast
import functools
import inspect
import linecache
import re
import traceback
import types
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from membridge import _backends
from membridge._callers import is_own_file, is_user_file, module_of
from membridge._diagnosis import flow
from membridge._diagnosis.inventory import Inventory, optimizer_modules, total
from membridge._growth import source, variables

Phase = Literal["building", "step", "backward", "optimizer"]

_BUILDS = re.compile(
    r"\b(init|build|add_weight|reset_parameters|_apply|from_pretrained|from_config|"
    r"load_(state_dict|model|weights|file))\b"
)
# JAX and Keras take their own frames out of a traceback, so the user's lines are read as well.
_BUILDING_LINE = re.compile(
    r"\.(init|build|from_pretrained|load_model|load_weights)\(|\blayers\.[A-Z]|"
    r"(load|from_file|restore).*(?i:weights|model|checkpoint|ckpt|safetensors)"
)
_LOOP_LINE = re.compile(r"\.(fit|evaluate|predict)\(")
_STEP_LINE = re.compile(r"\.(run|apply|\w+_on_batch)\(|\b(jit|vmap|pmap|scan)\(")
_GRADIENT_LINE = re.compile(r"grad\w*\(")
_WAITING_LINE = re.compile(r"block_until_ready|device_get|\b(print|float|int|item)\(")
_MOST_LINES_BACK = 10
_INFERS = re.compile(r"\.(evaluate|predict)\w*\(")
_TRAINS = re.compile(r"(?<!no_)grad|backward|\.fit\(|\.train\(|minimize")


class Frame(NamedTuple):
    frame: types.FrameType
    line: int

    @property
    def code(self) -> types.CodeType:
        return self.frame.f_code

    @property
    def place(self) -> str:
        return f"{self.code.co_filename}:{self.line}"

    @property
    def is_users(self) -> bool:
        return is_user_file(self.code.co_filename)

    @property
    def is_function(self) -> bool:
        return bool(self.code.co_flags & inspect.CO_OPTIMIZED)

    @property
    def is_layer(self) -> bool:
        names = ("forward", "call", "__call__") if self.is_users else ("forward", "call")
        return self.code.co_name in names and self.code.co_varnames[:1] == ("self",)

    def variables(self) -> dict[str, Any]:
        pairs = variables.of_frame(self.frame).items()
        return {name: value for name, value in pairs if not name.startswith("__")}

    def value_of(self, node: ast.expr) -> Any:
        """A constant or a variable of this frame's code. Anything else would have to be run."""
        if not isinstance(node, ast.Name):
            return node.value if isinstance(node, ast.Constant) else None
        return self.variables().get(node.id, self.frame.f_globals.get(node.id))

    def statement(self) -> ast.stmt:
        return source.statement_at(self.code.co_filename, self.line)


class Leftover(NamedTuple):
    """Variables that no later line reads, and what only they keep in memory."""

    names: tuple[str, ...] = ()
    place: str = ""
    bytes: int = 0


class Stack:
    """The functions from the program's start to the failure. It keeps their variables alive."""

    def __init__(self, error: BaseException | None, caller: types.FrameType | None = None) -> None:
        """The frames are `caller`'s callers, `caller`, and then those of the error's traceback."""
        outer = list(traceback.walk_stack(caller))[::-1] if caller else []
        pairs = [*outer, *traceback.walk_tb(error.__traceback__ if error else None)]
        self.frames = [Frame(*x) for x in pairs if not is_own_file(x[0].f_code.co_filename)]
        self.users = [frame for frame in self.frames if frame.is_users]
        self.layers = [frame for frame in self.frames if frame.is_layer]
        self.line = self.users[-1].place if self.users else None
        # A step begins at the outermost layer, or else at a line that takes a gradient.
        starts = self.layers or [x for x in self.users if _GRADIENT_LINE.search(_text(x))]
        start = self.frames.index(starts[0]) + (not self.layers) if starts else len(self.frames)
        self.outside, self.inside = self.frames[:start], self.frames[start:]
        self.caller = next((frame for frame in reversed(self.outside) if frame.is_users), None)
        """The user's function that called the step."""
        if self.caller and not self.inside and _WAITING_LINE.search(_text(self.caller)):
            # An asynchronous call fails only where its result is read.
            frame, line = self.caller
            lines = range(line, max(frame.f_code.co_firstlineno - 1, line - _MOST_LINES_BACK), -1)
            callers = (Frame(frame, each) for each in lines)
            self.caller = next(filter(_call_in, callers), self.caller)

    @property
    def in_optimizer(self) -> bool:
        return any(map(_is_optimizers, self.frames))

    @property
    def in_library_loop(self) -> bool:
        return self.caller is not None and bool(_LOOP_LINE.search(_text(self.caller)))

    @property
    def is_eager_gradient(self) -> bool:
        text = _text(self.caller) if self.caller else ""
        return bool(_GRADIENT_LINE.search(text)) and "jit" not in text

    def runs(self, pattern: str) -> bool:
        return any(re.search(pattern, frame.code.co_name) for frame in self.frames)

    def phase(self) -> Phase | None:
        texts = [_text(frame) for frame in self.users]
        if any(map(_builds, self.frames)) or any(map(_BUILDING_LINE.search, texts[-1:])):
            return "building"
        if any(".init(" in text for text in texts):  # flax's `init` runs the layers.
            return "building"
        for frame in reversed(self.frames):
            if frame.is_layer:
                return "step"
            if _is_optimizers(frame):
                return "optimizer"
            if frame.code.co_name == "backward":
                return "backward"
        named = any(
            x.search(t) for x in (_STEP_LINE, _GRADIENT_LINE, _LOOP_LINE) for t in texts[-1:]
        )
        return "step" if named or self.inside or self.call() else None

    def trains(self) -> bool:
        """Does a backward pass follow, as far as the code tells?"""
        if self.in_optimizer or self.runs("^backward$|^train(ing)?_step$"):
            return True
        if not self.users:
            return True
        if self.runs("^(generate|evaluat|predict)") or _INFERS.search(_text(self.users[-1])):
            return False
        if self.layers and getattr(self.layers[0].variables().get("self"), "training", 1) is False:
            frames = [frame for frame in self.outside if frame.is_users]
            return any(
                flow.may_read(x.code, x.line, ("backward", "grad"), ["train"]) for x in frames
            )
        files = {frame.code.co_filename for frame in self.users}
        texts = ["".join(linecache.getlines(file)) for file in files]
        return any(not text or _TRAINS.search(text) for text in texts)

    def call(self) -> ast.Call | None:
        """The caller's call of a model or of a compiled function."""
        return _call_in(self.caller) if self.caller else None

    def inputs(self) -> dict[str, Any]:
        """The step's arguments by name, as far as they can be told."""
        if self.layers:
            code, found = self.layers[0].code, self.layers[0].variables()
            names = code.co_varnames[1 : code.co_argcount + code.co_kwonlyargcount]
            named = {name: found[name] for name in names if name in found}
            _, rest, keywords = inspect.getargs(code)
            # A wrapper, such as an adapter's, takes `*args` and `**kwargs`.
            named |= {f"{rest}[{i}]": x for i, x in enumerate(found.get(rest or "") or ())}
            return named | dict(found.get(keywords or "") or {})
        call, caller = self.call(), self.caller
        nodes = [*call.args, *(each.value for each in call.keywords)] if call else []
        return {x.id: caller.value_of(x) for x in nodes if caller and isinstance(x, ast.Name)}

    def declared_batch_size(self) -> int | None:
        call, caller = self.call(), self.caller
        given = (x.value for x in (call.keywords if call else ()) if x.arg == "batch_size")
        size = next((caller.value_of(node) for node in given if caller), None)
        return size if type(size) is int else None

    def replaced_arguments(self) -> dict[int, str]:
        """By position, the arguments that the call's result replaces: `state = step(state, x)`."""
        if (call := self.call()) is None or self.caller is None:
            return {}
        if "donate" in "".join(linecache.getlines(self.caller.code.co_filename)):
            return {}
        names = [x for x in ast.walk(self.caller.statement()) if isinstance(x, ast.Name)]
        stored = {name.id for name in names if isinstance(name.ctx, ast.Store)}
        return {
            i: x.id for i, x in enumerate(call.args) if isinstance(x, ast.Name) and x.id in stored
        }

    def add_step(self, found: Inventory, frames: list[Frame], depth: int) -> None:
        for frame in frames:
            named = frame.variables() if frame.is_function else {}
            layer = named.pop("self", None)
            prefix = f"{type(layer).__name__}.{frame.code.co_name}: " if frame.is_layer else ""
            found.add(
                ((prefix + name, x) for name, x in named.items()), "activations", False, depth
            )

    def add_variables(self, found: Inventory, pool: str, all_last: bool) -> Leftover:
        """Add what lies outside the step. Returns the part of it that the program is done with."""
        unread = {frame: list(_unread(frame)) for frame in self.outside if frame.is_users}
        # A framework's own frames come last, so that a tensor has the name that the user gave it.
        for frame in [*unread, *(frame for frame in self.frames if frame not in unread)]:
            named = frame.variables() if frame.is_function or frame.is_users else {}
            if frame in self.inside:
                named = {name: x for name, x in named.items() if name == "self"}
            if "self" in named and frame not in unread:
                named = {type(named["self"]).__name__: named.pop("self"), **named}
            roots = [
                (name, value)
                for name, value in named.items()
                if name not in unread.get(frame, ()) and not issubclass(type(value), BaseException)
            ]
            found.add(roots, "data", all_last or not frame.is_function)
        self.add_step(found, self.inside, depth=4)
        running = {frame.code.co_filename for frame in unread if not frame.is_function}
        others = variables.of_stacks([self.users[-1].frame] if self.users else [])
        globals_ = [
            (n, x) for at, n, x in others if not at.function_line and at.file not in running
        ]
        found.add(globals_, "data", True)
        leftovers = [
            _leftover(found, frame, names, pool, all_last) for frame, names in unread.items()
        ]
        return max(leftovers, key=lambda each: each.bytes, default=Leftover())


def _call_in(frame: Frame) -> ast.Call | None:
    for node in ast.walk(frame.statement()):
        if isinstance(node, ast.Call):
            callee = frame.value_of(node.func)
            is_frameworks = str(type(callee).__module__).startswith(_backends.known())
            if (
                is_frameworks
                or _is_model(callee)
                or _LOOP_LINE.search(f"{ast.unparse(node.func)}(")
            ):
                return node
    return None


def _unread(frame: Frame) -> Iterator[str]:
    shared, named = flow.shared_names(frame.code), frame.variables()
    for value in () if frame.is_function else named.values():  # A notebook's earlier cells.
        if type(value) is types.FunctionType:
            shared |= {*value.__code__.co_names, *flow.shared_names(value.__code__)}
    for name, value in named.items():
        is_candidate = name not in shared and not issubclass(type(value), _HOLDS_NOTHING)
        if is_candidate and not flow.may_read(frame.code, frame.line, [name]):
            yield name


_HOLDS_NOTHING = (types.ModuleType, type, str, int, float, types.FunctionType)


def _leftover(found: Inventory, frame: Frame, names: list[str], pool: str, lasts: bool) -> Leftover:
    def resident(inventory: Inventory) -> int:
        new = [x for key, x in inventory.holdings.items() if key not in before and x.pool == pool]
        return sum(each.resident() for each in new)

    named, before, sizes = frame.variables(), set(found.holdings), {}
    for name in names:
        (alone := found.branch()).add([(name, named[name])], "data", True)
        sizes[name] = resident(alone)
    found.add([(name, named[name]) for name in names], "data", lasts or not frame.is_function)
    size = resident(found)
    return Leftover(tuple(name for name in names if sizes[name] > size / 20), frame.place, size)


def size_of(named: dict[str, Any]) -> int:
    (found := Inventory()).add(named.items(), "data", True)
    return total(found.holdings.values())


def _text(frame: Frame) -> str:
    return _unparsed(frame.statement())


_unparsed = functools.lru_cache(maxsize=64)(ast.unparse)


def _is_model(value: Any) -> bool:
    return any(steps.role(value) == "model" for steps in _backends.parts("steps"))


def _is_optimizers(frame: Frame) -> bool:
    return module_of(frame.frame).startswith(optimizer_modules())


def _builds(frame: Frame) -> bool:
    if frame.code.co_name == "__init__":
        return _is_model(frame.variables().get("self")) and not _is_optimizers(frame)
    return not frame.is_users and bool(_BUILDS.fullmatch(frame.code.co_name))
