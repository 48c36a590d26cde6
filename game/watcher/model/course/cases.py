"""One test of a part of an assignment."""

from collections.abc import Callable
from typing import Any, NamedTuple

from game.watcher.model.board.known_puzzle import KnownPuzzle

SMALL = 12  # cells. Even a clumsy search of so few is over at once


class Case(NamedTuple):
    """Its `call` is the text of a CALL, so that `oopy watch` can show it."""

    call: str
    fault_in: Callable[[Any], str]  # given the answer. It is empty if that is right
    topic: str  # the function or method that it is about
    is_telling: bool = True  # it is large enough to explain a bug
    puzzle: KnownPuzzle | None = None
    needs: tuple[str, ...] = ()  # the calls of earlier parts' cases that it relies on

    @property
    def is_small(self) -> bool:
        return not self.puzzle or self.puzzle.rows * self.puzzle.cols <= SMALL

    @classmethod
    def of_puzzle(cls, puzzle: KnownPuzzle) -> "Case":
        is_telling = puzzle.rows * puzzle.cols >= SMALL and puzzle.is_solvable
        return cls(puzzle.call, puzzle.fault_in_answer, puzzle.function, is_telling, puzzle)
