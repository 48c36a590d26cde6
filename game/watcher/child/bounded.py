"""A copy of a student's program that cannot run for ever. It is used to try edits quickly.

Each call and each loop iteration costs one *tick*, and the program stops when it has no ticks left.
Unlike a time limit, a limit on ticks gives the same result on every machine.
"""

import ast
import builtins
import copy
import sys
from collections.abc import Collection
from types import CodeType, ModuleType
from typing import Any

from game.watcher.child.evaluation import compile_statements, make_module
from game.watcher.child.workspace import Workspace
from game.watcher.model.edits.edit import NEW_LINE, Fix
from game.watcher.model.set_up import find_changed_globals, find_globals_read
from game.watcher.model.source import Definition, Source

# The cost of other slow work, as the number of ticks that take about the same time.
COMPILING_TICKS = 8  # the cost of compiling one character of source code
COPYING_TICKS = 150  # the cost of one call of `copy.deepcopy`
PRINTING_TICKS = 20  # the cost of one call of `print`

LOADING_TICKS = 3_000_000  # each top-level statement may use this many ticks
QUICK_TICKS = 2_000  # a top-level statement that uses more ticks counts as slow
CALLING_STATEMENTS = ast.Expr | ast.Assert | ast.If | ast.For | ast.While
COUNTED_NODES = Definition | ast.For | ast.While


class OutOfTicks(BaseException):
    """The error that stops a program when it has run too many calls and loop iterations.

    It is raised again at every later call or iteration, so `except:` cannot make a loop continue.
    """


class Budget:
    """The counter of *ticks* (calls and loop iterations). `left` is how many are still allowed."""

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
        """Wrap the function `name` of `module`, so that each call counts as `ticks` of work."""
        function = getattr(module, name)

        def charge_and_call(*arguments: Any, **keywords: Any) -> Any:
            self.left -= ticks
            return function(*arguments, **keywords)

        setattr(module, name, charge_and_call)

    @property
    def spent(self) -> int:
        """The number of ticks used since the budget was made."""
        return self._spent + self._granted - self.left

    def grant(self, ticks: int) -> None:
        """Set the number of ticks that the next code may use."""
        self._spent, self._granted, self.left = self.spent, ticks, ticks

    def charge(self, ticks: int) -> None:
        """Add `ticks` to `spent`, without reducing `left`."""
        self._spent += ticks


def _add_ticks(tree: ast.Module) -> None:
    """Insert a call of `__tick__` into every function, loop and comprehension of `tree`."""
    for node in list(ast.walk(tree)):
        if isinstance(node, COUNTED_NODES):
            has_docstring = isinstance(node, Definition) and ast.get_docstring(node, clean=False)
            node.body.insert(
                1 if has_docstring else 0, ast.Expr(_make_tick_call(node), **_position_of(node))
            )
        elif isinstance(node, ast.comprehension):
            node.ifs.insert(0, _make_tick_call(node.iter))


def _position_of(node: ast.stmt | ast.expr) -> dict[str, Any]:
    return {"lineno": node.lineno, "col_offset": 0}


def _make_tick_call(node: ast.stmt | ast.expr) -> ast.Call:
    return ast.Call(
        ast.Name("__tick__", ast.Load(), **_position_of(node)), [], [], **_position_of(node)
    )


class BoundedFile:
    """One of the student's files, compiled so that it counts its calls and loop iterations.

    Each top-level statement is compiled and cached separately, so an edit recompiles only the
    statement that it changes.
    """

    def __init__(self, source: Source, module: ModuleType, budget: Budget) -> None:
        self.source, self.module, self._budget = source, module, budget
        self._initial_names = {name: x for name, x in vars(module).items() if name.startswith("__")}
        self._compiled: dict[tuple[int, str], CodeType] = {}
        self.skipped_lines: set[int] = set()
        used = find_globals_read(source)
        set_up = {
            p.first for p in source.chunks if find_changed_globals(p.statements, source) & used
        }
        calls = (p for p in source.chunks if isinstance(p.statements[0], CALLING_STATEMENTS))
        self._calls = {chunk.first for chunk in calls} - set_up

    def _compile(self, fix: Fix | None, skipped_lines: Collection[int]) -> dict[int, CodeType]:
        """Return the compiled top-level statements, by line number, with `fix` applied.

        An edit separates its new lines with `NEW_LINE`, not a normal newline, so the statements can
        still be found at their old line numbers.
        """
        text = self.source.text
        if fix and fix.source == self.source:
            text = fix.edit.apply_keeping_line_numbers(text)
        lines, codes = text.split("\n"), {}
        for chunk in (each for each in self.source.chunks if each.first not in skipped_lines):
            key = chunk.first, chunk.text_in(lines)
            if key not in self._compiled:
                self._budget.charge(COMPILING_TICKS * len(key[1].lstrip()))
                tree = ast.parse(key[1].replace(NEW_LINE, "\n"))
                _add_ticks(tree)
                self._compiled[key] = compile_statements(
                    self.source, tree, self._initial_names["__file__"]
                )
            codes[chunk.first] = self._compiled[key]
        return codes

    def run_as_script(self, fix: Fix | None) -> None:
        """Run the file with `fix` applied, as `python FILE` would: the first error ends the run."""
        names = vars(make_module(self._initial_names["__file__"], as_script=True))
        for code in self._compile(fix, ()).values():
            exec(code, names)

    def load(self, fix: Fix | None) -> None:
        """Run the file as a module, with `fix` applied. Skip any statement that fails.

        The same module object is reused, so that tests which pytest has already collected see the
        edit. A top-level call that is slow or fails in the unedited file is left out of later
        loads.
        """
        names, codes = vars(self.module), self._compile(fix, self.skipped_lines)
        names.clear()
        names.update(self._initial_names)
        for line, code in codes.items():
            self._budget.grant(LOADING_TICKS)
            try:
                exec(code, names)
                is_slow_or_failing = LOADING_TICKS - self._budget.left > QUICK_TICKS
            except BaseException:
                is_slow_or_failing = True
            if is_slow_or_failing and not fix and line in self._calls:
                self.skipped_lines.add(line)


class BoundedProgram:
    """The student's main file, and the *helpers*: their other files that the main file imports."""

    def __init__(self, workspace: Workspace, skipped_lines: Collection[int]) -> None:
        self.workspace, self.budget = workspace, Budget()
        module = make_module(workspace.path, as_script=False)
        self.main = BoundedFile(workspace.program.source, module, self.budget)
        self.main.skipped_lines.update(skipped_lines)
        self.main.load(None)
        self.helpers = [
            BoundedFile(source, each, self.budget)
            for each in list(sys.modules.values())
            if each is not module and (source := self._find_helper_source(each))
        ]

    def _find_helper_source(self, module: ModuleType) -> Source | None:
        """Return the source of `module` if it is another of the student's files, or else None."""
        path = getattr(module, "__dict__", {}).get("__file__")
        is_a_helper = isinstance(path, str) and path != self.workspace.path
        return self.workspace.files.find_source(str(path)) if is_a_helper else None

    def begin_run(self, fix: Fix | None, seed: int) -> None:
        """Reload the helper files with `fix`, and reset the input and the random numbers."""
        self.workspace.replay_input()
        self.workspace.reseed(seed)
        for helper in self.helpers:
            helper.load(fix)
