"""Notes the tests that a run makes by itself: its asserts, and its own doctest or unittest runs.

The recording cannot say how they went, since a long run goes on after the recording has stopped.
"""

import builtins
from types import ModuleType
from typing import Any

from game.watcher.child.imports import after_import
from game.watcher.model.edits.edit import Editor, replace_all
from game.watcher.model.own_tests import OwnTests
from game.watcher.model.run import ProgramRun
from game.watcher.model.source import Source
from game.watcher.model.targets import TestLibrary

NOTE_ASSERT = "__note_assert__"


class TestNotes:
    """`text` is what to run: the file, with each assert that is a test telling us its value."""

    def __init__(self, source: Source, run: ProgramRun) -> None:
        self._run = run
        editor, asserts = Editor(source), OwnTests(source).asserts
        notes = (editor.wrapping(n.test, f" {NOTE_ASSERT}({n.lineno}, (", "))") for n in asserts)
        self.text = replace_all(source.text, [each for note in notes for each in note])

    def install(self) -> None:
        vars(builtins)[NOTE_ASSERT] = self._note_assert
        after_import("unittest", self._watch_unittest)
        after_import("doctest", self._watch_doctest)

    def _note_assert(self, line: int, value: object) -> bool:
        holds = bool(value)
        self._run.asserts[line] = holds and self._run.asserts.get(line, True)
        return holds

    def _note_runner(self, runner: TestLibrary, tests: int, has_passed: bool) -> None:
        if tests:
            self._run.runners[runner] = has_passed and self._run.runners.get(runner, True)

    def _watch_unittest(self, unittest: ModuleType) -> None:
        usual = unittest.TextTestRunner.run

        def run(*arguments: Any, **keywords: Any) -> Any:
            result = usual(*arguments, **keywords)
            tests = result.testsRun - len(result.skipped)
            self._note_runner(TestLibrary.UNITTEST, tests, result.wasSuccessful())
            return result

        unittest.TextTestRunner.run = run

    def _watch_doctest(self, doctest: ModuleType) -> None:
        usual = doctest.DocTestRunner.run

        def run(*arguments: Any, **keywords: Any) -> Any:
            result = usual(*arguments, **keywords)
            self._note_runner(TestLibrary.DOCTEST, result.attempted, not result.failed)
            return result

        doctest.DocTestRunner.run = run
