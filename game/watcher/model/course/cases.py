"""A case: one test of one part of an assignment."""

from collections.abc import Callable
from typing import Any, NamedTuple

from game.watcher.model.board.known_puzzle import KnownPuzzle

SMALL_BOARD_CELLS = 12  # the number of cells up to which even a slow search ends at once


class Case(NamedTuple):
    """One test of a part of an assignment: a call to make, and a check of its answer."""

    call: str  # Python code as text, which can also be passed to `oopy watch`
    find_fault: Callable[[Any], str]  # returns what is wrong with an answer, or "" if nothing is
    topic: str  # the name of the function or method that is tested
    is_telling: bool = True  # True if the case is large enough to explain a bug
    puzzle: KnownPuzzle | None = None
    needs: tuple[str, ...] = ()  # the calls of the cases in earlier parts that this case relies on

    @property
    def is_small(self) -> bool:
        """Whether the case is so small that even a slow solver should finish at once."""
        return not self.puzzle or self.puzzle.rows * self.puzzle.cols <= SMALL_BOARD_CELLS

    @classmethod
    def from_puzzle(cls, puzzle: KnownPuzzle) -> "Case":
        is_telling = puzzle.rows * puzzle.cols >= SMALL_BOARD_CELLS and puzzle.is_solvable
        return cls(puzzle.call, puzzle.find_fault_in_answer, puzzle.function, is_telling, puzzle)
