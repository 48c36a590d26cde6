"""What is to be run, as it is handed to the process that runs it."""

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

from solvers.time_limit import SECONDS
from solvers.trials import shown

USUAL_STEPS = 10_000


class Request(NamedTuple):
    file: str  # it is loaded, unless the function is packed
    call: str = ""  # or, with packed arguments, just the function's name
    function: bytes = b""
    arguments: bytes = b""
    as_course: str = ""  # the course function that it stands for, whatever its own name
    steps: int = USUAL_STEPS
    seconds_allowed: float = SECONDS
    import_path: tuple[str, ...] = ()
    failure: str = ""  # why it cannot be handed over
    failed_on: tuple[Any, ...] = ()  # the arguments of a wrong call, which become one more test
    is_edited: bool = False  # by us, so it may change nothing outside its scratch folder

    @property
    def folders(self) -> tuple[str, ...]:
        """Where its imports are looked for."""
        return self.import_path or (str(Path(self.file).parent),)

    def afresh(self) -> "Request":
        """The same call, of the function as its file has it now."""
        is_there = Path(self.file).is_file() and self.call.isidentifier()
        return self._replace(function=b"") if is_there else self


def request_for(
    function: Callable[..., Any], arguments: Sequence[Any], as_course: str = ""
) -> Request:
    """The function is packed by value, so that the student's script is not run a second time."""
    file = getattr(getattr(inspect.unwrap(function), "__code__", None), "co_filename", "")
    name = getattr(function, "__qualname__", "")
    try:
        packed_arguments = _packed(tuple(arguments))
    except Exception as error:
        return Request("", name, failure=f"the arguments cannot be copied: {shown(error)}")
    try:
        packed = _packed((function, tuple(arguments)))
    except Exception as error:
        if not Path(file).is_file() or not name.isidentifier():
            return Request("", name, failure=f"the function cannot be copied: {shown(error)}")
        packed = b""
    return Request(file, name, packed, packed_arguments, as_course, import_path=tuple(sys.path))


class _Call(NamedTuple):
    """It is unpacked as what the function returns."""

    function: Callable[..., Any]
    arguments: tuple[Any, ...]


def _packed(value: object) -> bytes:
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
