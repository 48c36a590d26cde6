"""The one store. Each document is a JSON file, and no failure of the disk stops the game.

A window never writes its own copy of a document. It makes its edits again to whatever the file
holds by then, so two windows lose nothing of each other's.
"""

import contextlib
import json
import os
import time
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import Any, TypeVar

from game.engine.storage.document import DAMAGE, Document, NewerVersionError
from game.engine.storage.fields import Data
from game.engine.storage.files import write_whole
from game.engine.storage.migrations import EMPTY_FORMER_FILE, FORMER_FILES

WRITE_EVERY = 1.0  # seconds


T = TypeVar("T")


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
        self._unsaved: dict[Document[Any], list[Callable[[Any], object]]] = {}
        self._on_disk: dict[Document[Any], bytes] = {}  # as this window last read or wrote it
        self._untouchable: set[Document[Any]] = set()
        self._said: set[str] = set()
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

    def reload(self, document: Document[T]) -> T:
        """The document with whatever other windows have done to it since it was loaded."""
        if document in self._values and document not in self._untouchable:
            with contextlib.suppress(OSError):
                self._values[document] = self._with_edits(document)
        return self.load(document)

    def change(self, document: Document[T], edit: Callable[[T], object]) -> None:
        """Edit the document now, and make the same edit to the file when it is next written."""
        edit(self.load(document))
        self._unsaved.setdefault(document, []).append(edit)

    def tell(self, notice: str) -> None:
        """Give the player a notice, but only once."""
        if notice not in self._said:
            self._said.add(notice)
            self.notices.append(notice)

    def keep_a_copy(self, document: Document[Any]) -> str | None:
        """Copy a file that is partly damaged, and return the copy's name."""
        path = self.folder / document.file_name
        try:
            aside = _name_for_damaged(path)
            aside.write_bytes(path.read_bytes())
        except OSError:
            return None
        return aside.name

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

    def _with_edits(self, document: Document[T]) -> T:
        with contextlib.suppress(OSError):
            if self._on_disk.get(document) == (self.folder / document.file_name).read_bytes():
                return self.load(document)  # no other window has been at it
        self._on_disk.pop(document, None)
        value = self._read(document)
        for edit in self._unsaved.get(document, ()):
            edit(value)
        return value

    def _write_back(self, document: Document[Any]) -> None:
        try:
            value = self._with_edits(document)
            if document not in self._untouchable:
                self._on_disk[document] = self._write(document, value)
                self._values[document] = value
        except OSError as error:
            self._warn(error)
        else:
            del self._unsaved[document]

    def _read(self, document: Document[T]) -> T:
        path = self.folder / document.file_name
        try:
            text = path.read_bytes()
        except (FileNotFoundError, NotADirectoryError):
            return self._read_former(document)
        try:
            value = document.from_json(text, self._other_file)
            self._on_disk[document] = text
            return value
        except NewerVersionError:
            self._leave_alone(document, "is from a newer version of Oopy Arcade")
            return document.default()
        except DAMAGE:
            self._set_aside(document, path)
        return self._rescued(document, text)

    def _read_former(self, document: Document[T]) -> T:
        """Other documents come from the same file, so it is left as it is, whatever it holds."""
        if document.name not in FORMER_FILES:
            return document.default()
        path = self.folder / f"{FORMER_FILES[document.name]}.json"
        try:
            text = path.read_bytes() if path.is_file() else EMPTY_FORMER_FILE
            value = document.from_json(text, self._other_file)
            if value == document.default():
                return value
        except (NewerVersionError, *DAMAGE):
            self.tell(f"{path.name} is damaged, so not all of it could be carried over.")
            value = document.default()
        self._unsaved.setdefault(document, [])  # so that it gets a file of its own
        return value

    def _other_file(self, name: str) -> Data:
        try:
            return dict(json.loads((self.folder / f"{name}.json").read_bytes()))
        except (OSError, *DAMAGE):
            return {}

    def _rescued(self, document: Document[T], text: bytes) -> T:
        """What is left of a damaged file. It is written again, since the file has gone."""
        value = document.default()
        if document.salvage:
            value = document.salvage(text.decode("utf-8", "replace"))
        if document not in self._untouchable and (
            document.salvage or document.name in FORMER_FILES
        ):
            with contextlib.suppress(OSError):
                self._write(document, value)
        return value

    def _write(self, document: Document[T], value: T) -> bytes:
        text = document.to_json(value).encode()
        write_whole(self.folder / document.file_name, text)
        return text

    def _set_aside(self, document: Document[Any], path: Path) -> None:
        aside = _name_for_damaged(path)
        try:
            path.rename(aside)
        except OSError:
            self._leave_alone(document, "is damaged")
        else:
            self.notices.append(f"{path.name} was damaged. It is set aside as {aside.name}.")

    def _leave_alone(self, document: Document[Any], why: str) -> None:
        self._untouchable.add(document)
        self.tell(f"{document.file_name} {why}. It is left untouched, so that part is not saved.")

    def _warn(self, error: OSError) -> None:
        if not self._warned:
            self._warned = True
            self.notices.append(f"Cannot save in {self.folder}: {error.strerror}. You can play on.")


def _name_for_damaged(path: Path) -> Path:
    names = (path.with_name(f"{path.name}.damaged-{number}") for number in count(1))
    return next(name for name in names if not name.exists())
