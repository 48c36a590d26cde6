"""Turns the cells of a notebook into one Python file. Each is read alone, as Jupyter reads it."""

import ast
import re
from textwrap import dedent, indent

from game.watcher.model.edits.edit import Editor, Replacement, replace_all
from game.watcher.model.source import Source, own_statements

PYTHON_CELL = re.compile(r"%%(time|timeit|capture|prun)\b")  # any other is in another language
# IPython's own lines, each with the Python that stands for it.
LINE_FORMS = (
    (r"%(?:time|timeit|prun)(?: +-\w+(?: *\d+)?)* +(.*)", r"\2"),
    (r"([\w, ]+= *)%time +(.*)", r"\2\3"),
    (r"([\w, ]+= *)([!%].*)", r"\2[]  # \3"),
    (r"(%%?[a-z].*|![^=].*|\?.*|[\w.*]+\?\??)", r"pass  # \2"),
    (r"((?:pip3?|conda|cd|ls|cat|mkdir|matplotlib|load_ext) +[\w./~-].*)", r"pass  # \2"),
)
SHELL_WORDS = ("ls", "pwd", "cd", "clear")  # alone in a cell, these parse as Python but are not
FUTURE = re.compile(r"(?m)^from __future__ import .*")


def join_cells(path: str, cells: list[str]) -> tuple[Source, dict[str, SyntaxError]]:
    """A cell that is not Python becomes comments. Each name that only it defines gets its error."""
    texts, errors, lines_above = [], dict[str, SyntaxError](), 0
    for cell in cells:
        cell = dedent(cell.replace("\r\n", "\n")).rstrip()
        try:
            texts.append(_as_python(path, cell))
        except SyntaxError as error:
            texts.append(indent(cell, "# "))
            error.lineno = lines_above + (error.lineno or 1)
            errors |= dict.fromkeys(re.findall(r"(?m)^(?:def|class) +(\w+)", cell), error)
        lines_above += cell.count("\n") + 2
    text = "\n\n".join(texts) + "\n"
    if futures := FUTURE.findall(text):  # any cell may have one, but a file only at its top
        text = "\n".join(["; ".join(futures), FUTURE.sub("", text)])
    source = Source(path, text)
    return source, {name: error for name, error in errors.items() if name not in source.top_names}


def is_made_by_a_skipped_line(name: str, source: Source) -> bool:
    """Whether a missing file or variable is named in a line of IPython's, which we did not run."""
    skipped = " ".join(re.findall(r"# ([!%].*)", source.text)) if source.is_a_notebook else ""
    return not set(re.findall(r"[\w.]+", name)).isdisjoint(re.findall(r"[\w.]+", skipped))


def _as_python(path: str, cell: str) -> str:
    """Raise SyntaxError if it is meant to be Python, but is not."""
    first = cell.lstrip()
    if first in SHELL_WORDS or (first.startswith("%%") and not PYTHON_CELL.match(first)):
        return indent(cell, "# ")
    if not Source(path, cell).tree.body:
        for form, python in LINE_FORMS:
            cell = re.sub(rf"(?m)^([ \t]*){form}$", rf"\1{python}", cell)
    source = Source(path, cell)
    source = Source(path, replace_all(cell, _runs_for_awaits(source)))
    source.check()
    return source.text


def _runs_for_awaits(source: Source) -> list[Replacement]:
    """A notebook may `await` at its top level, and a file may not."""
    editor, statements = Editor(source), own_statements(source.tree.body)
    heads = [
        p for node in statements for p in ast.iter_child_nodes(node) if isinstance(p, ast.expr)
    ]
    replacements = []
    for node in (n for head in heads for n in ast.walk(head) if isinstance(n, ast.Await)):
        start, end = editor.span(node)
        replacements.append(Replacement(start, start + len("await"), '__import__("asyncio").run('))
        replacements.append(Replacement(end, end, ")"))
    return replacements
