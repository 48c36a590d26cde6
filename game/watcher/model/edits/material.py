"""What a function already has, from which a missing part may be made."""

import ast
from collections.abc import Iterator, Sequence
from functools import cached_property

from game.watcher.model.edits.expressions import changed, changes_to
from game.watcher.model.edits.within_a_line import expressions_of
from game.watcher.model.source import Definition, name_called, names_in

MOST_TERMS, MOST_NAMES, LONGEST_TERM = 40, 8, 60
TERMS = ast.Call | ast.Subscript | ast.Attribute | ast.BinOp | ast.List | ast.ListComp
EMPTY_TESTS = ("not {}", "{} is None", "{} < 0", "len({}) == 1", "{} == 1")


class Material:
    """Each part is text. `names` are the function's variables, and `functions` the file's own."""

    def __init__(
        self,
        function: Definition,
        statements: Sequence[ast.stmt],
        names: Sequence[str],
        attributes: Sequence[str],
        functions: Sequence[Definition],
    ) -> None:
        self.function, self.statements, self.functions = function, statements, functions
        self.names = [name for name in names if name != "self"][:MOST_NAMES]
        self._attributes, self._is_a_method = attributes, "self" in names
        self._parameters = [each.arg for each in function.args.args if each.arg in self.names]
        self._expressions = [
            node
            for statement in statements
            for node, parent in expressions_of(statement)
            if node is not getattr(parent, "func", None)
        ]

    @cached_property
    def own_calls(self) -> list[ast.Call]:
        own = {each.name for each in self.functions}
        return [n for n in self._expressions if isinstance(n, ast.Call) and name_called(n) in own]

    @cached_property
    def terms(self) -> list[str]:
        """Its variables and its expressions, and twins of its calls and slices."""
        nodes = [node for node in self._expressions if isinstance(node, TERMS)]
        slices = [n for n in nodes if isinstance(getattr(n, "slice", None), ast.Slice)]
        twins = [twin for call in self.own_calls for twin in self.twins_of(call)]
        owners = dict.fromkeys(ast.unparse(getattr(node, "value", node)) for node in slices)
        other_ends = [f"{owner}[:{name}]" for owner in owners for name in self.names]
        texts = (text for text in (*map(ast.unparse, nodes), *twins) if len(text) <= LONGEST_TERM)
        found = [*dict.fromkeys(texts)][:MOST_TERMS]
        lists = [f"[{name}]" for name in self.names]
        own = [f"self.{name}" for name in self._attributes] if self._is_a_method else []
        made = *self.lengths, *lists, *other_ends[:MOST_NAMES], *own[:MOST_NAMES]
        return [*dict.fromkeys([*self.names, *found, *made])]

    @cached_property
    def lengths(self) -> list[str]:
        """Of its parameters, and of the first two together."""
        lengths = [f"len({name})" for name in self._parameters]
        return [*lengths, " + ".join(lengths[:2])] if lengths else []

    def twins_of(self, node: ast.expr) -> Iterator[str]:
        """The same with one number or attribute changed: `f(t.right)` for `f(t.left)`."""
        for place, part in enumerate(ast.walk(node)):
            is_a_number = isinstance(part, ast.Constant) and type(part.value) is int
            if is_a_number or isinstance(part, ast.Attribute):
                assert isinstance(part, ast.expr)
                for _, new in changes_to(part, (), self._attributes):
                    yield _with_part_replaced(node, place, new)

    @cached_property
    def conditions(self) -> list[str]:
        """Its comparisons, and tests of whether a variable is empty or out of range."""
        own = [ast.unparse(node) for node in self._expressions if isinstance(node, ast.Compare)]
        usual = [test.format(name) for test in EMPTY_TESTS for name in self._parameters]
        return [*dict.fromkeys([*usual, *own])]

    @cached_property
    def memberships(self) -> list[tuple[str, str]]:
        """For each `x in seen`: "x" and "seen"."""
        tests = (node for node in self._expressions if isinstance(node, ast.Compare))
        found = (t for t in tests if isinstance(t.ops[0], ast.In | ast.NotIn))
        return [(ast.unparse(test.left), ast.unparse(test.comparators[0])) for test in found]

    @cached_property
    def attribute_places(self) -> list[str]:
        """Such as `head.next`."""
        nodes = (node for node in self._expressions if isinstance(node, ast.Attribute))
        return [*dict.fromkeys(ast.unparse(n) for n in nodes if n.attr in self._attributes)]

    def calls_with(self, value: ast.expr) -> Iterator[str]:
        """Its own calls, or one of itself, each with this value for one of its arguments."""
        parameters: list[ast.expr] = [ast.Name(each.arg) for each in self.function.args.args]
        calls = [*self.own_calls, ast.Call(ast.Name(self.function.name), parameters, [])]
        for call in (each for each in calls if "self" not in names_in(ast.Tuple(each.args))):
            for index in range(len(call.args)):
                arguments = [*call.args[:index], value, *call.args[index + 1 :]]
                yield ast.unparse(changed(call, args=arguments))


def _with_part_replaced(node: ast.expr, place: int, new: str | ast.expr) -> str:
    """`place` is where the part comes in `ast.walk`."""
    copy = ast.parse(ast.unparse(node), mode="eval").body
    part = list(ast.walk(copy))[place]
    if isinstance(part, ast.Constant):
        part.value = int(str(new))
    elif isinstance(part, ast.Attribute) and isinstance(new, ast.Attribute):
        part.attr = new.attr
    return ast.unparse(copy)
