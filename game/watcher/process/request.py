"""What the user has asked to watch."""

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
from solvers.trials import shown

USUAL_STEPS = 10_000


class Request(NamedTuple):
    file: str
    target: Target
    steps: int = USUAL_STEPS
    seconds: float = SECONDS
    is_pictured: bool = True  # if so, more lines are recorded, so that its tree may be whole

    @classmethod
    def of_file(cls, file: Path, call: str = "") -> "Request":
        return cls(str(file.resolve()), Expression(call.strip()) if call.strip() else Script())

    @classmethod
    def of_function(
        cls, function: Callable[..., Any], arguments: Sequence[Any], as_part: str = ""
    ) -> "Request":
        """The function is packed by value, so that the student's script is not run a second time.

        Raise ValueError if it cannot be handed to another process.
        """
        code = getattr(inspect.unwrap(function), "__code__", None)
        file, name = code.co_filename if code else "", getattr(function, "__qualname__", "")
        try:
            packed_arguments = _pack(tuple(arguments))
        except Exception as error:
            raise ValueError(f"the arguments cannot be copied: {shown(error)}") from error
        try:
            both = _pack((function, tuple(arguments)))
        except Exception as error:
            if not Path(file).is_file() or not name.isidentifier():
                raise ValueError(f"the function cannot be copied: {shown(error)}") from error
            both = b""
        text = ""
        if code and not Path(file).is_file():  # it was typed at the prompt, or in a notebook
            with contextlib.suppress(OSError):
                text = "".join(inspect.findsource(inspect.unwrap(function))[0])
        as_part = as_part or getattr(function, "__name__", "function")
        title = f"{as_part}({', '.join(shown(each, 60) for each in arguments)})"
        return cls(
            file, PackedCall(title, name, packed_arguments, both, as_part, tuple(sys.path), text)
        )

    def afresh(self) -> "Request":
        """The same call, of the function as its file has it now."""
        if isinstance(self.target, PackedCall) and Path(self.file).is_file():
            return self._replace(target=self.target.from_file())
        return self


class _Call(NamedTuple):
    """It is unpacked as what the function returns."""

    function: Callable[..., Any]
    arguments: tuple[Any, ...]


def _pack(value: object) -> bytes:
    import cloudpickle  # type: ignore[import-untyped]  # slow to import, and seldom needed

    class Packer(cloudpickle.Pickler):  # type: ignore[misc]
        def reducer_override(self, thing: object) -> Any:
            if isinstance(thing, CodeType):  # cloudpickle would drop the name of its file
                return marshal.loads, (marshal.dumps(thing),)
            if isinstance(thing, functools._lru_cache_wrapper):  # it would be packed by name
                options = tuple(thing.cache_parameters().values())
                return operator.call, (_Call(functools.lru_cache, options), thing.__wrapped__)
            if isinstance(thing, _Call):
                return tuple(thing)
            return super().reducer_override(thing)

    packed = io.BytesIO()
    Packer(packed).dump(value)
    return packed.getvalue()
