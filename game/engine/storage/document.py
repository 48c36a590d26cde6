"""A kind of saved value, and the versions that its file has had."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeAlias, TypeVar

T = TypeVar("T")
Data: TypeAlias = dict[str, Any]
DAMAGE = (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError)


class NewerVersionError(Exception):
    pass


@dataclass(frozen=True, eq=False)
class Document(Generic[T]):
    """How a value becomes JSON and comes back. Anything amiss raises one of DAMAGE."""

    name: str
    default: Callable[[], T]
    parse: Callable[[Data], T]
    dump: Callable[[T], Data | str]  # an object, or the JSON of one that is not empty
    migrations: Sequence[Callable[[Data], Data]] = ()  # from version 1 to 2, from 2 to 3, ...
    formerly: str = ""  # the file that version 1 shared with other documents
    salvage: Callable[[str], T] | None = None  # makes what it can of a damaged file's text

    @property
    def file_name(self) -> str:
        return f"{self.name}.json"

    @property
    def version(self) -> int:
        return len(self.migrations) + 1

    def from_json(self, text: str | bytes) -> T:
        data = json.loads(text)
        version = data.pop("version")
        if type(version) is not int or version < 1:
            raise ValueError("the version is not a whole number")
        if version > self.version:
            raise NewerVersionError
        for migrate in self.migrations[version - 1 :]:
            data = migrate(data)
        return self.parse(data)

    def to_json(self, value: T) -> str:
        dumped = self.dump(value)
        if isinstance(dumped, str):
            return f'{{"version": {self.version}, {dumped.removeprefix("{")}'
        return json.dumps({"version": self.version, **dumped})
