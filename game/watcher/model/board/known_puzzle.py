"""The base class for a board of one of the course's puzzles, whose rules Oopy knows."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, Self

from game.watcher.model.board.follower import Grouping
from game.watcher.model.board.placement import Placement
from game.watcher.model.board.readings import Cells, GridReading, Groups
from solvers.cells import Cell


class KnownPuzzle(ABC):
    """One board of a course puzzle, with the rules of that puzzle. Each puzzle has a subclass."""

    function: ClassVar[str]  # the name of the solver function in the assignment
    parameters: ClassVar[int]  # the number of parameters of the solver function
    grouping: ClassVar[Grouping]
    rows: int
    cols: int

    @classmethod
    def from_arguments(cls, arguments: Sequence[Any]) -> Self:
        """Make a board from the arguments of a call. Raise TypeError or ValueError if invalid."""
        return cls(*arguments)

    @classmethod
    @abstractmethod
    def make_default(cls) -> Self:
        """Return the default board to watch. Simple backtracking solves it after a few undos."""

    @classmethod
    @abstractmethod
    def make_test_boards(cls) -> list[Self]: ...

    @abstractmethod
    def arguments(self) -> tuple[Any, ...]:
        """Return the arguments for a solver. They are new objects, as a solver may change them."""

    @property
    def call(self) -> str:
        """The text of the call that solves this board, such as `knightsTour(3, 4)`."""
        return f"{self.function}({', '.join(map(repr, self.arguments()))})"

    @property
    @abstractmethod
    def is_solvable(self) -> bool: ...

    @property
    def is_long(self) -> bool:
        """Whether a correct backtracking solver may need several seconds for this board."""
        return False

    @property
    def trivial_name(self) -> str:
        """A name such as "a 1 × 1 board" if the board needs no search, or else ""."""
        return "a 1 × 1 board" if self.rows == self.cols == 1 else ""

    @abstractmethod
    def find_fault_in_answer(self, answer: Any) -> str:
        """Return words that say which rule `answer` breaks. Return "" if `answer` is right."""

    @abstractmethod
    def find_fault_in_move(self, earlier: list[Placement], placement: Placement) -> str:
        """Return a sentence that says which rule `placement` breaks, or "" if the move is legal."""

    def clues(self) -> dict[Cell, str]:
        """Return the text of each cell that is already filled when the puzzle starts."""
        return {}

    def list_readings(self) -> list[GridReading]:
        """Return the ways in which a list, set or dict may store the moves, most likely first."""
        return [Cells(), Groups(), Cells(1), Cells(0, col_first=True), Cells(1, col_first=True)]
