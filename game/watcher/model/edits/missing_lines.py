"""Edits that add a line to a function, or move a line."""

import ast
from collections.abc import Iterator
from itertools import pairwise, permutations, product
from typing import TypeGuard

from game.watcher.model.bugs import Bug
from game.watcher.model.edits.edit import Edit, Editor
from game.watcher.model.edits.material import Material
from game.watcher.model.source import LEAVING, blocks_of, name_called

BASE_RESULTS = ("0", "1", "None", "False", "True", "[]", "[[]]", "''", "-1")
MAX_ARGUMENTS = 4  # no edit adds a call of an inner function that needs more arguments than this


def make_line_edits(editor: Editor, material: Material) -> Iterator[Edit]:
    """Yield the larger edits that add, move or join lines, or that change `f(x)` to `x = f(x)`."""
    for make in (_add_base_cases, _add_lines, _move_lines, _keep_results):
        yield from make(editor, material)


def call_unused_helpers(editor: Editor, material: Material) -> Iterator[Edit]:
    """Yield edits that call an inner function that is never called.

    The student is shown the inner function's `def` line, because the missing call has no line.
    """
    function, last = material.function, material.function.body[-1]
    called = {name_called(n) for each in material.statements for n in ast.walk(each)}
    for helper in (each for each in material.functions if each in function.body):
        arity = len(helper.args.args) - len(helper.args.defaults)
        if helper.name not in called and arity <= MAX_ARGUMENTS:
            values = [*(each.arg for each in function.args.args), "0", "1", "[]", "''"]
            for arguments in product(values, repeat=arity):
                call = f"{helper.name}({', '.join(arguments)})"
                replacements = [editor.insert_after(last, editor.indent(last), f"return {call}")]
                if isinstance(last, ast.Return):
                    replacements = [
                        editor.insert_before(last, call),
                        editor.replace(last, f"return {call}"),
                    ]
                yield from (Edit(Bug.UNUSED_HELPER, helper.lineno, (x,)) for x in replacements)


def _add_base_cases(editor: Editor, material: Material) -> Iterator[Edit]:
    """Yield edits that add a base case at the start of a recursive function."""
    if any(name_called(call) == material.function.name for call in material.own_calls):
        first = material.statements[0]
        for test, result in product(material.conditions, (*BASE_RESULTS, *material.names[:3])):
            line = editor.insert_before(first, f"if {test}: return {result}")
            yield Edit(Bug.UNHANDLED_CASE, first.lineno, (line,))


def _add_lines(editor: Editor, material: Material) -> Iterator[Edit]:
    """Yield edits that insert a likely line, such as `seen.add(x)`, at each possible place."""
    simple = [each for each in material.statements if not blocks_of(each)]
    actions = [each for each in simple if isinstance(each, ast.Expr | ast.AugAssign)]
    lines = [
        f"{owner}.{verb}({x})" for x, owner in material.memberships for verb in ("add", "append")
    ]
    lines += [f"{place} = None" for place in material.assigned_attributes]
    lines += map(ast.unparse, actions)
    lines += [ast.unparse(each) for each in simple if _is_a_reset(each)]
    lines += [ast.unparse(each.value) for each in simple if _is_a_method_result(each)]
    calls = (each.value for each in actions if each.value in material.own_calls)
    lines += [variant for call in calls for variant in material.make_variants(call)]
    for node, line in product(material.statements, dict.fromkeys(lines)):
        if editor.is_first_on_line(node) and not editor.text(node).startswith("elif"):
            yield Edit(Bug.MISSING_LINE, node.lineno, (editor.insert_before(node, line),))
            if not isinstance(node, LEAVING):
                after = editor.insert_after(node, editor.indent(node), line)
                yield Edit(Bug.MISSING_LINE, node.end_lineno or node.lineno, (after,))


def _is_a_reset(node: ast.stmt) -> bool:
    """Return whether the statement resets a variable, like `total = 0` or `path = []`."""
    return isinstance(node, ast.Assign) and isinstance(node.value, ast.Constant | ast.List)


def _is_a_method_result(node: ast.stmt) -> TypeGuard[ast.Assign]:
    """Return whether the statement is like `x = items.pop()`, whose call is also useful alone."""
    return isinstance(node, ast.Assign) and isinstance(
        getattr(node.value, "func", 0), ast.Attribute
    )


def _move_lines(editor: Editor, material: Material) -> Iterator[Edit]:
    """Yield edits that move a one-line statement to another place in its block."""
    for owner in (material.function, *material.statements):
        for block in blocks_of(owner):
            own = [n for n in block if n in material.statements and editor.is_first_on_line(n)]
            yield from _join_assignments(editor, own)
            for node, other in permutations(own, 2):
                if not blocks_of(node) and node.lineno == node.end_lineno:
                    text, removal = editor.text(node), editor.replace(node, "")
                    new = editor.insert_after(other, editor.indent(other), text)
                    if other.lineno < node.lineno:
                        new = editor.insert_before(other, text)
                    yield Edit(Bug.WRONG_ORDER, node.lineno, (removal, new))


def _join_assignments(editor: Editor, block: list[ast.stmt]) -> Iterator[Edit]:
    """Yield edits that join two assignments into one, as in `a, b = b, a`.

    This fixes code in which the first assignment overwrites a value that the second needs.
    """
    for first, second in pairwise(block):
        if isinstance(first, ast.Assign) and isinstance(second, ast.Assign):
            targets = ", ".join(editor.text(each.targets[0]) for each in (first, second))
            values = ", ".join(editor.text(each.value) for each in (first, second))
            both = editor.replace(first, f"{targets} = {values}"), editor.replace(second, "")
            yield Edit(Bug.WRONG_ORDER, first.lineno, both)


def _keep_results(editor: Editor, material: Material) -> Iterator[Edit]:
    """Yield one edit that changes every statement `f(x)` to `x = f(x)`.

    All are changed together, because students often make this mistake twice.
    """
    ignored = [
        (node, node.value)
        for node in material.statements
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call)
        if node.value in material.own_calls and node.value.args
    ]
    replacements = tuple(
        editor.replace(node, f"{editor.text(call.args[0])} = {editor.text(call)}")
        for node, call in ignored
    )
    if ignored:
        yield Edit(Bug.LOST_ANSWER, ignored[0][0].lineno, replacements)
