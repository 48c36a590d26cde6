"""A line of a call, with the values put in: `n * factorial(n - 1)` as `5 * 24`."""

import ast
import copy
import keyword
import re
from typing import Any

from game.playback.model.source import CodeLine
from game.watcher.model.outline import Outline
from game.watcher.model.recording import Call, Function
from game.watcher.model.source import Definition, name_called
from game.watcher.model.values import Memory, Other, Shape, Value

LONGEST_VALUE = 28
UNKNOWN = Other("")
GAP = "\0"  # on both sides of the number of a piece that goes into the code
VALUE, RESULT, WAITING, KEYWORD = "wood", "green", "cyan", "violet"  # colours
REPEATING = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp | ast.Lambda
FILLED = (
    ast.Return | ast.Assign | ast.AugAssign | ast.AnnAssign | ast.Expr | ast.Assert | ast.Raise
    | ast.If | ast.While | ast.For
)  # fmt: skip


def line_with_values(outline: Outline, call: Call, start: int, now: int) -> CodeLine:
    """The line that the call began at the moment `start`, as it stands at the moment `now`.

    A call that has ended by then is its result, and one that has not yet begun stays as written.
    """
    source, line = call.function.source, outline.recording.lines[start]
    statement = _statement_at(call.function, line)
    if not isinstance(statement, FILLED):
        return CodeLine.of(*_with_keywords(source.line(line).strip()))
    filler = _Filler(outline, call, statement, start, now)
    try:
        text = " ".join(map(str.strip, ast.unparse(filler.fill(filler.head)).split("\n")))
    except RecursionError:
        return CodeLine.of(*_with_keywords(source.line(line).strip()))
    if source.line(line).lstrip().startswith("elif"):
        text = f"el{text}"
    pieces = []
    for index, part in enumerate(text.split(GAP)):
        pieces += [filler.pieces[int(part)]] if index % 2 else _with_keywords(part)
    if filler.results_so_far:
        pieces += [("   so far ", "dim"), (", ".join(filler.results_so_far[-6:]), RESULT)]
    return CodeLine.of(*pieces)


def _statement_at(function: Function, line: int) -> ast.AST | None:
    """A lambda, or a function on one line, runs only a part of its line."""
    statement = function.source.statements.get(line)
    if statement and function.name == "<lambda>":
        lambdas = [node for node in ast.walk(statement) if isinstance(node, ast.Lambda)]
        return ast.Return(lambdas[0].body, lineno=line) if len(lambdas) == 1 else None
    if isinstance(statement, Definition) and line == function.line:
        return statement.body[0] if len(statement.body) == 1 else None
    return statement


def _with_keywords(code: str) -> list[tuple[str, str]]:
    words = re.split(r"""('[^']*'|"[^"]*"|\w+)""", code)
    return [(word, KEYWORD if keyword.iskeyword(word) else "") for word in words]


class _Filler:
    """Copies one statement, with a numbered gap for each of its `pieces`."""

    def __init__(
        self, outline: Outline, call: Call, statement: ast.stmt, start: int, now: int
    ) -> None:
        self._outline, self._recording, self._now = outline, outline.recording, now
        self.head = copy.copy(statement)
        if isinstance(self.head, ast.If | ast.While | ast.For):
            self.head.body = [each for each in self.head.body if each.lineno == statement.lineno]
            self.head.orelse = []
        self.pieces: list[tuple[str, str]] = []
        self.results_so_far: list[str] = []  # of a call that the line makes again and again
        self._made = outline.made_between(call, start, now)
        latest = max([start, *(min(each.ended, now) for each in self._made)])
        self._views = [
            (self._recording.variables(call, moment), self._recording.memory(moment))
            for moment in (start, latest)
        ]
        nodes = list(ast.walk(self.head))
        is_simple = isinstance(statement, ast.Assign | ast.AugAssign | ast.AnnAssign)
        inner = (
            list(ast.walk(getattr(statement, "value", None) or ast.Pass())) if is_simple else nodes
        )
        stored = (n for n in inner if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store))
        self._bound = {n.id for n in stored} | {n.arg for n in nodes if isinstance(n, ast.arg)}
        self._repeated = {
            n for each in nodes if isinstance(each, REPEATING) for n in ast.walk(each)
        }
        functions: list[Definition] = call.function.source.functions
        self._own_names = {each.name for each in functions}

    def fill(self, node: Any, *, is_an_owner: bool = False) -> Any:
        """An *owner* is what stands before a dot or a bracket, and keeps its name."""
        if isinstance(node, list):
            return [self.fill(each) for each in node]
        if not isinstance(node, ast.AST) or isinstance(node, ast.JoinedStr):
            return node
        if isinstance(node, ast.Call):
            if made := self._calls_made_by(node):
                return self._fill_call(node, made)
            has_begun = any(
                self._calls_made_by(n) for n in ast.walk(node) if isinstance(n, ast.Call)
            )
            if name_called(node) in self._own_names and not has_begun:
                return node
        elif not is_an_owner and (text := self._text_of(node)):
            return self._gap(text, VALUE)
        filled = copy.copy(node)
        for field, part in ast.iter_fields(node):
            has_an_owner = isinstance(node, ast.Attribute | ast.Subscript) and field == "value"
            setattr(filled, field, self.fill(part, is_an_owner=has_an_owner or field == "func"))
        return filled

    def _gap(self, text: str, colour: str) -> ast.Name:
        self.pieces.append((text, colour))
        return ast.Name(f"{GAP}{len(self.pieces) - 1}{GAP}")

    def _calls_made_by(self, node: ast.Call) -> list[Call]:
        """Not those that a function of Python's own makes, as `sorted` calls its key."""
        name = name_called(node)

        def is_its_own(call: Call) -> bool:
            function = call.function
            is_named = function.name in (name, "__init__") or name in self._views[0][0]
            is_direct = is_named or function in self._outline.wrappers
            return is_direct and call.was_made_by(node) and not function.is_a_generator

        return list(filter(is_its_own, self._made))

    def _fill_call(self, node: ast.Call, made: list[Call]) -> ast.expr:
        returned = [c for c in made if c.ended < self._now and self._recording.has_returned(c)]
        if node in self._repeated:
            self.results_so_far += map(self._result_of, returned[-6:])
        written = self._outline.names.as_written(made[-1])
        if made[-1] not in returned:
            return self._gap(written, WAITING)
        is_a_statement = getattr(self.head, "value", None) is node and type(self.head) is ast.Expr
        if is_a_statement:
            return self._gap(written, RESULT)
        return node if node in self._repeated else self._gap(self._result_of(made[-1]), RESULT)

    def _result_of(self, call: Call) -> str:
        is_new = call.function.name == "__init__"
        result = call.first_argument if is_new else call.result
        return self._recording.memory(call.ended).text(result, LONGEST_VALUE)

    def _text_of(self, node: ast.AST) -> str:
        """Empty unless its value is known and short, and no call on this line has changed it."""
        is_a_place = isinstance(node, ast.Name | ast.Attribute | ast.Subscript)
        if not (is_a_place and isinstance(getattr(node, "ctx", None), ast.Load)):
            return ""
        texts = set()
        for variables, memory in self._views:
            value = self._value_of(node, variables, memory)
            is_bare = memory.shape(value) is Shape.OBJECT and not memory.label(value)
            is_known = not (isinstance(value, Other) or is_bare or getattr(node, "id", 0) == "self")
            texts.add(memory.text(value, LONGEST_VALUE) if is_known else "")
        text = texts.pop()
        return "" if texts or text.endswith("…") else text

    def _value_of(self, node: ast.AST, variables: dict[str, Value], memory: Memory) -> Value:
        def value_of(part: ast.AST) -> Value:
            return self._value_of(part, variables, memory)

        match node:
            case ast.Constant(value=value):
                return value
            case ast.Name(id=name) if name not in self._bound:
                return variables.get(name, UNKNOWN)
            case ast.Attribute(value=owner, attr=name):
                return memory.attributes(value_of(owner)).get(name, UNKNOWN)
            case ast.Subscript(value=owner, slice=index):
                return memory.item(value_of(owner), value_of(index), UNKNOWN)
            case ast.UnaryOp(op=ast.USub(), operand=ast.Constant(value=int() as number)):
                return -number
            case ast.BinOp(op=ast.Add() | ast.Sub() as operator):
                left, right = value_of(node.left), value_of(node.right)
                if type(left) is type(right) is int:
                    return left + right if isinstance(operator, ast.Add) else left - right
        return UNKNOWN
