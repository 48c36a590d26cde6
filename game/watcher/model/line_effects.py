"""Finds what each line of a program may change, by reading its source code.

The recorder uses this to save time: it checks objects only after a line that may change them.
"""

import ast
from collections import deque
from enum import IntEnum

from game.watcher.model.source import Definition, Source

# fmt: off
READING_NODES = (
    ast.If | ast.While | ast.For | ast.Return | ast.Assign | ast.AnnAssign | ast.Expr | ast.Assert
    | ast.Pass | ast.Break | ast.Continue | ast.BinOp | ast.BoolOp | ast.UnaryOp | ast.Compare
    | ast.IfExp | ast.Constant | ast.Tuple | ast.List | ast.Set | ast.Dict | ast.Slice | ast.Starred
    | ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp | ast.NamedExpr | ast.Lambda
    | ast.JoinedStr | ast.FormattedValue
)
READING_BUILTINS = frozenset([
    "abs", "all", "any", "bool", "chr", "dict", "divmod", "enumerate", "float", "int", "isinstance",
    "len", "list", "max", "min", "ord", "print", "range", "reversed", "round", "set", "sorted",
    "str", "sum", "tuple", "type", "zip",
])
# fmt: on
CONTAINER_METHODS = frozenset(name for kind in (list, dict, set, deque) for name in dir(kind))


class LineEffect(IntEnum):
    """What a line may change when it runs."""

    NONE = 0
    LOCALS = 1  # the line may assign to local variables, but changes no object
    ANYTHING = 2


def find_line_effects(source: Source) -> dict[int, LineEffect]:
    """Return the effect of each statement in `source`, by the number of its first line.

    Calling a function from the same file counts as changing nothing, because the lines of that
    function are checked separately.
    """
    nodes = list(ast.walk(source.tree))
    shared = {name for n in nodes if isinstance(n, ast.Global | ast.Nonlocal) for name in n.names}
    rebound = {n.id for n in nodes if isinstance(n, ast.Name) and not isinstance(n.ctx, ast.Load)}
    rebound |= {n.arg for n in nodes if isinstance(n, ast.arg)} | {n for n, _ in source.imports}
    own = {node.name for node in nodes if isinstance(node, Definition)}
    functions, methods = (own | READING_BUILTINS) - rebound, own - CONTAINER_METHODS

    def find_effect(node: ast.AST) -> LineEffect:
        match node:
            case ast.Name(id=name, ctx=ast.Store()) if name not in shared:
                return LineEffect.LOCALS
            case ast.AugAssign(op=ast.Add() | ast.Sub(), value=ast.Constant(value=int())):
                return LineEffect.NONE  # in `n += 1`, the name `n` is checked as its own node
            case ast.Call(func=ast.Name(id=name)) if name in functions:
                return LineEffect.NONE
            case ast.Call(func=ast.Attribute(attr=name, value=ast.Name(id="self"))):
                return LineEffect.NONE if name in methods else LineEffect.ANYTHING
        is_read = isinstance(getattr(node, "ctx", None), ast.Load)
        is_only_read = is_read or isinstance(node, READING_NODES)
        return LineEffect.NONE if is_only_read else LineEffect.ANYTHING

    effects: dict[int, LineEffect] = {}
    for node in nodes:
        if isinstance(node, ast.stmt | ast.expr | ast.ExceptHandler):
            line = source.start_of(node.lineno)
            effects[line] = max(effects.get(line, LineEffect.NONE), find_effect(node))
    return effects
