"""One attempt at a knight's tour."""

from typing import Self, TypeAlias

from game.engine.model.history import KEEP, Attempt, Change
from solvers.cells import Cell, cell_name
from solvers.knight.tours import Quest

SCREEN_SIDE = 100
JUMP, BACK = "jump", "back"

FIRST_QUEST, FIRST_START = Quest(5, 5), (4, 4)  # from here Plain is short, and has to undo

Path: TypeAlias = tuple[Cell, ...]


class KnightGame(Attempt[Path]):
    def __init__(self, quest: Quest, start: Cell) -> None:
        if not 1 <= min(quest[:2]) <= max(quest[:2]) <= SCREEN_SIDE:
            raise ValueError(
                f"the limit on screen is 1 to {SCREEN_SIDE} a side, not {quest.rows} x {quest.cols}"
            )
        super().__init__((quest.checked_start(start),))
        self.quest = quest
        self.known_tour: Path = ()  # the tour that hints follow, for as long as the player does

    def after(self, position: Path, change: Change) -> Path:
        squares = [self.quest.checked_start(move) for move in change.moves]
        if change.verb == BACK:
            return position[: position.index(squares[0]) + 1]
        if change.verb not in (JUMP, KEEP):
            raise ValueError(f"{change.verb!r} is not a move of the knight's tour")
        path = list(position) if change.verb == JUMP else [squares.pop(0)]
        visited = set(path)
        for square in squares:
            if square in visited or square not in self.quest.jumps(path[-1]):
                raise ValueError(
                    f"the knight cannot jump from {cell_name(path[-1])} to {cell_name(square)}"
                )
            path.append(square)
            visited.add(square)
        return tuple(path)

    def afresh(self) -> Self:
        return type(self)(self.quest, self.position[0])

    @property
    def finished(self) -> bool:
        return self.quest.is_done(self.position)

    def onward(self) -> dict[Cell, int]:
        """The legal jumps, each with the number of jumps that would be left from there."""
        return onward_counts(self.quest, self.position)


def onward_counts(quest: Quest, path: Path) -> dict[Cell, int]:
    visited = set(path)
    return {
        square: sum(other not in visited for other in quest.jumps(square))
        for square in quest.jumps(path[-1])
        if square not in visited
    }


def board_name(quest: Quest) -> str:
    """The name under which a finished board is remembered."""
    return f"{quest.rows}x{quest.cols} {'closed' if quest.closed else 'open'}"


def grid_text(quest: Quest, path: Path) -> str:
    width = len(str(quest.squares))
    return "\n".join(
        " ".join(str(number).rjust(width) for number in row) for row in quest.numbered(path)
    )
