"""Every edit that is worth a try in a file, the likeliest first."""

import ast
from collections.abc import Collection, Iterator, Mapping

from game.watcher.model.bugs import Bug
from game.watcher.model.edits.edit import Edit, Editor, Fix
from game.watcher.model.edits.statements import CHANGEABLE, FunctionEdits
from game.watcher.model.edits.undos import undo_edits
from game.watcher.model.edits.within_a_line import edits_within
from game.watcher.model.own_tests import OwnTests
from game.watcher.model.source import Definition, Source, name_called, own_statements


def fixes_for(reached: Mapping[Source, Collection[int]], near: int) -> list[Fix]:
    """The edits of each file, in the functions whose lines were `reached`.

    Of edits of one kind, those `near` a line, such as that of an error, come first.
    """
    rank = {bug: place for place, bug in enumerate(Bug)}

    def unlikeliness(fix: Fix) -> tuple[int, bool, int]:
        line = fix.edit.line
        return rank[fix.edit.bug], line not in reached[fix.source], abs(line - near)

    fixes = (Fix(s, edit) for s, lines in reached.items() for edit in _edits_for(s, lines))
    distinct: dict[object, Fix] = {}
    for fix in sorted(fixes, key=unlikeliness):
        distinct.setdefault((fix.source.path, fix.edit.replacements), fix)
    return list(distinct.values())


def _edits_for(source: Source, reached: Collection[int]) -> list[Edit]:
    """A test and its data are never edited."""
    editor, edits = Editor(source), list[Edit]()
    functions = source.functions
    recursive, test_code = _recursive_names(functions), OwnTests(source).functions
    running = [f for f in functions if any(n.lineno in reached for n in own_statements(f.body))]
    for function in running:
        if function not in test_code:
            edits += undo_edits(editor, function, recursive)
            edits += FunctionEdits(editor, function, functions, running).all()
    for node in source.tree.body:
        if isinstance(node, ast.ClassDef):
            edits += _shared_attributes(editor, node)
        elif isinstance(node, ast.Assign):
            edits += (
                e for e in edits_within(editor, node) if e.bug in (Bug.MISSED_MOVE, Bug.SHARED_ROWS)
            )
    return edits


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
            yield Edit(Bug.SHARED_ATTRIBUTE, node.lineno, (line,))
