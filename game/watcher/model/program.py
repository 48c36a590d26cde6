"""A student's program, with everything that is needed to repeat a run exactly."""

from typing import NamedTuple

from game.watcher.model.edits.edit import Fix
from game.watcher.model.source import Source
from solvers.time_limit import SECONDS


class Originals(NamedTuple):
    """Copies of the files that the recorded run changed, as they were before that run."""

    folder: str  # the temporary folder that holds the copies
    paths: frozenset[str] = frozenset()  # every changed file. A newly created file has no copy


class Program(NamedTuple):
    """A student's source file, with the input, random seed and settings of its runs."""

    source: Source
    seconds: float = SECONDS  # the time limit of a run
    seed: int = 0  # the seed for random numbers, and for the order of items in sets
    typed: tuple[str, ...] = ()  # the lines of standard input
    import_path: tuple[str, ...] = ()  # folders to import from. If empty, use the file's folder
    shares_its_folder: bool = False  # True if the folder may hold other students' files
    helpers: tuple[Source, ...] = ()  # edited versions of files that the program imports
    originals: Originals | None = None

    def apply_fix(self, fix: Fix) -> "Program":
        """Return a copy of this program with `fix` applied, to its main file or an imported one."""
        if fix.source.path == self.source.path:
            return self._replace(source=fix.fixed)
        return self._replace(helpers=(*self.helpers, fix.fixed))
