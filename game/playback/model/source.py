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

    @cache  # noqa: B019  # only the few listings of our own code are wrapped
    def wrapped(self, columns: int) -> "Listing":
        """The same with its long lines broken, so its lines no longer have their own numbers."""
        lines: list[str] = []
        for line in self.lines:
            indent = " " * (len(line) - len(line.lstrip()) + 4)
            lines += textwrap.wrap(line, columns, subsequent_indent=indent)
        return replace(self, lines=tuple(lines))

    @cached_property
    def colours(self) -> list[list[Coloured]]:
        """For each line, the parts that are not plain."""
        found: list[list[Coloured]] = [[] for _ in self.lines]
        with contextlib.suppress(tokenize.TokenError, SyntaxError):
            for token in tokenize.generate_tokens(io.StringIO("\n".join(self.lines)).readline):
                colour = "violet" if keyword.iskeyword(token.string) else COLOURS.get(token.type)
                if colour := "cyan" if token.string in self.names else colour:
                    (top, start), (bottom, end) = token.start, token.end
                    for line in range(top, bottom + 1):
                        last = end if line == bottom else len(self.lines[line - 1])
                        found[line - 1].append(Coloured(start if line == top else 0, last, colour))
        return found
