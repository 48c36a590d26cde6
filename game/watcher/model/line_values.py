"""Writes a line of code with values instead of names: `n * factorial(n - 1)` becomes `5 * 24`."""

import ast
import copy
import keyword
import re
from functools import partial
from typing import Any

from game.playback.model.source import CodeLine
from game.watcher.model.outline import Outline
from game.watcher.model.recording import Call, Function
from game.watcher.model.source import Definition, name_called
from game.watcher.model.values import Memory, Other, Shape, Value

LONGEST_VALUE = 28  # the maximum length of a value, in characters
UNKNOWN = Other("")
MARKER = "\0"  # surrounds each placeholder's number, so that the placeholder can be found later
VALUE_TONE, RESULT_TONE, WAITING_TONE, KEYWORD_TONE = "wood", "green", "cyan", "violet"
REPEATING_NODES = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp | ast.Lambda
FILLED_STATEMENTS = (
    ast.Return | ast.Assign | ast.AugAssign | ast.AnnAssign | ast.Expr | ast.Assert | ast.Raise
    | ast.If | ast.While | ast.For
)  # fmt: skip


def write_line_with_values(outline: Outline, call: Call, start: int, now: int) -> CodeLine:
    """Return the line that `call` started at the moment `start`, with the values known at `now`.

    If a call on that line has returned, show its result. If a call on that line has not begun, show
    it as it is in the source code.
    """
    source, line = call.function.source, outline.recording.lines[start]
    statement = _find_statement(call.function, line)
    written = source.line(line).strip()
    if not isinstance(statement, FILLED_STATEMENTS):
        return CodeLine.of(*_colour_keywords(written))
    filler = _Filler(outline, call, statement, start, now)
    try:
        text = " ".join(map(str.strip, ast.unparse(filler.fill(filler.head)).split("\n")))
    except RecursionError:
        return CodeLine.of(*_colour_keywords(written))
    if written.startswith("elif"):
        text = f"el{text}"
    pieces = []
    for index, part in enumerate(text.split(MARKER)):
        pieces += [filler.pieces[int(part)]] if index % 2 else _colour_keywords(part)
    if filler.results_so_far:
        pieces += [("   so far ", "dim"), (", ".join(filler.results_so_far[-6:]), RESULT_TONE)]
    return CodeLine.of(*pieces)


def _find_statement(function: Function, line: int) -> ast.AST | None:
    """Return the statement that `function` runs on `line`.

    For a lambda or a one-line function, return only the body.
    """
    statement = function.source.statements.get(line)
    if statement and function.name == "<lambda>":
        lambdas = [node for node in ast.walk(statement) if isinstance(node, ast.Lambda)]
        return ast.Return(lambdas[0].body, lineno=line) if len(lambdas) == 1 else None
    if isinstance(statement, Definition) and line == function.line:
        return statement.body[0] if len(statement.body) == 1 else None
    return statement


def _colour_keywords(code: str) -> list[tuple[str, str]]:
    words = re.split(r"""('[^']*'|"[^"]*"|\w+)""", code)
    return [(word, KEYWORD_TONE if keyword.iskeyword(word) else "") for word in words]


class _Filler:
    """A helper that copies one statement, and replaces known values with numbered placeholders.

    `pieces` has the text and the colour for each placeholder.
    """

    def __init__(
        self, outline: Outline, call: Call, statement: ast.stmt, start: int, now: int
    ) -> None:
        self._outline, self._recording, self._now = outline, outline.recording, now
        self.head = copy.copy(statement)
        if isinstance(self.head, ast.If | ast.While | ast.For):
            self.head.body = [each for each in self.head.body if each.lineno == statement.lineno]
            self.head.orelse = []
        self.pieces: list[tuple[str, str]] = []
        # The results of a call that the line repeats, as in a comprehension.
        self.results_so_far: list[str] = []
        self._made = outline.find_calls_between(call, start, now)
        latest = max([start, *(min(each.ended, now) for each in self._made)])
        self._snapshots = [
            (self._recording.variables(call, moment), self._recording.memory(moment))
            for moment in (start, latest)
        ]
        nodes = list(ast.walk(self.head))
        is_an_assignment = isinstance(statement, ast.Assign | ast.AugAssign | ast.AnnAssign)
        right_side = getattr(statement, "value", None) or ast.Pass()
        inner = ast.walk(right_side) if is_an_assignment else nodes
        stored = (n for n in inner if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store))
        self._bound = {n.id for n in stored} | {n.arg for n in nodes if isinstance(n, ast.arg)}
        self._repeated = {
            n for each in nodes if isinstance(each, REPEATING_NODES) for n in ast.walk(each)
        }
        self._own_names = {each.name for each in call.function.source.functions}

    def fill(self, node: Any, *, is_an_owner: bool = False) -> Any:
        """Return a copy of `node` with placeholders for the known values.

        An *owner* is the expression before a dot or a bracket, like `a` in `a[0]`. An owner is not
        replaced by its value.
        """
        if isinstance(node, list):
            return [self.fill(each) for each in node]
        if not isinstance(node, ast.AST) or isinstance(node, ast.JoinedStr):
            return node
        if isinstance(node, ast.Call):
            if made := self._find_calls_made_by(node):
                return self._fill_call(node, made)
            has_begun = any(
                self._find_calls_made_by(n) for n in ast.walk(node) if isinstance(n, ast.Call)
            )
            if name_called(node) in self._own_names and not has_begun:
                return node
        elif not is_an_owner and (text := self._write_value(node)):
            return self._add_placeholder(text, VALUE_TONE)
        filled = copy.copy(node)
        for field, part in ast.iter_fields(node):
            has_an_owner = isinstance(node, ast.Attribute | ast.Subscript) and field == "value"
            setattr(filled, field, self.fill(part, is_an_owner=has_an_owner or field == "func"))
        return filled

    def _add_placeholder(self, text: str, colour: str) -> ast.Name:
        self.pieces.append((text, colour))
        return ast.Name(f"{MARKER}{len(self.pieces) - 1}{MARKER}")

    def _find_calls_made_by(self, node: ast.Call) -> list[Call]:
        """Return the recorded calls that the expression `node` made directly.

        Skip the calls that a built-in function makes, as when `sorted` calls its `key` function.
        """
        name = name_called(node)

        def is_made_directly(call: Call) -> bool:
            function = call.function
            is_named = function.name in (name, "__init__") or name in self._snapshots[0][0]
            is_direct = is_named or function in self._outline.wrappers
            return is_direct and call.was_made_by(node) and not function.is_a_generator

        return list(filter(is_made_directly, self._made))

    def _fill_call(self, node: ast.Call, made: list[Call]) -> ast.expr:
        returned = [c for c in made if c.ended < self._now and self._recording.has_returned(c)]
        if node in self._repeated:
            self.results_so_far += map(self._write_result, returned[-6:])
        written = self._outline.names.write_call(made[-1])
        if made[-1] not in returned:
            return self._add_placeholder(written, WAITING_TONE)
        is_a_statement = getattr(self.head, "value", None) is node and type(self.head) is ast.Expr
        if is_a_statement:
            return self._add_placeholder(written, RESULT_TONE)
        if node in self._repeated:
            return node
        return self._add_placeholder(self._write_result(made[-1]), RESULT_TONE)

    def _write_result(self, call: Call) -> str:
        is_new = call.function.name == "__init__"
        result = call.first_argument if is_new else call.result
        return self._recording.memory(call.ended).text(result, LONGEST_VALUE)

    def _write_value(self, node: ast.AST) -> str:
        """Return the value of a variable, an attribute or an item as text.

        Return "" if the value is unknown or too long, or if a call on this line has changed it.
        """
        is_a_place = isinstance(node, ast.Name | ast.Attribute | ast.Subscript)
        if not (is_a_place and isinstance(getattr(node, "ctx", None), ast.Load)):
            return ""
        texts = set()
        for variables, memory in self._snapshots:
            value = self._evaluate(node, variables, memory)
            is_bare = memory.shape(value) is Shape.OBJECT and not memory.label(value)
            is_known = not (isinstance(value, Other) or is_bare or getattr(node, "id", 0) == "self")
            texts.add(memory.text(value, LONGEST_VALUE) if is_known else "")
        text = texts.pop()
        return "" if texts or text.endswith("…") else text

    def _evaluate(self, node: ast.AST, variables: dict[str, Value], memory: Memory) -> Value:
        evaluate = partial(self._evaluate, variables=variables, memory=memory)
        match node:
            case ast.Constant(value=value):
                return value
            case ast.Name(id=name) if name not in self._bound:
                return variables.get(name, UNKNOWN)
            case ast.Attribute(value=owner, attr=name):
                return memory.attributes(evaluate(owner)).get(name, UNKNOWN)
            case ast.Subscript(value=owner, slice=index):
                return memory.item(evaluate(owner), evaluate(index), UNKNOWN)
            case ast.UnaryOp(op=ast.USub(), operand=ast.Constant(value=int() as number)):
                return -number
            case ast.BinOp(op=ast.Add() | ast.Sub() as operator):
                left, right = evaluate(node.left), evaluate(node.right)
                if type(left) is type(right) is int:
                    return left + right if isinstance(operator, ast.Add) else left - right
        return UNKNOWN
