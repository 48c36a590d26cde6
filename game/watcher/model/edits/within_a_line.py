"""Makes the small edits of one statement, by changing one of its expressions at a time."""

import ast
from collections.abc import Iterator, Sequence

from game.watcher.model.bugs import Bug
from game.watcher.model.edits.edit import Edit, Editor
from game.watcher.model.edits.expressions import (
    Change,
    add_missing_moves,
    change_condition,
    change_expression,
    change_value,
)

# A LOOSE expression may need parentheses inside a TIGHT one, as `a + b` does in `(a + b) * c`.
LOOSE = ast.BinOp | ast.BoolOp | ast.Compare | ast.UnaryOp | ast.IfExp | ast.NamedExpr
TIGHT = ast.BinOp | ast.UnaryOp | ast.Attribute | ast.Starred | ast.BoolOp


def walk_expressions(node: ast.AST) -> Iterator[tuple[ast.expr, ast.AST]]:
    """Yield each expression in a statement, with its parent. Skip inner blocks and f-strings."""
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.stmt | ast.ExceptHandler | ast.JoinedStr):
            if isinstance(child, ast.expr):
                yield child, node
            yield from walk_expressions(child)


def make_expression_edits(
    editor: Editor, statement: ast.stmt, names: Sequence[str] = (), attributes: Sequence[str] = ()
) -> Iterator[Edit]:
    """Yield the small edits of every expression in one statement."""
    for node, parent in walk_expressions(statement):
        for bug, new in _propose_changes(node, parent, names, attributes):
            if bug == Bug.WRONG_RESULT and not isinstance(statement, ast.Return):
                bug = Bug.WRONG_UNDO if _is_a_cell_assignment(statement) else Bug.REVERSED_TEST
            text = format_replacement(new, editor.text(node), node, parent)
            yield editor.make_edit(bug, node, text)


def _is_a_cell_assignment(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Assign) and isinstance(statement.targets[0], ast.Subscript)


def _propose_changes(
    node: ast.expr, parent: ast.AST, names: Sequence[str], attributes: Sequence[str]
) -> Iterator[Change]:
    """Yield the small changes to an expression. They depend on how `parent` uses it."""
    is_a_function = node is getattr(parent, "func", None)
    is_an_owner = isinstance(parent, ast.Attribute | ast.Subscript) and node is parent.value
    is_stored = isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)
    if not is_a_function:
        yield from change_expression(node, names, attributes)
    if node is getattr(parent, "test", None):
        yield from change_condition(node)
    elif not (is_a_function or is_an_owner or is_stored or isinstance(parent, ast.Expr)):
        yield from change_value(node)
    if isinstance(node, ast.List | ast.Tuple) and (moves := add_missing_moves(node)):
        yield Bug.MISSED_MOVE, moves


def format_replacement(new: str | ast.expr, old_text: str, old: ast.expr, parent: ast.AST) -> str:
    """Return the text of `new`, with parentheses only if it needs them in the place of `old`."""
    if isinstance(new, str):
        return new
    text = ast.unparse(new)
    if isinstance(new, ast.Tuple) and not old_text.startswith("("):
        return text[1:-1]
    is_compared = isinstance(parent, ast.Compare) and isinstance(new, ast.UnaryOp)
    is_looser = isinstance(new, LOOSE) and type(new) is not type(old)
    return f"({text})" if is_looser and (isinstance(parent, TIGHT) or is_compared) else text
