"""What recording and testing share: a module for their code, a CALL, and an error in words."""

import ast
import builtins
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from types import GeneratorType, ModuleType
from typing import Any, TypeAlias

from game.engine.model.words import printable
from game.watcher.model.recording import Error
from game.watcher.model.source import Source
from game.watcher.process.confinement import OUT_OF_MEMORY

Names: TypeAlias = dict[str, Any]
CALL_FILE = "<CALL>"


def new_module(path: str, *, as_script: bool) -> Names:
    stem = Path(path).stem
    is_free = getattr(sys.modules.get(stem), "__file__", path) == path and stem.isidentifier()
    is_free = is_free and stem not in sys.builtin_module_names
    module = ModuleType("__main__" if as_script else stem if is_free else "homework")
    module.__file__, sys.argv = path, [path]
    sys.modules[module.__name__] = module
    vars(module)["__builtins__"] = builtins  # or `exec` would give them ours, which add a prefix
    return vars(module)


def evaluate(call: str, names: Names, invoke: Callable[..., Any] | None = None) -> Any:
    """The value of its last statement. If that is a call, `invoke` is given its parts."""
    *before, last = ast.parse(call.strip(), CALL_FILE).body
    is_a_value = isinstance(last, ast.Expr)
    exec(
        compile(ast.Module(before if is_a_value else [*before, last], []), CALL_FILE, "exec"), names
    )
    if not isinstance(last, ast.Expr):
        return None
    if invoke and isinstance(last.value, ast.Call):
        last.value.args.insert(0, last.value.func)
        last.value.func = ast.Name("__invoke__", ast.Load())
        names["__invoke__"] = invoke
    code = compile(ast.fix_missing_locations(ast.Expression(last.value)), CALL_FILE, "eval")
    return listed_if_generator(eval(code, names))


def listed_if_generator(result: Any) -> Any:
    return list(result) if isinstance(result, GeneratorType) else result


def error_of(error: BaseException, source_of: Callable[[str], Source | None]) -> Error:
    text = traceback.format_exception_only(error)[-1].strip()[:200]
    if isinstance(error, MemoryError):
        text = OUT_OF_MEMORY
    places = [(f.f_code.co_filename, line) for f, line in traceback.walk_tb(error.__traceback__)]
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno or 0))
    if isinstance(error, RecursionError):  # the last few calls may be helpers
        places = places[: len(places) // 2 + 1]
    for path, line in reversed(places):
        if source := source_of(path):
            return Error(type(error).__name__, printable(text), source.start_of(line or 0), source)
    return Error(type(error).__name__, printable(text), 0, None)
