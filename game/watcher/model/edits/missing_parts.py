"""Larger edits of one line. They add or put in a part that the function already has elsewhere."""

import ast
from collections.abc import Iterator
from functools import lru_cache

from game.watcher.model.bugs import Bug
from game.watcher.model.edits.edit import Edit, Editor
from game.watcher.model.edits.expressions import Change, changed, with_other_function
from game.watcher.model.edits.material import Material
from game.watcher.model.edits.within_a_line import expressions_of, with_brackets
from game.watcher.model.source import name_called

STORING_METHODS = "append", "extend", "add"
HAS_A_VALUE = ast.Return | ast.Assign | ast.AugAssign | ast.Yield


def part_edits(editor: Editor, material: Material) -> Iterator[Edit]:
    for statement in material.statements:
        for node, parent in expressions_of(statement):
            for bug, new in _changes(node, parent, material):
                text = with_brackets(new, editor.text(node), node, parent)
                yield editor.edit(bug, node, text)


def _changes(node: ast.expr, parent: ast.AST, material: Material) -> Iterator[Change]:
    if node is getattr(parent, "func", None) or isinstance(getattr(node, "ctx", None), ast.Store):
        return
    yield from _with_less_or_another_function(node, material)
    is_a_receiver = parent in material.own_calls or name_called(parent) in STORING_METHODS
    is_handed_on = isinstance(parent, ast.Call) and node in parent.args and is_a_receiver
    if node is getattr(parent, "test", None):
        yield from _wider_or_narrower(node, parent, material)
    elif isinstance(parent, ast.Compare) and isinstance(node, ast.BinOp):
        yield Bug.MISSING_PART, f"abs({ast.unparse(node)})"
    elif is_handed_on or (isinstance(parent, HAS_A_VALUE) and node is parent.value):
        yield from _with_a_term(node, material, is_handed_on=is_handed_on)
    elif isinstance(parent, ast.Slice) and isinstance(node, ast.Constant):
        yield from ((Bug.WRONG_VALUE, text) for text in (*material.lengths, *material.names))
    elif isinstance(parent, ast.BinOp):
        yield from ((Bug.MISSING_CALL, call) for call in material.calls_with(node))


def _with_less_or_another_function(node: ast.expr, material: Material) -> Iterator[Change]:
    match node:
        case ast.Call(args=[first, *_]):
            yield Bug.NEEDLESS_PART, first
        case ast.BinOp(left=left, right=right):
            yield from ((Bug.NEEDLESS_PART, part) for part in (left, right))
        case ast.BoolOp(values=parts):
            for index in range(len(parts)):
                yield Bug.NEEDLESS_PART, changed(node, values=parts[:index] + parts[index + 1 :])
    if isinstance(node, ast.Call) and node in material.own_calls:
        for other in (f.name for f in material.functions if f.name != name_called(node)):
            yield Bug.WRONG_FUNCTION, with_other_function(node, other)


def _wider_or_narrower(test: ast.expr, parent: ast.AST, material: Material) -> Iterator[Change]:
    is_a_base_case = isinstance(parent, ast.If) and isinstance(parent.body[-1], ast.Return)
    wider = Bug.NARROW_BASE_CASE if is_a_base_case else Bug.MISSING_PART
    for other in map(_parse, material.conditions):
        yield wider, ast.BoolOp(ast.Or(), [other, test])
        yield Bug.MISSING_PART, ast.BoolOp(ast.And(), [ast.UnaryOp(ast.Not(), other), test])
        yield Bug.REVERSED_TEST, other


def _with_a_term(value: ast.expr, material: Material, *, is_handed_on: bool) -> Iterator[Change]:
    yield from ((Bug.MISSING_CALL, call) for call in material.calls_with(value))
    yield Bug.MISSING_PART, ast.List([value])
    is_a_constant = isinstance(value, ast.Constant) or ast.unparse(value) in ("[]", "[[]]")
    for term in map(_parse, material.terms):
        yield (Bug.MISSING_PART if is_a_constant else Bug.WRONG_VALUE), term
        if is_a_constant and not isinstance(getattr(value, "value", None), int):
            continue
        for operator in (ast.Add(), ast.Sub() if is_handed_on else ast.Mult()):
            yield Bug.MISSING_PART, ast.BinOp(value, operator, term)
        yield Bug.MISSING_PART, ast.BinOp(term, ast.Add(), value)
        if name_called(term) == material.function.name and not is_handed_on:
            yield from (
                (Bug.MISSING_PART, ast.BoolOp(op, [value, term])) for op in (ast.And(), ast.Or())
            )


@lru_cache(1024)
def _parse(text: str) -> ast.expr:
    return ast.parse(text, mode="eval").body
