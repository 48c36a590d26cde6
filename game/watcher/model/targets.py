"""The *targets* that can be run in a student's file: the whole script, one call, or one test."""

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
    with_function: bytes  # the function and arguments pickled together; empty to use the file
    as_part: str  # the course function that this function is tested as, or else `name`
    import_path: tuple[str, ...]
    text: str  # the function's source code, if the function has no file

    def from_file(self) -> "PackedCall":
        """Return the same call, set to load the function from its file and not from the pickle."""
        return replace(self, with_function=b"") if self.name.isidentifier() else self


Target: TypeAlias = Script | Expression | PytestCase | PackedCall
