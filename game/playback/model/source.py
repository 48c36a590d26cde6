"""Source code as a film shows it."""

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

from game.engine.model.words import printable

COLOURS = {tokenize.COMMENT: "dim", tokenize.STRING: "wood", tokenize.NUMBER: "wood"}


class Coloured(NamedTuple):
    start: int  # a column
    end: int
    colour: str


class CodeLine(NamedTuple):
    """A line of code, with the parts of it that are not plain."""

    text: str
    colours: tuple[Coloured, ...] = ()

    @classmethod
    def of(cls, *pieces: tuple[str, str]) -> "CodeLine":
        """From pieces of text, each with its colour, which is empty for plain text."""
        text, colours = "", []
        for piece, colour in pieces:
            if colour:
                colours.append(Coloured(len(text), len(text) + len(piece), colour))
            text += printable(piece)
        return cls(text, tuple(colours))

    def followed_by(self, *others: "CodeLine") -> "CodeLine":
        text, colours = self.text, list(self.colours)
        for other in others:
            colours += (Coloured(a + len(text), b + len(text), c) for a, b, c in other.colours)
            text += other.text
        return CodeLine(text, tuple(colours))

    def without_margin(self, most: int) -> "CodeLine":
        return self._part(min(most, len(self.text) - len(self.text.lstrip())), len(self.text), 0)

    def shortened(self, columns: int) -> "CodeLine":
        if len(self.text) <= columns:
            return self
        return self._part(0, columns - 1, 0).followed_by(CodeLine.of(("…", "dim")))

    def wrapped(self, columns: int) -> list["CodeLine"]:
        """Rows of at most so many letters. The later ones are indented a little more."""
        margin = len(self.text) - len(self.text.lstrip())
        hang, rows, start, indent = min(margin + 2, columns * 3 // 5), [], 0, 0
        while len(self.text) - start > (room := max(1, columns - indent)):
            least = max(start + room // 3, margin)
            space = self.text.rfind(" ", least, start + room + 1)
            bracket = max(self.text.rfind(sign, least, start + room) for sign in "([,")
            end = space + 1 or bracket + 1 or start + room
            rows.append(self._part(start, end, indent))
            start, indent = end, hang
        return [*rows, self._part(start, len(self.text), indent)]

    def _part(self, start: int, end: int, indent: int) -> "CodeLine":
        shift = indent - start
        colours = tuple(
            Coloured(max(each.start, start) + shift, min(each.end, end) + shift, each.colour)
            for each in self.colours
            if each.start < end and each.end > start
        )
        return CodeLine(" " * indent + self.text[start:end].rstrip(), colours)


@dataclass(frozen=True, eq=False)
class Listing:
    file: str
    first_line: int
    lines: tuple[str, ...]
    names: frozenset[str] = frozenset()  # of the functions to pick out

    @classmethod
    def of_text(cls, file: str, text: str, first_line: int, names: frozenset[str]) -> "Listing":
        lines = textwrap.dedent(text.expandtabs(4)).rstrip().split("\n")
        return cls(
            printable(re.split(r"[/\\]", file)[-1]), first_line, tuple(map(printable, lines)), names
        )

    @staticmethod
    @cache
    def of(code: CodeType) -> "Listing":
        try:
            text = inspect.getsource(code)
        except OSError:
            text = "# Python has no source for this function."
        return Listing.of_text(
            code.co_filename, text, code.co_firstlineno, frozenset([code.co_name])
        )

    @cached_property
    def with_half_indents(self) -> "Listing":
        halved = (line[(len(line) - len(line.lstrip())) // 2 :] for line in self.lines)
        return replace(self, lines=tuple(halved))

    @cached_property
    def coloured(self) -> list[CodeLine]:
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
