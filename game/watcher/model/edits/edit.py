"""One small change to a file's text."""

import ast
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import NamedTuple

from game.watcher.model.bugs import Bug
from game.watcher.model.source import Source

# An edit begins a new line with this, so that every other line keeps its number for now.
NEW_LINE = "\r"


class Replacement(NamedTuple):
    start: int  # in letters, from the start of the file
    end: int
    text: str


def replace_all(text: str, replacements: Iterable[Replacement]) -> str:
    """Every line keeps its number, even if a replacement has fewer lines than what it replaces."""
    for start, end, new in sorted(replacements, reverse=True):
        lost = text.count("\n", start, end) - new.count("\n")
        rest = text[end:].replace("\n", "\n" * (1 + lost), 1) if lost > 0 else text[end:]
        text = text[:start] + new + rest
    return text


class Edit(NamedTuple):
    bug: Bug  # that it would fix
    line: int
    replacements: tuple[Replacement, ...]
    explanation: str = ""  # of a mistake in a subclass. Any other edit has its bug's clue

    @property
    def added_lines(self) -> frozenset[str]:
        """The text of the whole lines that it adds."""
        texts = (each.text for each in self.replacements if each.start == each.end)
        return frozenset(text.strip() for text in texts if NEW_LINE in text)

    def is_like(self, other: "Edit") -> bool:
        """Whether it points to the same place. A new line may go in any of several."""
        reach = 1 if self.added_lines else 0
        return abs(self.line - other.line) <= reach or bool(self.added_lines & other.added_lines)

    def applied(self, text: str) -> str:
        return replace_all(text, self.replacements)

    def program(self, text: str) -> str:
        return self.applied(text).replace(NEW_LINE, "\n")

    def line_before_it(self, text: str, line: int) -> int:
        """The number in `text` of a line of the edited program."""
        above = self.applied(text)[: len("\n".join(self.program(text).split("\n")[:line]))]
        return line - above.count(NEW_LINE)

    def changed_lines(self, text: str) -> Iterator[tuple[str, str]]:
        """Each after "−" or "+". A line that only has another added below it comes after " "."""
        for old, new in zip(text.split("\n"), self.applied(text).split("\n"), strict=False):
            if old != new:
                lines = new.split(NEW_LINE)
                if old not in lines:
                    yield "−", old
                yield from ((" " if line == old else "+", line) for line in lines if line.strip())


class Fix(NamedTuple):
    """An edit, and the file that it is for."""

    source: Source
    edit: Edit

    @property
    def fixed(self) -> Source:
        return Source(self.source.path, self.edit.program(self.source.text))


class Editor:
    """Makes edits from the nodes of a syntax tree."""

    def __init__(self, source: Source) -> None:
        self.source, self._lines = source, source.text.split("\n")
        self._starts = [0, *accumulate(len(line) + 1 for line in self._lines)]

    def _offset(self, line: int, byte: int) -> int:
        return self._starts[line - 1] + len(self._lines[line - 1].encode()[:byte].decode())

    def span(self, node: ast.stmt | ast.expr) -> tuple[int, int]:
        end = self._offset(node.end_lineno or node.lineno, node.end_col_offset or 0)
        return self._offset(node.lineno, node.col_offset), end

    def text(self, node: ast.stmt | ast.expr) -> str:
        """An expression is on one line, whatever it was."""
        if isinstance(node, ast.expr) and node.lineno != node.end_lineno:
            return ast.unparse(node)
        start, end = self.span(node)
        return self.source.text[start:end]

    def indent(self, node: ast.stmt) -> str:
        line = self._lines[node.lineno - 1]
        return line[: len(line) - len(line.lstrip())]

    def begins_its_line(self, node: ast.stmt) -> bool:
        return node.col_offset == len(self.indent(node))

    def replacing(self, node: ast.stmt | ast.expr, new: str | ast.AST) -> Replacement:
        return Replacement(*self.span(node), new if isinstance(new, str) else ast.unparse(new))

    def adding_before(self, node: ast.stmt, text: str) -> Replacement:
        start = self.span(node)[0]
        return Replacement(start, start, text + NEW_LINE + self.indent(node))

    def adding_after(self, node: ast.stmt, indent: str, text: str) -> Replacement:
        end = self._starts[node.end_lineno or node.lineno] - 1
        return Replacement(end, end, "".join(NEW_LINE + indent + x for x in text.split("\n")))

    def reindenting(self, node: ast.stmt, indent: str) -> tuple[Replacement, ...]:
        old, lines = self.indent(node), range(node.lineno, (node.end_lineno or 0) + 1)
        starts = [self._starts[n - 1] for n in lines if self._lines[n - 1].startswith(old)]
        return tuple(Replacement(start, start + len(old), indent) for start in starts)

    def edit(self, bug: Bug, node: ast.stmt | ast.expr, new: str | ast.AST) -> Edit:
        """Its line is the first of the node."""
        return Edit(bug, node.lineno, (self.replacing(node, new),))
