"""Finds the hand-ins among files, folders and zips, and says which files it has passed over."""

import contextlib
import os
import zipfile
import zlib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from game.watcher.model.course.parts import LINTER
from solvers.pauses import allow_pause

MOST_FILES = 5_000  # hand-ins in all, and files in the zips together
MOST_UNPACKED = 200_000_000  # bytes, of all the zips together
DEEPEST_ZIP = 3
PROGRAMS = (".py", ".ipynb")
COURSE_FILES = ("hw10_rectangula_tester", "cmu_112_graphics")
DAMAGE = (zipfile.BadZipFile, zlib.error, OSError, EOFError, ValueError, RuntimeError)


class HandIn(NamedTuple):
    name: str  # as the teacher knows it
    path: Path  # where it can be read
    is_unpacked: bool = False


class HandIns:
    """`make_folder` gives a new temporary folder, for a zip to be unpacked into."""

    def __init__(self, paths: Sequence[Path], make_folder: Callable[[], Path]) -> None:
        """Raise ValueError if a path has no hand-in, or they are past a limit."""
        self._make_folder = make_folder
        self._files_left, self._bytes_left = MOST_FILES, MOST_UNPACKED
        self._found: dict[str, HandIn] = {}
        self.passed_over: dict[str, str] = {}  # each name, with the reason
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
                why = self.passed_over.get(str(path), "it has no .py or .ipynb files")
                raise ValueError(f"{path} cannot be marked: {why}")

    @property
    def all(self) -> list[HandIn]:
        return list(self._found.values())

    def _add(self, hand_in: HandIn) -> list[HandIn]:
        self._found[hand_in.name] = hand_in
        if len(self._found) > MOST_FILES:
            raise ValueError(f"the hand-ins are past the limit of {MOST_FILES:,} files")
        return [hand_in]

    def _add_folder(self, top: Path, top_name: str, depth: int) -> list[HandIn]:
        """`depth` is the number of zips that it came out of."""

        def name_of(path: Path) -> str:
            return f"{top_name}/{path.relative_to(top).as_posix()}" if depth else str(path)

        def pass_over(error: OSError) -> None:
            self.passed_over[name_of(Path(error.filename))] = "it cannot be read"

        found = []
        for folder, folders, files in os.walk(top, onerror=pass_over):
            for path in (Path(folder, name) for name in sorted([*files, *folders])):
                allow_pause()
                if reason := _why_it_is_passed_over(path):
                    self.passed_over[name_of(path)] = reason
                elif path.suffix.lower() == ".zip" and path.is_file():
                    found += self._add_zip(path, name_of(path), depth)
                elif path.is_file():
                    found += self._add(HandIn(name_of(path), path, is_unpacked=depth > 0))
            folders[:] = sorted(
                n for n in folders if name_of(Path(folder, n)) not in self.passed_over
            )
        return found

    def _add_zip(self, path: Path, name: str, depth: int) -> list[HandIn]:
        try:
            with zipfile.ZipFile(path) as archive:
                if reason := self._claim_room(archive, depth):
                    self.passed_over[name] = reason
                    return []
                folder = self._make_folder()
                for member in archive.infolist():
                    if reason := _unpack(archive, member, folder):
                        self.passed_over[f"{name}/{member.filename}"] = reason
        except DAMAGE:
            self.passed_over[name] = "it is damaged, or is no zip"
            return []
        return self._add_folder(folder, name, depth + 1)

    def _claim_room(self, archive: zipfile.ZipFile, depth: int) -> str:
        """The limit that the zip is past, if any. No member can give more than its stated size."""
        members = archive.infolist()
        size = sum(member.file_size for member in members)
        if depth >= DEEPEST_ZIP:
            return f"it is past the limit of {DEEPEST_ZIP} zips inside each other"
        if len(members) > self._files_left:
            return f"it is past the limit of {MOST_FILES:,} files in zips"
        if size > self._bytes_left:
            return f"it is past the limit of {MOST_UNPACKED // 10**6} MB when unpacked"
        self._files_left -= len(members)
        self._bytes_left -= size
        return ""


def _unpack(archive: zipfile.ZipFile, member: zipfile.ZipInfo, folder: Path) -> str:
    """The reason, if it cannot be unpacked. `extract` itself never writes outside the folder."""
    allow_pause()
    if member.is_dir():
        return ""
    member.filename = member.filename.replace("\\", "/")  # as older Windows tools write them
    inside = Path(member.filename)
    if inside.anchor or ".." in inside.parts:
        return "its name leads out of the zip"
    if member.flag_bits & 1:
        return "it needs a password"
    place = folder / inside
    try:
        if place.exists():
            return "the zip has another file of that name"
        archive.extract(member, folder)
    except DAMAGE:
        with contextlib.suppress(OSError):
            place.unlink()
        return "it is damaged"
    return ""


def _why_it_is_passed_over(path: Path) -> str:
    if path.name.startswith(".") or path.name in ("__pycache__", "__MACOSX"):
        return "it is hidden, or made by the system"
    if path.is_dir():
        if path.is_symlink():
            return "it is a link to a folder"
        return "it is a Python environment" if (path / "pyvenv.cfg").exists() else ""
    if path.stem in COURSE_FILES or LINTER.fullmatch(path.stem):
        return "it is one of the course’s own files"
    is_wanted = path.suffix.lower() in (*PROGRAMS, ".zip") and path.is_file()
    return "" if is_wanted else "it is no .py, .ipynb or .zip file"
