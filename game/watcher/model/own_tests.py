"""Decides what counts as a test in a student's own file. No other module decides that.

pytest finds and runs test functions, test classes and doctests. This module mainly separates an
`assert` that tests a result from an `assert` that only checks a function's input.
"""

import ast
import builtins
import sys
from collections.abc import Iterator
from functools import cached_property

from game.watcher.model.recording import Function
from game.watcher.model.set_up import EVERY_NAME, find_changed_globals
from game.watcher.model.source import (
    Definition,
    Source,
    blocks_of,
    find_names,
    is_a_main_guard,
    name_called,
    own_statements,
)

COURSE_TESTERS = ("testSolveRectangula", "testKnightsTour")
CATCHES_AN_ASSERT = frozenset(["AssertionError", "Exception", "BaseException"])


class OwnTests:
    """The tests in one file, found by reading its source code without running it."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self._nodes = list(ast.walk(source.tree))
        self._classes = [
            n for n in self._nodes if isinstance(n, ast.ClassDef) and _is_a_test_class(n)
        ]
        methods = [n for each in self._classes for n in each.body if isinstance(n, Definition)]
        named = [f for f in source.functions if _is_named_as_a_test(f) and not _is_a_computation(f)]
        self._for_pytest = {*methods, *named}

    @cached_property
    def needs_pytest(self) -> bool:
        """Whether the file may have a test that pytest would run."""
        imported = {name for name, _ in self.source.imports}
        names = {f.name for f in self.source.functions} | (imported - set(COURSE_TESTERS))
        is_named = any(name.startswith(("test", "Test")) for name in names)
        return is_named or bool(self._classes) or self.has_doctests

    @cached_property
    def reads_a_clock(self) -> bool:
        return self.source.has_any_import("time", "timeit", "datetime")

    @cached_property
    def has_doctests(self) -> bool:
        texts = (node.value for node in self._nodes if isinstance(node, ast.Constant))
        return any(isinstance(text, str) and ">>> " in text for text in texts)

    @cached_property
    def asserts(self) -> dict[ast.Assert, Definition | None]:
        """The asserts that are tests, each with its function (None at the top level)."""
        results = _find_own_names(self.source)
        found: dict[ast.Assert, Definition | None]
        found = dict.fromkeys(_find_asserts_on_results(self.source.tree.body, results, self.source))
        for function in self.source.functions:
            own = [node for node in own_statements(function.body) if isinstance(node, ast.Assert)]
            if function in self._for_pytest or _is_a_comparer(function, own):
                found |= dict.fromkeys(own, function)
            elif _is_a_script(function):
                found |= dict.fromkeys(
                    _find_asserts_on_results(function.body, {*results}, self.source), function
                )
        return found

    @cached_property
    def lines(self) -> set[int]:
        """The line numbers of the asserts that are tests."""
        return {node.lineno for node in self.asserts}

    @cached_property
    def script_lines(self) -> set[int]:
        """The line numbers of the test asserts that `python FILE` runs, rather than pytest."""
        tests = [f for f in self._for_pytest if f.name.startswith("test") or f.args.args]
        by_pytest = set(self.source.find_reachable(f for f in tests if self._is_collected(f)))
        return {
            node.lineno
            for node, function in self.asserts.items()
            if function not in by_pytest
            or (function in self._reached_by_script and function not in tests)
        }

    @cached_property
    def script_calls_a_test(self) -> bool:
        return any(function in self._reached_by_script for function in self.asserts.values())

    @cached_property
    def _reached_by_script(self) -> set[ast.AST]:
        """The top-level statements, and the functions and classes that they can reach."""
        return set(self.source.find_reachable(own_statements(self.source.tree.body)))

    @cached_property
    def needs_the_script(self) -> bool:
        """Whether some test runs only when the file is run as a script."""
        visible = _list_definitions(self.source.tree.body)
        return bool(self.script_lines) or any(owner not in visible for owner in self._classes)

    def _is_collected(self, function: Definition) -> bool:
        """Return whether pytest can find the function.

        pytest skips inner functions, and the methods of a plain class that has an `__init__`.
        """
        for owner in self._classes:
            if function in owner.body:
                has_init = any(getattr(node, "name", "") == "__init__" for node in owner.body)
                return bool(owner.bases) or not has_init
        return function in _list_definitions(self.source.tree.body)

    @cached_property
    def functions(self) -> set[Definition]:
        """The test functions and pytest fixtures. The search for a fix never edits them."""
        fixtures = filter(_is_a_fixture, self.source.functions)
        return {*self._for_pytest, *filter(None, self.asserts.values()), *fixtures}

    def is_a_test(self, function: Function) -> bool:
        """Return whether a recorded function is one of this file's test functions or fixtures."""
        return (
            function.source == self.source
            and self.source.definition(function.line) in self.functions
        )

    @cached_property
    def caught_lines(self) -> set[int]:
        """The line numbers of the test asserts whose failure an `except` would hide."""
        lines = set()
        for node in self._nodes:
            if isinstance(node, ast.Try) and any(map(_can_hide_a_failure, node.handlers)):
                inside = [each for each in own_statements(node.body) if each in self.asserts]
                lines |= {each.lineno for each in inside if not _is_constant(each)}
        return lines

    @cached_property
    def tuple_lines(self) -> set[int]:
        """The line numbers of asserts like `assert(a == b, "why")`, which can never fail."""
        return {node.lineno for node in self.asserts if isinstance(node.test, ast.Tuple)}

    def test_that_cannot_fail(self) -> str:
        """Return the name of a test that checks nothing, or "" if there is none.

        Such a test is reported only if it returns a value, or if no other test checks anything.
        Otherwise its purpose may be to show that the code raises no error.
        """
        tests = [
            f for f in self.source.functions if f in self._for_pytest and _is_named_as_a_test(f)
        ]
        unchecked = [each for each in tests if not self._has_a_check(each)]
        has_no_checks = unchecked == tests and not self.has_doctests
        return next(
            (each.name for each in unchecked if has_no_checks or _has_a_return_value(each)), ""
        )

    def _has_a_check(self, test: Definition) -> bool:
        """Return whether a test, or a helper that it calls, has an assert or a similar check.

        A check inside the code that is being tested does not count.
        """
        reached = self.source.find_reachable([test])
        checkers = (f for f in reached if not (isinstance(f, Definition) and _is_a_computation(f)))
        return any(_is_a_check(node) for each in checkers for node in ast.walk(each))

    def find_test_never_run(self, reached: set[int]) -> int | None:
        """Return the line of the first test that never runs, or None if all tests run.

        `reached` holds the lines of the asserts that ran outside pytest.
        """
        scopes = {function for node, function in self.asserts.items() if node.lineno in reached}
        lines = [
            n.lineno for n, f in self.asserts.items() if f not in scopes and not _is_constant(n)
        ]
        replaced = [test.lineno for test in self._find_replaced_tests() if test not in scopes]
        return min([*self.script_lines.intersection(lines), *replaced], default=None)

    def _find_replaced_tests(self) -> Iterator[Definition]:
        """Yield each test that is replaced by a later test with the same name."""
        for block in (self.source.tree.body, *(owner.body for owner in self._classes)):
            tests = [n for n in block if isinstance(n, Definition) and n in self._for_pytest]
            last = {test.name: test for test in tests}
            yield from (test for test in tests if last[test.name] is not test)


def _list_definitions(block: list[ast.stmt]) -> list[ast.stmt]:
    """Return the functions and classes that a block defines, except under `if __name__ == …`."""
    found: list[ast.stmt] = [n for n in block if isinstance(n, Definition | ast.ClassDef)]
    for node in block:
        if not is_a_main_guard(node) and not isinstance(node, Definition | ast.ClassDef):
            found += [each for inner in blocks_of(node) for each in _list_definitions(inner)]
    return found


def _is_a_test_class(node: ast.ClassDef) -> bool:
    """Return whether the class is a class of tests, for unittest or for pytest."""
    is_a_test_case = any(ast.unparse(base).endswith("TestCase") for base in node.bases)
    has_tests = any(isinstance(n, Definition) and _is_named_as_a_test(n) for n in node.body)
    return is_a_test_case or (has_tests and (node.name.startswith("Test") or bool(node.bases)))


def _is_named_as_a_test(function: Definition) -> bool:
    return function.name.lower().startswith("test")


def _has_a_result(function: Definition) -> bool:
    """Return whether the function is a generator, or returns something that is not a constant."""
    statements = list(own_statements(function.body))
    values = [getattr(node, "value", None) for node in statements]
    returned = [node.value for node in statements if isinstance(node, ast.Return)]
    is_a_generator = any(isinstance(value, ast.Yield | ast.YieldFrom) for value in values)
    return is_a_generator or not all(isinstance(value, ast.Constant | None) for value in returned)


def _has_a_return_value(function: Definition) -> bool:
    return any(node.value for node in own_statements(function.body) if isinstance(node, ast.Return))


def _is_a_computation(function: Definition) -> bool:
    """Return whether the function computes a result from arguments, as `test_prime(n)` does."""
    parameters = [each for each in function.args.args if each.arg != "self"]
    return bool(parameters) and (_has_a_return_value(function) or _has_a_result(function))


def _is_a_script(function: Definition) -> bool:
    """Return whether the function is like `main`: no parameters, no result, and no recursion.

    A function that is named `main` may have parameters and a result.
    """
    is_recursive = any(name_called(node) == function.name for node in ast.walk(function))
    is_plain = not function.args.args and not _has_a_result(function)
    return (is_plain or function.name == "main") and not is_recursive


def _is_a_comparer(function: Definition, asserts: list[ast.Assert]) -> bool:
    """Return whether the function only compares its arguments, as `check(got, wanted)` does."""
    parameters = {each.arg for each in function.args.args}
    comparisons = [node.test for node in asserts if isinstance(node.test, ast.Compare)]
    pairs = [(c.left, c.comparators[0]) for c in comparisons if isinstance(c.ops[0], ast.Eq)]
    compares = any(
        parameters & {getattr(side, "id", "") for side in pair}
        and not any(isinstance(side, ast.Constant) for side in pair)
        for pair in pairs
    )
    return compares and "self" not in parameters and not _has_a_result(function)


def _find_own_names(source: Source) -> set[str]:
    """Return the names that the file defines, or imports from outside the standard library."""
    defined = {n.name for n in ast.walk(source.tree) if isinstance(n, Definition | ast.ClassDef)}
    imported = {name for name, package in source.imports if package not in sys.stdlib_module_names}
    return defined | imported


def _find_asserts_on_results(
    block: list[ast.stmt], results: set[str], source: Source
) -> list[ast.Assert]:
    """Return the asserts in a block that use a name in `results`.

    This also adds to `results` each variable that may get its value from such a name.
    """
    found = []
    for node in own_statements(block):
        parts = [part for part in ast.iter_child_nodes(node) if not isinstance(part, ast.stmt)]
        names = {name for part in parts for name in find_names(part)} - set(dir(builtins))
        is_a_lambda = isinstance(getattr(node, "value", None), ast.Lambda)
        names_a_result = EVERY_NAME in results or any(find_names(part) & results for part in parts)
        uses_a_result = is_a_lambda or names_a_result
        if uses_a_result and isinstance(node, ast.Assert):
            found.append(node)
        elif uses_a_result:
            results |= names if blocks_of(node) else names | find_changed_globals([node], source)
    return found


def _is_a_fixture(function: Definition) -> bool:
    return any("fixture" in ast.unparse(each) for each in function.decorator_list)


def _can_hide_a_failure(handler: ast.ExceptHandler) -> bool:
    """Return whether an `except` catches a failed assert, and has no `raise` or check itself."""
    catches = handler.type is None or bool(find_names(handler.type) & CATCHES_AN_ASSERT)
    return catches and not any(map(_is_a_check, ast.walk(handler)))


def _is_a_check(node: ast.AST) -> bool:
    is_a_helper = name_called(node).startswith(("assert", "raises", "fail", "warns"))
    return is_a_helper or isinstance(node, ast.Assert | ast.Raise)


def _is_constant(node: ast.stmt) -> bool:
    """Return whether the node is like `assert False`, which marks a line that should never run."""
    return isinstance(node, ast.Assert) and isinstance(node.test, ast.Constant)
