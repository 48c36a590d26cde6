"""A kind of saved value, and how it is written as JSON."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from game.engine.storage import migrations
from game.engine.storage.fields import Data

T = TypeVar("T")
DAMAGE = (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError)


class NewerVersionError(Exception):
    pass


@dataclass(frozen=True, eq=False)
class Document(Generic[T]):
    """How a value becomes JSON and comes back. Anything amiss raises one of DAMAGE."""

    name: str
    default: Callable[[], T]
    parse: Callable[[Data], T]
    dump: Callable[[T], Data]
    salvage: Callable[[str], T] | None = None  # makes what it can of a damaged file's text
    label: Callable[[Data, Data], Data] = lambda puzzle, history: {}  # see `migrations.Sources`
    holds_attempts: bool = False

    @property
    def file_name(self) -> str:
        return f"{self.name}.json"

    @property
    def _migrations(self) -> Sequence[migrations.Migration]:
        shared = migrations.OF_ATTEMPTS if self.holds_attempts else ()
        return *shared, *migrations.BY_FILE.get(self.name, ())

    @property
    def version(self) -> int:
        return len(self._migrations) + 1

    def from_json(self, text: str | bytes, other_file: Callable[[str], Data]) -> T:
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
