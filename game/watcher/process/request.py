"""The user's request to watch a program."""

import contextlib
import functools
import inspect
import io
import marshal
import operator
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from types import CodeType
from typing import Any, NamedTuple

from game.watcher.model.targets import Expression, PackedCall, Script, Target
from solvers.time_limit import SECONDS
from solvers.trials import format_value

DEFAULT_RECURSIVE_CALLS = 10_000


class Request(NamedTuple):
    """What to watch (a file, and what to run in it), and the limits for the run."""

    file: str
    target: Target
    steps: int = DEFAULT_RECURSIVE_CALLS  # how many recursive calls of one function to record
    seconds: float = SECONDS
    # Whether the run will be drawn. If so, more lines are recorded, to complete the tree of calls.
    is_for_film: bool = True

    @classmethod
    def for_file(cls, file: Path, call: str = "") -> "Request":
        """Return a request to evaluate `call` in `file`. If `call` is "", the whole file is run."""
        return cls(str(file.resolve()), Expression(call.strip()) if call.strip() else Script())

    @classmethod
    def for_function(
        cls, function: Callable[..., Any], arguments: Sequence[Any], as_part: str = ""
    ) -> "Request":
        """Return a request to call `function` with `arguments`.

        The function's code is pickled, so that the student's script need not run a second time.
        Raise ValueError if the function or the arguments cannot be sent to another process.
        """
        code = getattr(inspect.unwrap(function), "__code__", None)
        file, name = code.co_filename if code else "", getattr(function, "__qualname__", "")
        try:
            packed_arguments = _pack(tuple(arguments))
        except Exception as error:
            raise ValueError(f"the arguments cannot be copied: {format_value(error)}") from error
        try:
            both = _pack((function, tuple(arguments)))
        except Exception as error:
            if not Path(file).is_file() or not name.isidentifier():
                raise ValueError(f"the function cannot be copied: {format_value(error)}") from error
            both = b""
        text = ""
        # The function has no file: it was typed at Python's `>>>` prompt, or in a notebook.
        if code and not Path(file).is_file():
            with contextlib.suppress(OSError):
                text = "".join(inspect.findsource(inspect.unwrap(function))[0])
        as_part = as_part or getattr(function, "__name__", "function")
        title = f"{as_part}({', '.join(format_value(each, 60) for each in arguments)})"
        return cls(
            file, PackedCall(title, name, packed_arguments, both, as_part, tuple(sys.path), text)
        )

    def reload_from_file(self) -> "Request":
        """Return the same request, changed so that it loads the function from its file again."""
        if isinstance(self.target, PackedCall) and Path(self.file).is_file():
            return self._replace(target=self.target.from_file())
        return self


class _Call(NamedTuple):
    """A delayed call: unpickling it calls `function`, and gives the result."""

    function: Callable[..., Any]
    arguments: tuple[Any, ...]


def _pack(value: object) -> bytes:
    """Pickle `value`, including the code of any functions in it."""
    import cloudpickle  # type: ignore[import-untyped]  # importing it is slow

    class Packer(cloudpickle.Pickler):  # type: ignore[misc]
        """A pickler that also handles code objects and `lru_cache` functions."""

        def reducer_override(self, thing: object) -> Any:
            if isinstance(thing, CodeType):  # cloudpickle would lose the code's file name
                return marshal.loads, (marshal.dumps(thing),)
            # cloudpickle would store only the name of a cached function.
            if isinstance(thing, functools._lru_cache_wrapper):
                options = tuple(thing.cache_parameters().values())
                return operator.call, (_Call(functools.lru_cache, options), thing.__wrapped__)
            if isinstance(thing, _Call):
                return tuple(thing)
            return super().reducer_override(thing)

    packed = io.BytesIO()
    Packer(packed).dump(value)
    return packed.getvalue()
