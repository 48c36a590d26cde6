"""The course's two puzzles: their test boards, their rules, and how students store moves."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import product
from typing import Any, Self

from game.watcher.model.board.follower import Grouping
from game.watcher.model.board.known_puzzle import KnownPuzzle
from game.watcher.model.board.placement import Placement
from game.watcher.model.board.readings import FIELD_ORDERS, GridReading, Rectangles, Remaining
from solvers.cells import Cell
from solvers.knight import judge as knight
from solvers.knight import tester as knight_tester
from solvers.knight.existence import explain_no_tour
from solvers.knight.rules import TourSpec, is_jump
from solvers.rectangula import rules as rectangula
from solvers.rectangula import tester as rectangula_tester
from solvers.rectangula.board import Board
from solvers.rectangula.questions import find_solution


class KnownTour(KnownPuzzle):
    """A board for `knightsTour`."""

    function, parameters, grouping = "knightsTour", 2, Grouping.NONE

    def __init__(self, rows: int, cols: int) -> None:
        self.rows, self.cols, self._spec = rows, cols, TourSpec.from_arguments(rows, cols, False)

    @classmethod
    def from_arguments(cls, arguments: Sequence[Any]) -> Self:
        return cls(*arguments, *arguments) if len(arguments) == 1 else cls(*arguments)

    @classmethod
    def make_default(cls) -> Self:
        return cls(3, 4)

    @classmethod
    def make_test_boards(cls) -> list[Self]:
        return [cls(*size) for size in (*knight_tester.TRIALS, (5, 5))]

    def arguments(self) -> tuple[Any, ...]:
        return self.rows, self.cols

    @property
    def is_solvable(self) -> bool:
        return not explain_no_tour(self._spec)

    @property
    def is_long(self) -> bool:
        return self._spec.squares >= 25

    def find_fault_in_answer(self, answer: Any) -> str:
        return knight.find_fault(self._spec, answer) or ""

    def find_fault_in_move(self, earlier: list[Placement], placement: Placement) -> str:
        row, col = square = placement.cells[0]
        if not (0 <= row < self.rows and 0 <= col < self.cols):
            return f"{square} is off the board."
        if any(square in each.cells for each in earlier):
            return f"The knight lands on {square}, which it has already visited."
        if earlier and not is_jump(last := earlier[-1].cells[0], square):
            return f"A knight cannot jump from {last} to {square}."
        return ""

    def list_readings(self) -> list[GridReading]:
        squares = tuple(product(range(self.rows), range(self.cols)))
        return [*super().list_readings(), Remaining(squares)]


class KnownRectangula(KnownPuzzle):
    """A board for `solveRectangula`."""

    function, parameters, grouping = "solveRectangula", 1, Grouping.ALL
    DEFAULT = "230002/000402/000300/430202/003004/002000"
    # A solver must guess on a board with many solutions, so every solver has to recurse here.
    MANY_SOLUTIONS = "2020/0202/2020/0202"

    def __init__(self, grid: Any) -> None:
        self._board = Board.from_grid(grid)
        self.rows, self.cols = self._board.rows, self._board.cols

    @classmethod
    def make_default(cls) -> Self:
        return cls(rectangula_tester.make_grid(cls.DEFAULT))

    @classmethod
    def make_test_boards(cls) -> list[Self]:
        trials = (*rectangula_tester.TRIALS, cls.DEFAULT, cls.MANY_SOLUTIONS)
        return [cls(rectangula_tester.make_grid(trial)) for trial in trials]

    def arguments(self) -> tuple[Any, ...]:
        return (self._board.to_grid(),)

    @property
    def is_solvable(self) -> bool:
        return find_solution(self._board) is not None

    @property
    def trivial_name(self) -> str:
        return super().trivial_name if self._board.clues else "an empty board"

    def find_fault_in_answer(self, answer: Any) -> str:
        if isinstance(answer, list | tuple):
            answer = answer[: self._board.area + 1]  # more rectangles than cells is always wrong
        return rectangula.find_fault(self._board, answer, solvable=self.is_solvable) or ""

    def find_fault_in_move(self, earlier: list[Placement], placement: Placement) -> str:
        if not placement.is_rectangle:
            return f"The newly filled cells, {placement}, do not form a rectangle."
        if other := next((e for e in earlier if set(e.cells) & set(placement.cells)), None):
            return f"The rectangle over {placement} overlaps the one over {other}."
        rules = rectangula.find_broken_rules(self._board, [placement.bounds], rectangula.AS_IN_CODE)
        return next((f"The rectangle over {placement} {rule}." for rule in rules.values()), "")

    def clues(self) -> dict[Cell, str]:
        return {c.cell: str(c.area) if c.area > 0 else "?" for c in self._board.clues}

    def list_readings(self) -> list[GridReading]:
        return [*map(Rectangles, FIELD_ORDERS), *super().list_readings()]


PUZZLES = (KnownTour, KnownRectangula)


def find_puzzle(function: str, arguments: Sequence[Any]) -> KnownPuzzle | None:
    """Return the board for a call such as `knightsTour(3, 4)`, or None if it is not a puzzle."""
    for kind in PUZZLES:
        if kind.function == function:
            with suppress(TypeError, ValueError):
                return kind.from_arguments(arguments)
    return None
