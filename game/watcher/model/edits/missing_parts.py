"""Larger edits within one line. They add, remove or replace a part of an expression."""

import ast
from collections.abc import Iterator
from functools import lru_cache

from game.watcher.model.bugs import Bug
from game.watcher.model.edits.edit import Edit, Editor
from game.watcher.model.edits.expressions import Change, copy_node, rename_call
from game.watcher.model.edits.material import Material
from game.watcher.model.edits.within_a_line import format_replacement, walk_expressions
from game.watcher.model.source import name_called

STORING_METHODS = "append", "extend", "add"
HAS_A_VALUE = ast.Return | ast.Assign | ast.AugAssign | ast.Yield


def make_part_edits(editor: Editor, material: Material) -> Iterator[Edit]:
    """Yield the larger edits of every expression in a function."""
    for statement in material.statements:
        for node, parent in walk_expressions(statement):
            for bug, new in _propose_changes(node, parent, material):
                text = format_replacement(new, editor.text(node), node, parent)
                yield editor.make_edit(bug, node, text)


def _propose_changes(node: ast.expr, parent: ast.AST, material: Material) -> Iterator[Change]:
    """Yield the larger changes to an expression. They depend on how `parent` uses it."""
    if node is getattr(parent, "func", None) or isinstance(getattr(node, "ctx", None), ast.Store):
        return
    yield from _remove_part_or_rename(node, material)
    is_a_receiver = parent in material.own_calls or name_called(parent) in STORING_METHODS
    is_argument = isinstance(parent, ast.Call) and node in parent.args and is_a_receiver
    if node is getattr(parent, "test", None):
        yield from _combine_conditions(node, parent, material)
    elif isinstance(parent, ast.Compare) and isinstance(node, ast.BinOp):
        yield Bug.MISSING_PART, f"abs({ast.unparse(node)})"
    elif is_argument or (isinstance(parent, HAS_A_VALUE) and node is parent.value):
        yield from _combine_terms(node, material, is_argument=is_argument)
    elif isinstance(parent, ast.Slice) and isinstance(node, ast.Constant):
        yield from ((Bug.WRONG_VALUE, text) for text in (*material.lengths, *material.names))
    elif isinstance(parent, ast.BinOp):
        yield from ((Bug.MISSING_CALL, call) for call in material.make_calls_with(node))


def _remove_part_or_rename(node: ast.expr, material: Material) -> Iterator[Change]:
    """Yield changes that remove a part of the expression, or that call another function."""
    match node:
        case ast.Call(args=[first, *_]):
            yield Bug.NEEDLESS_PART, first
        case ast.BinOp(left=left, right=right):
            yield from ((Bug.NEEDLESS_PART, part) for part in (left, right))
        case ast.BoolOp(values=parts):
            for index in range(len(parts)):
                yield Bug.NEEDLESS_PART, copy_node(node, values=parts[:index] + parts[index + 1 :])
    if isinstance(node, ast.Call) and node in material.own_calls:
        for other in (f.name for f in material.functions if f.name != name_called(node)):
            yield Bug.WRONG_FUNCTION, rename_call(node, other)


def _combine_conditions(test: ast.expr, parent: ast.AST, material: Material) -> Iterator[Change]:
    """Yield changes to a condition `a` that use a condition `b`: `b or a`, `not b and a`, `b`."""
    is_a_base_case = isinstance(parent, ast.If) and isinstance(parent.body[-1], ast.Return)
    wider = Bug.NARROW_BASE_CASE if is_a_base_case else Bug.MISSING_PART
    for other in map(_parse, material.conditions):
        yield wider, ast.BoolOp(ast.Or(), [other, test])
        yield Bug.MISSING_PART, ast.BoolOp(ast.And(), [ast.UnaryOp(ast.Not(), other), test])
        yield Bug.REVERSED_TEST, other


def _combine_terms(value: ast.expr, material: Material, *, is_argument: bool) -> Iterator[Change]:
    """Yield larger changes to a value. For `x`, these include `f(x)`, `[x]`, `y` and `x + y`.

    `is_argument` is true if the value is passed to a function.
    """
    yield from ((Bug.MISSING_CALL, call) for call in material.make_calls_with(value))
    yield Bug.MISSING_PART, ast.List([value])
    is_a_constant = isinstance(value, ast.Constant) or ast.unparse(value) in ("[]", "[[]]")
    for term in map(_parse, material.terms):
        yield (Bug.MISSING_PART if is_a_constant else Bug.WRONG_VALUE), term
        if is_a_constant and not isinstance(getattr(value, "value", None), int):
            continue
        for operator in (ast.Add(), ast.Sub() if is_argument else ast.Mult()):
            yield Bug.MISSING_PART, ast.BinOp(value, operator, term)
        yield Bug.MISSING_PART, ast.BinOp(term, ast.Add(), value)
        if name_called(term) == material.function.name and not is_argument:
            yield from (
                (Bug.MISSING_PART, ast.BoolOp(op, [value, term])) for op in (ast.And(), ast.Or())
            )


@lru_cache(1024)
def _parse(text: str) -> ast.expr:
    return ast.parse(text, mode="eval").body
