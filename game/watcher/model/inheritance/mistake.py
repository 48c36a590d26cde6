"""A mistake that a subclass may have. Right code can look the same, so it still needs proof."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeAlias

from game.engine.model.words import listing
from game.watcher.model.bugs import Bug
from game.watcher.model.edits.edit import Edit, Fix, Replacement
from game.watcher.model.inheritance.classes import SourceClass

MOST_NAMED = 3


class Failure(NamedTuple):
    """An error, as the signs of a mistake are looked for in it."""

    text: str  # such as "TypeError: 'int' object is not callable"
    line: int
    code: str  # of that line, or of the call that was tested


Sign: TypeAlias = Callable[[Failure], object]  # whether the mistake would cause this failure


class Mistake(NamedTuple):
    """What may be wrong, the edits that might fix it, and the error that it would cause."""

    bug: Bug
    owner: SourceClass
    line: int
    explanation: str  # it does not say what to write
    repairs: Sequence[Sequence[Replacement]]
    sign: Sign = lambda failure: False
    shown_by: str = ""  # if its text leaves no doubt: the method whose call shows it at work
    hints: int = 0  # of two mistakes of one kind, the one with more is the likelier

    @property
    def fixes(self) -> list[Fix]:
        edits = (Edit(self.bug, self.line, tuple(each), self.explanation) for each in self.repairs)
        return [Fix(self.owner.source, edit) for edit in edits]


def lacks_attribute(failure: Failure, owner: SourceClass, names: Iterable[str]) -> bool:
    """Whether an object of this class, or of a subclass, was found to lack one of these."""
    match = re.search(r"'(\w+)' object has no attribute '(?:_[A-Z]\w*?(?=__))?(\w+)'", failure.text)
    return bool(match and match[1] in (each.name for each in owner.family) and match[2] in names)


def has_wrong_arguments(failure: Failure, method: str) -> bool:
    """Whether a call of a method of this name had too many arguments, or too few."""
    return bool(re.search(rf"TypeError: (\w+\.)*{method}\(\) (takes|got|missing)", failure.text))


def name_some(names: Sequence[str]) -> str:
    return listing([*names[:MOST_NAMED], "more"] if len(names) > MOST_NAMED else [*names])
