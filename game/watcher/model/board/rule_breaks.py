"""The first placement that breaks a rule of its puzzle."""

from game.watcher.model.board.follower import BoardStep
from game.watcher.model.board.placement import Placement
from game.watcher.model.board.search import GridSearch
from game.watcher.model.run import KnownPuzzle
from solvers.knight.rules import TourSpec, is_jump
from solvers.pauses import allow_pause
from solvers.rectangula.board import Board
from solvers.rectangula.rules import AS_IN_CODE, broken_rules


def first_broken_rule(search: GridSearch, puzzle: KnownPuzzle) -> tuple[BoardStep, str] | None:
    """One that is taken back at once does not count, since a solver may move before it checks."""
    for step, following in zip(search.steps, [*search.steps[1:], None], strict=True):
        if puzzle and step.placing and step.standing and (not following or following.placing):
            *earlier, placement = step.standing.placements()
            if isinstance(puzzle, Board):
                fault = _rectangle_fault(puzzle, earlier, placement)
            else:
                fault = _jump_fault(puzzle, earlier, placement)
            if fault:
                return step, fault
            allow_pause()
    return None


def _rectangle_fault(board: Board, earlier: list[Placement], placement: Placement) -> str:
    if not placement.is_rectangle:
        return f"The cells that it newly marks, {placement}, are no rectangle."
    if other := next((each for each in earlier if set(each.cells) & set(placement.cells)), None):
        return f"The rectangle over {placement} overlaps the one over {other}."
    rules = broken_rules(board, [placement.bounds], AS_IN_CODE).values()
    return next((f"The rectangle over {placement} {rule}." for rule in rules), "")


def _jump_fault(spec: TourSpec, earlier: list[Placement], placement: Placement) -> str:
    row, col = square = placement.cells[0]
    if not (0 <= row < spec.rows and 0 <= col < spec.cols):
        return f"{square} is off the board."
    if any(square in each.cells for each in earlier):
        return f"The knight lands on {square}, which it has already visited."
    if earlier and not is_jump(last := earlier[-1].cells[0], square):
        return f"From {last} to {square} is no knight’s jump."
    return ""
