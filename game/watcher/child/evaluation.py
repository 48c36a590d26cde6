"""Helpers that run a student's code in its own module, with Python's normal recursion limit."""

import __future__

import ast
import builtins
import sys
from collections.abc import Callable
from pathlib import Path

# Import the real functions now, because `RecursionLimit` replaces them in `sys`.
from sys import getrecursionlimit, setrecursionlimit
from types import CodeType, FrameType, GeneratorType, ModuleType
from typing import Any, TypeAlias

from game.watcher.model.source import Source

Names: TypeAlias = dict[str, Any]
CALL_FILE = "<CALL>"
MAX_DEPTH = 1_500_000  # in calls; much deeper recursion would run out of memory first
DEPTH_PROBE = """
def count_calls():
    try:
        return count_calls() + 1
    except RecursionError:
        return 1
calls = count_calls()
"""


def make_module(path: str, *, as_script: bool) -> ModuleType:
    """Make and register an empty module for the file at `path`.

    Its name is `__main__` for a script. Otherwise it is the file's name, or "homework" if that name
    cannot be used.
    """
    stem = Path(path).stem
    is_free = getattr(sys.modules.get(stem), "__file__", path) == path and stem.isidentifier()
    is_free = is_free and stem not in sys.builtin_module_names
    module = ModuleType("__main__" if as_script else stem if is_free else "homework")
    module.__file__ = path
    sys.modules[module.__name__] = module
    # Without this, the student's code would get Oopy's builtins, which rename some imports.
    vars(module)["__builtins__"] = builtins
    return module


def compile_statements(source: Source, code: str | ast.Module, path: str) -> CodeType:
    """Compile some statements of `source`, keeping the effect of its `__future__` import."""
    has_future = any(getattr(node, "module", "") == "__future__" for node in source.tree.body[:5])
    flags = __future__.annotations.compiler_flag if has_future else 0
    compiled: CodeType = compile(code, path, "exec", flags, dont_inherit=True)
    return compiled


class RecursionLimit:
    """A recursion limit that does not count Oopy's own calls below the student's code.

    It replaces `sys.getrecursionlimit` and `sys.setrecursionlimit`.
    """

    def __init__(self) -> None:
        self._limit, self._hidden = getrecursionlimit(), 0
        vars(sys).update(getrecursionlimit=lambda: self._limit, setrecursionlimit=self._set)

    def _set(self, limit: int, /) -> None:
        setrecursionlimit(min(limit, MAX_DEPTH) + self._hidden)
        self._limit = limit

    def hide(self, calls: int) -> None:
        """Increase the real limit by `calls`, the number of calls below the student's code."""
        self._hidden = calls
        self._set(self._limit)

    def run(self, code: CodeType, names: Names) -> Any:
        """Run `code`, and let it recurse as deeply as it could at the top level of a script."""
        # DEPTH_PROBE measures how many more calls fit on the stack. With a higher limit, that is
        # slow, and a small error in the limit does not matter.
        if self._limit <= 10_000:
            probe, trace, profile = Names(), sys.gettrace(), sys.getprofile()
            # Pause tracing, because the RecursionError in DEPTH_PROBE would turn it off.
            sys.settrace(None)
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
    """Run the statements in the text `call`, and return the value of the last one.

    If the last statement is a function call, `note_callee` receives the function and its arguments,
    and returns what to call instead. If the value is a generator, return its items as a list.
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


def is_search_success(search: str, frame: FrameType, event: str, result: object) -> bool:
    """Return whether a profiler event is the function `search` returning an answer.

    Any result except None and False counts as an answer.
    """
    is_its_end = event == "return" and frame.f_code.co_name == search
    return is_its_end and result is not None and result is not False
