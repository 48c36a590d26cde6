"""Edits of the expressions in one statement."""

import ast
from collections.abc import Iterator, Sequence

from game.watcher.model.bugs import Bug
from game.watcher.model.edits.edit import Edit, Editor
from game.watcher.model.edits.expressions import (
    Change,
    changes_to,
    changes_to_a_condition,
    changes_to_a_value,
    with_every_move,
)

LOOSE = ast.BinOp | ast.BoolOp | ast.Compare | ast.UnaryOp | ast.IfExp | ast.NamedExpr
TIGHT = ast.BinOp | ast.UnaryOp | ast.Attribute | ast.Starred | ast.BoolOp


def expressions_of(node: ast.AST) -> Iterator[tuple[ast.expr, ast.AST]]:
    """Each with its parent. Those of the blocks below it are left out."""
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.stmt | ast.ExceptHandler | ast.JoinedStr):
            if isinstance(child, ast.expr):
                yield child, node
            yield from expressions_of(child)


def edits_within(
    editor: Editor, statement: ast.stmt, names: Sequence[str] = (), attributes: Sequence[str] = ()
) -> Iterator[Edit]:
    for node, parent in expressions_of(statement):
        for bug, new in _changes(node, parent, names, attributes):
            if bug == Bug.WRONG_RESULT and not isinstance(statement, ast.Return):
                bug = Bug.WRONG_UNDO if _fills_a_cell(statement) else Bug.REVERSED_TEST
            yield editor.edit(bug, node, with_brackets(new, editor.text(node), node, parent))


def _fills_a_cell(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Assign) and isinstance(statement.targets[0], ast.Subscript)


def _changes(
    node: ast.expr, parent: ast.AST, names: Sequence[str], attributes: Sequence[str]
) -> Iterator[Change]:
    is_a_function = node is getattr(parent, "func", None)
    is_an_owner = isinstance(parent, ast.Attribute | ast.Subscript) and node is parent.value
    is_stored = isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)
    if not is_a_function:
        yield from changes_to(node, names, attributes)
    if node is getattr(parent, "test", None):
        yield from changes_to_a_condition(node)
    elif not (is_a_function or is_an_owner or is_stored or isinstance(parent, ast.Expr)):
        yield from changes_to_a_value(node)
    if isinstance(node, ast.List | ast.Tuple) and (moves := with_every_move(node)):
        yield Bug.MISSED_MOVE, moves


def with_brackets(new: str | ast.expr, old_text: str, old: ast.expr, parent: ast.AST) -> str:
    """The new text, with brackets just where they are needed."""
    if isinstance(new, str):
        return new
    text = ast.unparse(new)
    if isinstance(new, ast.Tuple) and not old_text.startswith("("):
        return text[1:-1]
    is_compared = isinstance(parent, ast.Compare) and isinstance(new, ast.UnaryOp)
    is_looser = isinstance(new, LOOSE) and type(new) is not type(old)
    return f"({text})" if is_looser and (isinstance(parent, TIGHT) or is_compared) else text
