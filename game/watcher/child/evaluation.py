"""Runs a student's code in a module of its own, at the depth that plain Python would give it."""

import __future__

import ast
import builtins
import sys
from collections.abc import Callable
from pathlib import Path
from sys import getrecursionlimit, setrecursionlimit  # before the program's own are put in place
from types import CodeType, FrameType, GeneratorType, ModuleType
from typing import Any, TypeAlias

from game.watcher.model.source import Source

Names: TypeAlias = dict[str, Any]
CALL_FILE = "<CALL>"
DEEPEST = 1_500_000  # calls. Much deeper, runaway recursion would run out of memory instead
DEPTH_PROBE = """
def count_calls():
    try:
        return count_calls() + 1
    except RecursionError:
        return 1
calls = count_calls()
"""


def new_module(path: str, *, as_script: bool) -> ModuleType:
    stem = Path(path).stem
    is_free = getattr(sys.modules.get(stem), "__file__", path) == path and stem.isidentifier()
    is_free = is_free and stem not in sys.builtin_module_names
    module = ModuleType("__main__" if as_script else stem if is_free else "homework")
    module.__file__ = path
    sys.modules[module.__name__] = module
    vars(module)["__builtins__"] = builtins  # or `exec` would give them ours, which add a prefix
    return module


def compile_part_of(source: Source, code: str | ast.Module, path: str) -> CodeType:
    """Compile some of a file's statements, as they would be with the rest."""
    has_future = any(getattr(node, "module", "") == "__future__" for node in source.tree.body[:5])
    flags = __future__.annotations.compiler_flag if has_future else 0
    compiled: CodeType = compile(code, path, "exec", flags, dont_inherit=True)
    return compiled


class RecursionLimit:
    """The program sets and sees the limit as if the calls under its own were not there."""

    def __init__(self) -> None:
        self._limit, self._hidden = getrecursionlimit(), 0
        vars(sys).update(getrecursionlimit=lambda: self._limit, setrecursionlimit=self._set)

    def _set(self, limit: int, /) -> None:
        setrecursionlimit(min(limit, DEEPEST) + self._hidden)
        self._limit = limit

    def hide(self, calls: int) -> None:
        self._hidden = calls
        self._set(self._limit)

    def run(self, code: CodeType, names: Names) -> Any:
        """Run code with just the depth that the top level of a script has."""
        if self._limit <= 10_000:  # else the probe is slow, and a few calls do not matter
            probe, trace, profile = Names(), sys.gettrace(), sys.getprofile()
            sys.settrace(None)  # which the probe's error would end
            sys.setprofile(None)
            eval(compile(DEPTH_PROBE, CALL_FILE, "exec"), probe)
            self.hide(getrecursionlimit() - 1 - probe["calls"])
            sys.settrace(trace)
            sys.setprofile(profile)
        return eval(code, names)


def evaluate(
    call: str,
    names: Names,
    run: Callable[[CodeType, Names], Any] = eval,
    note_callee: Callable[..., Any] | None = None,
) -> Any:
    """The value of a CALL's last statement.

    If that is a call, `note_callee` is given its function and arguments, and returns what to call.
    """
    *before, last = ast.parse(call.strip(), CALL_FILE).body
    is_a_value = isinstance(last, ast.Expr)
    statements = ast.Module(before if is_a_value else [*before, last], [])
    run(compile(statements, CALL_FILE, "exec"), names)
    if not isinstance(last, ast.Expr):
        return None
    value = last.value
    if note_callee and isinstance(value, ast.Call):
        names["__note_callee__"] = note_callee
        noter = ast.Name("__note_callee__", ast.Load())
        value = ast.Call(ast.Call(noter, [value.func, *value.args], value.keywords), [], [])
    code = compile(ast.fix_missing_locations(ast.Expression(value)), CALL_FILE, "eval")
    result = run(code, names)
    return list(result) if type(result) is GeneratorType else result


def is_a_success_of(search: str, frame: FrameType, event: str, result: object) -> bool:
    """Whether an event of `sys.setprofile` is the return of that function with an answer."""
    is_its_end = event == "return" and frame.f_code.co_name == search
    return is_its_end and result is not None and result is not False
