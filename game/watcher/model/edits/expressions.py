"""The small changes that can be made to one expression, such as `<` to `<=`."""

import ast
import copy
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TypeAlias

from game.watcher.model.bugs import Bug
from game.watcher.model.source import name_called

Change: TypeAlias = tuple[Bug, str | ast.expr]  # a kind of bug, and the code that would fix it

BOUNDS = {ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt}
OPPOSITES: dict[type, tuple[type[ast.cmpop], ...]] = {
    ast.Eq: (ast.NotEq,), ast.NotEq: (ast.Eq,), ast.In: (ast.NotIn,), ast.NotIn: (ast.In,),
    ast.Is: (ast.IsNot,), ast.IsNot: (ast.Is,),
    ast.Lt: (ast.Gt, ast.GtE), ast.Gt: (ast.Lt, ast.LtE),
    ast.LtE: (ast.GtE, ast.Gt), ast.GtE: (ast.LtE, ast.Lt),
}  # fmt: skip
OPERATORS: dict[type, tuple[type[ast.operator], ...]] = {
    ast.Add: (ast.Sub, ast.Mult), ast.Sub: (ast.Add,), ast.Mult: (ast.Add, ast.Pow),
    ast.Div: (ast.FloorDiv,), ast.FloorDiv: (ast.Mod, ast.Div), ast.Mod: (ast.FloorDiv,),
    ast.Pow: (ast.Mult,), ast.BitOr: (ast.BitAnd,), ast.BitAnd: (ast.BitOr,),
}  # fmt: skip
# Functions that students confuse. If a student wrote the key, try the value instead.
SIMILAR_FUNCTIONS = {
    "min": "max",
    "max": "min",
    "any": "all",
    "all": "any",
    "sum": "max",
    "append": "extend",
    "extend": "append",
}


def copy_node(node: ast.expr, **fields: object) -> ast.expr:
    """Return a shallow copy of `node` with new values for some fields."""
    new = copy.copy(node)
    vars(new).update(fields)
    return new


def rename_call(call: ast.Call, name: str) -> ast.expr:
    """Return a copy of `call` that calls `name`. With the name "g", `a.f(x)` becomes `a.g(x)`."""
    field = "id" if isinstance(call.func, ast.Name) else "attr"
    return copy_node(call, func=copy_node(call.func, **{field: name}))


def change_expression(
    node: ast.expr, names: Sequence[str], attributes: Sequence[str]
) -> Iterator[Change]:
    """Yield each small change to an expression, with the kind of bug that it would fix.

    `names` and `attributes` are the variables and attributes that can replace the current ones.
    """
    match node:
        case ast.Compare():
            yield from _change_comparison(node)
        case ast.Constant(value=bool() | None as value):
            yield from ((Bug.WRONG_RESULT, repr(x)) for x in (None, False, True) if x is not value)
        case ast.Constant(value=int() as number):
            typos = [number // 10, number * 10] if number >= 10 else []  # for 100, try 10 and 1000
            numbers = dict.fromkeys([number + 1, number - 1, -number, 0, 1, *typos])
            yield from ((Bug.WRONG_NUMBER, str(other)) for other in numbers if other != number)
        case ast.BoolOp():
            operator = ast.Or() if isinstance(node.op, ast.And) else ast.And()
            yield Bug.REVERSED_TEST, copy_node(node, op=operator)
        case ast.UnaryOp(op=ast.Not()):
            yield Bug.REVERSED_TEST, node.operand
        case ast.UnaryOp(op=ast.USub()):
            yield Bug.WRONG_NUMBER, node.operand
        case ast.BinOp():
            yield from _change_arithmetic(node)
        case ast.Subscript(value=ast.Subscript() as row):
            swapped = copy_node(node, value=copy_node(row, slice=node.slice), slice=row.slice)
            yield Bug.SWAPPED_NAMES, swapped
        case ast.Subscript(slice=ast.Slice() as part):
            for other in (*_flip_slice(part), *_trim_slice(part)):
                yield Bug.WRONG_END, copy_node(node, slice=other)
        case ast.Tuple(elts=parts) | ast.List(elts=parts) if len(parts) < 7:
            for order in _swap_neighbours(parts):
                yield Bug.SWAPPED_NAMES, copy_node(node, elts=order)
        case ast.Call():
            yield from _change_call(node)
        case ast.Name(ctx=ast.Load()):
            yield from ((Bug.WRONG_NAME, name) for name in names if name != node.id)
        case ast.Attribute() if node.attr in attributes:
            yield from (
                (Bug.WRONG_NAME, copy_node(node, attr=x)) for x in attributes if x != node.attr
            )


def _flip_slice(part: ast.Slice) -> Iterator[ast.expr]:
    """Yield slices that keep the other end: `[:n]` and `[:-n]` for `[n:]`, and the reverse."""
    for bound in filter(None, (part.lower, part.upper)):
        opposite = (
            bound.operand if isinstance(bound, ast.UnaryOp) else ast.UnaryOp(ast.USub(), bound)
        )
        for each in (bound, opposite):
            yield ast.Slice(upper=each) if bound is part.lower else ast.Slice(lower=each)


def _trim_slice(part: ast.Slice) -> Iterator[ast.expr]:
    """Yield a slice that omits an item at the other end too: `[1:-1]` for `[1:]` or `[:-1]`."""
    if part.lower and not part.upper:
        yield copy_node(part, upper=ast.UnaryOp(ast.USub(), ast.Constant(1)))
    elif part.upper and not part.lower:
        yield copy_node(part, lower=ast.Constant(1))


def _swap_neighbours(parts: list[ast.expr]) -> Iterator[list[ast.expr]]:
    """Yield each copy of `parts` in which two neighbouring items are swapped."""
    for index, (a, b) in enumerate(pairwise(parts)):
        yield [*parts[:index], b, a, *parts[index + 2 :]]


def _change_comparison(node: ast.Compare) -> Iterator[Change]:
    for index, operator in enumerate(node.ops):
        kind = type(operator)
        bounds = [BOUNDS[kind]] if kind in BOUNDS else []
        if kind is ast.Eq:
            bounds = [ast.LtE, ast.GtE]
        for bug, others in ((Bug.WRONG_BOUND, bounds), (Bug.REVERSED_TEST, OPPOSITES[kind])):
            for other in others:
                yield bug, copy_node(node, ops=[*node.ops[:index], other(), *node.ops[index + 1 :]])


def _change_arithmetic(node: ast.BinOp) -> Iterator[Change]:
    for other in OPERATORS.get(type(node.op), ()):
        yield Bug.WRONG_OPERATOR, copy_node(node, op=other())
    if not isinstance(node.op, ast.Mult):
        yield Bug.SWAPPED_NAMES, copy_node(node, left=node.right, right=node.left)
    for kept, dropped in ((node.left, node.right), (node.right, node.left)):
        if isinstance(dropped, ast.Constant) and isinstance(node.op, ast.Add | ast.Sub):
            yield Bug.OFF_BY_ONE, kept
        if isinstance(node.op, ast.Mult) and isinstance(kept, ast.List) and len(kept.elts) == 1:
            row, times = ast.unparse(kept.elts[0]), ast.unparse(dropped)
            row = f"list({row})" if row.isidentifier() else row
            yield Bug.SHARED_ROWS, f"[{row} for _ in range({times})]"


def _change_call(node: ast.Call) -> Iterator[Change]:
    name = name_called(node)
    for order in _swap_neighbours(node.args):
        yield Bug.SWAPPED_NAMES, copy_node(node, args=order)
    if name in SIMILAR_FUNCTIONS:
        yield Bug.WRONG_OPERATOR, rename_call(node, SIMILAR_FUNCTIONS[name])
    if name == "len" and node.args:
        inside = ast.unparse(node.args[0])
        yield Bug.WRONG_LENGTH, f"len({inside[:-3] if inside.endswith('[0]') else inside + '[0]'})"
    if name == "copy":
        inside = ast.unparse(node.args[0] if node.args else getattr(node.func, "value", node))
        yield Bug.MISSING_COPY, f"[list(row) for row in {inside}]"
    if name == "pop" and len(node.args) < 2:
        yield Bug.WRONG_UNDO, copy_node(node, args=[] if node.args else [ast.Constant(0)])


def change_value(node: ast.expr) -> Iterator[Change]:
    """Yield the extra changes for an expression that is passed, stored, compared or returned."""
    is_a_name = isinstance(node, ast.Name | ast.Attribute)
    if is_a_name or isinstance(node, ast.Call | ast.BinOp | ast.Subscript):
        for operator in (ast.Add(), ast.Sub()):
            yield Bug.OFF_BY_ONE, ast.BinOp(node, operator, ast.Constant(1))
    if is_a_name:
        text = ast.unparse(node)
        yield Bug.MISSING_COPY, f"{text}.copy()"
        yield Bug.MISSING_COPY, f"[list(row) for row in {text}]"
        yield Bug.OFF_BY_ONE, f"{text}[1:]"
        yield Bug.REVERSED_TEST, ast.UnaryOp(ast.Not(), node)


def change_condition(node: ast.expr) -> Iterator[Change]:
    """Yield the extra changes for a condition: negate it, or compare it with None."""
    yield Bug.REVERSED_TEST, ast.UnaryOp(ast.Not(), node)
    match node:
        case ast.Name() | ast.NamedExpr():
            yield Bug.EMPTY_ANSWER, ast.Compare(node, [ast.IsNot()], [ast.Constant(None)])
        case ast.UnaryOp(op=ast.Not(), operand=ast.Name() as name):
            yield Bug.EMPTY_ANSWER, ast.Compare(name, [ast.Is()], [ast.Constant(None)])


def add_lower_bound(node: ast.expr) -> str | None:
    """Add a check for a negative index to a test like `row < rows` or `row >= rows`.

    Return the new test as text, or None for any other kind of expression.
    """
    if not isinstance(node, ast.Compare) or len(node.ops) > 1:
        return None
    if isinstance(node.comparators[0], ast.Constant):
        return None
    if isinstance(node.ops[0], ast.Lt | ast.LtE):
        return f"0 <= {ast.unparse(node)}"
    if isinstance(node.ops[0], ast.Gt | ast.GtE):
        return f"({ast.unparse(node.left)} < 0 or {ast.unparse(node)})"
    return None


def switch_bound(node: ast.expr) -> str | None:
    """Return "a <= b" for `a < b`, "a > b" for `a >= b`, and so on. For other code, return None."""
    if isinstance(node, ast.Compare) and len(node.ops) == 1 and type(node.ops[0]) in BOUNDS:
        return ast.unparse(copy_node(node, ops=[BOUNDS[type(node.ops[0])]()]))
    return None


def add_missing_moves(node: ast.expr) -> str | None:
    """Return the code of a list of moves on a grid, with its missing directions added.

    For example, `[(0, 1), (1, 0), (0, -1)]` also gets `(-1, 0)`. Return None if `node` is not such
    a list, if no direction is missing, or if more than half of the directions are missing.
    """
    try:
        moves = [(int(a), int(b)) for a, b in ast.literal_eval(node)]
    except (ValueError, TypeError):
        return None
    mirrored = {
        (x * a, y * b)
        for p, q in moves
        for a, b in ((p, q), (q, p))
        for x in (1, -1)
        for y in (1, -1)
    }
    missing = sorted(mirrored - set(moves))
    return str([*dict.fromkeys(moves), *missing]) if 0 < len(missing) <= len(moves) else None
