"""Tells the student's own files from Python's, a library's and ours."""

import linecache
import sysconfig
from pathlib import Path

from game.own_modules import PACKAGES, ROOT
from game.watcher.child.scratch import Scratch
from game.watcher.model.source import Source


class OwnFiles:
    """They are the program's file, and the others in and below its folder."""

    def __init__(self, source: Source) -> None:
        self.home = Path(source.path).absolute().parent
        self.scratch: Scratch | None = None  # if they are run as twins
        self.known: dict[str, Source | None] = {source.path: source}
        self._foreign = [Path(sysconfig.get_path(name)) for name in ("stdlib", "purelib")]
        self._foreign += [ROOT / package for package in PACKAGES]

    def source_of(self, path: str) -> Source | None:
        """The student's file that some code came from. It is None for any other file."""
        if path not in self.known:
            file = Path(path).absolute()
            real = self.scratch.real_path(file) if self.scratch else file
            is_theirs = real.is_relative_to(self.home) and not path.startswith("<")
            is_foreign = "site-packages" in real.parts or any(
                map(real.is_relative_to, self._foreign)
            )
            text = "".join(linecache.getlines(path)) if is_theirs and not is_foreign else ""
            self.known[path] = Source(str(real), text) if text else None
        return self.known[path]
