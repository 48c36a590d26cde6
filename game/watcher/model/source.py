"""A student's source file with its syntax tree, and helpers for reading syntax trees."""

import ast
import re
import warnings
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise
from typing import Any, NamedTuple, TypeAlias, cast

Definition: TypeAlias = ast.FunctionDef | ast.AsyncFunctionDef
LEAVING = ast.Return | ast.Break | ast.Continue | ast.Raise  # statements that leave a block early

BRANCHES = (  # nodes that decide whether some code runs
    ast.If | ast.IfExp | ast.BoolOp | ast.For | ast.While | ast.Match | ast.Try | ast.comprehension
)


class LimitError(ValueError):
    """The file may be valid, but it is too large or too complex for Oopy to read."""


class CodeChunk(NamedTuple):
    """One or more top-level statements of a file that can be run on their own."""

    lines: range
    statements: list[ast.stmt]

    @property
    def first(self) -> int:
        """The number of the first line of these statements."""
        return self.lines.start

    def text_in(self, file_lines: list[str]) -> str:
        """Return these statements as text, after blank lines that keep the line numbers correct."""
        return "\n" * (self.first - 1) + "\n".join(file_lines[self.first - 1 : self.lines.stop - 1])


@dataclass(frozen=True)
class Source:
    """The path and text of a Python file. The file is parsed when first needed."""

    path: str
    text: str

    def __reduce__(self) -> tuple[type, tuple[str, str]]:
        return Source, (self.path, self.text)  # do not pickle the cached syntax tree

    @property
    def name(self) -> str:
        return re.split(r"[/\\]", self.path)[-1]

    @property
    def is_a_notebook(self) -> bool:
        return self.path.lower().endswith(".ipynb")

    def check(self) -> None:
        """Raise SyntaxError if the file is invalid. Raise LimitError if it is nested too deeply."""
        try:
            self._compile(0)
        except (ValueError, RecursionError, MemoryError) as error:
            raise SyntaxError(str(error), (self.path, 1, 1, "")) from error
        try:
            self._compile(ast.PyCF_ONLY_AST)
        except RecursionError as error:
            raise LimitError(f"{self.name} has an expression that is nested too deeply") from error

    def _compile(self, flags: int) -> Any:
        with warnings.catch_warnings(action="ignore"):
            return compile(self.text, self.path, "exec", flags, dont_inherit=True)

    @cached_property
    def tree(self) -> ast.Module:
        """The syntax tree of the file. It is empty if the text is not valid Python."""
        try:
            return cast(ast.Module, self._compile(ast.PyCF_ONLY_AST))
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return ast.Module([], [])

    @cached_property
    def statements(self) -> dict[int, ast.stmt | ast.ExceptHandler]:
        """The innermost statement on each line, by line number."""
        found: dict[int, ast.stmt | ast.ExceptHandler] = {}
        for node in ast.walk(self.tree):
            if isinstance(node, ast.stmt | ast.ExceptHandler):
                for line in range(find_first_line(node), (node.end_lineno or 0) + 1):
                    if line not in found or found[line].lineno != node.lineno:
                        found[line] = node
        return found

    @cached_property
    def functions(self) -> list[Definition]:
        """Every function in the file, including methods and inner functions."""
        return [node for node in ast.walk(self.tree) if isinstance(node, Definition)]

    def find_reachable(self, nodes: Iterable[ast.stmt]) -> list[ast.stmt]:
        """Return `nodes`, and the functions and classes that they use, directly or indirectly."""
        reached, unreached = list(nodes), dict(self._definitions)
        for node in reached:
            for name in sorted(self.names_used_by(node) & unreached.keys()):
                reached += unreached.pop(name)
        return reached

    @cached_property
    def imported(self) -> set[str]:
        """The names that the file's top level imports."""
        return {name for node in self.tree.body for name in find_imported_names(node)}

    @cached_property
    def imports(self) -> set[tuple[str, str]]:
        """A (name, package) pair for each name that is imported anywhere in the file."""
        return {pair for node in ast.walk(self.tree) for pair in find_imported_names(node).items()}

    def has_any_import(self, *packages: str) -> bool:
        return any(package in packages for _, package in self.imports)

    @cached_property
    def _definitions(self) -> dict[str, list[ast.stmt]]:
        """The file's functions and classes, by name."""
        found: dict[str, list[ast.stmt]] = {}
        for node in ast.walk(self.tree):
            if isinstance(node, Definition | ast.ClassDef):
                found.setdefault(node.name, []).append(node)
        return found

    @cached_property
    def names_used_by(self) -> Callable[[ast.AST], set[str]]:
        """A cached function that returns the variables that a node uses and the names it calls."""
        return cache(lambda node: (find_names(node) | set(map(name_called, ast.walk(node)))) - {""})

    @cached_property
    def _lines(self) -> list[str]:
        return self.text.split("\n")

    def line(self, number: int) -> str:
        """Return the text of a line, or "" if there is no such line. Lines count from 1."""
        return self._lines[number - 1] if 0 < number <= len(self._lines) else ""

    def start_of(self, line: int) -> int:
        """Return the first line of the statement that contains `line`.

        Python versions report different lines for a statement that has several lines.
        """
        return self.statements[line].lineno if line in self.statements else line

    def start_of_function(self, line: int) -> int:
        """Return the first line of the innermost function that contains `line`, or else 1."""
        containing = (f for f in self.functions if contains_line(f, line))
        return max((function.lineno for function in containing), default=1)

    def definition(self, line: int) -> Definition | None:
        """Return the function whose `def` or decorator is on `line`, or None."""
        node = self.statements.get(line)
        return node if isinstance(node, Definition) else None

    @cached_property
    def top_names(self) -> dict[str, ast.stmt]:
        """The names that the top level defines, assigns or imports, each with its statement."""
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
        """One `CodeChunk` for each top-level statement. Statements that share a line share one."""
        groups: list[list[ast.stmt]] = []
        for node in self.tree.body:
            if not groups or node.lineno > (groups[-1][-1].end_lineno or 0):
                groups.append([])
            groups[-1].append(node)
        firsts = [*(find_first_line(group[0]) for group in groups), self.text.count("\n") + 2]
        spans = (range(*pair) for pair in pairwise(firsts))
        return list(map(CodeChunk, spans, groups))

    def without(self, left_out: Collection[int]) -> "Source":
        """Return a copy in which top-level statements are blank if they start on these lines."""
        blank = {line for chunk in self.chunks if chunk.first in left_out for line in chunk.lines}
        lines = ("" if n in blank else line for n, line in enumerate(self.text.split("\n"), 1))
        return Source(self.path, "\n".join(lines))


def find_first_line(node: ast.stmt | ast.ExceptHandler) -> int:
    """Return the first line of a statement, including its decorators."""
    return min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))


def contains_line(node: ast.stmt, line: int) -> bool:
    return node.lineno <= line <= (node.end_lineno or 0)


def has_a_branch(function: Definition) -> bool:
    """Return whether the function has a condition, a loop or a `try` that could end recursion."""
    return any(isinstance(node, BRANCHES) for node in ast.walk(function))


def name_called(node: ast.AST | None) -> str:
    """Return "go" for both `go(…)` and `self.go(…)`. Return "" if the node is not a call."""
    if not isinstance(node, ast.Call):
        return ""
    return getattr(node.func, "id", "") or getattr(node.func, "attr", "")


def own_statements(block: list[ast.stmt]) -> Iterator[ast.stmt]:
    """Yield each statement in a block, at any depth. Skip inner functions and classes."""
    for node in block:
        if not isinstance(node, Definition | ast.ClassDef):
            yield node
            for inner in blocks_of(node):
                yield from own_statements(inner)


def blocks_of(node: ast.stmt) -> list[list[ast.stmt]]:
    """Return the blocks directly inside a statement, such as the two branches of an `if`."""
    blocks = [getattr(node, name, []) for name in ("body", "orelse", "finalbody")]
    branches = (*getattr(node, "handlers", ()), *getattr(node, "cases", ()))
    return [block for block in (*blocks, *(branch.body for branch in branches)) if block]


def list_child_expressions(node: ast.stmt) -> list[ast.expr]:
    """Return the expressions directly in a statement, such as the condition of an `if`."""
    return [child for child in ast.iter_child_nodes(node) if isinstance(child, ast.expr)]


def is_a_main_guard(node: ast.stmt) -> bool:
    """Return whether the statement is like `if __name__ == "__main__":`."""
    return isinstance(node, ast.If) and "__name__" in find_names(node.test)


def find_names(node: ast.AST) -> set[str]:
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}


def find_assigned_names(nodes: Iterable[ast.AST]) -> set[str]:
    """Return the names of the variables among `nodes` that are assigned a value."""
    return {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}


def find_imported_names(node: ast.AST) -> dict[str, str]:
    """Return each name that an import statement defines, with the package that it comes from."""
    if isinstance(node, ast.ImportFrom):
        package = (node.module or "").partition(".")[0]
        return {alias.asname or alias.name: package for alias in node.names}
    packages = [
        (alias, alias.name.partition(".")[0])
        for alias in getattr(node, "names", ())
        if isinstance(alias, ast.alias)
    ]
    return {alias.asname or package: package for alias, package in packages}
