"""A student's file, loaded so that it cannot run for ever.

Each loop and each function counts a *tick*. A budget of ticks is the same on every machine.
"""

import __future__

import ast
import builtins
import os
import sys
import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from types import CodeType
from typing import Any

from game.watcher.child.evaluation import Names, new_module
from game.watcher.child.imports import prepare_imports
from game.watcher.child.streams import Printing, print_to, read_from
from game.watcher.model.edits.edit import NEW_LINE
from game.watcher.model.source import Definition, Source, first_line_of

LOADING_TICKS = 300_000  # for each statement at the top level
QUICK_TICKS = 2_000
COUNTED = Definition | ast.For | ast.While


class OutOfTicks(BaseException):
    """It is raised again at every tick, so `except:` cannot keep a loop going."""


class Budget:
    def __init__(self) -> None:
        self.left = 0
        vars(builtins)["__tick__"] = self._tick

    def _tick(self) -> None:
        self.left -= 1
        if self.left < 0:
            raise OutOfTicks


def prepare_for_tests(folders: Sequence[str]) -> None:
    prepare_imports(list(folders))
    print_to(Printing(lambda line: None, lambda: None))
    vars(time)["sleep"] = lambda seconds: None  # some solvers slow themselves down, to be watched
    vars(os)["_exit"] = sys.exit  # so that it fails one test, and not the whole process


def _add_ticks(statements: Iterable[ast.AST]) -> None:
    for node in statements:
        for block in ("body", "orelse", "finalbody", "handlers", "cases"):
            _add_ticks(getattr(node, block, ()))
        if isinstance(node, COUNTED):
            at: dict[str, Any] = {"lineno": node.lineno, "col_offset": 0}
            tick = ast.Expr(ast.Call(ast.Name("__tick__", ast.Load(), **at), [], [], **at), **at)
            has_docstring = isinstance(node, Definition) and ast.get_docstring(node, clean=False)
            node.body.insert(bool(has_docstring), tick)


class BoundedFile:
    """It is compiled a top-level statement at a time, so that an edit costs only its own."""

    def __init__(self, source: Source, budget: Budget, typed: Sequence[str] = ()) -> None:
        self.source, self.budget, self._typed = source, budget, typed
        self._compiled: dict[tuple[int, str], CodeType] = {}
        self._nodes = {first_line_of(n): n for n in source.parse().body if n.col_offset == 0}
        self._left_out: set[int] = set()
        self.errors: list[BaseException] = []  # of the latest loading

    def _pieces(self, text: str) -> list[tuple[int, str]]:
        """The pieces of an edited text begin where they did: see `NEW_LINE`."""
        lines, starts = text.split("\n"), sorted(self._nodes)
        ends = [*starts[1:], len(lines) + 1]
        return [(a, "\n".join(lines[a - 1 : b - 1])) for a, b in zip(starts, ends, strict=False)]

    def _code_of(self, piece: tuple[int, str]) -> CodeType:
        if piece not in self._compiled:
            tree = ast.parse("\n" * (piece[0] - 1) + piece[1].replace(NEW_LINE, "\n"))
            _add_ticks(tree.body)
            flags = _future_flags(self.source.tree)
            self._compiled[piece] = compile(tree, self.source.path, "exec", flags, True)
        return self._compiled[piece]

    def _new_names(self, *, as_script: bool) -> Names:
        lines = iter(self._typed)
        read_from(lambda: next(lines, ""))
        names = new_module(self.source.path, as_script=as_script)
        names["__file__"] = str(Path.cwd() / self.source.name)  # beside the copies of its data
        return names

    def run(self, text: str, ticks: int, *, as_script: bool) -> Names:
        """As Python would: the first error ends it."""
        names, self.budget.left = self._new_names(as_script=as_script), ticks
        for code in [self._code_of(piece) for piece in self._pieces(text)]:
            exec(code, names)
        return names

    def definitions(self, text: str) -> Names:
        """A statement that fails is passed over. A slow or failed call is then left out."""
        names, self.errors = self._new_names(as_script=False), []
        pieces = [piece for piece in self._pieces(text) if piece[0] not in self._left_out]
        for line, code in [(piece[0], self._code_of(piece)) for piece in pieces]:
            self.budget.left, errors = LOADING_TICKS, len(self.errors)
            try:
                exec(code, names)
            except BaseException as error:
                self.errors.append(error)
            is_slow = LOADING_TICKS - self.budget.left > QUICK_TICKS
            is_a_call = isinstance(self._nodes[line], ast.Expr | ast.Assert | ast.If)
            if is_a_call and (is_slow or len(self.errors) > errors):
                self._left_out.add(line)
        return names


def _future_flags(tree: ast.Module) -> int:
    is_there = any(getattr(node, "module", "") == "__future__" for node in tree.body[:5])
    return __future__.annotations.compiler_flag if is_there else 0
