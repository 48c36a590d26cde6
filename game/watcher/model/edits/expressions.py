"""Edits within one expression."""

import ast
import copy
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TypeAlias

from game.watcher.model.bugs import Bug
from game.watcher.model.source import name_called

Change: TypeAlias = tuple[Bug, str | ast.expr]  # a kind of bug, and what to write instead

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
TWINS = {
    "min": "max",
    "max": "min",
    "any": "all",
    "all": "any",
    "sum": "max",
    "append": "extend",
    "extend": "append",
}


def changed(node: ast.expr, **fields: object) -> ast.expr:
    new = copy.copy(node)
    vars(new).update(fields)
    return new


def with_other_function(call: ast.Call, name: str) -> ast.expr:
    """A method keeps its owner."""
    field = "id" if isinstance(call.func, ast.Name) else "attr"
    return changed(call, func=changed(call.func, **{field: name}))


def changes_to(node: ast.expr, names: Sequence[str], attributes: Sequence[str]) -> Iterator[Change]:
    """`names` and `attributes` are those that could stand in its place."""
    match node:
        case ast.Compare():
            yield from _comparisons(node)
        case ast.Constant(value=bool() | None as value):
            yield from ((Bug.WRONG_RESULT, repr(x)) for x in (None, False, True) if x is not value)
        case ast.Constant(value=int() as number):
            numbers = dict.fromkeys([number + 1, number - 1, -number, 0, 1])
            yield from ((Bug.WRONG_NUMBER, str(other)) for other in numbers if other != number)
        case ast.BoolOp():
            yield (
                Bug.REVERSED_TEST,
                changed(node, op=ast.Or() if isinstance(node.op, ast.And) else ast.And()),
            )
        case ast.UnaryOp(op=ast.Not()):
            yield Bug.REVERSED_TEST, node.operand
        case ast.UnaryOp(op=ast.USub()):
            yield Bug.WRONG_NUMBER, node.operand
        case ast.BinOp():
            yield from _arithmetic(node)
        case ast.Subscript(value=ast.Subscript() as row):
            yield (
                Bug.SWAPPED_NAMES,
                changed(node, value=changed(row, slice=node.slice), slice=row.slice),
            )
        case ast.Subscript(slice=ast.Slice() as part):
            yield from ((Bug.WRONG_END, changed(node, slice=each)) for each in _other_ends(part))
        case ast.Tuple(elts=parts) | ast.List(elts=parts) if len(parts) < 7:
            yield from ((Bug.SWAPPED_NAMES, changed(node, elts=order)) for order in _swaps(parts))
        case ast.Call():
            yield from _calls(node)
        case ast.Name(ctx=ast.Load()):
            yield from ((Bug.WRONG_NAME, name) for name in names if name != node.id)
        case ast.Attribute():
            others = dict.fromkeys(
                name for name in attributes if name != node.attr and node.attr in attributes
            )
            yield from ((Bug.WRONG_NAME, changed(node, attr=str(name))) for name in others)


def _other_ends(part: ast.Slice) -> Iterator[ast.expr]:
    """`[:n]` and `[:-n]` for `[n:]`, and the other way round."""
    for bound in filter(None, (part.lower, part.upper)):
        opposite = (
            bound.operand if isinstance(bound, ast.UnaryOp) else ast.UnaryOp(ast.USub(), bound)
        )
        for each in (bound, opposite):
            yield ast.Slice(upper=each) if bound is part.lower else ast.Slice(lower=each)


def _swaps(parts: list[ast.expr]) -> Iterator[list[ast.expr]]:
    for index, (a, b) in enumerate(pairwise(parts)):
        yield [*parts[:index], b, a, *parts[index + 2 :]]


def _comparisons(node: ast.Compare) -> Iterator[Change]:
    for index, operator in enumerate(node.ops):
        kind = type(operator)
        bounds = [BOUNDS[kind]] if kind in BOUNDS else []
        if kind is ast.Eq:
            bounds = [ast.LtE, ast.GtE]
        for name, others in ((Bug.WRONG_BOUND, bounds), (Bug.REVERSED_TEST, OPPOSITES[kind])):
            for other in others:
                yield name, changed(node, ops=[*node.ops[:index], other(), *node.ops[index + 1 :]])


def _arithmetic(node: ast.BinOp) -> Iterator[Change]:
    for other in OPERATORS.get(type(node.op), ()):
        yield Bug.WRONG_OPERATOR, changed(node, op=other())
    if not isinstance(node.op, ast.Mult):
        yield Bug.SWAPPED_NAMES, changed(node, left=node.right, right=node.left)
    for kept, dropped in ((node.left, node.right), (node.right, node.left)):
        if isinstance(dropped, ast.Constant) and isinstance(node.op, ast.Add | ast.Sub):
            yield Bug.OFF_BY_ONE, kept
        is_a_list = isinstance(kept, ast.List) and len(kept.elts) == 1
        if isinstance(node.op, ast.Mult) and isinstance(kept, ast.List) and is_a_list:
            row, times = ast.unparse(kept.elts[0]), ast.unparse(dropped)
            row = f"list({row})" if row.isidentifier() else row
            yield Bug.SHARED_ROWS, f"[{row} for _ in range({times})]"


def _calls(node: ast.Call) -> Iterator[Change]:
    name = name_called(node)
    yield from ((Bug.SWAPPED_NAMES, changed(node, args=order)) for order in _swaps(node.args))
    if name in TWINS:
        yield Bug.WRONG_OPERATOR, with_other_function(node, TWINS[name])
    if name == "len" and node.args:
        inside = ast.unparse(node.args[0])
        yield Bug.WRONG_LENGTH, f"len({inside[:-3] if inside.endswith('[0]') else inside + '[0]'})"
    if name == "copy":
        inside = ast.unparse(node.args[0] if node.args else getattr(node.func, "value", node))
        yield Bug.MISSING_COPY, f"[list(row) for row in {inside}]"
    if name == "pop" and len(node.args) < 2:
        yield Bug.WRONG_UNDO, changed(node, args=[] if node.args else [ast.Constant(0)])


def changes_to_a_value(node: ast.expr) -> Iterator[Change]:
    """For an expression that is passed, stored, compared or returned."""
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


def changes_to_a_condition(node: ast.expr) -> Iterator[Change]:
    yield Bug.REVERSED_TEST, ast.UnaryOp(ast.Not(), node)
    match node:
        case ast.Name() | ast.NamedExpr():
            yield Bug.EMPTY_ANSWER, ast.Compare(node, [ast.IsNot()], [ast.Constant(None)])
        case ast.UnaryOp(op=ast.Not(), operand=ast.Name() as name):
            yield Bug.EMPTY_ANSWER, ast.Compare(name, [ast.Is()], [ast.Constant(None)])


def with_lower_bound(node: ast.expr) -> str | None:
    """`row < rows` or `row >= rows`, with the test for a negative index that it lacks."""
    if not isinstance(node, ast.Compare) or len(node.ops) > 1:
        return None
    if isinstance(node.comparators[0], ast.Constant):
        return None
    if isinstance(node.ops[0], ast.Lt | ast.LtE):
        return f"0 <= {ast.unparse(node)}"
    if isinstance(node.ops[0], ast.Gt | ast.GtE):
        return f"({ast.unparse(node.left)} < 0 or {ast.unparse(node)})"
    return None


def with_other_bound(node: ast.expr) -> str | None:
    """`<` for `<=`, and so on."""
    if isinstance(node, ast.Compare) and len(node.ops) == 1 and type(node.ops[0]) in BOUNDS:
        return ast.unparse(changed(node, ops=[BOUNDS[type(node.ops[0])]()]))
    return None


def with_every_move(node: ast.expr) -> str | None:
    """A list of pairs, with the mirror images that it lacks."""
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
