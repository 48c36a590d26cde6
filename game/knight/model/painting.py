"""A board whose holes are being painted, with undo."""

from game.knight.model.attempt import describe
from game.puzzle.model.attempt import Attempt, Change
from solvers.knight.rules import TourSpec

DIG, FILL = "dig", "fill"


class Painting(Attempt[TourSpec]):
    def after(self, position: TourSpec, change: Change) -> TourSpec:
        cells = {(row, col) for row, col in change.moves}
        return position._replace(
            holes=position.holes | cells if change.verb == DIG else position.holes - cells
        )

    @property
    def finished(self) -> bool:
        return False

    @property
    def title(self) -> str:
        return describe(self.position, None)
