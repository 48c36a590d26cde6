"""Every edit that is worth a try in a file, the likeliest first."""

import ast
from collections.abc import Collection, Iterator, Mapping
from itertools import islice

from game.watcher.model.bugs import Bug
from game.watcher.model.edits.edit import Edit, Editor, Fix
from game.watcher.model.edits.statements import CHANGEABLE, FunctionEdits
from game.watcher.model.edits.undos import undo_edits
from game.watcher.model.edits.within_a_line import edits_within
from game.watcher.model.own_tests import OwnTests
from game.watcher.model.source import Definition, Source, name_called, own_statements

MOST_LARGER_EDITS = 30_000  # of a file, which is more than there is time to try


def fixes_for(
    reached: Mapping[Source, Collection[int]], near: int, *, are_larger: bool = False
) -> list[Fix]:
    """The small or the larger edits of each file, in the functions whose lines were `reached`.

    Of edits of one kind, those `near` a line, such as that of an error, come first.
    """
    rank = {bug: place for place, bug in enumerate(Bug)}

    def unlikeliness(fix: Fix) -> tuple[int, bool, int]:
        line = fix.edit.line
        return rank[fix.edit.bug], line not in reached[fix.source], abs(line - near)

    make_edits = _larger_edits if are_larger else _small_edits
    fixes = (Fix(s, edit) for s, lines in reached.items() for edit in make_edits(s, lines))
    distinct: dict[object, Fix] = {}
    for fix in sorted(fixes, key=unlikeliness):
        distinct.setdefault((fix.source.path, fix.edit.replacements), fix)
    return list(distinct.values())


def _running_functions(editor: Editor, reached: Collection[int]) -> Iterator[FunctionEdits]:
    """A test and its data are never edited."""
    test_code = OwnTests(editor.source).functions
    functions = [function for function in editor.source.functions if function not in test_code]
    for function in functions:
        if any(node.lineno in reached for node in (*function.body, *own_statements(function.body))):
            yield FunctionEdits(editor, function, functions)


def _small_edits(source: Source, reached: Collection[int]) -> Iterator[Edit]:
    editor, recursive = Editor(source), _recursive_names(source.functions)
    for edits in _running_functions(editor, reached):
        yield from undo_edits(editor, edits.function, recursive)
        yield from edits.small()
    for node in source.tree.body:
        if isinstance(node, ast.ClassDef):
            yield from _shared_attributes(editor, node)
        elif isinstance(node, ast.Assign):
            kinds = Bug.MISSED_MOVE, Bug.SHARED_ROWS
            yield from (edit for edit in edits_within(editor, node) if edit.bug in kinds)


def _larger_edits(source: Source, reached: Collection[int]) -> Iterator[Edit]:
    every = (edit for each in _running_functions(Editor(source), reached) for edit in each.larger())
    return islice(every, MOST_LARGER_EDITS)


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
