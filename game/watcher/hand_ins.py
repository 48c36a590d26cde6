"""The search for hand-ins (the files that students submit) in files, folders and zips."""

import contextlib
import os
import zipfile
import zlib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from game.watcher.model.course.parts import LINTER
from solvers.pauses import allow_pause

# The most hand-ins to mark. It is also the most files to unpack from all the zips together.
MAX_FILES = 5_000
MAX_UNPACKED_BYTES = 200_000_000  # the limit on the unpacked size of all zips together
MAX_ZIP_DEPTH = 3
PROGRAM_SUFFIXES = (".py", ".ipynb")
COURSE_FILES = ("hw10_rectangula_tester", "cmu_112_graphics")
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, OSError, EOFError, ValueError, RuntimeError)


class HandIn(NamedTuple):
    """One program that a student has submitted."""

    name: str  # the name to show in reports, such as "class.zip/ann/hw10.py"
    path: Path  # where the file is on disk
    is_unpacked: bool = False  # whether the file came from a zip


class HandIns:
    """All the hand-ins under some paths, and the files that were skipped."""

    def __init__(self, paths: Sequence[Path], make_folder: Callable[[], Path]) -> None:
        """Search `paths`. Raise ValueError if a path has no hand-in, or there are too many.

        `make_folder` returns a new temporary folder, into which one zip is unpacked.
        """
        self._make_folder = make_folder
        self._files_left, self._bytes_left = MAX_FILES, MAX_UNPACKED_BYTES
        self._found: dict[str, HandIn] = {}
        self.skipped: dict[str, str] = {}  # maps a file's name to why it was skipped
        for path in dict.fromkeys(paths):
            if not path.exists():
                raise ValueError(f"there is no file or folder called {path}")
            if path.is_dir():
                found = self._add_folder(path, str(path), 0)
            elif path.suffix.lower() == ".zip":
                found = self._add_zip(path, str(path), 0)
            else:
                found = self._add(HandIn(str(path), path))
            if not found:
                why = self.skipped.get(str(path), "it has no .py or .ipynb files")
                raise ValueError(f"{path} cannot be marked: {why}")

    @property
    def all(self) -> list[HandIn]:
        return list(self._found.values())

    def _add(self, hand_in: HandIn) -> list[HandIn]:
        self._found[hand_in.name] = hand_in
        if len(self._found) > MAX_FILES:
            raise ValueError(f"the hand-ins are over the limit of {MAX_FILES:,} files")
        return [hand_in]

    def _add_folder(self, top: Path, top_name: str, depth: int) -> list[HandIn]:
        """Add and return the hand-ins under the folder `top`, which is inside `depth` zips."""

        def name_of(path: Path) -> str:
            return f"{top_name}/{path.relative_to(top).as_posix()}" if depth else str(path)

        def skip_unreadable(error: OSError) -> None:
            self.skipped[name_of(Path(error.filename))] = "it cannot be read"

        found = []
        for folder, folders, files in os.walk(top, onerror=skip_unreadable):
            for path in (Path(folder, name) for name in sorted([*files, *folders])):
                allow_pause()
                if reason := _find_reason_to_skip(path):
                    self.skipped[name_of(path)] = reason
                elif path.suffix.lower() == ".zip" and path.is_file():
                    found += self._add_zip(path, name_of(path), depth)
                elif path.is_file():
                    found += self._add(HandIn(name_of(path), path, is_unpacked=depth > 0))
            folders[:] = sorted(n for n in folders if name_of(Path(folder, n)) not in self.skipped)
        return found

    def _add_zip(self, path: Path, name: str, depth: int) -> list[HandIn]:
        """Unpack a zip, and add and return its hand-ins. The zip is inside `depth` other zips."""
        try:
            with zipfile.ZipFile(path) as archive:
                if reason := self._reserve_space(archive, depth):
                    self.skipped[name] = reason
                    return []
                folder = self._make_folder()
                for member in archive.infolist():
                    if reason := _unpack(archive, member, folder):
                        self.skipped[f"{name}/{member.filename}"] = reason
        except ZIP_ERRORS:
            self.skipped[name] = "it is damaged, or is not a zip"
            return []
        return self._add_folder(folder, name, depth + 1)

    def _reserve_space(self, archive: zipfile.ZipFile, depth: int) -> str:
        """Subtract a zip's size from the space that is left, and return "".

        If the zip is over a limit, return why it must be skipped.

        The sizes that the zip states can be trusted, because `zipfile` never unpacks more.
        """
        members = archive.infolist()
        size = sum(member.file_size for member in members)
        if depth >= MAX_ZIP_DEPTH:
            return f"it is over the limit of {MAX_ZIP_DEPTH} zips inside each other"
        if len(members) > self._files_left:
            return f"it is over the limit of {MAX_FILES:,} files in zips"
        if size > self._bytes_left:
            return f"it is over the limit of {MAX_UNPACKED_BYTES // 10**6} MB when unpacked"
        self._files_left -= len(members)
        self._bytes_left -= size
        return ""


def _unpack(archive: zipfile.ZipFile, member: zipfile.ZipInfo, folder: Path) -> str:
    """Unpack one file of a zip into `folder`. Return why that failed, or "" if it worked.

    `ZipFile.extract` never writes outside the folder, whatever the file's name is.
    """
    allow_pause()
    if member.is_dir():
        return ""
    member.filename = member.filename.replace("\\", "/")  # older Windows tools use backslashes
    inside = Path(member.filename)
    if inside.anchor or ".." in inside.parts:
        return "its path points outside the zip"
    if member.flag_bits & 1:
        return "it needs a password"
    place = folder / inside
    try:
        if place.exists():
            return "the zip has another file of that name"
        archive.extract(member, folder)
    except ZIP_ERRORS:
        with contextlib.suppress(OSError):
            place.unlink()
        return "it is damaged"
    return ""


def _find_reason_to_skip(path: Path) -> str:
    """Return why a file or a folder must be skipped, or "" if it must not."""
    if path.name.startswith(".") or path.name in ("__pycache__", "__MACOSX"):
        return "it is hidden, or made by the system"
    if path.is_dir():
        if path.is_symlink():
            return "it is a link to a folder"
        return "it is a Python environment" if (path / "pyvenv.cfg").exists() else ""
    if path.stem in COURSE_FILES or LINTER.fullmatch(path.stem):
        return "it is one of the course’s own files"
    is_wanted = path.suffix.lower() in (*PROGRAM_SUFFIXES, ".zip") and path.is_file()
    return "" if is_wanted else "it is not a .py, .ipynb or .zip file"
