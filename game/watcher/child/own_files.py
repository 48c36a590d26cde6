"""The test of whether a file is the student's, and not part of Python, a library or Oopy."""

import linecache
import sysconfig
from pathlib import Path

from game.own_modules import PACKAGES, ROOT
from game.watcher.child.scratch import Scratch
from game.watcher.model.source import Source


class OwnFiles:
    """The student's files: the main file, and the other files in its folder and subfolders."""

    def __init__(self, source: Source) -> None:
        self.folder = Path(source.path).absolute().parent
        # The temporary folder with copies of the files, if the program runs from those copies.
        self.scratch: Scratch | None = None
        self.known: dict[str, Source | None] = {source.path: source}
        self._foreign = [Path(sysconfig.get_path(name)) for name in ("stdlib", "purelib")]
        self._foreign += [ROOT / package for package in PACKAGES]

    def find_source(self, path: str) -> Source | None:
        """Return the source of the file at `path` if it is the student's, or else None."""
        if path not in self.known:
            file = Path(path).absolute()
            real = self.scratch.real_path(file) if self.scratch else file
            is_theirs = real.is_relative_to(self.folder) and not path.startswith("<")
            is_foreign = "site-packages" in real.parts or any(
                map(real.is_relative_to, self._foreign)
            )
            text = "".join(linecache.getlines(path)) if is_theirs and not is_foreign else ""
            self.known[path] = Source(str(real), text) if text else None
        return self.known[path]
