"""The redirection of Python's file functions to temporary copies, so that no real file changes."""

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
from os import listdir, scandir  # the real functions, which `install` replaces in `os`
from pathlib import Path
from types import ModuleType
from typing import Any

from game.watcher.child.imports import patch_on_import
from game.watcher.child.scratch import Scratch, TooLargeError

WRITE_FLAGS = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC


class Use(Enum):
    """What a file function does with a path that it is given."""

    READ = auto()
    CHANGE = auto()
    MOVE = auto()  # the path is moved or removed, with everything inside it


# Each dict gives the names of a function's path parameters, and how each path is used.
READS, CHANGES, MOVES = {"path": Use.READ}, {"path": Use.CHANGE}, {"path": Use.MOVE}
FUNCTIONS: Sequence[tuple[ModuleType, str, dict[str, Use]]] = (
    (io, "open_code", READS),
    (os, "stat lstat access readlink chdir", READS),
    (os.path, "exists lexists isfile isdir", READS),  # on Windows, these do not call `os.stat`
    (os, "mkdir remove unlink chmod utime truncate", CHANGES),
    (os, "rmdir", MOVES),
    (os, "rename replace", {"src": Use.MOVE, "dst": Use.MOVE}),
    (os, "link", {"src": Use.CHANGE, "dst": Use.CHANGE}),
    (shutil, "rmtree", MOVES),
    (shutil, "copy2", {"src": Use.READ, "dst": Use.CHANGE}),
)


def make_absolute(path: Any) -> Path:
    """Return `path` as an absolute path. Unlike `Path.resolve`, do not follow links."""
    return Path(os.path.abspath(os.fsdecode(path)))  # noqa: PTH100


class _Entry:
    """A replacement for `os.DirEntry`, whose `path` uses the folder name that the program gave."""

    def __init__(self, entry: os.DirEntry[str], folder: Any) -> None:
        self._entry, self.name = entry, entry.name
        self.path = os.path.join(folder, entry.name)  # noqa: PTH118

    def __getattr__(self, name: str) -> Any:
        return getattr(self._entry, name)

    def __fspath__(self) -> Any:
        return self.path


class _Listing(AbstractContextManager["_Listing"]):
    """A replacement for the iterator that `os.scandir` returns."""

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
    """Wrappers for Python's file functions, which replace real paths with the paths of copies.

    Paths inside `private`, this process's temporary folder, are not replaced. `refuse` is called
    with the reason if a run changes too much to copy.
    """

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
        patch_on_import("sqlite3", self._redirect_databases)
        sys.meta_path.insert(0, self)

    @contextmanager
    def suspend(self) -> Iterator[None]:
        """Turn off the redirection on this thread, so that Oopy can work on the real files."""
        before, self._is_suspended = self._is_suspended, True
        try:
            yield
        finally:
            self._is_suspended = before

    def locate(self, path: Any, use: Use) -> Any:
        """Return the path to use instead of `path`. If `use` changes the file, copy it first."""
        if self._is_suspended or not isinstance(path, str | bytes | os.PathLike) or not path:
            return path
        with self.suspend():
            given = make_absolute(path)
            real = self._scratch.real_path(given)
            try:
                place = (
                    given if real.is_relative_to(self._private) else self._choose_path(real, use)
                )
            except TooLargeError as error:
                self._refuse(str(error))
                raise
            except (OSError, ValueError):  # let the wrapped function raise its own error
                return path
        if place == given:
            return path
        return os.fsencode(place) if isinstance(path, bytes) else str(place)

    def _choose_path(self, real: Path, use: Use) -> Path:
        scratch = self._scratch
        if scratch.is_copied(real):
            return scratch.scratch_path(real)
        # A special file, such as /dev/null, is never copied.
        if real.exists() and not (real.is_dir() or real.is_file()):
            return real
        if use is Use.READ:
            return real if real.is_file() else scratch.make_folder(real)
        return scratch.copy_in(real, with_contents=use is Use.MOVE)

    def _wrap(self, function: Callable[..., Any], uses: dict[str, Use]) -> Callable[..., Any]:
        """Return a version of `function` that redirects the path parameters named in `uses`."""

        @wraps(function)
        def redirect(*arguments: Any, **keywords: Any) -> Any:
            if any(name.endswith("dir_fd") and x is not None for name, x in keywords.items()):
                # A `dir_fd` folder was already redirected when it was opened.
                return function(*arguments, **keywords)
            paths = [self.locate(*pair) for pair in zip(arguments, uses.values(), strict=False)]
            named = {
                name: self.locate(keywords[name], uses[name]) for name in uses & keywords.keys()
            }
            return function(*paths, *arguments[len(paths) :], **keywords | named)

        # Like a built-in function, the wrapper must not become a method when it is stored in a
        # class.
        return staticmethod(redirect)

    def _wrap_open(self, function: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(function)
        def redirect(file: Any, mode: str = "r", *arguments: Any, **keywords: Any) -> Any:
            use = Use.CHANGE if set(mode) & set("wax+") else Use.READ
            return function(self.locate(file, use), mode, *arguments, **keywords)

        return staticmethod(redirect)

    def _wrap_descriptor_open(self, function: Callable[..., Any]) -> Callable[..., Any]:
        for_changes, for_reading = self._wrap(function, CHANGES), self._wrap(function, READS)

        def redirect(path: Any, flags: int, *arguments: Any, **keywords: Any) -> Any:
            chosen = for_changes if flags & WRITE_FLAGS else for_reading
            return chosen(path, flags, *arguments, **keywords)

        return redirect

    def _scan_folder(self, path: Any = os.curdir) -> Any:
        entries = self._merge_entries(path)
        return scandir(self.locate(path, Use.READ)) if entries is None else _Listing(entries)

    def _list_folder(self, path: Any = os.curdir) -> list[Any]:
        entries = self._merge_entries(path)
        if entries is None:
            return listdir(self.locate(path, Use.READ))  # noqa: PTH208
        return [entry.name for entry in entries]

    def _merge_entries(self, path: Any) -> list["_Entry"] | None:
        """Return the entries of a folder that may hold both real and copied files, or else None."""
        if self._is_suspended or not isinstance(path, str | os.PathLike):
            return None
        with self.suspend():
            real = self._scratch.real_path(make_absolute(path))
            is_whole = real.is_relative_to(self._private) or self._scratch.is_copied(real)
            if is_whole or not real.is_dir():
                return None
            return [_Entry(entry, path) for entry in self._scratch.list_folder(real)]

    def _redirect_databases(self, sqlite3: ModuleType) -> None:
        """Wrap `sqlite3.connect`, because SQLite opens its files in C code, not with `open`."""
        connect = sqlite3.connect

        def redirect(database: Any, *arguments: Any, **keywords: Any) -> Any:
            if uri := re.fullmatch(r"file:([^?]*)(.*)", os.fsdecode(database)):
                database = f"file:{self.locate(uri[1], Use.CHANGE)}{uri[2]}"
            else:
                database = self.locate(database, Use.CHANGE)
            return connect(database, *arguments, **keywords)

        vars(sqlite3)["connect"] = vars(sqlite3.dbapi2)["connect"] = redirect

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> None:
        """Make the temporary copy of a student's module just before Python searches for it.

        This is needed because Python's importer does not use the wrapped file functions.
        """
        last = name.rpartition(".")[2]
        for entry in path or sys.path:
            folder = Path(entry).absolute()
            if folder.is_relative_to(self._scratch.root):
                for file in (folder / f"{last}.py", folder / last / "__init__.py"):
                    if file.is_file():
                        self.locate(file, Use.CHANGE)
                self.locate(folder / last, Use.READ)
                sys.path_importer_cache.pop(entry, None)
