"""The source code of a class, and where each of its names is in it."""

import ast
import inspect
import textwrap
from functools import lru_cache
from typing import NamedTuple

from game.playback.model.source import Listing

NO_SOURCE = "# Python has no source for this class."


class ClassCode(NamedTuple):
    """A class's listing, with the lines that define each name."""

    listing: Listing
    lines: dict[str, range]


@lru_cache(32)
def read_code(kind: type) -> ClassCode:
    try:
        lines, first = inspect.getsourcelines(kind)
        file, text = inspect.getsourcefile(kind) or "", textwrap.dedent("".join(lines))
        body = getattr(ast.parse(text).body[0], "body", [])
    except (OSError, TypeError, SyntaxError):  # as for a class that was typed at a prompt
        return ClassCode(Listing.of_text("", NO_SOURCE, 1, frozenset()), {})
    spans = {
        name: range(first + node.lineno - 1, first + node.end_lineno)
        for node in body
        for name in _names_defined_by(node)
    }
    ancestors = frozenset(each.__name__ for each in kind.__mro__)
    return ClassCode(Listing.of_text(file, text, first, ancestors), spans)


def _names_defined_by(node: ast.stmt) -> list[str]:
    if isinstance(node, ast.FunctionDef):
        return [node.name]
    names = (each for each in ast.walk(node) if isinstance(each, ast.Name))
    return [each.id for each in names if isinstance(each.ctx, ast.Store)]
