"""The results of the tests that a script runs by itself: asserts, doctest and unittest.

The recording cannot give these results, because a long run continues after the recording stops.
"""

import ast
import builtins
from types import ModuleType
from typing import Any

from game.watcher.child.imports import patch_on_import
from game.watcher.model.own_tests import OwnTests
from game.watcher.model.run import ProgramRun
from game.watcher.model.source import Source
from game.watcher.model.targets import TestLibrary

NOTE_ASSERT = "__note_assert__"


class TestNotes:
    """The code that stores the results of a script's own tests in a `ProgramRun`.

    `code` is the file to run, changed so that each assert that is a test reports its result.
    """

    def __init__(self, source: Source, run: ProgramRun) -> None:
        self._run = run
        places = {(node.lineno, node.col_offset) for node in OwnTests(source).asserts}
        self.code = _wrap_asserts(source, places) if places else source.text

    def install(self) -> None:
        vars(builtins)[NOTE_ASSERT] = self._note_assert
        patch_on_import("unittest", self._watch_unittest)
        patch_on_import("doctest", self._watch_doctest)

    def _note_assert(self, line: int, value: object) -> bool:
        holds = bool(value)
        self._run.asserts[line] = holds and self._run.asserts.get(line, True)
        return holds

    def _note_runner(self, runner: TestLibrary, tests: int, has_passed: bool) -> None:
        if tests:
            self._run.runners[runner] = has_passed and self._run.runners.get(runner, True)

    def _watch_unittest(self, unittest: ModuleType) -> None:
        original = unittest.TextTestRunner.run

        def run(*arguments: Any, **keywords: Any) -> Any:
            result = original(*arguments, **keywords)
            tests = result.testsRun - len(result.skipped)
            self._note_runner(TestLibrary.UNITTEST, tests, result.wasSuccessful())
            return result

        unittest.TextTestRunner.run = run

    def _watch_doctest(self, doctest: ModuleType) -> None:
        original = doctest.DocTestRunner.run

        def run(*arguments: Any, **keywords: Any) -> Any:
            result = original(*arguments, **keywords)
            self._note_runner(TestLibrary.DOCTEST, result.attempted, not result.failed)
            return result

        doctest.DocTestRunner.run = run


def _wrap_asserts(source: Source, places: set[tuple[int, int]]) -> ast.Module:
    """Return a new syntax tree in which the asserts at `places` report their results.

    Every expression keeps its line and its column.
    """
    tree = Source(source.path, source.text).tree
    for node in ast.walk(tree):
        if isinstance(node, ast.Assert) and (node.lineno, node.col_offset) in places:
            note = ast.Name(NOTE_ASSERT, ast.Load())
            node.test = ast.Call(note, [ast.Constant(node.lineno), node.test], [])
    return ast.fix_missing_locations(tree)
