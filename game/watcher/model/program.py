"""A student's program, with all that makes one run of it the same as the next."""

from typing import NamedTuple

from game.watcher.model.edits.edit import Fix
from game.watcher.model.source import Source
from solvers.time_limit import SECONDS


class Originals(NamedTuple):
    """The files that the recorded run changed, as they were before it."""

    folder: str  # a scratch folder that holds copies of those that existed
    paths: frozenset[str] = frozenset()


class Program(NamedTuple):
    source: Source
    seconds: float = SECONDS
    seed: int = 0  # of its random numbers, and of the order of its sets
    typed: tuple[str, ...] = ()  # its standard input, a line each
    import_path: tuple[str, ...] = ()  # if that is not just its own folder
    shares_its_folder: bool = False  # the files beside it may be other students'
    helpers: tuple[Source, ...] = ()  # files that it imports, as we have edited them
    originals: Originals | None = None

    def with_fix(self, fix: Fix) -> "Program":
        if fix.source.path == self.source.path:
            return self._replace(source=fix.fixed)
        return self._replace(helpers=(*self.helpers, fix.fixed))
