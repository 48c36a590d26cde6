"""An edit is one small change to the text of a file. This module makes and applies edits."""

import ast
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import NamedTuple

from game.watcher.model.bugs import Bug
from game.watcher.model.source import Source

# Edits start a new line with NEW_LINE instead of "\n", so that the old lines keep their numbers.
NEW_LINE = "\r"


class Replacement(NamedTuple):
    """New text for the characters from `start` up to `end`."""

    start: int  # an index in the file's text
    end: int
    text: str


def replace_all(text: str, replacements: Iterable[Replacement]) -> str:
    """Return `text` with the replacements made.

    If a replacement removes lines, blank lines are added so that later lines keep their numbers.
    """
    for start, end, new in sorted(replacements, reverse=True):
        lost = text.count("\n", start, end) - new.count("\n")
        rest = text[end:].replace("\n", "\n" * (1 + lost), 1) if lost > 0 else text[end:]
        text = text[:start] + new + rest
    return text


class Edit(NamedTuple):
    """One small change to a file, and the kind of bug that the change would fix."""

    bug: Bug
    line: int  # the line number that the student is told to look at
    replacements: tuple[Replacement, ...]
    explanation: str = ""  # the message for the student. If it is "", `bug.clue` is used

    @property
    def added_lines(self) -> frozenset[str]:
        """The text of each new line that this edit inserts."""
        texts = (each.text for each in self.replacements if each.start == each.end)
        return frozenset(text.strip() for text in texts if NEW_LINE in text)

    def is_like(self, other: "Edit") -> bool:
        """Return whether two edits put the bug at the same place in the code.

        An added line often works in several places, so two edits that add the same line are alike.
        """
        max_distance = 1 if self.added_lines else 0
        is_near = abs(self.line - other.line) <= max_distance
        return is_near or bool(self.added_lines & other.added_lines)

    def apply_keeping_line_numbers(self, text: str) -> str:
        """Return the edited text with NEW_LINE still in it, so that no line number changes."""
        return replace_all(text, self.replacements)

    def apply(self, text: str) -> str:
        """Return the edited text as an ordinary Python file."""
        return self.apply_keeping_line_numbers(text).replace(NEW_LINE, "\n")

    def line_before_it(self, text: str, line: int) -> int:
        """Convert a line number in the edited file to the line number in the original `text`."""
        end_of_line = len("\n".join(self.apply(text).split("\n")[:line]))
        return line - self.apply_keeping_line_numbers(text).count(NEW_LINE, 0, end_of_line)

    def changed_lines(self, text: str) -> Iterator[tuple[str, str]]:
        """Yield the edit as a diff: pairs of a sign and a line.

        The sign is "−" for a removed line, "+" for an added line, and " " for an unchanged line
        next to an added line.
        """
        edited = self.apply_keeping_line_numbers(text)
        for old, new in zip(text.split("\n"), edited.split("\n"), strict=False):
            if old != new:
                lines = new.split(NEW_LINE)
                if old not in lines:
                    yield "−", old
                yield from ((" " if line == old else "+", line) for line in lines if line.strip())


class Fix(NamedTuple):
    """An edit, together with the file that it applies to."""

    source: Source
    edit: Edit

    @property
    def fixed(self) -> Source:
        """The file after the edit."""
        return Source(self.source.path, self.edit.apply(self.source.text))


class Editor:
    """Makes replacements and edits for the nodes in the syntax tree of one file."""

    def __init__(self, source: Source) -> None:
        self.source, self._lines = source, source.text.split("\n")
        self._starts = [0, *accumulate(len(line) + 1 for line in self._lines)]

    def _find_offset(self, line: int, byte: int) -> int:
        """Convert a line and a UTF-8 byte column, as `ast` gives them, to an index in the text."""
        return self._starts[line - 1] + len(self._lines[line - 1].encode()[:byte].decode())

    def span(self, node: ast.stmt | ast.expr) -> tuple[int, int]:
        """Return the start and end of the node, as indexes in the file's text."""
        end = self._find_offset(node.end_lineno or node.lineno, node.end_col_offset or 0)
        return self._find_offset(node.lineno, node.col_offset), end

    def text(self, node: ast.stmt | ast.expr) -> str:
        """Return the source code of a node. An expression is always returned on one line."""
        if isinstance(node, ast.expr) and node.lineno != node.end_lineno:
            return ast.unparse(node)
        start, end = self.span(node)
        return self.source.text[start:end]

    def indent(self, node: ast.stmt) -> str:
        """Return the spaces or tabs at the start of the statement's line."""
        line = self._lines[node.lineno - 1]
        return line[: len(line) - len(line.lstrip())]

    def is_first_on_line(self, node: ast.stmt) -> bool:
        return node.col_offset == len(self.indent(node))

    def replace(self, node: ast.stmt | ast.expr, new: str | ast.AST) -> Replacement:
        """Return a replacement that puts `new` in the place of `node`."""
        return Replacement(*self.span(node), new if isinstance(new, str) else ast.unparse(new))

    def insert_before(self, node: ast.stmt, text: str) -> Replacement:
        """Return a replacement that inserts `text` as a new line above `node`."""
        start = self.span(node)[0]
        return Replacement(start, start, text + NEW_LINE + self.indent(node))

    def insert_after(self, node: ast.stmt, indent: str, text: str) -> Replacement:
        """Return a replacement that inserts the lines of `text` below `node`."""
        end = self._starts[node.end_lineno or node.lineno] - 1
        return Replacement(end, end, "".join(NEW_LINE + indent + x for x in text.split("\n")))

    def reindent(self, node: ast.stmt, indent: str) -> tuple[Replacement, ...]:
        """Return replacements that move all the lines of `node` to a new indentation."""
        old, lines = self.indent(node), range(node.lineno, (node.end_lineno or 0) + 1)
        starts = [self._starts[n - 1] for n in lines if self._lines[n - 1].startswith(old)]
        return tuple(Replacement(start, start + len(old), indent) for start in starts)

    def make_edit(self, bug: Bug, node: ast.stmt | ast.expr, new: str | ast.AST) -> Edit:
        """Return an edit that replaces `node` with `new`. Its `line` is the node's first line."""
        return Edit(bug, node.lineno, (self.replace(node, new),))
