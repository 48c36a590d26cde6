"""Sends Python's file functions to a scratch copy, so that a run changes nothing real."""

import builtins
import io
import os
import re
import shutil
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from enum import Enum, auto
from functools import wraps
from os import listdir, scandir  # before they are replaced
from pathlib import Path
from types import ModuleType
from typing import Any

from game.watcher.child.imports import after_import
from game.watcher.child.scratch import Scratch, TooLargeError

WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC


class Use(Enum):
    """What a function does with a path."""

    READ = auto()
    CHANGE = auto()
    MOVE = auto()  # or remove: a folder's contents go with it


# For each function: the name and the use of each of its first parameters.
READS, CHANGES, MOVES = {"path": Use.READ}, {"path": Use.CHANGE}, {"path": Use.MOVE}
FUNCTIONS: Sequence[tuple[ModuleType, str, dict[str, Use]]] = (
    (io, "open_code", READS),
    (os, "stat lstat access readlink chdir", READS),
    (os.path, "exists lexists isfile isdir", READS),  # on Windows they do not call `stat`
    (os, "mkdir remove unlink chmod utime truncate", CHANGES),
    (os, "rmdir", MOVES),
    (os, "rename replace", {"src": Use.MOVE, "dst": Use.MOVE}),
    (os, "link", {"src": Use.CHANGE, "dst": Use.CHANGE}),
    (shutil, "rmtree", MOVES),
    (shutil, "copy2", {"src": Use.READ, "dst": Use.CHANGE}),
)


def absolute(path: Any) -> Path:
    """Unlike `Path.resolve`, it leaves a link as a link."""
    return Path(os.path.abspath(os.fsdecode(path)))  # noqa: PTH100


class _Entry:
    """An entry of `os.scandir`, whose path begins with the folder that the program named."""

    def __init__(self, entry: os.DirEntry[str], folder: Any) -> None:
        self._entry, self.name = entry, entry.name
        self.path = os.path.join(folder, entry.name)  # noqa: PTH118

    def __getattr__(self, name: str) -> Any:
        return getattr(self._entry, name)

    def __fspath__(self) -> Any:
        return self.path


class _Listing(AbstractContextManager["_Listing"]):
    """What `os.scandir` returns."""

    def __init__(self, entries: list[_Entry]) -> None:
        self._entries = iter(entries)

    def __iter__(self) -> "_Listing":
        return self

    def __next__(self) -> _Entry:
        return next(self._entries)

    def close(self, *error: object) -> None:
        self._entries = iter(())

    __exit__ = close


class Redirection(threading.local):
    """`private` is a folder of our own, in which paths are left as they are."""

    def __init__(self, scratch: Scratch, private: Path, refuse: Callable[[str], object]) -> None:
        self._scratch, self._private, self._refuse = scratch, private, refuse
        self._is_suspended = False

    def install(self) -> None:
        for module, names, uses in FUNCTIONS:
            for name in names.split():
                setattr(module, name, self._wrap(getattr(module, name), uses))
        vars(builtins)["open"] = vars(io)["open"] = self._wrap_open(open)
        vars(os)["open"] = self._wrap_descriptor_open(os.open)
        vars(os).update(scandir=self._scan_folder, listdir=self._list_folder)
        after_import("sqlite3", self._redirect_databases)
        sys.meta_path.insert(0, self)

    @contextmanager
    def suspended(self) -> Iterator[None]:
        """For our own work on the real files."""
        before, self._is_suspended = self._is_suspended, True
        try:
            yield
        finally:
            self._is_suspended = before

    def locate(self, path: Any, use: Use) -> Any:
        """The path to use in place of this one."""
        if self._is_suspended or not isinstance(path, str | bytes | os.PathLike) or not path:
            return path
        with self.suspended():
            given = absolute(path)
            real = self._scratch.real_path(given)
            try:
                place = given if real.is_relative_to(self._private) else self._place_of(real, use)
            except TooLargeError as error:
                self._refuse(str(error))
                raise
            except (OSError, ValueError):  # the function itself then says what is wrong
                return path
        if place == given:
            return path
        return os.fsencode(place) if isinstance(path, bytes) else str(place)

    def _place_of(self, real: Path, use: Use) -> Path:
        scratch = self._scratch
        if scratch.is_taken(real):
            return scratch.twin_of(real)
        if real.exists() and not (real.is_dir() or real.is_file()):  # such as /dev/null
            return real
        if use is Use.READ:
            return real if real.is_file() else scratch.make_folder(real)
        return scratch.take(real, with_contents=use is Use.MOVE)

    def _wrap(self, function: Callable[..., Any], uses: dict[str, Use]) -> Callable[..., Any]:
        @wraps(function)
        def redirected(*arguments: Any, **keywords: Any) -> Any:
            if any(name.endswith("dir_fd") and x is not None for name, x in keywords.items()):
                return function(*arguments, **keywords)  # that folder was located when opened
            paths = [self.locate(*pair) for pair in zip(arguments, uses.values(), strict=False)]
            named = {
                name: self.locate(keywords[name], uses[name]) for name in uses & keywords.keys()
            }
            return function(*paths, *arguments[len(paths) :], **keywords | named)

        return staticmethod(redirected)  # a class may keep it, as it could the built-in function

    def _wrap_open(self, function: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(function)
        def redirected(file: Any, mode: str = "r", *arguments: Any, **keywords: Any) -> Any:
            use = Use.CHANGE if set(mode) & set("wax+") else Use.READ
            return function(self.locate(file, use), mode, *arguments, **keywords)

        return staticmethod(redirected)

    def _wrap_descriptor_open(self, function: Callable[..., Any]) -> Callable[..., Any]:
        for_changes, for_reading = self._wrap(function, CHANGES), self._wrap(function, READS)

        def redirected(path: Any, flags: int, *arguments: Any, **keywords: Any) -> Any:
            chosen = for_changes if flags & WRITING else for_reading
            return chosen(path, flags, *arguments, **keywords)

        return redirected

    def _scan_folder(self, path: Any = os.curdir) -> Any:
        entries = self._merged_entries(path)
        return scandir(self.locate(path, Use.READ)) if entries is None else _Listing(entries)

    def _list_folder(self, path: Any = os.curdir) -> list[Any]:
        entries = self._merged_entries(path)
        if entries is None:
            return listdir(self.locate(path, Use.READ))  # noqa: PTH208
        return [entry.name for entry in entries]

    def _merged_entries(self, path: Any) -> list["_Entry"] | None:
        """None unless the folder's entries are partly real and partly twins."""
        if self._is_suspended or not isinstance(path, str | os.PathLike):
            return None
        with self.suspended():
            real = self._scratch.real_path(absolute(path))
            is_whole = real.is_relative_to(self._private) or self._scratch.is_taken(real)
            if is_whole or not real.is_dir():
                return None
            return [_Entry(entry, path) for entry in self._scratch.list_folder(real)]

    def _redirect_databases(self, sqlite3: ModuleType) -> None:
        """SQLite opens its files in C."""
        connect = sqlite3.connect

        def redirected(database: Any, *arguments: Any, **keywords: Any) -> Any:
            if uri := re.fullmatch(r"file:([^?]*)(.*)", os.fsdecode(database)):
                database = f"file:{self.locate(uri[1], Use.CHANGE)}{uri[2]}"
            else:
                database = self.locate(database, Use.CHANGE)
            return connect(database, *arguments, **keywords)

        vars(sqlite3)["connect"] = vars(sqlite3.dbapi2)["connect"] = redirected

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> None:
        """Python's importer reads files by itself, so copy a module before it is looked for."""
        last = name.rpartition(".")[2]
        for entry in path or sys.path:
            folder = Path(entry).absolute()
            if folder.is_relative_to(self._scratch.root):
                for file in (folder / f"{last}.py", folder / last / "__init__.py"):
                    if file.is_file():
                        self.locate(file, Use.CHANGE)
                self.locate(folder / last, Use.READ)
                sys.path_importer_cache.pop(entry, None)
