"""What can be run in a student's file."""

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
    """The whole file, as `python FILE` runs it."""

    title: str = ""


@dataclass(frozen=True)
class Expression:
    """A CALL, which is evaluated once the file is loaded as a module."""

    title: str  # its text


@dataclass(frozen=True)
class PytestCase:
    """One of the tests that pytest finds in the file."""

    title: str
    node: str  # pytest's name for it, without the file's
    runner: TestLibrary


@dataclass(frozen=True)
class PackedCall:
    """A function and its arguments, as they were handed to `watch` or `playRectangula`."""

    title: str
    name: str  # of the function
    arguments: bytes
    with_function: bytes  # both together. If it is empty, the function is taken from the file
    as_part: str  # the part of the course that it stands for, or else its own name
    import_path: tuple[str, ...]
    text: str  # of the function's code, if that has no file

    def from_file(self) -> "PackedCall":
        """The same call, of the function as its file has it when it is run."""
        return replace(self, with_function=b"") if self.name.isidentifier() else self


Target: TypeAlias = Script | Expression | PytestCase | PackedCall
