"""Reading the user's source for what it does with a variable."""

import ast
import functools
import linecache
from collections.abc import Collection, Iterator

_ADDS = frozenset(
    {"append", "appendleft", "add", "extend", "insert", "put", "setdefault", "update"}
)
_STEM = 7  # Letters that make two names alike, as `py_function` and `_py_funcs` are.
_LOOPS = (ast.For, ast.AsyncFor, ast.While)
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


@functools.lru_cache(maxsize=256)
def line_that_grows(file: str, name: str, function_line: int | None, surely: bool) -> int | None:
    """The line of `file` that most plainly adds to a variable, attribute or key called `name`.

    With `function_line`, only the function that starts there is searched. Unless `surely`, a line
    that sets it once will do.
    """
    writes = _writes(_scope(file, function_line), name, in_loop=False)
    found = (write for write in writes if not surely or write[:2] > (0, False))
    return max(found, default=(0, False, None))[2]


def statement_at(file: str, line: int) -> ast.stmt:
    """The simple statement that has this line, or `pass` if there is none."""
    statements = (node for node in ast.walk(_scope(file, None)) if isinstance(node, ast.stmt))
    simple = (node for node in statements if not hasattr(node, "body"))
    return next((x for x in simple if x.lineno <= line <= (x.end_lineno or 0)), ast.Pass())


def call_of(file: str, names: Collection[str]) -> str | None:
    """The "file:line" of the first of these keywords or functions that a call in `file` uses."""
    calls = [node for node in ast.walk(_scope(file, None)) if isinstance(node, ast.Call)]
    for name in names:
        for call in calls:
            keyword = next((each for each in call.keywords if each.arg == name), None)
            if keyword or name in _names(call.func):
                return f"{file}:{(keyword or call).lineno}"
    return None


def use_of(file: str, dotted: str, like: str = "", only: str | None = None) -> str | None:
    """The "file:line" of a call into the package of this dotted name.

    A function named `like` the objects that pile up is likeliest, then one that a loop repeats.
    """
    module, package = _scope(file, None), dotted.partition(".")[0]
    imported = {
        alias.asname or alias.name.partition(".")[0]
        for node in ast.walk(module)
        if isinstance(node, ast.Import | ast.ImportFrom)
        for alias in node.names
        if (getattr(node, "module", None) or alias.name).partition(".")[0] == package
    }
    blocks = (node for node in ast.walk(module) if isinstance(node, (*_LOOPS, *_FUNCTIONS)))
    repeated = {id(node) for block in blocks for node in ast.walk(block)}
    names = f"{like} {dotted.removeprefix(package)}".lower()
    ranked = [
        (name[:_STEM] in names, id(node) in repeated, -node.lineno)
        for node in ast.walk(module)
        if isinstance(node, ast.Call)
        for parts in [ast.unparse(node.func).split(".")]
        if parts[0] in imported and only in (None, name := parts[-1].lower())
    ]
    return f"{file}:{-max(ranked)[2]}" if ranked else None


def line_in_a_dataset(file: str, stores: bool) -> str | None:
    """Where a method that gives items `stores` something, or else where what it reads is made."""
    module = _scope(file, None)
    for method in ast.walk(module):
        if isinstance(method, _FUNCTIONS) and method.name in ("__getitem__", "__iter__"):
            names = {node.attr for node in ast.walk(method) if isinstance(node, ast.Attribute)}
            within = method if stores else module
            if writes := [write for name in names for write in _writes(within, name, False)]:
                return f"{file}:{max(writes)[2]}"
    return call_of(file, ["num_workers"])


@functools.lru_cache(maxsize=256)
def fills_a_cache(location: str | None) -> bool:
    """Does this line store under a key, in code that also asks whether the key is there?"""
    file, _, line = (location or ":0").rpartition(":")
    for block in ast.walk(_scope(file, None)):
        if isinstance(block, (*_FUNCTIONS, *_LOOPS)):
            stores = [n for n in ast.walk(block) if isinstance(n, ast.Subscript)]
            for store in (
                n for n in stores if isinstance(n.ctx, ast.Store) and n.lineno == int(line)
            ):
                owner, text = ast.unparse(store.value), ast.unparse(block)
                if any(ask in text for ask in (f" in {owner}:", f"{owner}.get(", "KeyError")):
                    return True
    return False


@functools.lru_cache(maxsize=256)
def is_made_anew(file: str, name: str, function_line: int | None, in_loops_only: bool) -> bool:
    """Is this variable set afresh in each turn of its loops, or else in each call of its function?

    Then nothing of an earlier step is in it, though its values may well get longer.
    """
    scope = _scope(file, function_line)
    for node in ast.walk(scope):
        if isinstance(node, ast.Global | ast.Nonlocal) and name in node.names:
            return False
    turns = [_turn(node) for node in _in_order(scope) if isinstance(node, _LOOPS)]
    firsts = [first for turn in turns if (first := _first_use(turn, name)) is not None]
    if firsts:
        return all(isinstance(first.ctx, ast.Store) for first in firsts)
    return isinstance(scope, _FUNCTIONS) and not in_loops_only


@functools.lru_cache(maxsize=8)
def _scope(file: str, function_line: int | None) -> ast.AST:
    try:
        module = ast.parse("".join(linecache.getlines(file)))
    except (SyntaxError, ValueError):
        return ast.Pass()
    for node in ast.walk(module):
        if isinstance(node, _FUNCTIONS) and function_line == _first_line(node):
            return node
    return module


def _first_line(function: ast.FunctionDef | ast.AsyncFunctionDef) -> int:
    return min([function.lineno, *(each.lineno for each in function.decorator_list)])


def _turn(loop: ast.For | ast.AsyncFor | ast.While) -> list[ast.AST]:
    return [loop.test if isinstance(loop, ast.While) else loop.target, *loop.body]


def _first_use(code: list[ast.AST], name: str) -> ast.Name | None:
    nodes = (node for part in code for node in _in_order(part))
    return next((node for node in nodes if isinstance(node, ast.Name) and node.id == name), None)


def _in_order(node: ast.AST) -> Iterator[ast.AST]:
    """What runs when `node` does, with values before the names that they are assigned to."""
    yield node
    if isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name):
        yield ast.Name(node.target.id, ast.Load())
    for child in sorted(ast.iter_child_nodes(node), key=lambda child: _is_target(child, node)):
        if not isinstance(child, _FUNCTIONS):
            yield from _in_order(child)


def _is_target(child: ast.AST, parent: ast.AST) -> bool:
    is_assignment = isinstance(parent, ast.Assign | ast.AnnAssign | ast.NamedExpr)
    return is_assignment and child is not getattr(parent, "value", None)


def _writes(node: ast.AST, name: str, in_loop: bool) -> Iterator[tuple[int, bool, int]]:
    """Each write to `name`: how surely it adds, whether it is in a loop, and its line."""
    match node:
        case ast.Call(func=ast.Attribute(value=owner, attr=method)) if method in _ADDS:
            if name in _names(owner):
                yield 2, in_loop, node.lineno
        case ast.Call(func=ast.Attribute(attr=method)):
            # `register_forward_hook` adds to `_forward_hooks`.
            if name == f"_{method.removeprefix('register_')}s".replace("_full", ""):
                yield 2, in_loop, node.lineno
        case ast.AugAssign(target=target) if name in _names(target):
            yield 2, in_loop, node.lineno
        case ast.Assign(targets=targets, value=value):
            for target in (part for each in targets for part in getattr(each, "elts", [each])):
                if name in _names(target):
                    feeds_itself = any(name in _names(part) for part in ast.walk(value))
                    may_add = feeds_itself or isinstance(target, ast.Subscript)
                    yield int(may_add), in_loop, node.lineno
    for child in ast.iter_child_nodes(node):
        yield from _writes(child, name, in_loop or isinstance(node, _LOOPS))


def _names(node: ast.AST) -> set[object]:
    """What an expression ends in: `self.logs["loss"]` gives "logs" and "loss"."""
    match node:
        case ast.Name(id=name) | ast.Attribute(attr=name):
            return {name}
        case ast.Subscript(value=owner, slice=key):
            return _names(owner) | {getattr(key, "value", None)}
        case ast.Call(func=ast.Attribute(value=owner, attr="setdefault"), args=[key, *_]):
            return _names(owner) | {getattr(key, "value", None)}
    return set()
