"""`Document`, which describes one save file and converts its value to and from JSON."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from game.engine.storage import migrations
from game.engine.storage.fields import Data

T = TypeVar("T")
# The errors that parsing a damaged file can raise.
DAMAGE = (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError)


class NewerVersionError(Exception):
    """Raised for a file that was saved by a newer version of the app."""


@dataclass(frozen=True, eq=False)
class Document(Generic[T]):
    """The description of one save file: its name, its default value, and its JSON format."""

    name: str
    default: Callable[[], T]
    parse: Callable[[Data], T]
    dump: Callable[[T], Data]
    recover: Callable[[str], T] | None = None  # recovers a value from the text of a damaged file
    # Returns the title, progress and similar details of a saved attempt at a puzzle. It is used
    # only to upgrade old files: see `migrations.Sources`.
    label: Callable[[Data, Data], Data] = lambda puzzle, history: {}
    holds_attempts: bool = False  # whether the file is a list of saved attempts at a puzzle

    @property
    def file_name(self) -> str:
        return f"{self.name}.json"

    @property
    def _migrations(self) -> Sequence[migrations.Migration]:
        shared = migrations.FOR_ATTEMPTS if self.holds_attempts else ()
        return *shared, *migrations.BY_FILE.get(self.name, ())

    @property
    def version(self) -> int:
        """The current version of the file's format: 1, plus 1 for each upgrade function."""
        return len(self._migrations) + 1

    def from_json(self, text: str | bytes, other_file: Callable[[str], Data]) -> T:
        """Parse a file's text, after upgrading it to the current version.

        Raise NewerVersionError if the file is too new, and one of DAMAGE if it is damaged.
        `other_file` reads another save file by name, because some upgrades need a second file.
        """
        data = json.loads(text)
        version = data.pop("version")
        if type(version) is not int or version < 1:
            raise ValueError("the version is not a whole number")
        if version > self.version:
            raise NewerVersionError
        for migrate in self._migrations[version - 1 :]:
            data = migrate(data, migrations.Sources(other_file, self.label))
        return self.parse(data)

    def to_json(self, value: T) -> str:
        return json.dumps({"version": self.version, **self.dump(value)})
