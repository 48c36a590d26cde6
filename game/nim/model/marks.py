"""What a search knows of the game tree at one moment, worked out from its latest steps."""

from collections.abc import Sequence

from game.nim.model.game import Line
from game.nim.model.problem import turn_of
from solvers.nim.rules import Take
from solvers.nim.steps import Judged, Remembered
from solvers.search import Step


class Marks:
    def __init__(
        self, begun: Line, standing: Sequence[Step[Take]], recent: Sequence[Step[Take]]
    ) -> None:
        """`begun` is the line from which the search started."""
        self.line = (*begun, *(step.move for step in standing))
        self.good_move: dict[Line, bool] = {}  # does the last move of this line win?
        self.remembered: set[Line] = set()
        self.entered = {self.line[:length] for length in range(len(self.line) + 1)}
        for depth, step in enumerate(standing, len(begun)):
            self._note_lost(self.line[:depth], step)
        line = self.line
        for step in reversed(recent):  # run the film backwards
            if step.placing:
                self._note_lost(line[:-1], step)
                if line not in self.remembered:
                    self.entered.add(line)
                line = line[:-1]
            else:
                line = (*line, step.move)
                self._note_lost(line[:-1], step)
                assert isinstance(step.reason, Judged)
                self.good_move[line] = step.reason.wins
                if isinstance(step.reason, Remembered):
                    self.remembered.add(line)
        self._cut_off = {line[:-1] for line, good in self.good_move.items() if good}

    def _note_lost(self, parent: Line, step: Step[Take]) -> None:
        for move in turn_of(step).lost:
            self.good_move[*parent, move] = False

    def skipped(self, line: Line) -> bool:
        """Whether the search has passed over this line for good."""
        parent = line[:-1]
        if parent not in self.entered:
            return parent in self.remembered or self.skipped(parent)
        settled = parent in self._cut_off or parent in self.good_move
        return settled and line not in self.good_move and line != self.line[: len(line)]
