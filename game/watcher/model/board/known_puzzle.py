"""A board whose rules we know, because a function of the course was called with it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, Self

from game.watcher.model.board.follower import Grouping
from game.watcher.model.board.placement import Placement
from game.watcher.model.board.readings import Cells, GridReading, Groups
from solvers.cells import Cell


class KnownPuzzle(ABC):
    """Each subclass is one of the course's puzzles, and each object is one board of it."""

    function: ClassVar[str]  # the name that the assignment gives to its solver
    parameters: ClassVar[int]  # how many that function has
    grouping: ClassVar[Grouping]
    rows: int
    cols: int

    @classmethod
    @abstractmethod
    def from_arguments(cls, arguments: Sequence[Any]) -> Self:
        """Raise TypeError or ValueError if they are no board."""

    @classmethod
    @abstractmethod
    def usual(cls) -> Self:
        """The board to watch. Any plain backtracker soon finishes it, after some undos."""

    @classmethod
    @abstractmethod
    def test_boards(cls) -> list[Self]: ...

    @abstractmethod
    def arguments(self) -> tuple[Any, ...]:
        """New objects each time, since a solver may change them."""

    @property
    def call(self) -> str:
        return f"{self.function}({', '.join(map(repr, self.arguments()))})"

    @property
    @abstractmethod
    def is_solvable(self) -> bool: ...

    @property
    def is_long(self) -> bool:
        """Whether a right backtracker may need seconds for it."""
        return False

    @property
    def trivial_name(self) -> str:
        """What to call the board if it needs no search. Else it is empty."""
        return "a 1 × 1 board" if self.rows == self.cols == 1 else ""

    @abstractmethod
    def fault_in_answer(self, answer: Any) -> str:
        """The rule that it breaks, as the rest of a sentence. It is empty for a right answer."""

    @abstractmethod
    def fault_in_move(self, earlier: list[Placement], placement: Placement) -> str:
        """The rule that it breaks, as a sentence. It is empty for a legal move."""

    def clues(self) -> dict[Cell, str]:
        return {}

    def readings(self) -> list[GridReading]:
        """The ways in which a collection that grows or shrinks may hold moves, likeliest first."""
        return [Cells(), Groups(), Cells(1), Cells(0, col_first=True), Cells(1, col_first=True)]
