"""Turns the cells of a Jupyter notebook into one Python file. Each cell is parsed separately."""

import ast
import re
from textwrap import dedent, indent

from game.watcher.model.edits.edit import Editor, Replacement, replace_all
from game.watcher.model.source import Source, list_child_expressions, own_statements

# The `%%` commands whose cell contains Python. A cell with any other `%%` command is skipped.
PYTHON_CELL = re.compile(r"%%(time|timeit|capture|prun)\b")
# A pattern for each kind of IPython line, and the Python that replaces the line.
IPYTHON_LINES = (
    (r"%(?:time|timeit|prun)(?: +-\w+(?: *\d+)?)* +(.*)", r"\2"),
    (r"([\w, ]+= *)%time +(.*)", r"\2\3"),
    (r"([\w, ]+= *)([!%].*)", r"\2[]  # \3"),
    (r"(%%?[a-z].*|![^=].*|\?.*|[\w.*]+\?\??)", r"pass  # \2"),
    (r"((?:pip3?|conda|cd|ls|cat|mkdir|matplotlib|load_ext) +[\w./~-].*)", r"pass  # \2"),
)
SHELL_WORDS = ("ls", "pwd", "cd", "clear")  # shell commands that also parse as Python names
FUTURE = re.compile(r"(?m)^from __future__ import .*")


def join_cells(path: str, cells: list[str]) -> tuple[Source, dict[str, SyntaxError]]:
    """Join the cells into one source file. A cell that is not valid Python becomes comments.

    If a function or class is defined only in an invalid cell, also return that cell's syntax error.
    """
    texts, errors, lines_above = [], dict[str, SyntaxError](), 0
    for cell in cells:
        cell = dedent(cell.replace("\r\n", "\n")).rstrip()
        try:
            texts.append(_convert_cell(path, cell))
        except SyntaxError as error:
            texts.append(indent(cell, "# "))
            error.lineno = lines_above + (error.lineno or 1)
            errors |= dict.fromkeys(re.findall(r"(?m)^(?:def|class) +(\w+)", cell), error)
        lines_above += cell.count("\n") + 2
    text = "\n\n".join(texts) + "\n"
    if futures := FUTURE.findall(text):  # a file allows `__future__` imports only at its top
        text = "\n".join(["; ".join(futures), FUTURE.sub("", text)])
    source = Source(path, text)
    return source, {name: error for name, error in errors.items() if name not in source.top_names}


def is_made_by_a_skipped_line(name: str, source: Source) -> bool:
    """Return whether a missing file or variable is named in a skipped line, like `!wget a.txt`."""
    skipped = " ".join(re.findall(r"# ([!%].*)", source.text)) if source.is_a_notebook else ""
    return not set(re.findall(r"[\w.]+", name)).isdisjoint(re.findall(r"[\w.]+", skipped))


def _convert_cell(path: str, cell: str) -> str:
    """Convert a cell to plain Python. Raise SyntaxError if its Python code is invalid."""
    first = cell.lstrip()
    if first in SHELL_WORDS or (first.startswith("%%") and not PYTHON_CELL.match(first)):
        return indent(cell, "# ")
    if not Source(path, cell).tree.body:
        for pattern, python in IPYTHON_LINES:
            cell = re.sub(rf"(?m)^([ \t]*){pattern}$", rf"\1{python}", cell)
    source = Source(path, cell)
    source = Source(path, replace_all(cell, _replace_awaits(source)))
    source.check()
    return source.text


def _replace_awaits(source: Source) -> list[Replacement]:
    """Return replacements that turn each top-level `await x` into `asyncio.run(x)`.

    A notebook allows `await` outside a function, but a Python file does not.
    """
    editor, statements = Editor(source), own_statements(source.tree.body)
    expressions = [part for node in statements for part in list_child_expressions(node)]
    replacements = []
    nodes = (node for expression in expressions for node in ast.walk(expression))
    for node in (each for each in nodes if isinstance(each, ast.Await)):
        start, end = editor.span(node)
        replacements.append(Replacement(start, start + len("await"), '__import__("asyncio").run('))
        replacements.append(Replacement(end, end, ")"))
    return replacements
