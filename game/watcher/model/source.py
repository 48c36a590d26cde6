"""A file of the student's, and its syntax tree."""

import ast
import re
import warnings
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

Definition: TypeAlias = ast.FunctionDef | ast.AsyncFunctionDef


@dataclass(frozen=True)
class Source:
    path: str
    text: str

    def __reduce__(self) -> tuple[type, tuple[str, str]]:
        return Source, (self.path, self.text)  # without its syntax tree

    @property
    def name(self) -> str:
        return re.split(r"[/\\]", self.path)[-1]

    def parse(self) -> ast.Module:
        """Raise SyntaxError if it is not Python."""
        try:
            with warnings.catch_warnings(action="ignore"):
                return ast.parse(self.text, self.path)
        except (ValueError, RecursionError, MemoryError) as error:
            raise SyntaxError(str(error), (self.path, 1, 1, "")) from error

    @cached_property
    def tree(self) -> ast.Module:
        try:
            return self.parse()
        except SyntaxError:
            return ast.Module([], [])

    @cached_property
    def statements(self) -> dict[int, ast.stmt | ast.ExceptHandler]:
        """The innermost statement on each line."""
        found: dict[int, ast.stmt | ast.ExceptHandler] = {}
        for node in ast.walk(self.tree):
            if isinstance(node, ast.stmt | ast.ExceptHandler):
                for line in range(first_line_of(node), (node.end_lineno or 0) + 1):
                    if line not in found or found[line].lineno != node.lineno:
                        found[line] = node
        return found

    def start_of(self, line: int) -> int:
        """The first line of the statement. Pythons differ in what they say of its other lines."""
        return self.statements[line].lineno if line in self.statements else line

    def definition(self, line: int) -> Definition | None:
        node = self.statements.get(line)
        return node if isinstance(node, Definition) else None

    @cached_property
    def top_names(self) -> dict[str, ast.stmt]:
        """What the file defines, assigns or imports at its top level."""
        found: dict[str, ast.stmt] = {}
        for node in self.tree.body:
            if isinstance(node, Definition | ast.ClassDef):
                found[node.name] = node
            elif isinstance(node, ast.ImportFrom):
                found |= {alias.asname or alias.name: node for alias in node.names}
            elif isinstance(node, ast.Assign):
                found |= {each.id: node for each in node.targets if isinstance(each, ast.Name)}
        return found

    @cached_property
    def test_calls(self) -> list[str]:
        """A call of each test function that takes no arguments, as pytest would make it."""
        return [
            f"{name}()"
            for name, node in self.top_names.items()
            if is_a_test(name) and isinstance(node, ast.FunctionDef) and not node.args.args
        ]


def first_line_of(node: ast.stmt | ast.ExceptHandler) -> int:
    return min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))


def name_called(node: ast.AST | None) -> str:
    """`go` for both `go(…)` and `self.go(…)`. It is empty for whatever is no call."""
    if not isinstance(node, ast.Call):
        return ""
    return getattr(node.func, "id", "") or getattr(node.func, "attr", "")


def is_a_test(name: str) -> bool:
    return name.lower().startswith("test")
