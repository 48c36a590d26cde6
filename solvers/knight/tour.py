"""The path that the plain search lays and takes up again. It keeps what the reasons need."""

from collections.abc import Iterable, Sequence

from solvers.cells import Cell
from solvers.knight.rules import Jump, Quest
from solvers.knight.steps import NotClosed, Start
from solvers.search import AllTried, NextOption, NoOption, Place, Reason, Undo


class Tour:
    def __init__(self, quest: Quest, start: Cell | None, begun: Sequence[Cell]) -> None:
        self.quest, self.start = quest, start
        self.path = list(begun)
        self._visited = set(begun)
        self._went_further = False  # than the last square, since it was placed

    def ends_well(self) -> bool:
        """Once the board is full. A closed tour has to end a jump from its start."""
        return self.quest.is_done(self.path)

    def options(self) -> Iterable[Cell]:
        """The free jumps, clockwise; or at first, the squares to start on."""
        if self.path:
            free = [jump for jump in self.quest.jumps(self.path[-1]) if jump not in self._visited]
            if self.quest.givens:
                return [jump for jump in free if self.quest.allows(jump, len(self.path) + 1)]
            return free
        if self.start:
            return [self.start]
        return self.quest.all_squares()

    def place(self, square: Cell, number: int) -> Place[Jump]:
        reason = NextOption() if self.path else Start()
        self.path.append(square)
        self._visited.add(square)
        self._went_further = False
        return Place(Jump(*square, number), reason)

    def remove(self, square: Cell, number: int) -> Undo[Jump]:
        step = Undo(Jump(*square, number), self._why_not())
        self._visited.remove(self.path.pop())
        self._went_further = True
        return step

    def _why_not(self) -> Reason:
        if self._went_further:
            return AllTried()
        return NotClosed() if len(self.path) == self.quest.squares else NoOption()
