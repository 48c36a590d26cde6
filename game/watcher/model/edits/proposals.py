"""Every edit that is worth a try in a file, the likeliest first."""

import ast
from collections.abc import Collection, Iterator

from game.watcher.model.bugs import KINDS
from game.watcher.model.edits.edit import Edit, Editor
from game.watcher.model.edits.statements import CHANGEABLE, FunctionEdits, own_statements
from game.watcher.model.edits.undos import undo_edits
from game.watcher.model.edits.within_a_line import edits_within
from game.watcher.model.source import Definition, Source, is_a_test, name_called


def edits_for(source: Source, reached: Collection[int], near: int) -> list[Edit]:
    """Only the functions that were `reached` are edited, and never a test or its data.

    Of edits of one kind, those `near` a line, such as that of an error, come first.
    """
    editor, edits = Editor(source), list[Edit]()
    functions = [node for node in ast.walk(source.tree) if isinstance(node, Definition)]
    recursive = _recursive_names(functions)
    for function in functions:
        own = list(own_statements(function.body))
        has_asserts = any(isinstance(node, ast.Assert) for node in own)
        is_a_tester = is_a_test(function.name) or (has_asserts and function.name not in recursive)
        if not is_a_tester and any(node.lineno in reached for node in own):
            edits += undo_edits(editor, function, recursive)
            edits += FunctionEdits(editor, function, functions).all()
    for node in source.tree.body:
        if isinstance(node, ast.ClassDef):
            edits += _shared_attributes(editor, node)
        elif isinstance(node, ast.Assign):
            edits += (
                e for e in edits_within(editor, node) if e.kind in ("missed move", "shared rows")
            )
    rank = {kind: place for place, kind in enumerate(KINDS)}
    edits.sort(key=lambda edit: (rank[edit.kind], edit.line not in reached, abs(edit.line - near)))
    distinct: dict[object, Edit] = {}
    for edit in edits:
        distinct.setdefault(edit.replacements, edit)
    return list(distinct.values())


def _recursive_names(functions: list[Definition]) -> set[str]:
    calls = {f.name: {name_called(node) for node in ast.walk(f)} for f in functions}
    for _ in range(2):  # through a few other functions
        calls = {name: own.union(*(calls.get(x, ()) for x in own)) for name, own in calls.items()}
    return {name for name, called in calls.items() if name in called}


def _shared_attributes(editor: Editor, owner: ast.ClassDef) -> Iterator[Edit]:
    makers = [n for n in owner.body if isinstance(n, Definition) and n.name == "__init__"]
    for node in owner.body:
        if makers and isinstance(node, ast.Assign) and isinstance(node.value, CHANGEABLE):
            last = makers[0].body[-1]
            line = editor.adding_after(last, editor.indent(last), f"self.{ast.unparse(node)}")
            yield Edit("shared attribute", node.lineno, (line,))
