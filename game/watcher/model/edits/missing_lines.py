"""Edits of one function that add a line, or move one."""

import ast
from collections.abc import Iterator
from itertools import pairwise, permutations, product
from typing import TypeGuard

from game.watcher.model.bugs import Bug
from game.watcher.model.edits.edit import Edit, Editor
from game.watcher.model.edits.material import Material
from game.watcher.model.source import LEAVING, blocks_of, name_called

BASE_RESULTS = ("0", "1", "None", "False", "True", "[]", "[[]]", "''", "-1")
MOST_ARGUMENTS = 4


def line_edits(editor: Editor, material: Material) -> Iterator[Edit]:
    for make in (_base_cases, _added_lines, _moved_lines, _kept_results):
        yield from make(editor, material)


def calls_of_unused_helpers(editor: Editor, material: Material) -> Iterator[Edit]:
    """The finding is at the helper, which is all that there is to point at."""
    function, last = material.function, material.function.body[-1]
    called = {name_called(n) for each in material.statements for n in ast.walk(each)}
    for helper in (each for each in material.functions if each in function.body):
        arity = len(helper.args.args) - len(helper.args.defaults)
        if helper.name not in called and arity <= MOST_ARGUMENTS:
            values = [*(each.arg for each in function.args.args), "0", "1", "[]", "''"]
            for arguments in product(values, repeat=arity):
                call = f"{helper.name}({', '.join(arguments)})"
                replacements = [editor.adding_after(last, editor.indent(last), f"return {call}")]
                if isinstance(last, ast.Return):
                    replacements = [
                        editor.adding_before(last, call),
                        editor.replacing(last, f"return {call}"),
                    ]
                yield from (Edit(Bug.UNUSED_HELPER, helper.lineno, (x,)) for x in replacements)


def _base_cases(editor: Editor, material: Material) -> Iterator[Edit]:
    if any(name_called(call) == material.function.name for call in material.own_calls):
        first = material.statements[0]
        for test, result in product(material.conditions, (*BASE_RESULTS, *material.names[:3])):
            line = editor.adding_before(first, f"if {test}: return {result}")
            yield Edit(Bug.UNHANDLED_CASE, first.lineno, (line,))


def _added_lines(editor: Editor, material: Material) -> Iterator[Edit]:
    simple = [each for each in material.statements if not blocks_of(each)]
    actions = [each for each in simple if isinstance(each, ast.Expr | ast.AugAssign)]
    lines = [
        f"{owner}.{verb}({x})" for x, owner in material.memberships for verb in ("add", "append")
    ]
    lines += [f"{place} = None" for place in material.attribute_places]
    lines += map(ast.unparse, actions)
    lines += [ast.unparse(each) for each in simple if _is_a_fresh_start(each)]
    lines += [ast.unparse(each.value) for each in simple if _has_an_effect(each)]
    calls = (each.value for each in actions if each.value in material.own_calls)
    lines += [twin for call in calls for twin in material.twins_of(call)]
    for node, line in product(material.statements, dict.fromkeys(lines)):
        if editor.begins_its_line(node) and not editor.text(node).startswith("elif"):
            yield Edit(Bug.MISSING_LINE, node.lineno, (editor.adding_before(node, line),))
            if not isinstance(node, LEAVING):
                after = editor.adding_after(node, editor.indent(node), line)
                yield Edit(Bug.MISSING_LINE, node.end_lineno or node.lineno, (after,))


def _is_a_fresh_start(node: ast.stmt) -> bool:
    """Whether it is like `total = 0`."""
    return isinstance(node, ast.Assign) and isinstance(node.value, ast.Constant | ast.List)


def _has_an_effect(node: ast.stmt) -> TypeGuard[ast.Assign]:
    """Whether it is like `x = items.pop()`, whose call is of use by itself."""
    return isinstance(node, ast.Assign) and isinstance(
        getattr(node.value, "func", 0), ast.Attribute
    )


def _moved_lines(editor: Editor, material: Material) -> Iterator[Edit]:
    for owner in (material.function, *material.statements):
        for block in blocks_of(owner):
            own = [n for n in block if n in material.statements and editor.begins_its_line(n)]
            yield from _joined_assignments(editor, own)
            for node, other in permutations(own, 2):
                if not blocks_of(node) and node.lineno == node.end_lineno:
                    text, gone = editor.text(node), editor.replacing(node, "")
                    new = editor.adding_after(other, editor.indent(other), text)
                    if other.lineno < node.lineno:
                        new = editor.adding_before(other, text)
                    yield Edit(Bug.WRONG_ORDER, node.lineno, (gone, new))


def _joined_assignments(editor: Editor, block: list[ast.stmt]) -> Iterator[Edit]:
    """`a, b = b, a`, where the first of two assignments spoils the second."""
    for first, second in pairwise(block):
        if isinstance(first, ast.Assign) and isinstance(second, ast.Assign):
            targets = ", ".join(editor.text(each.targets[0]) for each in (first, second))
            values = ", ".join(editor.text(each.value) for each in (first, second))
            both = editor.replacing(first, f"{targets} = {values}"), editor.replacing(second, "")
            yield Edit(Bug.WRONG_ORDER, first.lineno, both)


def _kept_results(editor: Editor, material: Material) -> Iterator[Edit]:
    """`x = f(x)` for every `f(x)` that stands alone, since that slip is often made twice."""
    bare = [
        (node, node.value)
        for node in material.statements
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call)
        if node.value in material.own_calls and node.value.args
    ]
    replacements = tuple(
        editor.replacing(node, f"{editor.text(call.args[0])} = {editor.text(call)}")
        for node, call in bare
    )
    if bare:
        yield Edit(Bug.LOST_ANSWER, bare[0][0].lineno, replacements)
