"""Edits of one function: its statements, their blocks, and its defaults."""

import ast
from collections.abc import Callable, Iterator
from itertools import pairwise, permutations, product

from game.watcher.model.bugs import Bug
from game.watcher.model.edits.edit import NEW_LINE, Edit, Editor
from game.watcher.model.edits.expressions import changed, with_lower_bound, with_other_bound
from game.watcher.model.edits.material import Material
from game.watcher.model.edits.missing_lines import calls_of_unused_helpers, line_edits
from game.watcher.model.edits.missing_parts import part_edits
from game.watcher.model.edits.within_a_line import edits_within, expressions_of
from game.watcher.model.source import Definition, blocks_of, name_called, own_statements

CHANGEABLE = ast.List | ast.Dict | ast.Set | ast.Call
FALSE_RESULTS = ("False", "0", "[]", "''")
PLAIN_RESULTS = ("None", "False", "True", "[]", "[[]]", "''")


def changeable_defaults(function: Definition) -> dict[str, ast.expr]:
    """Each default that a call could change, by its parameter, the last first."""
    pairs = zip(function.args.args[::-1], function.args.defaults[::-1], strict=False)
    return {each.arg: default for each, default in pairs if isinstance(default, CHANGEABLE)}


def _is_editable(node: ast.stmt) -> bool:
    is_a_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    return not is_a_docstring and not isinstance(node, ast.Assert)


def _returns_nothing_true(node: ast.stmt) -> bool:
    return (
        isinstance(node, ast.Return) and ast.unparse(node).removeprefix("return ") in FALSE_RESULTS
    )


def _assigned(functions: list[Definition], kind: type[ast.Name | ast.Attribute]) -> list[str]:
    nodes = [node for function in functions for node in ast.walk(function)]
    found = [n for n in nodes if isinstance(n, kind) and isinstance(n.ctx, ast.Store)]
    return [*dict.fromkeys(n.id if isinstance(n, ast.Name) else n.attr for n in found)]


class FunctionEdits:
    """The edits of one function. `every` has all those of its file that are not tests."""

    def __init__(self, editor: Editor, function: Definition, every: list[Definition]) -> None:
        self.editor, self.function = editor, function
        self.statements = [*filter(_is_editable, own_statements(function.body))]
        self._defined = {each.name for each in every}
        scopes = [f for f in every if f.lineno <= function.lineno <= (f.end_lineno or 0)]
        parameters = [argument.arg for scope in scopes for argument in scope.args.args]
        self.names = [*dict.fromkeys([*parameters, *_assigned(scopes, ast.Name)])]
        nodes = ast.walk(function)
        self._keys = {ast.unparse(node.slice) for node in nodes if isinstance(node, ast.Subscript)}
        self.attributes = _assigned(every, ast.Attribute)
        self._material = Material(function, self.statements, self.names, self.attributes, every)

    def small(self) -> Iterator[Edit]:
        for node in self.statements:
            yield from edits_within(self.editor, node, self.names, self.attributes)
            yield from (self.editor.edit(bug, node, new) for bug, new in self._instead_of(node))
        for owner in (self.function, *self.statements):
            for block in blocks_of(owner):
                yield from self._indentation(block, owner)
        yield from self._together(Bug.WRAPPED_INDEX, with_lower_bound)
        yield from self._together(Bug.WRONG_BOUND, with_other_bound)
        yield from self._unchanged_arguments()
        yield from self._left_out_arguments()
        yield from self._defaults()
        yield from self._last_return()
        yield from calls_of_unused_helpers(self.editor, self._material)

    def larger(self) -> Iterator[Edit]:
        yield from line_edits(self.editor, self._material)
        yield from part_edits(self.editor, self._material)

    def _instead_of(self, node: ast.stmt) -> Iterator[tuple[Bug, str]]:
        value = getattr(node, "value", None)
        text = self.editor.text(value) if value else ""
        if isinstance(node, ast.Expr):
            yield Bug.LOST_ANSWER, f"return {text}"
        if isinstance(node, ast.Expr | ast.Return) and name_called(value) in self._defined:
            yield from self._uses_of_a_result(node, text)
        if isinstance(node, ast.Return) and isinstance(value, ast.BinOp | ast.Name):
            terms = (*self.names, *(f"{a}[{b}:]" for a, b in permutations(self.names[:8], 2)))
            yield from ((Bug.MISSING_PART, f"return {text} + {term}") for term in terms)
        match node:
            case ast.Expr(value=ast.Compare(left=left, ops=[ast.Eq()], comparators=[right])):
                yield Bug.IDLE_COMPARISON, f"{self.editor.text(left)} = {self.editor.text(right)}"
            case ast.Expr(value=ast.Yield(value=ast.Call() as call)):
                yield Bug.LOST_ANSWER, f"yield from {self.editor.text(call)}"
            case ast.Return(value=None | ast.Constant() | ast.Name() | ast.List()):
                others = (other for other in (*PLAIN_RESULTS, *self.names) if other != text)
                yield from ((Bug.WRONG_RESULT, f"return {other}") for other in others)
            case ast.Assign(targets=[target]):
                name = self.editor.text(target)
                yield Bug.LOST_TOTAL, f"{name} += {text}"
                yield Bug.LOST_TOTAL, f"{name} = max({name}, {text})"
                yield Bug.LOST_TOTAL, f"{name} = min({name}, {text})"
                if name in self._keys:  # such as that of a cache
                    yield from ((Bug.MISSING_PART, f"{name} = ({text}, {x})") for x in self.names)
            case ast.AugAssign():
                name = self.editor.text(node.target)
                if isinstance(node.op, ast.Add):
                    yield Bug.MISSING_COPY, f"{name} = {name} + {text}"
                yield from ((Bug.WRONG_OPERATOR, f"{name} {sign}= {text}") for sign in ("", *"+-*"))
                for choose in ("max", "min"):
                    yield Bug.WRONG_OPERATOR, f"{name} = {choose}({name}, {text})"
            case ast.Break():
                yield Bug.EARLY_RETURN, "continue"
        if not blocks_of(node) and not isinstance(node, ast.Pass):
            yield Bug.NEEDLESS_LINE, "pass"

    def _uses_of_a_result(self, node: ast.stmt, call: str) -> Iterator[tuple[Bug, str]]:
        below, is_dropped = NEW_LINE + self.editor.indent(node), isinstance(node, ast.Expr)
        for test in ("result", "result is not None"):
            text = f"result = {call}{below}if {test}: return result"
            yield Bug.LOST_ANSWER if is_dropped else Bug.EARLY_RETURN, text
        if is_dropped:
            yield Bug.LOST_ANSWER, f"yield from {call}"
            for name in self.names:
                yield from ((Bug.LOST_ANSWER, f"{name} {sign} {call}") for sign in ("=", "+="))

    def _indentation(self, block: list[ast.stmt], owner: ast.stmt) -> Iterator[Edit]:
        """A block's last statements may belong after it, and any one in the block before it."""
        moves: list[tuple[list[ast.stmt], ast.stmt]] = []
        if owner is not self.function:
            outers = [x for x in self._ending_with(block[-1]) if x.lineno < block[-1].lineno]
            moves += [(block[at:], x) for at in range(len(block) - 1, 0, -1) for x in outers]
        for before, node in pairwise(block):
            if node is self.function.body[-1] and _returns_nothing_true(node):
                continue  # moving it would only be a way to write `return None`
            moves += [([node], x) for x in self._ending_with(before) if x.lineno > before.lineno]
        for nodes, beside in moves:
            indent = self.editor.indent(beside)
            replacements = (x for node in nodes for x in self.editor.reindenting(node, indent))
            yield Edit(Bug.WRONG_INDENTATION, nodes[0].lineno, tuple(replacements))

    def _ending_with(self, node: ast.stmt) -> list[ast.stmt]:
        return [each for each in self.statements if each.end_lineno == node.end_lineno]

    def _together(self, bug: Bug, change: Callable[[ast.expr], str | None]) -> Iterator[Edit]:
        """A slip that is often made twice. One at a time, a statement's, and all at once."""
        groups = [
            [(node, text) for node, _ in expressions_of(each) if (text := change(node))]
            for each in self.statements
        ]
        every = [pair for group in groups for pair in group]
        for group in filter(None, (*([pair] for pair in every), *groups, every)):
            replacements = tuple(self.editor.replacing(node, text) for node, text in group)
            yield Edit(bug, group[0][0].lineno, replacements)

    def _unchanged_arguments(self) -> Iterator[Edit]:
        """A parameter that a base case tests may be meant to change in each recursive call."""
        tests = [node.test for node in self.function.body if isinstance(node, ast.If)]
        tested = {n.id for test in tests for n in ast.walk(test) if isinstance(n, ast.Name)}
        parameters = {argument.arg for argument in self.function.args.args} & tested
        for call in ast.walk(self.function):
            if isinstance(call, ast.Call) and name_called(call) == self.function.name:
                for each in call.args:
                    if isinstance(each, ast.Name) and each.id in parameters:
                        for step in (" + 1", " - 1", "[1:]"):
                            yield self.editor.edit(Bug.UNCHANGED_ARGUMENT, each, each.id + step)

    def _left_out_arguments(self) -> Iterator[Edit]:
        """A recursive call may let a parameter fall back to its default."""
        parameters = [each.arg for each in self.function.args.args if each.arg != "self"]
        for call in self._material.own_calls:
            if name_called(call) == self.function.name and not call.keywords:
                for name, step in product(parameters[len(call.args) :][:1], ("", " + 1", " - 1")):
                    longer = changed(call, args=[*call.args, ast.Name(name + step)])
                    yield self.editor.edit(Bug.MISSING_PART, call, longer)

    def _defaults(self) -> Iterator[Edit]:
        if not self.statements:
            return
        editor, first = self.editor, self.statements[0]
        for name, default in changeable_defaults(self.function).items():
            line = f"if {name} is None: {name} = {editor.text(default)}"
            replacements = editor.replacing(default, "None"), editor.adding_before(first, line)
            yield Edit(Bug.SHARED_DEFAULT, default.lineno, replacements)

    def _last_return(self) -> Iterator[Edit]:
        last = self.function.body[-1]
        for name in (*self.names, "True", "False") if not isinstance(last, ast.Return) else ():
            ending = self.editor.adding_after(last, self.editor.indent(last), f"return {name}")
            yield Edit(Bug.LOST_ANSWER, last.end_lineno or last.lineno, (ending,))
