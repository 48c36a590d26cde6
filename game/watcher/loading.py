"""From a request to a function and its arguments. This runs the student's file."""

import ast
import builtins
import contextlib
import pickle
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from game.watcher.confinement import OUT_OF_MEMORY
from game.watcher.imports import prepare_imports
from game.watcher.model.film import Puzzle
from game.watcher.request import Request
from solvers.knight.rules import TourSpec
from solvers.rectangula.board import Board
from solvers.trials import shown

# Any plain backtracker soon finishes these. One that is lucky on the first is given the second.
USUAL_CALLS = {
    "solveRectangula": (
        "solveRectangula([[0, 0, 0, 4, 0], [3, 2, 0, 0, 0], [0, 0, 6, 0, 0], [0, 2, 0, 0, 4], "
        "[0, 0, 0, 4, 0]])",
        "solveRectangula([[2, 3, 0, 0, 0, 2], [0, 0, 0, 4, 0, 2], [0, 0, 0, 3, 0, 0], "
        "[4, 3, 0, 2, 0, 2], [0, 0, 3, 0, 0, 4], [0, 0, 2, 0, 0, 0]])",
    ),
    "knightsTour": ("knightsTour(3, 4)", "knightsTour(3, 7)"),
}


class CallToRun(NamedTuple):
    function: Callable[..., Any]
    arguments: tuple[Any, ...]
    keywords: dict[str, Any]

    @property
    def name(self) -> str:
        return str(getattr(self.function, "__name__", "function"))

    @property
    def title(self) -> str:
        words = [shown(each, 1000) for each in self.arguments]
        return f"{self.name}({', '.join(word if len(word) < 16 else '…' for word in words)})"

    def puzzle(self, as_course: str) -> Puzzle:
        """Only the course's own functions have rules that we know."""
        arguments = [*self.arguments, *self.keywords.values()]
        try:
            if (as_course or self.name) == "solveRectangula" and len(arguments) == 1:
                return Board.from_grid(arguments[0])
            if self.name == "knightsTour" and len(self.arguments) == len(arguments) in (1, 2):
                return TourSpec.checked(arguments[0], arguments[-1], False)
        except (TypeError, ValueError):
            pass
        return None


def load(request: Request) -> CallToRun:
    """Raise ValueError if there is nothing to call."""
    prepare_imports([*request.import_path] or [str(Path(request.file).parent)])
    try:
        if request.function:
            # Some objects are packed only by name, and then the file must be loaded after all.
            with contextlib.suppress(*[AttributeError, ImportError] if request.file else []):
                function, arguments = pickle.loads(request.function)
                return CallToRun(function, arguments, {})
        return _from_file(request)
    except _NothingToCall as error:
        raise ValueError(str(error)) from error
    except BaseException as error:
        raise ValueError(described(error, request.file)) from error


class _NothingToCall(Exception):  # noqa: N818
    pass


def _from_file(request: Request) -> CallToRun:
    path = Path(request.file)
    code = compile(path.read_bytes(), request.file, "exec")
    module = ModuleType(path.stem if path.stem not in sys.modules else "homework")
    module.__file__, sys.argv = request.file, [request.file]
    sys.modules[module.__name__] = module
    names, mishap = vars(module), None
    names["__builtins__"] = builtins  # or `exec` would give them ours, which add the prefix
    try:
        exec(code, names)
    except BaseException as error:  # such as a test of their own at the end, which fails
        mishap = error
        print(f"While the file loaded: {described(error, request.file)}")
    usual = (calls[request.usual_call] for name, calls in USUAL_CALLS.items() if name in names)
    call = request.call or next(usual, "")
    if not call:
        wanted = " or ".join(USUAL_CALLS)
        raise mishap or _NothingToCall(f'{path.name} has no {wanted}: give a CALL, as "solve(4)"')
    try:
        if request.arguments:
            return CallToRun(eval(call, names), pickle.loads(request.arguments), {})
        tree = ast.parse(call.strip(), "CALL", "eval").body
        if not isinstance(tree, ast.Call):
            raise _NothingToCall(f'{call[:40]!r} is no call: write one such as "solve(4)"')
        function = eval(ast.unparse(tree.func), names)
        tree.func = ast.parse("lambda *a, **k: (a, k)", mode="eval").body
        return CallToRun(function, *eval(ast.unparse(tree), names))
    except NameError as error:
        raise mishap or error from None


def line_of(error: BaseException, file: str) -> int:
    """The last line of the student's that it passed through, or 0."""
    if isinstance(error, SyntaxError) and error.filename == file:
        return error.lineno or 0
    frames = traceback.walk_tb(error.__traceback__)
    return next((n for frame, n in [*frames][::-1] if frame.f_code.co_filename == file), 0)


def described(error: BaseException, file: str) -> str:
    message = traceback.format_exception_only(error)[-1].strip()[:160]
    if isinstance(error, MemoryError):
        message = OUT_OF_MEMORY
    line = line_of(error, file)
    return f"{message} (line {line} of {Path(file).name})" if line else message
