"""Reading the source code of a class, and finding the lines that define each of its names."""

import ast
import inspect
import textwrap
from functools import lru_cache
from typing import NamedTuple

from game.playback.model.source import Listing

NO_SOURCE = "# Python has no source for this class."


class ClassCode(NamedTuple):
    """The source code of a class, and the range of line numbers that defines each name in it."""

    listing: Listing
    lines: dict[str, range]


@lru_cache(32)
def read_code(kind: type) -> ClassCode:
    """Return the source code of a class, or a placeholder if Python cannot find the source."""
    try:
        lines, first = inspect.getsourcelines(kind)
        file, text = inspect.getsourcefile(kind) or "", textwrap.dedent("".join(lines))
        body = getattr(ast.parse(text).body[0], "body", [])
    except (OSError, TypeError, SyntaxError):  # for example, a class typed at the >>> prompt
        return ClassCode(Listing.from_text("", NO_SOURCE, 1, frozenset()), {})
    spans = {
        name: range(first + node.lineno - 1, first + node.end_lineno)
        for node in body
        for name in _list_defined_names(node)
    }
    ancestors = frozenset(each.__name__ for each in kind.__mro__)
    return ClassCode(Listing.from_text(file, text, first, ancestors), spans)


def _list_defined_names(node: ast.stmt) -> list[str]:
    if isinstance(node, ast.FunctionDef):
        return [node.name]
    names = (each for each in ast.walk(node) if isinstance(each, ast.Name))
    return [each.id for each in names if isinstance(each.ctx, ast.Store)]
