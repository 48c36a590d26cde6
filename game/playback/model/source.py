"""Source code that is prepared for display, with syntax colours and line wrapping."""

import contextlib
import inspect
import io
import keyword
import re
import textwrap
import tokenize
from dataclasses import dataclass, replace
from functools import cache, cached_property
from types import CodeType
from typing import NamedTuple

from game.engine.model.words import make_printable

COLOURS = {tokenize.COMMENT: "dim", tokenize.STRING: "wood", tokenize.NUMBER: "wood"}


class Coloured(NamedTuple):
    """A range of characters in one line of code, and their colour."""

    start: int  # the index of the first character
    end: int
    colour: str


class CodeLine(NamedTuple):
    """A line of code, and the ranges in it that are coloured."""

    text: str
    colours: tuple[Coloured, ...] = ()

    @classmethod
    def of(cls, *pieces: tuple[str, str]) -> "CodeLine":
        """Make a line from (text, colour) pairs. The colour of plain text is ""."""
        text, colours = "", []
        for piece, colour in pieces:
            if colour:
                colours.append(Coloured(len(text), len(text) + len(piece), colour))
            text += make_printable(piece)
        return cls(text, tuple(colours))

    def join_lines(self, *others: "CodeLine") -> "CodeLine":
        """Return this line with the `others` joined to its end."""
        text, colours = self.text, list(self.colours)
        for other in others:
            colours += (Coloured(a + len(text), b + len(text), c) for a, b, c in other.colours)
            text += other.text
        return CodeLine(text, tuple(colours))

    def strip_margin(self, max_spaces: int) -> "CodeLine":
        """Return this line with up to `max_spaces` leading spaces removed."""
        return self._slice(
            min(max_spaces, len(self.text) - len(self.text.lstrip())), len(self.text), 0
        )

    def shorten(self, columns: int) -> "CodeLine":
        """Return this line cut to `columns` characters, with "…" at the end if it was cut."""
        if len(self.text) <= columns:
            return self
        return self._slice(0, columns - 1, 0).join_lines(CodeLine.of(("…", "dim")))

    def wrap_rows(self, columns: int) -> list["CodeLine"]:
        """Split this line into rows of at most `columns` characters. Later rows are indented."""
        margin = len(self.text) - len(self.text.lstrip())
        later_indent, rows, start, indent = min(margin + 2, columns * 3 // 5), [], 0, 0
        while len(self.text) - start > (room := max(1, columns - indent)):
            earliest = max(start + room // 3, margin)
            space = self.text.rfind(" ", earliest, start + room + 1)
            bracket = max(self.text.rfind(sign, earliest, start + room) for sign in "([,")
            end = space + 1 or bracket + 1 or start + room
            rows.append(self._slice(start, end, indent))
            start, indent = end, later_indent
        return [*rows, self._slice(start, len(self.text), indent)]

    def _slice(self, start: int, end: int, indent: int) -> "CodeLine":
        """Return the characters from `start` to `end`, indented by `indent` spaces."""
        shift = indent - start
        colours = tuple(
            Coloured(max(each.start, start) + shift, min(each.end, end) + shift, each.colour)
            for each in self.colours
            if each.start < end and each.end > start
        )
        return CodeLine(" " * indent + self.text[start:end].rstrip(), colours)


@dataclass(frozen=True, eq=False)
class Listing:
    """Some lines of a source file, such as one function."""

    file: str
    first_line: int
    lines: tuple[str, ...]
    names: frozenset[str] = frozenset()  # the function names to highlight

    @classmethod
    def from_text(cls, file: str, text: str, first_line: int, names: frozenset[str]) -> "Listing":
        lines = textwrap.dedent(text.expandtabs(4)).rstrip().split("\n")
        return cls(
            make_printable(re.split(r"[/\\]", file)[-1]),
            first_line,
            tuple(map(make_printable, lines)),
            names,
        )

    @staticmethod
    @cache
    def of(code: CodeType) -> "Listing":
        """Return the listing of the function that has this code object."""
        try:
            text = inspect.getsource(code)
        except OSError:
            text = "# Python has no source for this function."
        return Listing.from_text(
            code.co_filename, text, code.co_firstlineno, frozenset([code.co_name])
        )

    @cached_property
    def with_half_indents(self) -> "Listing":
        halved = (line[(len(line) - len(line.lstrip())) // 2 :] for line in self.lines)
        return replace(self, lines=tuple(halved))

    @cached_property
    def coloured(self) -> list[CodeLine]:
        """The lines with syntax colours. After a syntax error, the remaining lines are plain."""
        found: list[list[Coloured]] = [[] for _ in self.lines]
        with contextlib.suppress(tokenize.TokenError, SyntaxError):
            for token in tokenize.generate_tokens(io.StringIO("\n".join(self.lines)).readline):
                colour = "violet" if keyword.iskeyword(token.string) else COLOURS.get(token.type)
                if colour := "cyan" if token.string in self.names else colour:
                    (top, start), (bottom, end) = token.start, token.end
                    for line in range(top, bottom + 1):
                        last = end if line == bottom else len(self.lines[line - 1])
                        found[line - 1].append(Coloured(start if line == top else 0, last, colour))
        return list(map(CodeLine, self.lines, map(tuple, found)))
