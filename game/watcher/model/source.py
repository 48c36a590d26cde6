"""A file of the student's, and its syntax tree."""

import ast
import re
import warnings
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise
from typing import Any, NamedTuple, TypeAlias, cast

Definition: TypeAlias = ast.FunctionDef | ast.AsyncFunctionDef
LEAVING = ast.Return | ast.Break | ast.Continue | ast.Raise  # statements that end their block


class LimitError(ValueError):
    """We cannot read a file, through no fault in its code."""


class CodeChunk(NamedTuple):
    """A part of a file's top level that can be run alone."""

    lines: range
    statements: list[ast.stmt]

    @property
    def first(self) -> int:
        return self.lines.start

    def text_in(self, file_lines: list[str]) -> str:
        """Its text, after enough blank lines to keep their numbers."""
        return "\n" * (self.first - 1) + "\n".join(file_lines[self.first - 1 : self.lines.stop - 1])


@dataclass(frozen=True)
class Source:
    path: str
    text: str

    def __reduce__(self) -> tuple[type, tuple[str, str]]:
        return Source, (self.path, self.text)  # without its syntax tree

    @property
    def name(self) -> str:
        return re.split(r"[/\\]", self.path)[-1]

    @property
    def is_a_notebook(self) -> bool:
        return self.path.lower().endswith(".ipynb")

    def check(self) -> None:
        """Raise SyntaxError if Python would refuse to run it, and LimitError if only we would."""
        try:
            self._compile(0)
        except (ValueError, RecursionError, MemoryError) as error:
            raise SyntaxError(str(error), (self.path, 1, 1, "")) from error
        try:
            self._compile(ast.PyCF_ONLY_AST)
        except RecursionError as error:
            raise LimitError(f"{self.name} has an expression too deep for us to read") from error

    def _compile(self, flags: int) -> Any:
        with warnings.catch_warnings(action="ignore"):
            return compile(self.text, self.path, "exec", flags, dont_inherit=True)

    @cached_property
    def tree(self) -> ast.Module:
        """It is empty if the text is not Python."""
        try:
            return cast(ast.Module, self._compile(ast.PyCF_ONLY_AST))
        except (SyntaxError, ValueError, RecursionError, MemoryError):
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

    @cached_property
    def functions(self) -> list[Definition]:
        """All of them, with methods and inner functions."""
        return [node for node in ast.walk(self.tree) if isinstance(node, Definition)]

    def reached_from(self, nodes: Iterable[ast.AST]) -> list[ast.AST]:
        """These nodes, and the file's functions and classes that they use, however indirectly."""
        reached, unreached = list(nodes), dict(self._definitions)
        for node in reached:
            for name in sorted(self.names_used_by(node) & unreached.keys()):
                reached += unreached.pop(name)
        return reached

    @cached_property
    def imported(self) -> set[str]:
        """The names that the file's top level imports."""
        return {name for node in self.tree.body for name in imported_names(node)}

    @cached_property
    def imports(self) -> set[tuple[str, str]]:
        """Each name that an import binds, anywhere in the file, with its package."""
        return {pair for node in ast.walk(self.tree) for pair in imported_names(node).items()}

    def imports_any(self, *packages: str) -> bool:
        return any(package in packages for _, package in self.imports)

    @cached_property
    def _definitions(self) -> dict[str, list[ast.AST]]:
        found: dict[str, list[ast.AST]] = {}
        for node in ast.walk(self.tree):
            if isinstance(node, Definition | ast.ClassDef):
                found.setdefault(node.name, []).append(node)
        return found

    @cached_property
    def names_used_by(self) -> Callable[[ast.AST], set[str]]:
        return cache(lambda node: (names_in(node) | set(map(name_called, ast.walk(node)))) - {""})

    @cached_property
    def _lines(self) -> list[str]:
        return self.text.split("\n")

    def line(self, number: int) -> str:
        """It is empty if the text is not known."""
        return self._lines[number - 1] if 0 < number <= len(self._lines) else ""

    def start_of(self, line: int) -> int:
        """The first line of the statement. Pythons differ in what they say of its other lines."""
        return self.statements[line].lineno if line in self.statements else line

    def start_of_function(self, line: int) -> int:
        """The first line of the innermost function round a line, or else of the file."""
        holding = (f for f in self.functions if f.lineno <= line <= (f.end_lineno or 0))
        return max((function.lineno for function in holding), default=1)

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
    def chunks(self) -> list[CodeChunk]:
        """The top-level statements. Those that share a line are one chunk."""
        groups: list[list[ast.stmt]] = []
        for node in self.tree.body:
            if not groups or node.lineno > (groups[-1][-1].end_lineno or 0):
                groups.append([])
            groups[-1].append(node)
        firsts = [*(first_line_of(group[0]) for group in groups), self.text.count("\n") + 2]
        spans = (range(*pair) for pair in pairwise(firsts))
        return list(map(CodeChunk, spans, groups))

    def without(self, left_out: Collection[int]) -> "Source":
        """The same file, with blank lines for the chunks that begin at these lines."""
        blank = {line for chunk in self.chunks if chunk.first in left_out for line in chunk.lines}
        lines = ("" if n in blank else line for n, line in enumerate(self.text.split("\n"), 1))
        return Source(self.path, "\n".join(lines))


def first_line_of(node: ast.stmt | ast.ExceptHandler) -> int:
    return min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))


def name_called(node: ast.AST | None) -> str:
    """`go` for both `go(…)` and `self.go(…)`. It is empty for whatever is no call."""
    if not isinstance(node, ast.Call):
        return ""
    return getattr(node.func, "id", "") or getattr(node.func, "attr", "")


def own_statements(block: list[ast.stmt]) -> Iterator[ast.stmt]:
    """Every statement of a block, in order. Those of inner functions and classes are left out."""
    for node in block:
        if not isinstance(node, Definition | ast.ClassDef):
            yield node
            for inner in blocks_of(node):
                yield from own_statements(inner)


def blocks_of(node: ast.stmt) -> list[list[ast.stmt]]:
    blocks = [getattr(node, name, []) for name in ("body", "orelse", "finalbody")]
    branches = (*getattr(node, "handlers", ()), *getattr(node, "cases", ()))
    return [block for block in (*blocks, *(branch.body for branch in branches)) if block]


def is_a_main_guard(node: ast.stmt) -> bool:
    return isinstance(node, ast.If) and "__name__" in names_in(node.test)


def names_in(node: ast.AST) -> set[str]:
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}


def imported_names(node: ast.AST) -> dict[str, str]:
    """For each name that an import binds, the package that it comes from."""
    if isinstance(node, ast.ImportFrom):
        package = (node.module or "").partition(".")[0]
        return {alias.asname or alias.name: package for alias in node.names}
    packages = [
        (alias, alias.name.partition(".")[0])
        for alias in getattr(node, "names", ())
        if isinstance(alias, ast.alias)
    ]
    return {alias.asname or package: package for alias, package in packages}
