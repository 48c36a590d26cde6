"""What counts as a test in a student's own file. No other module decides that.

pytest finds and runs the test functions, the test classes and the doctests. What is left for us is
to tell an `assert` that tests a result from one that only guards a function or its input.
"""

import ast
import builtins
import sys
from collections.abc import Iterator
from functools import cached_property

from game.watcher.model.recording import Function
from game.watcher.model.set_up import EVERY_NAME, changed_by
from game.watcher.model.source import (
    Definition,
    Source,
    blocks_of,
    is_a_main_guard,
    name_called,
    names_in,
    own_statements,
)

COURSE_TESTERS = ("testSolveRectangula", "testKnightsTour")
CATCHES_AN_ASSERT = frozenset(["AssertionError", "Exception", "BaseException"])


class OwnTests:
    """The tests of one file, as its text shows them."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self._nodes = list(ast.walk(source.tree))
        self._classes = [n for n in self._nodes if isinstance(n, ast.ClassDef) and _is_a_suite(n)]
        methods = [n for each in self._classes for n in each.body if isinstance(n, Definition)]
        named = [f for f in source.functions if _is_named_as_a_test(f) and not _computes(f)]
        self._for_pytest = {*methods, *named}

    @cached_property
    def needs_pytest(self) -> bool:
        """Whether pytest may find anything to run."""
        imported = {name for name, _ in self.source.imports}
        names = {f.name for f in self.source.functions} | (imported - set(COURSE_TESTERS))
        is_named = any(name.startswith(("test", "Test")) for name in names)
        return is_named or bool(self._classes) or self.has_doctests

    @cached_property
    def reads_a_clock(self) -> bool:
        return self.source.imports_any("time", "timeit", "datetime")

    @cached_property
    def has_doctests(self) -> bool:
        texts = (node.value for node in self._nodes if isinstance(node, ast.Constant))
        return any(isinstance(text, str) and ">>> " in text for text in texts)

    @cached_property
    def asserts(self) -> dict[ast.Assert, Definition | None]:
        """Those that are tests, each with its function, or with None at the top level."""
        results = _own_names(self.source)
        found: dict[ast.Assert, Definition | None]
        found = dict.fromkeys(_asserts_on_results(self.source.tree.body, results, self.source))
        for function in self.source.functions:
            own = [node for node in own_statements(function.body) if isinstance(node, ast.Assert)]
            if function in self._for_pytest or _is_a_comparer(function, own):
                found |= dict.fromkeys(own, function)
            elif _is_a_script(function):
                found |= dict.fromkeys(
                    _asserts_on_results(function.body, {*results}, self.source), function
                )
        return found

    @cached_property
    def lines(self) -> set[int]:
        """Of the asserts that are tests."""
        return {node.lineno for node in self.asserts}

    @cached_property
    def script_lines(self) -> set[int]:
        """Of the asserts that are reached by running the file, and not by pytest."""
        tests = [f for f in self._for_pytest if f.name.startswith("test") or f.args.args]
        by_pytest = set(self.source.reached_from(f for f in tests if self._is_collected(f)))
        return {
            node.lineno
            for node, function in self.asserts.items()
            if function not in by_pytest or (function in self._called and function not in tests)
        }

    @cached_property
    def script_calls_a_test(self) -> bool:
        return any(function in self._called for function in self.asserts.values())

    @cached_property
    def _called(self) -> set[ast.AST]:
        """What the file's top level uses, however indirectly."""
        return set(self.source.reached_from(own_statements(self.source.tree.body)))

    @cached_property
    def needs_the_script(self) -> bool:
        """Whether some test is reached only by running the file."""
        visible = _own_definitions(self.source.tree.body)
        return bool(self.script_lines) or any(suite not in visible for suite in self._classes)

    def _is_collected(self, function: Definition) -> bool:
        """pytest passes over an inner function, and a class that has an `__init__`."""
        for suite in self._classes:
            if function in suite.body:
                has_init = any(getattr(node, "name", "") == "__init__" for node in suite.body)
                return bool(suite.bases) or not has_init
        return function in _own_definitions(self.source.tree.body)

    @cached_property
    def functions(self) -> set[Definition]:
        """The functions that test the others, and so are never edited."""
        fixtures = {f for f in self.source.functions if "fixture" in _decorators_of(f)}
        return {*self._for_pytest, *filter(None, self.asserts.values()), *fixtures}

    def is_a_test(self, function: Function) -> bool:
        """Whether a recorded function is one of `functions`."""
        return (
            function.source == self.source
            and self.source.definition(function.line) in self.functions
        )

    @cached_property
    def caught_lines(self) -> set[int]:
        """Of the asserts whose failure would be caught and not raised again."""
        lines = set()
        for node in self._nodes:
            if isinstance(node, ast.Try) and any(map(_hides_a_failure, node.handlers)):
                inside = [each for each in own_statements(node.body) if each in self.asserts]
                lines |= {each.lineno for each in inside if not _is_constant(each)}
        return lines

    @cached_property
    def tuple_lines(self) -> set[int]:
        """Of the asserts such as `assert(a == b, "why")`, which hold whatever happens."""
        return {node.lineno for node in self.asserts if isinstance(node.test, ast.Tuple)}

    def test_that_cannot_fail(self) -> str:
        """The name of a test with no check that returns what it finds, or that stands alone.

        Beside tests that do check, one that only calls the code shows that this raises no error.
        """
        tests = [
            f for f in self.source.functions if f in self._for_pytest and _is_named_as_a_test(f)
        ]
        idle = [each for each in tests if not self._has_a_check(each)]
        are_all_idle = idle == tests and not self.has_doctests
        return next((each.name for each in idle if are_all_idle or _returns_a_value(each)), "")

    def _has_a_check(self, test: Definition) -> bool:
        """A guard in the code that it tests is none."""
        reached = self.source.reached_from([test])
        checkers = (f for f in reached if not (isinstance(f, Definition) and _computes(f)))
        return any(_is_a_check(node) for each in checkers for node in ast.walk(each))

    def never_run(self, reached: set[int]) -> int | None:
        """The line of a test that neither pytest nor a run which `reached` these asserts makes."""
        scopes = {function for node, function in self.asserts.items() if node.lineno in reached}
        lines = [
            n.lineno for n, f in self.asserts.items() if f not in scopes and not _is_constant(n)
        ]
        hidden = [test.lineno for test in self._hidden_tests() if test not in scopes]
        return min([*self.script_lines.intersection(lines), *hidden], default=None)

    def _hidden_tests(self) -> Iterator[Definition]:
        """Those whose name a later one takes, as after a copy and paste."""
        for block in (self.source.tree.body, *(suite.body for suite in self._classes)):
            tests = [n for n in block if isinstance(n, Definition) and n in self._for_pytest]
            last = {test.name: test for test in tests}
            yield from (test for test in tests if last[test.name] is not test)


def _own_definitions(block: list[ast.stmt]) -> list[ast.stmt]:
    """The functions and classes that a block defines, but not under `if __name__ == …`."""
    found: list[ast.stmt] = [n for n in block if isinstance(n, Definition | ast.ClassDef)]
    for node in block:
        if not is_a_main_guard(node) and not isinstance(node, Definition | ast.ClassDef):
            found += [each for inner in blocks_of(node) for each in _own_definitions(inner)]
    return found


def _is_a_suite(node: ast.ClassDef) -> bool:
    is_a_test_case = any(ast.unparse(base).endswith("TestCase") for base in node.bases)
    has_tests = any(isinstance(n, Definition) and _is_named_as_a_test(n) for n in node.body)
    return is_a_test_case or (has_tests and (node.name.startswith("Test") or bool(node.bases)))


def _is_named_as_a_test(function: Definition) -> bool:
    return function.name.lower().startswith("test")


def _gives_a_result(function: Definition) -> bool:
    """Whether it returns or yields anything but a constant."""
    statements = list(own_statements(function.body))
    values = [getattr(node, "value", None) for node in statements]
    returned = [node.value for node in statements if isinstance(node, ast.Return)]
    is_a_generator = any(isinstance(value, ast.Yield | ast.YieldFrom) for value in values)
    return is_a_generator or not all(isinstance(value, ast.Constant | None) for value in returned)


def _returns_a_value(function: Definition) -> bool:
    return any(node.value for node in own_statements(function.body) if isinstance(node, ast.Return))


def _computes(function: Definition) -> bool:
    """Whether it works out a result from arguments, as `test_prime(n)` does."""
    parameters = [each for each in function.args.args if each.arg != "self"]
    return bool(parameters) and (_returns_a_value(function) or _gives_a_result(function))


def _is_a_script(function: Definition) -> bool:
    """Whether it takes nothing and gives nothing, as `main` does."""
    is_recursive = any(name_called(node) == function.name for node in ast.walk(function))
    is_plain = not function.args.args and not _gives_a_result(function)
    return (is_plain or function.name == "main") and not is_recursive


def _is_a_comparer(function: Definition, asserts: list[ast.Assert]) -> bool:
    """Whether it only compares with a value that it is given, as `check(got, wanted)` does."""
    parameters = {each.arg for each in function.args.args}
    comparisons = [node.test for node in asserts if isinstance(node.test, ast.Compare)]
    pairs = [(c.left, c.comparators[0]) for c in comparisons if isinstance(c.ops[0], ast.Eq)]
    compares = any(
        parameters & {getattr(side, "id", "") for side in pair}
        and not any(isinstance(side, ast.Constant) for side in pair)
        for pair in pairs
    )
    return compares and "self" not in parameters and not _gives_a_result(function)


def _own_names(source: Source) -> set[str]:
    """The functions and classes that the file defines, or takes from outside Python itself."""
    defined = {n.name for n in ast.walk(source.tree) if isinstance(n, Definition | ast.ClassDef)}
    taken = {name for name, package in source.imports if package not in sys.stdlib_module_names}
    return defined | taken


def _asserts_on_results(
    block: list[ast.stmt], results: set[str], source: Source
) -> list[ast.Assert]:
    """The asserts that use one of `results`, which grows by each name that one may change."""
    found = []
    for node in own_statements(block):
        heads = [part for part in ast.iter_child_nodes(node) if not isinstance(part, ast.stmt)]
        names = {name for part in heads for name in names_in(part)} - set(dir(builtins))
        is_a_lambda = isinstance(getattr(node, "value", None), ast.Lambda)
        names_a_result = EVERY_NAME in results or any(names_in(part) & results for part in heads)
        uses_a_result = is_a_lambda or names_a_result
        if uses_a_result and isinstance(node, ast.Assert):
            found.append(node)
        elif uses_a_result:
            results |= names if blocks_of(node) else names | changed_by([node], source)
    return found


def _decorators_of(function: Definition) -> str:
    return " ".join(map(ast.unparse, function.decorator_list))


def _hides_a_failure(handler: ast.ExceptHandler) -> bool:
    catches = handler.type is None or bool(names_in(handler.type) & CATCHES_AN_ASSERT)
    return catches and not any(map(_is_a_check, ast.walk(handler)))


def _is_a_check(node: ast.AST) -> bool:
    is_a_helper = name_called(node).startswith(("assert", "raises", "fail", "warns"))
    return is_a_helper or isinstance(node, ast.Assert | ast.Raise)


def _is_constant(node: ast.stmt) -> bool:
    """Whether it is like `assert False`, which marks a line that should not be reached."""
    return isinstance(node, ast.Assert) and isinstance(node.test, ast.Constant)
