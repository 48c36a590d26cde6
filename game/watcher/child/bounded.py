"""A student's program, loaded so that it cannot run for ever. It serves only to propose edits.

Each call and each turn of a loop counts a *tick*. A budget of ticks is the same on every machine.
"""

import ast
import builtins
import copy
import sys
from collections.abc import Collection
from types import CodeType, ModuleType
from typing import Any

from game.watcher.child.evaluation import compile_part_of, new_module
from game.watcher.child.workspace import Workspace
from game.watcher.model.edits.edit import NEW_LINE, Fix
from game.watcher.model.set_up import changed_by, globals_read
from game.watcher.model.source import Definition, Source

# What other work costs, in ticks of about the same time.
COMPILING_TICKS, COPYING_TICKS, PRINTING_TICKS = 8, 150, 20  # the first is for each letter
LOADING_TICKS = 3_000_000  # for each statement at the top level
QUICK_TICKS = 2_000
CALLING = ast.Expr | ast.Assert | ast.If | ast.For | ast.While
COUNTED = Definition | ast.For | ast.While


class OutOfTicks(BaseException):
    """It is raised again at every tick, so `except:` cannot keep a loop going."""


class Budget:
    """`left` is what the code that is running may use. `spent` is all that has been used."""

    def __init__(self) -> None:
        self.left = self._granted = self._spent = 0
        vars(builtins)["__tick__"] = self._tick
        self._charge_for(copy, "deepcopy", COPYING_TICKS)
        self._charge_for(builtins, "print", PRINTING_TICKS)

    def _tick(self) -> bool:
        self.left -= 1
        if self.left < 0:
            raise OutOfTicks
        return True

    def _charge_for(self, module: ModuleType, name: str, ticks: int) -> None:
        function = getattr(module, name)

        def charged(*arguments: Any, **keywords: Any) -> Any:
            self.left -= ticks
            return function(*arguments, **keywords)

        setattr(module, name, charged)

    @property
    def spent(self) -> int:
        return self._spent + self._granted - self.left

    def grant(self, ticks: int) -> None:
        self._spent, self._granted, self.left = self.spent, ticks, ticks

    def charge(self, ticks: int) -> None:
        self._spent += ticks


def _add_ticks(tree: ast.Module) -> None:
    for node in list(ast.walk(tree)):
        if isinstance(node, COUNTED):
            has_docstring = isinstance(node, Definition) and ast.get_docstring(node, clean=False)
            node.body.insert(1 if has_docstring else 0, ast.Expr(_tick_at(node), **_place(node)))
        elif isinstance(node, ast.comprehension):
            node.ifs.insert(0, _tick_at(node.iter))


def _place(node: ast.stmt | ast.expr) -> dict[str, Any]:
    return {"lineno": node.lineno, "col_offset": 0}


def _tick_at(node: ast.stmt | ast.expr) -> ast.Call:
    return ast.Call(ast.Name("__tick__", ast.Load(), **_place(node)), [], [], **_place(node))


class BoundedFile:
    """It is compiled a top-level statement at a time, so that an edit costs only its own."""

    def __init__(self, source: Source, module: ModuleType, budget: Budget) -> None:
        self.source, self.module, self._budget = source, module, budget
        self._blank = {name: x for name, x in vars(module).items() if name.startswith("__")}
        self._compiled: dict[tuple[int, str], CodeType] = {}
        self.left_out: set[int] = set()
        used = globals_read(source)
        set_up = {p.first for p in source.chunks if changed_by(p.statements, source) & used}
        calls = (p for p in source.chunks if isinstance(p.statements[0], CALLING))
        self._calls = {chunk.first for chunk in calls} - set_up

    def _compile(self, fix: Fix | None, left_out: Collection[int]) -> dict[int, CodeType]:
        """The chunks of an edited text begin where they did: see `NEW_LINE`."""
        text = self.source.text
        if fix and fix.source == self.source:
            text = fix.edit.applied(text)
        lines, codes = text.split("\n"), {}
        for chunk in (each for each in self.source.chunks if each.first not in left_out):
            key = chunk.first, chunk.text_in(lines)
            if key not in self._compiled:
                self._budget.charge(COMPILING_TICKS * len(key[1].lstrip()))
                tree = ast.parse(key[1].replace(NEW_LINE, "\n"))
                _add_ticks(tree)
                self._compiled[key] = compile_part_of(self.source, tree, self._blank["__file__"])
            codes[chunk.first] = self._compiled[key]
        return codes

    def run_as_script(self, fix: Fix | None) -> None:
        """As Python would: the first error ends it."""
        names = vars(new_module(self._blank["__file__"], as_script=True))
        for code in self._compile(fix, ()).values():
            exec(code, names)

    def load(self, fix: Fix | None) -> None:
        """Fill the same module afresh, so that tests which were collected from it see the edit.

        A statement that fails is passed over. A slow or failing call is left out from then on.
        """
        names, codes = vars(self.module), self._compile(fix, self.left_out)
        names.clear()
        names.update(self._blank)
        for line, code in codes.items():
            self._budget.grant(LOADING_TICKS)
            try:
                exec(code, names)
                is_troublesome = LOADING_TICKS - self._budget.left > QUICK_TICKS
            except BaseException:
                is_troublesome = True
            if is_troublesome and not fix and line in self._calls:
                self.left_out.add(line)


class BoundedProgram:
    """The student's file, and the others of theirs that it imports."""

    def __init__(self, workspace: Workspace, left_out: Collection[int]) -> None:
        self.workspace, self.budget = workspace, Budget()
        module = new_module(workspace.path, as_script=False)
        self.main = BoundedFile(workspace.program.source, module, self.budget)
        self.main.left_out.update(left_out)
        self.main.load(None)
        self.helpers = [
            BoundedFile(source, each, self.budget)
            for each in list(sys.modules.values())
            if each is not module and (source := self._source_of(each))
        ]

    def _source_of(self, module: ModuleType) -> Source | None:
        path = getattr(module, "__dict__", {}).get("__file__")
        is_a_helper = isinstance(path, str) and path != self.workspace.path
        return self.workspace.files.source_of(str(path)) if is_a_helper else None

    def begin_run(self, fix: Fix | None, seed: int) -> None:
        """Load the helpers afresh, and start the input and the random numbers again."""
        self.workspace.replay_input()
        self.workspace.reseed(seed)
        for helper in self.helpers:
            helper.load(fix)
