"""The store, which reads and writes the JSON save files. A disk error never stops the game.

Two windows may be open at once. So before a window writes a file, it reads the file again and
repeats its own edits on that data. Neither window loses the other's changes.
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
from game.engine.storage.files import write_atomically
from game.engine.storage.migrations import EMPTY_FORMER_FILE, FORMER_FILES

SAVE_INTERVAL = 1.0  # the minimum time between automatic saves, in seconds


T = TypeVar("T")


def data_folder() -> Path:
    """Return the folder for save files: $OOPY_HOME if that is set, or else the system's default."""
    if home := os.environ.get("OOPY_HOME"):
        return Path(home).expanduser()
    import platformdirs

    return platformdirs.user_data_path("oopy-arcade", appauthor=False)


class Store:
    """The save files in one folder. It keeps their values in memory, and writes changes later."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        # Messages for the player; the main loop shows and removes them.
        self.notices: list[str] = []
        self._values: dict[Document[Any], Any] = {}
        self._unsaved: dict[Document[Any], list[Callable[[Any], object]]] = {}
        # The bytes of each file when this window last read it or wrote it.
        self._on_disk: dict[Document[Any], bytes] = {}
        self._read_only: set[Document[Any]] = set()  # files that must not be overwritten
        self._past_notices: set[str] = set()
        self._warned = False
        self._written_at = time.monotonic()

    def load(self, document: Document[T]) -> T:
        """Return the value that is saved in a file. The file is read only the first time."""
        if document not in self._values:
            try:
                self._values[document] = self._read(document)
            except OSError as error:
                self._make_read_only(document, f"cannot be read ({error.strerror})")
                self._values[document] = document.default()
        value: T = self._values[document]
        return value

    def reload(self, document: Document[T]) -> T:
        """Return the value that is saved in a file, with any changes from other windows."""
        if document in self._values and document not in self._read_only:
            with contextlib.suppress(OSError):
                self._values[document] = self._read_with_edits(document)
        return self.load(document)

    def change(self, document: Document[T], edit: Callable[[T], object]) -> None:
        """Call `edit` on a save file's value now, and remember `edit` for the next save."""
        edit(self.load(document))
        self._unsaved.setdefault(document, []).append(edit)

    def tell(self, notice: str) -> None:
        """Add a message for the player, unless the same message was added before."""
        if notice not in self._past_notices:
            self._past_notices.add(notice)
            self.notices.append(notice)

    def keep_a_copy(self, document: Document[Any]) -> str | None:
        """Copy a file that is partly damaged. Return the copy's name, or None if copying fails."""
        path = self.folder / document.file_name
        try:
            backup = _find_backup_path(path)
            backup.write_bytes(path.read_bytes())
        except OSError:
            return None
        return backup.name

    def tick(self) -> None:
        """Save the changes if enough time has passed since the last save. Call this every frame."""
        if time.monotonic() - self._written_at >= SAVE_INTERVAL:
            self.flush(timeout=0)

    def flush(self, timeout: float = 2.0) -> None:
        """Write all unsaved changes. A write that fails is tried again at the next call.

        `timeout` is how many seconds to wait if another window is saving.
        """
        if not self._unsaved:
            return
        from filelock import FileLock, Timeout  # imported late, to make the app start faster

        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            with FileLock(self.folder / "saves.lock", timeout=timeout):
                for document in list(self._unsaved):
                    self._write_back(document)
        except Timeout:
            pass  # another window is saving
        except OSError as error:
            self._warn(error)
        self._written_at = time.monotonic()

    def _read_with_edits(self, document: Document[T]) -> T:
        """Return the value that is in the file now, with this window's unsaved edits applied."""
        with contextlib.suppress(OSError):
            if self._on_disk.get(document) == (self.folder / document.file_name).read_bytes():
                return self.load(document)  # no other window has changed the file
        self._on_disk.pop(document, None)
        value = self._read(document)
        for edit in self._unsaved.get(document, ()):
            edit(value)
        return value

    def _write_back(self, document: Document[Any]) -> None:
        try:
            value = self._read_with_edits(document)
            if document not in self._read_only:
                self._on_disk[document] = self._write(document, value)
                self._values[document] = value
        except OSError as error:
            self._warn(error)
        else:
            del self._unsaved[document]

    def _read(self, document: Document[T]) -> T:
        """Read a document's file. Use the default if the file is missing, damaged or too new."""
        path = self.folder / document.file_name
        try:
            text = path.read_bytes()
        except (FileNotFoundError, NotADirectoryError):
            return self._read_older_file(document)
        try:
            value = document.from_json(text, self._read_other_file)
            self._on_disk[document] = text
            return value
        except NewerVersionError:
            self._make_read_only(document, "is from a newer version of Oopy Arcade")
            return document.default()
        except DAMAGE:
            self._rename_damaged(document, path)
        return self._recover(document, text)

    def _read_older_file(self, document: Document[T]) -> T:
        """Return the value for a missing save file. Use an older file if one has that data.

        The older file is never changed, even if damaged, because it has other games' data too.
        """
        if document.name not in FORMER_FILES:
            return document.default()
        path = self.folder / f"{FORMER_FILES[document.name]}.json"
        try:
            text = path.read_bytes() if path.is_file() else EMPTY_FORMER_FILE
            value = document.from_json(text, self._read_other_file)
            if value == document.default():
                return value
        except (NewerVersionError, *DAMAGE):
            self.tell(f"{path.name} is damaged, so not all of it could be carried over.")
            value = document.default()
        self._unsaved.setdefault(document, [])  # the next save creates the document's own file
        return value

    def _read_other_file(self, name: str) -> Data:
        """Return the JSON of another save file, or {} if that file cannot be read."""
        try:
            return dict(json.loads((self.folder / f"{name}.json").read_bytes()))
        except (OSError, *DAMAGE):
            return {}

    def _recover(self, document: Document[T], text: bytes) -> T:
        """Return what can be recovered from a damaged file. If nothing can, return the default.

        The damaged file has been renamed, so a new file is written. Otherwise, when the app next
        starts, it would lose the recovered value or read an older file again.
        """
        value = document.default()
        if document.recover:
            value = document.recover(text.decode("utf-8", "replace"))
        if document not in self._read_only and (document.recover or document.name in FORMER_FILES):
            with contextlib.suppress(OSError):
                self._write(document, value)
        return value

    def _write(self, document: Document[T], value: T) -> bytes:
        text = document.to_json(value).encode()
        write_atomically(self.folder / document.file_name, text)
        return text

    def _rename_damaged(self, document: Document[Any], path: Path) -> None:
        """Rename a damaged file so that it is not overwritten, and tell the player."""
        backup = _find_backup_path(path)
        try:
            path.rename(backup)
        except OSError:
            self._make_read_only(document, "is damaged")
        else:
            self.notices.append(f"{path.name} was damaged. It was renamed to {backup.name}.")

    def _make_read_only(self, document: Document[Any], why: str) -> None:
        """Stop saving this document, so that its file is not overwritten, and tell the player."""
        self._read_only.add(document)
        self.tell(f"{document.file_name} {why}. It is left untouched, so that part is not saved.")

    def _warn(self, error: OSError) -> None:
        """Tell the player that saving failed, but only the first time."""
        if not self._warned:
            self._warned = True
            self.notices.append(
                f"Cannot save in {self.folder}: {error.strerror}. You can still play."
            )


def _find_backup_path(path: Path) -> Path:
    """Return the first unused path of the form `NAME.json.damaged-N`."""
    names = (path.with_name(f"{path.name}.damaged-{number}") for number in count(1))
    return next(name for name in names if not name.exists())
