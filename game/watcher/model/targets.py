"""The things that can be run in a student's file: the whole script, one call, or one test."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import TypeAlias


class TestLibrary(Enum):
    """The library for which a test is written."""

    DOCTEST = auto()
    UNITTEST = auto()
    PYTEST = auto()


@dataclass(frozen=True)
class Script:
    """The whole file, run in the same way as `python FILE`."""

    title: str = ""


@dataclass(frozen=True)
class Expression:
    """A call given as text, such as `fib(5)`. It is evaluated after the file is imported."""

    title: str  # the text of the call


@dataclass(frozen=True)
class PytestCase:
    """One of the tests that pytest finds in the file."""

    title: str
    node: str  # pytest's node ID for the test, without the file name
    runner: TestLibrary


@dataclass(frozen=True)
class PackedCall:
    """A function and its arguments, pickled after being passed to `watch` or `playRectangula`."""

    title: str
    name: str  # the name of the function
    arguments: bytes  # the pickled arguments
    # The function and its arguments, pickled together. If empty, load the function from its file.
    with_function: bytes
    # The name under which to test the function. `playRectangula(mine)` gives "solveRectangula".
    # `watch` uses the function's own name.
    as_part: str
    import_path: tuple[str, ...]
    text: str  # the function's source code, if the function has no file

    def from_file(self) -> "PackedCall":
        """Return a copy that loads the function from its file, and not from `with_function`."""
        return replace(self, with_function=b"") if self.name.isidentifier() else self


Target: TypeAlias = Script | Expression | PytestCase | PackedCall
