"""Lists the edits that might fix a bug in a file, most likely first."""

import ast
from collections.abc import Collection, Iterator, Mapping
from itertools import islice

from game.watcher.model.bugs import Bug
from game.watcher.model.edits.edit import Edit, Editor, Fix
from game.watcher.model.edits.statements import MUTABLE, FunctionEdits
from game.watcher.model.edits.undos import make_undo_edits
from game.watcher.model.edits.within_a_line import make_expression_edits
from game.watcher.model.own_tests import OwnTests
from game.watcher.model.source import Definition, Source, name_called, own_statements

MAX_LARGER_EDITS = 30_000  # there is never time to try more edits than this in one file


def propose_fixes(
    reached: Mapping[Source, Collection[int]], near: int, *, are_larger: bool = False
) -> list[Fix]:
    """Return small edits for the functions that ran. If `are_larger`, return larger edits instead.

    `reached` holds the lines that ran in each file. The edits are sorted by kind of bug. Within a
    kind, edits on lines that ran come first, and then edits close to the line `near`.
    """
    rank = {bug: place for place, bug in enumerate(Bug)}

    def sort_key(fix: Fix) -> tuple[int, bool, int]:
        line = fix.edit.line
        return rank[fix.edit.bug], line not in reached[fix.source], abs(line - near)

    make_edits = _make_larger_edits if are_larger else _make_small_edits
    fixes = (Fix(s, edit) for s, lines in reached.items() for edit in make_edits(s, lines))
    distinct: dict[object, Fix] = {}
    for fix in sorted(fixes, key=sort_key):
        distinct.setdefault((fix.source.path, fix.edit.replacements), fix)
    return list(distinct.values())


def _find_functions_run(editor: Editor, reached: Collection[int]) -> Iterator[FunctionEdits]:
    """Yield a FunctionEdits for each function that ran. Tests are never edited."""
    test_code = OwnTests(editor.source).functions
    functions = [function for function in editor.source.functions if function not in test_code]
    for function in functions:
        if any(node.lineno in reached for node in (*function.body, *own_statements(function.body))):
            yield FunctionEdits(editor, function, functions)


def _make_small_edits(source: Source, reached: Collection[int]) -> Iterator[Edit]:
    editor, recursive = Editor(source), _find_recursive_names(source.functions)
    for edits in _find_functions_run(editor, reached):
        yield from make_undo_edits(editor, edits.function, recursive)
        yield from edits.make_small()
    for node in source.tree.body:
        if isinstance(node, ast.ClassDef):
            yield from _unshare_attributes(editor, node)
        elif isinstance(node, ast.Assign):
            kinds = Bug.MISSED_MOVE, Bug.SHARED_ROWS
            yield from (edit for edit in make_expression_edits(editor, node) if edit.bug in kinds)


def _make_larger_edits(source: Source, reached: Collection[int]) -> Iterator[Edit]:
    every = (
        edit for each in _find_functions_run(Editor(source), reached) for edit in each.make_larger()
    )
    return islice(every, MAX_LARGER_EDITS)


def _find_recursive_names(functions: list[Definition]) -> set[str]:
    """Return the names of the functions that call themselves, directly or through others."""
    calls = {f.name: {name_called(node) for node in ast.walk(f)} for f in functions}
    for _ in range(2):  # two rounds find indirect recursion through up to four functions
        calls = {name: own.union(*(calls.get(x, ()) for x in own)) for name, own in calls.items()}
    return {name for name, called in calls.items() if name in called}


def _unshare_attributes(editor: Editor, owner: ast.ClassDef) -> Iterator[Edit]:
    """Yield edits that give each object its own copy of a mutable class attribute."""
    inits = [n for n in owner.body if isinstance(n, Definition) and n.name == "__init__"]
    for node in owner.body:
        if inits and isinstance(node, ast.Assign) and isinstance(node.value, MUTABLE):
            last = inits[0].body[-1]
            line = editor.insert_after(last, editor.indent(last), f"self.{ast.unparse(node)}")
            yield Edit(Bug.SHARED_ATTRIBUTE, node.lineno, (line,))
