"""A possible mistake in a subclass. Correct code can look the same, so it must be confirmed."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeAlias

from game.engine.model.words import join_words
from game.watcher.model.bugs import Bug
from game.watcher.model.edits.edit import Edit, Fix, Replacement
from game.watcher.model.inheritance.classes import SourceClass

MAX_NAMES_SHOWN = 3


class Failure(NamedTuple):
    """An error or a failed test, with the details that are needed to match it to a mistake."""

    text: str  # such as "TypeError: 'int' object is not callable"
    line: int
    code: str  # the code on the failing line. If no line is known, the call that was tested


# A function that returns whether a mistake would cause the given failure.
FailureCheck: TypeAlias = Callable[[Failure], object]


class Mistake(NamedTuple):
    """A possible mistake in a class, the edits that may fix it, and the error that it causes."""

    bug: Bug
    owner: SourceClass
    line: int
    explanation: str  # the text for the student, which does not say how to fix the mistake
    repairs: Sequence[Sequence[Replacement]]  # each item is one possible fix, as text changes
    can_cause: FailureCheck = lambda failure: False
    proving_method: str = ""  # the name of a method whose lookup can show that the mistake is real
    likelihood: int = 0  # among mistakes of one kind, a higher number means more likely

    @property
    def fixes(self) -> list[Fix]:
        edits = (Edit(self.bug, self.line, tuple(each), self.explanation) for each in self.repairs)
        return [Fix(self.owner.source, edit) for edit in edits]


def is_missing_attribute(failure: Failure, owner: SourceClass, names: Iterable[str]) -> bool:
    """Return whether the failure says that an object lacks one of the attributes in `names`.

    The object's class must be `owner` or a subclass of `owner`.
    """
    match = re.search(r"'(\w+)' object has no attribute '(?:_[A-Z]\w*?(?=__))?(\w+)'", failure.text)
    return bool(match and match[1] in (each.name for each in owner.family) and match[2] in names)


def has_wrong_arguments(failure: Failure, method: str) -> bool:
    """Return whether the failure says that `method` was called with the wrong arguments."""
    return bool(re.search(rf"TypeError: (\w+\.)*{method}\(\) (takes|got|missing)", failure.text))


def format_names(names: Sequence[str]) -> str:
    """Return the first few names as text, such as "a, b, c and more"."""
    return join_words(
        [*names[:MAX_NAMES_SHOWN], "more"] if len(names) > MAX_NAMES_SHOWN else [*names]
    )
