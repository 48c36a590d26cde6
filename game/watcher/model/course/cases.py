"""One test of a class or function that an assignment asks for."""

from collections.abc import Callable
from typing import Any, NamedTuple

from game.watcher.model.board.known_puzzle import KnownPuzzle

SMALL_BOARD_CELLS = 12  # even a slow search ends at once on a board with this many cells or fewer


class Case(NamedTuple):
    """One test of a student's class or function: a call to make, and a check of its answer."""

    call: str  # Python code as text, which can also be passed to `oopy watch`
    find_fault: Callable[[Any], str]  # returns what is wrong with an answer, or "" if nothing is
    topic: str  # the name of the function or method that is tested
    is_telling: bool = True  # True if the input is large enough to be a good example of a bug
    puzzle: KnownPuzzle | None = None
    # The `call` of each earlier test that this test depends on. For example, a test of `GameTree`
    # depends on some tests of `Tree`.
    needs: tuple[str, ...] = ()

    @property
    def is_small(self) -> bool:
        """Whether the test's input is so small that even a slow solver should finish at once."""
        return not self.puzzle or self.puzzle.rows * self.puzzle.cols <= SMALL_BOARD_CELLS

    @classmethod
    def from_puzzle(cls, puzzle: KnownPuzzle) -> "Case":
        is_telling = puzzle.rows * puzzle.cols >= SMALL_BOARD_CELLS and puzzle.is_solvable
        return cls(puzzle.call, puzzle.find_fault_in_answer, puzzle.function, is_telling, puzzle)
