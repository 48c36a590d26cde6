"""A scratch copy of the whole file system, which is filled only as far as a run changes it.

Each real path has a *twin* under the scratch folder. A run works among the twins. What it reads
comes from the real file until it changes that file, which is then copied to its twin first.
"""

import os
import shutil
from collections.abc import Iterable
from pathlib import Path

MOST_COPIED = 200_000_000  # bytes


class TooLargeError(OSError):
    """A run would change more than we are willing to copy."""


class Scratch:
    def __init__(self, root: Path, taken: Iterable[str] = ()) -> None:
        self.root = root
        self.taken = set(taken)  # real paths for which, and below which, only the twins count
        self._room = MOST_COPIED

    def twin_of(self, real: Path) -> Path:
        return self.root.joinpath(real.anchor.encode().hex(), *real.parts[1:])

    def real_path(self, path: Path) -> Path:
        """The path itself, unless it is a twin."""
        if not path.is_relative_to(self.root) or path == self.root:
            return path
        anchor, *names = path.relative_to(self.root).parts
        return Path(bytes.fromhex(anchor).decode(), *names)

    def is_taken(self, real: Path) -> bool:
        return any(str(each) in self.taken for each in (real, *real.parents))

    def make_folder(self, real: Path) -> Path:
        """Give the nearest real folder at or above this path a twin. Return the path's twin."""
        nearest = next((each for each in (real, *real.parents) if each.is_dir()), None)
        if nearest and not self.is_taken(nearest):
            self.twin_of(nearest).mkdir(parents=True, exist_ok=True)
        return self.twin_of(real)

    def take(self, real: Path, *, with_contents: bool = False) -> Path:
        """Make the twin what the real path is, or is not. Return the twin."""
        twin = self.make_folder(real)
        if self.is_taken(real) or (real.is_dir() and not with_contents):
            return twin
        if real.is_dir() and not real.is_symlink():
            for inner in list(real.iterdir()):
                self.take(inner, with_contents=True)
        elif real.is_file():
            self._room -= real.stat().st_size
            if self._room < 0:
                raise TooLargeError(f"it changes more than {MOST_COPIED // 10**6} MB of files")
            shutil.copy2(real, twin)
        self.taken.add(str(real))
        return twin

    def list_folder(self, real: Path) -> list[os.DirEntry[str]]:
        """The entries of a folder that is not taken: the real ones, and the twins of taken ones."""
        twin = self.make_folder(real)
        with os.scandir(real) as reals, os.scandir(twin) as twins:
            own = [entry for entry in twins if str(real / entry.name) in self.taken]
            return [entry for entry in reals if entry.path not in self.taken] + own
