"""Edits to one function: its statements, their indentation, and its default values."""

import ast
from collections.abc import Callable, Iterator
from itertools import pairwise, permutations, product

from game.watcher.model.bugs import Bug
from game.watcher.model.edits.edit import NEW_LINE, Edit, Editor
from game.watcher.model.edits.expressions import add_lower_bound, copy_node, switch_bound
from game.watcher.model.edits.material import Material
from game.watcher.model.edits.missing_lines import call_unused_helpers, make_line_edits
from game.watcher.model.edits.missing_parts import make_part_edits
from game.watcher.model.edits.within_a_line import make_expression_edits, walk_expressions
from game.watcher.model.source import (
    Definition,
    blocks_of,
    contains_line,
    find_names,
    name_called,
    own_statements,
)

MUTABLE = ast.List | ast.Dict | ast.Set | ast.Call
FALSE_RESULTS = ("False", "0", "[]", "''")
PLAIN_RESULTS = ("None", "False", "True", "[]", "[[]]", "''")


def find_mutable_defaults(function: Definition) -> dict[str, ast.expr]:
    """Return the default values that may be mutable, like `[]`, by parameter name, last first."""
    pairs = zip(function.args.args[::-1], function.args.defaults[::-1], strict=False)
    return {each.arg: default for each, default in pairs if isinstance(default, MUTABLE)}


def _is_editable(node: ast.stmt) -> bool:
    is_a_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    return not is_a_docstring and not isinstance(node, ast.Assert)


def _is_a_false_return(node: ast.stmt) -> bool:
    """Return whether the statement returns False, 0, [] or ''."""
    return (
        isinstance(node, ast.Return) and ast.unparse(node).removeprefix("return ") in FALSE_RESULTS
    )


def _list_assigned(functions: list[Definition], kind: type[ast.Name | ast.Attribute]) -> list[str]:
    """Return the names of the variables, or of the attributes, that the functions assign to."""
    nodes = [node for function in functions for node in ast.walk(function)]
    found = [n for n in nodes if isinstance(n, kind) and isinstance(n.ctx, ast.Store)]
    return [*dict.fromkeys(n.id if isinstance(n, ast.Name) else n.attr for n in found)]


class FunctionEdits:
    """Makes the edits for one function. `functions` are the file's functions that are not tests."""

    def __init__(self, editor: Editor, function: Definition, functions: list[Definition]) -> None:
        self.editor, self.function = editor, function
        self.statements = [*filter(_is_editable, own_statements(function.body))]
        self._defined = {each.name for each in functions}
        scopes = [f for f in functions if contains_line(f, function.lineno)]
        parameters = [argument.arg for scope in scopes for argument in scope.args.args]
        self.names = [*dict.fromkeys([*parameters, *_list_assigned(scopes, ast.Name)])]
        nodes = ast.walk(function)
        self._keys = {ast.unparse(node.slice) for node in nodes if isinstance(node, ast.Subscript)}
        self.attributes = _list_assigned(functions, ast.Attribute)
        self._material = Material(function, self.statements, self.names, self.attributes, functions)

    def make_small(self) -> Iterator[Edit]:
        """Yield the small edits, such as `<` to `<=`. There are few, so they are tried first."""
        for node in self.statements:
            yield from make_expression_edits(self.editor, node, self.names, self.attributes)
            for bug, new in self._rewrite_statement(node):
                yield self.editor.make_edit(bug, node, new)
        for owner in (self.function, *self.statements):
            for block in blocks_of(owner):
                yield from self._change_indentation(block, owner)
        yield from self._change_together(Bug.WRAPPED_INDEX, add_lower_bound)
        yield from self._change_together(Bug.WRONG_BOUND, switch_bound)
        yield from self._change_arguments()
        yield from self._add_arguments()
        yield from self._replace_defaults()
        yield from self._add_last_return()
        yield from call_unused_helpers(self.editor, self._material)

    def make_larger(self) -> Iterator[Edit]:
        """Yield the larger edits, which build new code from the function's own expressions."""
        yield from make_line_edits(self.editor, self._material)
        yield from make_part_edits(self.editor, self._material)

    def _rewrite_statement(self, node: ast.stmt) -> Iterator[tuple[Bug, str]]:
        """Yield statements that could replace `node`, each with the kind of bug that it fixes."""
        value = getattr(node, "value", None)
        text = self.editor.text(value) if value else ""
        if isinstance(node, ast.Expr):
            yield Bug.LOST_ANSWER, f"return {text}"
        if isinstance(node, ast.Expr | ast.Return) and name_called(value) in self._defined:
            yield from self._use_result(node, text)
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
                if name in self._keys:  # the variable is used as a key, for example in a cache
                    yield from ((Bug.MISSING_PART, f"{name} = ({text}, {x})") for x in self.names)
            case ast.AugAssign():
                name = self.editor.text(node.target)
                if isinstance(node.op, ast.Add):
                    yield Bug.MISSING_COPY, f"{name} = {name} + {text}"
                yield from ((Bug.WRONG_OPERATOR, f"{name} {sign}= {text}") for sign in ("", *"+-*"))
                yield Bug.WRONG_OPERATOR, f"{name} = max({name}, {text})"
                yield Bug.WRONG_OPERATOR, f"{name} = min({name}, {text})"
            case ast.Break():
                yield Bug.EARLY_RETURN, "continue"
        if not blocks_of(node) and not isinstance(node, ast.Pass):
            yield Bug.NEEDLESS_LINE, "pass"

    def _use_result(self, node: ast.stmt, call: str) -> Iterator[tuple[Bug, str]]:
        """Yield statements that make `call` and then test, yield or store its result."""
        below, is_dropped = NEW_LINE + self.editor.indent(node), isinstance(node, ast.Expr)
        for test in ("result", "result is not None"):
            text = f"result = {call}{below}if {test}: return result"
            yield Bug.LOST_ANSWER if is_dropped else Bug.EARLY_RETURN, text
        if is_dropped:
            yield Bug.LOST_ANSWER, f"yield from {call}"
            for name in self.names:
                yield from ((Bug.LOST_ANSWER, f"{name} {sign} {call}") for sign in ("=", "+="))

    def _change_indentation(self, block: list[ast.stmt], owner: ast.stmt) -> Iterator[Edit]:
        """Yield edits that change the indentation in a block.

        An edit may indent the last statements less, so that they leave the block. It may also
        indent one statement more, so that it joins the `if` or the loop just above it.
        """
        moves: list[tuple[list[ast.stmt], ast.stmt]] = []
        if owner is not self.function:
            outers = [x for x in self._find_ending_with(block[-1]) if x.lineno < block[-1].lineno]
            moves += [(block[at:], x) for at in range(len(block) - 1, 0, -1) for x in outers]
        for before, node in pairwise(block):
            if node is self.function.body[-1] and _is_a_false_return(node):
                continue  # moving this `return` would only make the function return None
            moves += [
                ([node], x) for x in self._find_ending_with(before) if x.lineno > before.lineno
            ]
        for nodes, beside in moves:
            indent = self.editor.indent(beside)
            replacements = (x for node in nodes for x in self.editor.reindent(node, indent))
            yield Edit(Bug.WRONG_INDENTATION, nodes[0].lineno, tuple(replacements))

    def _find_ending_with(self, node: ast.stmt) -> list[ast.stmt]:
        """Return the statements that end on the same line as `node`."""
        return [each for each in self.statements if each.end_lineno == node.end_lineno]

    def _change_together(
        self, bug: Bug, change: Callable[[ast.expr], str | None]
    ) -> Iterator[Edit]:
        """Yield edits that apply `change` to one expression, to one statement, or everywhere.

        Students often make the same mistake twice, such as for both the row and the column.
        """
        groups = [
            [(node, text) for node, _ in walk_expressions(each) if (text := change(node))]
            for each in self.statements
        ]
        every = [pair for group in groups for pair in group]
        for group in filter(None, (*([pair] for pair in every), *groups, every)):
            replacements = tuple(self.editor.replace(node, text) for node, text in group)
            yield Edit(bug, group[0][0].lineno, replacements)

    def _change_arguments(self) -> Iterator[Edit]:
        """Yield edits that change an argument of a recursive call, such as `n` to `n - 1`.

        Only parameters that appear in an `if` condition are changed. They may decide the base case.
        """
        tests = [node.test for node in self.function.body if isinstance(node, ast.If)]
        tested = {name for test in tests for name in find_names(test)}
        parameters = {argument.arg for argument in self.function.args.args} & tested
        for call in ast.walk(self.function):
            if isinstance(call, ast.Call) and name_called(call) == self.function.name:
                for each in call.args:
                    if isinstance(each, ast.Name) and each.id in parameters:
                        for new in (f"{each.id} + 1", f"{each.id} - 1", f"{each.id}[1:]"):
                            yield self.editor.make_edit(Bug.UNCHANGED_ARGUMENT, each, new)

    def _add_arguments(self) -> Iterator[Edit]:
        """Yield edits that add an argument to a recursive call that uses a default value."""
        parameters = [each.arg for each in self.function.args.args if each.arg != "self"]
        for call in self._material.own_calls:
            if name_called(call) == self.function.name and not call.keywords:
                for name, suffix in product(parameters[len(call.args) :][:1], ("", " + 1", " - 1")):
                    longer = copy_node(call, args=[*call.args, ast.Name(name + suffix)])
                    yield self.editor.make_edit(Bug.MISSING_PART, call, longer)

    def _replace_defaults(self) -> Iterator[Edit]:
        """Yield edits that change a default like `x=[]` to `x=None`, and create the list inside."""
        if not self.statements:
            return
        editor, first = self.editor, self.statements[0]
        for name, default in find_mutable_defaults(self.function).items():
            line = f"if {name} is None: {name} = {editor.text(default)}"
            replacements = editor.replace(default, "None"), editor.insert_before(first, line)
            yield Edit(Bug.SHARED_DEFAULT, default.lineno, replacements)

    def _add_last_return(self) -> Iterator[Edit]:
        """Yield edits that add a `return` at the end of a function that has none there."""
        last = self.function.body[-1]
        if isinstance(last, ast.Return):
            return
        for name in (*self.names, "True", "False"):
            ending = self.editor.insert_after(last, self.editor.indent(last), f"return {name}")
            yield Edit(Bug.LOST_ANSWER, last.end_lineno or last.lineno, (ending,))
