"""Collects pieces of code from a student's function. Edits build new code from these pieces."""

import ast
from collections.abc import Iterator, Sequence
from functools import cached_property

from game.watcher.model.edits.expressions import change_expression, copy_node
from game.watcher.model.edits.within_a_line import walk_expressions
from game.watcher.model.source import Definition, find_names, name_called

MAX_TERMS, MAX_NAMES = 40, 8
MAX_TERM_LENGTH = 60  # the maximum number of characters in an inserted expression
TERMS = ast.Call | ast.Subscript | ast.Attribute | ast.BinOp | ast.List | ast.ListComp
BASE_CASE_TESTS = ("not {}", "{} is None", "{} < 0", "len({}) == 1", "{} == 1")


class Material:
    """The variables, expressions and conditions of one function, which edits can reuse.

    `names` are the function's variables. `functions` are the file's functions that are not tests.
    """

    def __init__(
        self,
        function: Definition,
        statements: Sequence[ast.stmt],
        names: Sequence[str],
        attributes: Sequence[str],
        functions: Sequence[Definition],
    ) -> None:
        self.function, self.statements, self.functions = function, statements, functions
        self.names = [name for name in names if name != "self"][:MAX_NAMES]
        self._attributes, self._is_a_method = attributes, "self" in names
        self._parameters = [each.arg for each in function.args.args if each.arg in self.names]
        self._expressions = [
            node
            for statement in statements
            for node, parent in walk_expressions(statement)
            if node is not getattr(parent, "func", None)
        ]

    @cached_property
    def own_calls(self) -> list[ast.Call]:
        """The calls that this function makes to functions that are defined in the same file."""
        own = {each.name for each in self.functions}
        return [n for n in self._expressions if isinstance(n, ast.Call) and name_called(n) in own]

    @cached_property
    def terms(self) -> list[str]:
        """The expressions that an edit may insert, as text.

        They are the function's variables and expressions, and small variations of them.
        """
        nodes = [node for node in self._expressions if isinstance(node, TERMS)]
        slices = [n for n in nodes if isinstance(getattr(n, "slice", None), ast.Slice)]
        variants = [variant for call in self.own_calls for variant in self.make_variants(call)]
        owners = dict.fromkeys(ast.unparse(getattr(node, "value", node)) for node in slices)
        other_ends = [f"{owner}[:{name}]" for owner in owners for name in self.names]
        texts = (
            text for text in (*map(ast.unparse, nodes), *variants) if len(text) <= MAX_TERM_LENGTH
        )
        found = [*dict.fromkeys(texts)][:MAX_TERMS]
        lists = [f"[{name}]" for name in self.names]
        own = [f"self.{name}" for name in self._attributes] if self._is_a_method else []
        made = *self.lengths, *lists, *other_ends[:MAX_NAMES], *own[:MAX_NAMES]
        return [*dict.fromkeys([*self.names, *found, *made])]

    @cached_property
    def lengths(self) -> list[str]:
        """Code for the lengths of the parameters: "len(a)", "len(b)" and "len(a) + len(b)"."""
        lengths = [f"len({name})" for name in self._parameters]
        return [*lengths, " + ".join(lengths[:2])] if lengths else []

    def make_variants(self, node: ast.expr) -> Iterator[str]:
        """Yield the node with one number or attribute changed: `f(t.right)` for `f(t.left)`."""
        for place, part in enumerate(ast.walk(node)):
            is_a_number = isinstance(part, ast.Constant) and type(part.value) is int
            if is_a_number or isinstance(part, ast.Attribute):
                assert isinstance(part, ast.expr)
                for _, new in change_expression(part, (), self._attributes):
                    yield _replace_part(node, place, new)

    @cached_property
    def conditions(self) -> list[str]:
        """The conditions that an edit may insert: usual base cases, and existing comparisons."""
        own = [ast.unparse(node) for node in self._expressions if isinstance(node, ast.Compare)]
        common = [test.format(name) for test in BASE_CASE_TESTS for name in self._parameters]
        return [*dict.fromkeys([*common, *own])]

    @cached_property
    def memberships(self) -> list[tuple[str, str]]:
        """The pair ("x", "seen") for each test like `x in seen` in the function."""
        tests = (node for node in self._expressions if isinstance(node, ast.Compare))
        found = (t for t in tests if isinstance(t.ops[0], ast.In | ast.NotIn))
        return [(ast.unparse(test.left), ast.unparse(test.comparators[0])) for test in found]

    @cached_property
    def assigned_attributes(self) -> list[str]:
        """The function's expressions like `head.next`, if the file assigns to `.next` anywhere."""
        nodes = (node for node in self._expressions if isinstance(node, ast.Attribute))
        return [*dict.fromkeys(ast.unparse(n) for n in nodes if n.attr in self._attributes)]

    def make_calls_with(self, value: ast.expr) -> Iterator[str]:
        """Yield the text of calls that have `value` in the place of one argument.

        For example, if the function calls `f(a, b)` and `value` is `x`, yield "f(x, b)" and
        "f(a, x)". Do the same for a recursive call with the function's own parameters.
        """
        parameters: list[ast.expr] = [ast.Name(each.arg) for each in self.function.args.args]
        calls = [*self.own_calls, ast.Call(ast.Name(self.function.name), parameters, [])]
        for call in (each for each in calls if "self" not in find_names(ast.Tuple(each.args))):
            for index in range(len(call.args)):
                arguments = [*call.args[:index], value, *call.args[index + 1 :]]
                yield ast.unparse(copy_node(call, args=arguments))


def _replace_part(node: ast.expr, place: int, new: str | ast.expr) -> str:
    """Return the text of `node` with one number or attribute name replaced by `new`.

    `place` is the index of that part in `ast.walk(node)`.
    """
    copy = ast.parse(ast.unparse(node), mode="eval").body
    part = list(ast.walk(copy))[place]
    if isinstance(part, ast.Constant):
        part.value = int(str(new))
    elif isinstance(part, ast.Attribute) and isinstance(new, ast.Attribute):
        part.attr = new.attr
    return ast.unparse(copy)
