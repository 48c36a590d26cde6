"""The one store. Each document is a JSON file, and no failure of the disk stops the game."""

import contextlib
import json
import os
import time
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import Any, Generic, TypeVar

VERSION = 1
WRITE_EVERY = 1.0  # seconds
DAMAGE = (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError)

T = TypeVar("T")


class Document(Generic[T]):
    """How one kind of value becomes JSON and comes back. `parse` raises on anything amiss."""

    def __init__(
        self,
        name: str,
        default: Callable[[], T],
        parse: Callable[[Any], T],
        dump: Callable[[T], dict[str, Any]],
    ) -> None:
        self.file_name = f"{name}.json"
        self.default, self.parse, self.dump = default, parse, dump


class _NewerVersionError(Exception):
    pass


def data_folder() -> Path:
    if home := os.environ.get("OOPY_HOME"):
        return Path(home).expanduser()
    import platformdirs

    return platformdirs.user_data_path("oopy-arcade", appauthor=False)


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.notices: list[str] = []  # for the player; whoever shows one removes it
        self._values: dict[Document[Any], Any] = {}
        # What is not on disk yet: edits to merge into the file, or None to replace it.
        self._unsaved: dict[Document[Any], list[Callable[[Any], None]] | None] = {}
        self._untouchable: set[Document[Any]] = set()
        self._warned = False
        self._written_at = time.monotonic()

    def load(self, document: Document[T]) -> T:
        if document not in self._values:
            try:
                self._values[document] = self._read(document)
            except OSError as error:
                self._leave_alone(document, f"cannot be read ({error.strerror})")
                self._values[document] = document.default()
        value: T = self._values[document]
        return value

    def save(self, document: Document[T], value: T) -> None:
        """Replace the document. Of two windows, the later one wins."""
        self._values[document] = value
        self._unsaved[document] = None

    def change(self, document: Document[T], edit: Callable[[T], None]) -> None:
        """Edit the document now, and make the same edit to the file when it is next written."""
        edit(self.load(document))
        edits = self._unsaved.setdefault(document, [])
        if edits is not None:
            edits.append(edit)

    def tick(self) -> None:
        if time.monotonic() - self._written_at >= WRITE_EVERY:
            self.flush(patience=0)

    def flush(self, patience: float = 2.0) -> None:
        """Write all that is unsaved. What fails is tried again the next time."""
        if not self._unsaved:
            return
        from filelock import FileLock, Timeout  # slow to import, and not needed to start

        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            with FileLock(self.folder / "saves.lock", timeout=patience):
                for document in list(self._unsaved):
                    self._write_back(document)
        except Timeout:
            pass  # another window is saving
        except OSError as error:
            self._warn(error)
        self._written_at = time.monotonic()

    def _write_back(self, document: Document[Any]) -> None:
        edits = self._unsaved[document]
        try:
            value = self._read(document, only_version=edits is None)
            if edits is None:
                value = self._values[document]
            for edit in edits or ():
                edit(value)
            if document not in self._untouchable:
                self._write(document, value)
                self._values[document] = value
        except OSError as error:
            self._warn(error)
        else:
            del self._unsaved[document]

    def _read(self, document: Document[T], *, only_version: bool = False) -> T:
        path = self.folder / document.file_name
        try:
            data = json.loads(path.read_bytes())
            if type(data["version"]) is not int or data["version"] < 1:
                raise ValueError("the version is not a whole number")
            if data["version"] > VERSION:
                raise _NewerVersionError
            if not only_version:
                return document.parse(data)
        except (FileNotFoundError, NotADirectoryError):
            pass
        except _NewerVersionError:
            self._leave_alone(document, "is from a newer version of Oopy Arcade")
        except DAMAGE:
            self._set_aside(document, path)
        return document.default()

    def _write(self, document: Document[T], value: T) -> None:
        """Whenever this is cut short, the file is either all old or all new."""
        path = self.folder / document.file_name
        temporary = path.with_suffix(".tmp")
        try:
            with temporary.open("w", encoding="utf-8") as file:
                file.write(json.dumps({"version": VERSION, **document.dump(value)}))
                file.flush()
                os.fsync(file.fileno())
            temporary.replace(path)
        finally:
            with contextlib.suppress(OSError):
                temporary.unlink(missing_ok=True)

    def _set_aside(self, document: Document[Any], path: Path) -> None:
        names = (path.with_name(f"{path.name}.damaged-{number}") for number in count(1))
        aside = next(name for name in names if not name.exists())
        try:
            path.rename(aside)
        except OSError:
            self._leave_alone(document, "is damaged")
        else:
            self.notices.append(f"{path.name} was damaged. It is set aside as {aside.name}.")

    def _leave_alone(self, document: Document[Any], why: str) -> None:
        if document not in self._untouchable:
            self._untouchable.add(document)
            self.notices.append(
                f"{document.file_name} {why}. It is left untouched, so that part is not saved."
            )

    def _warn(self, error: OSError) -> None:
        if not self._warned:
            self._warned = True
            self.notices.append(f"Cannot save in {self.folder}: {error.strerror}. You can play on.")
