"""Reads the expected results of calls from a file's tests, so the student gets fewer questions."""

import ast
import contextlib
import doctest
from collections.abc import Iterator
from typing import Any, NamedTuple

from game.watcher.model.own_tests import OwnTests
from game.watcher.model.recording import Call
from game.watcher.model.run import ProgramRun
from game.watcher.model.source import Definition, Source, blocks_of, name_called
from game.watcher.model.values import Memory, Other, Ref, Shape, Value

UNKNOWN, TRUE, FALSE = Other("unknown"), Other("true"), Other("false")
EQUAL_CHECKS = "assertEqual", "assertIs", "assertListEqual", "assertDictEqual", "assertSetEqual"
ONE_ARGUMENT_CHECKS = {"assertTrue": TRUE, "assertFalse": FALSE, "assertIsNone": None}
Bindings = dict[str, ast.expr]  # variable names, with the expression that each variable holds


class Expectation(NamedTuple):
    """A call in a test, with the result that the test expects."""

    node: ast.Call
    arguments: list[Any]  # an argument is UNKNOWN unless the test writes its value, like `3`
    wanted: Any  # the expected result. It is TRUE for `assert f(3)`, and can be FALSE or UNKNOWN
    # The line of the `assert`. It is 0 for other kinds of test, and for an `assert` in a loop.
    assert_line: int = 0


def find_answered_calls(source: Source, run: ProgramRun) -> dict[Call, bool]:
    """Return each recorded call that a test checks, with whether the call is right."""
    tests = OwnTests(source)
    expectations: dict[str, list[Expectation]] = {}
    for each in _find_expectations(source, tests):
        expectations.setdefault(name_called(each.node), []).append(each)
    # `earlier` has the names of the functions that have been called so far.
    answers, earlier = {}, set[str]()
    for call in run.recording.list_watched_calls():
        others = earlier - {call.function.name, "__init__"}
        for expectation in expectations.get(call.function.name, ()):
            is_right = _judge(call, expectation, run)
            # If another function built the arguments, the bug may be in that function.
            is_literal = UNKNOWN not in expectation.arguments and "self" not in call.arguments
            if is_right or (is_right is False and (is_literal or not others)):
                answers[call] = is_right
        if not tests.is_a_test(call.function):
            earlier.add(call.function.name)
    return answers


def _judge(call: Call, expectation: Expectation, run: ProgramRun) -> bool | None:
    """Return whether `call` gave the expected result, or None if the test cannot decide."""
    recording, (node, arguments, wanted, line) = run.recording, expectation
    is_that_call = bool(line) and call.was_made_by(node)
    if not (is_that_call or _has_these_arguments(call, arguments, recording.memory(call.began))):
        return None
    if recording.has_raised(call):
        return False
    if not recording.has_returned(call) or call.function.is_a_generator:
        return None
    result = _convert_to_python(recording.memory(call.ended), call.result)
    if result is UNKNOWN or wanted is UNKNOWN:
        return run.asserts.get(line) if is_that_call else None
    if call.has_effects and not (is_that_call or call.function.recursive_calls):
        return None
    return bool(result) == (wanted is TRUE) if wanted in (TRUE, FALSE) else bool(result == wanted)


def _has_these_arguments(call: Call, arguments: list[Any], memory: Memory) -> bool:
    """Return whether `call` received `arguments`, and default values for all other parameters."""
    definition, given = call.function.source.definition(call.function.line), call.arguments
    default_nodes = definition.args.defaults if definition else []
    defaults = [_evaluate_literal(node, {}) for node in default_nodes]
    missing = len(given) - len(arguments)
    if not 0 <= missing <= len(defaults):
        return False
    wanted = [*arguments, *defaults[len(defaults) - missing :]]
    values = [_convert_to_python(memory, value) for value in given.values()]
    return UNKNOWN not in wanted and repr(values) == repr(wanted)


def _convert_to_python(memory: Memory, value: Value) -> Any:
    """Convert a recorded value to a real Python value.

    Return UNKNOWN if the value contains an object, or was not recorded in full.
    """

    def convert(part: Value) -> Any:
        if not isinstance(part, Ref | tuple):
            return part
        items = [convert(item) for item in memory.items(part)]
        match memory.shape(part):
            case Shape.OBJECT:
                raise TypeError
            case Shape.DICT:
                return dict(zip(items[::2], items[1::2], strict=True))
            case Shape.SET:
                return set(items)
        return items if isinstance(part, Ref) else tuple(items)

    try:
        return convert(value) if memory.is_whole(value) else UNKNOWN
    except (TypeError, RecursionError):  # the value contains an object, or contains itself
        return UNKNOWN


def _evaluate_literal(node: ast.expr, bindings: Bindings) -> Any:
    try:
        return ast.literal_eval(bindings.get(getattr(node, "id", ""), node))
    except (ValueError, TypeError, SyntaxError):
        return UNKNOWN


def _find_expectations(source: Source, tests: OwnTests) -> Iterator[Expectation]:
    yield from _read_block(source.tree.body, {})
    for function in tests.functions:
        tables = (
            d.args
            for d in function.decorator_list
            if isinstance(d, ast.Call) and name_called(d) == "parametrize"
        )
        names, rows = next((each[:2] for each in tables if len(each) > 1), (None, None))
        target = _parse(str(getattr(names, "value", "")))
        for bindings in _bind_each_row(target, rows) if target and rows else [{}]:
            yield from _read_block(function.body, bindings)
    for function in source.functions:
        with contextlib.suppress(ValueError):  # skip a doctest with bad indentation
            for example in doctest.DocTestParser().get_examples(ast.get_docstring(function) or ""):
                call, wanted = _parse(example.source), _parse(example.want)
                if isinstance(call, ast.Call) and wanted:
                    yield _make_expectation(call, _evaluate_literal(wanted, {}), {}, 0)


def _parse(text: str) -> ast.expr | None:
    statements = Source("", text.strip()).tree.body
    return statements[0].value if statements and isinstance(statements[0], ast.Expr) else None


def _bind_each_row(target: ast.expr, rows: ast.expr) -> list[Bindings]:
    """Return the variables for each row of a table, as in `for n, wanted in [(1, 1), (2, 4)]`."""
    names = [getattr(each, "id", "") for each in getattr(target, "elts", [target])]
    return [
        dict(zip(names, getattr(row, "elts", ()) if len(names) > 1 else [row], strict=False))
        for row in getattr(rows, "elts", ())
    ]


def _read_block(block: list[ast.stmt], bindings: Bindings) -> Iterator[Expectation]:
    """Yield each call that a test in `block` checks, with the result that the test expects."""
    # `results` remembers assignments such as `got = f(3)`. It is cleared after a statement that may
    # change the assigned values.
    results: Bindings = {}
    for node in (each for each in block if not isinstance(each, Definition | ast.ClassDef)):
        for got, wanted in _find_checks(node, bindings):
            if isinstance(call := results.get(getattr(got, "id", ""), got), ast.Call):
                is_once = isinstance(node, ast.Assert) and not bindings
                yield _make_expectation(call, wanted, bindings, node.lineno if is_once else 0)
        match node:
            case ast.Assign(targets=[ast.Name(id=name)], value=value):
                results = {**results, name: value}
            case ast.For(target=target, iter=rows):
                for row in _bind_each_row(target, results.get(getattr(rows, "id", ""), rows)):
                    yield from _read_block(node.body, bindings | row)
            case ast.If() | ast.With():
                yield from (x for each in blocks_of(node) for x in _read_block(each, bindings))
            case ast.Expr(value=value) if not name_called(value).startswith(("assert", "print")):
                results = {}


def _find_checks(node: ast.stmt, bindings: Bindings) -> Iterator[tuple[ast.expr, Any]]:
    """Yield each expression that the statement `node` checks, with its expected value."""
    sides: list[ast.expr] = []
    match node:
        case ast.Assert(test=ast.Compare(ops=[ast.Eq() | ast.Is()]) as test):
            sides = [test.left, *test.comparators]
        case ast.Assert(test=ast.UnaryOp(op=ast.Not(), operand=got)):
            yield got, FALSE
        case ast.Assert(test=got):
            yield got, TRUE
        case ast.Expr(value=ast.Call(args=[got, *others]) as check):
            if name_called(check) in ONE_ARGUMENT_CHECKS:
                yield got, ONE_ARGUMENT_CHECKS[name_called(check)]
            elif name_called(check) in EQUAL_CHECKS:
                sides = [got, *others[:1]]
    if len(sides) == 2:
        for got, other in (sides, sides[::-1]):
            # A test that calls one function on both sides does not say which call is wrong.
            if not (isinstance(other, ast.Call) and name_called(other) == name_called(got)):
                yield got, _evaluate_literal(other, bindings)


def _make_expectation(call: ast.Call, wanted: Any, bindings: Bindings, line: int) -> Expectation:
    arguments = [_evaluate_literal(each, bindings) for each in call.args]
    return Expectation(call, [UNKNOWN] if call.keywords else arguments, wanted, line)
