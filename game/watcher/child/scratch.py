"""A temporary copy of the file system, so that a run can write files without changing real ones.

The copies are kept in a temporary folder, the *scratch folder*. Each real path has a matching path
there. A run reads a real file until it first changes that file. The file is then copied, and after
that only the copy is used.
"""

import os
import shutil
from collections.abc import Iterable
from pathlib import Path

MAX_COPIED_BYTES = 200_000_000


class TooLargeError(OSError):
    """The error raised when the files that a run changes are larger than MAX_COPIED_BYTES."""


class Scratch:
    """A folder, `root`, that holds copies of the real files that a run has changed."""

    def __init__(self, root: Path, copied: Iterable[str] = ()) -> None:
        self.root = root
        # The real paths for which only the copy is used. A folder's path includes its contents.
        self.copied = set(copied)
        self._bytes_left = MAX_COPIED_BYTES

    def scratch_path(self, real: Path) -> Path:
        """Return the path under `root` at which the copy of `real` belongs."""
        return self.root.joinpath(real.anchor.encode().hex(), *real.parts[1:])

    def real_path(self, path: Path) -> Path:
        """Return the real path of the copy at `path`. Return any other path unchanged."""
        if not path.is_relative_to(self.root) or path == self.root:
            return path
        anchor, *names = path.relative_to(self.root).parts
        return Path(bytes.fromhex(anchor).decode(), *names)

    def is_copied(self, real: Path) -> bool:
        return any(str(each) in self.copied for each in (real, *real.parents))

    def make_folder(self, real: Path) -> Path:
        """Make an empty copy of the nearest real folder at or above `real`, if it has no copy.

        Return the path at which the copy of `real` itself belongs.
        """
        nearest = next((each for each in (real, *real.parents) if each.is_dir()), None)
        if nearest and not self.is_copied(nearest):
            self.scratch_path(nearest).mkdir(parents=True, exist_ok=True)
        return self.scratch_path(real)

    def copy_in(self, real: Path, *, with_contents: bool = False) -> Path:
        """Copy `real` into the folder `root`, if not yet done, and return the path of the copy.

        A path that does not exist also counts as copied, so a new file is made only under `root`.
        The files in a folder are copied only if `with_contents` is true.
        """
        copy = self.make_folder(real)
        if self.is_copied(real) or (real.is_dir() and not with_contents):
            return copy
        if real.is_dir() and not real.is_symlink():
            for inner in list(real.iterdir()):
                self.copy_in(inner, with_contents=True)
        elif real.is_file():
            self._bytes_left -= real.stat().st_size
            if self._bytes_left < 0:
                raise TooLargeError(f"it changes more than {MAX_COPIED_BYTES // 10**6} MB of files")
            shutil.copy2(real, copy)
        self.copied.add(str(real))
        return copy

    def list_folder(self, real: Path) -> list[os.DirEntry[str]]:
        """Return the entries of a real folder, with each copied entry replaced by its copy."""
        copy = self.make_folder(real)
        with os.scandir(real) as reals, os.scandir(copy) as copies:
            own = [entry for entry in copies if str(real / entry.name) in self.copied]
            return [entry for entry in reals if entry.path not in self.copied] + own
