"""Finding the steps of a film that break a rule of its puzzle."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise

from game.rectangula.model.blockers import rectangles_round
from game.watcher.model.calls import Began
from game.watcher.model.film import Film, Finding, Written
from solvers.knight.rules import TourSpec, is_jump
from solvers.rectangula import rules as rectangula
from solvers.rectangula.board import Board, cells_of


def broken_steps(film: Film) -> Iterator[Finding]:
    """Placements that break a rule, and are not taken back at once."""
    for steps, (*standing, mark) in film.positions():
        if steps < len(film.entries) and not film.entries[steps].step.placing:
            continue
        fault = None
        if isinstance(film.puzzle, Board):
            fault = _rectangle_fault(film.puzzle, standing, mark)
        elif film.puzzle and film.size == film.puzzle[:2]:
            fault = _jump_fault(film.puzzle, standing, mark, partial(_was_passed, film, steps))
        if fault:
            yield Finding(*fault, film.entries[steps - 1].line, steps, mark.cells)


WRAPS = "A negative index counts from the far end, so check for >= 0."


def _rectangle_fault(
    board: Board, standing: list[Written], mark: Written
) -> tuple[str, str] | None:
    rows, cols = ({cell[axis] for cell in mark.cells} for axis in (0, 1))
    if min(rows | cols) < 0 or (
        not mark.is_rectangle
        and len(rows) * len(cols) == len(mark.cells)
        and ({0, board.rows - 1} <= rows or {0, board.cols - 1} <= cols)
    ):
        return "wrapped index", f"The rectangle runs off the top or the left. {WRAPS}"
    if _is_part_of_an_overlap(board, standing, mark):
        return (
            "overlap",
            f"Only {mark} is newly marked. The rest of its rectangle was taken already.",
        )
    if not mark.is_rectangle:
        return "broken rule", f"The cells that it newly marks, {mark}, are no rectangle."
    if other := next((each for each in standing if set(each.cells) & set(mark.cells)), None):
        return "overlap", f"The rectangle over {mark} overlaps the one over {other}."
    for rule in rectangula.broken_rules(board, [mark.bounds], rectangula.AS_IN_CODE).values():
        return "broken rule", f"The rectangle over {mark} {rule}."
    return None


def _is_part_of_an_overlap(board: Board, standing: list[Written], mark: Written) -> bool:
    """A set or a grid of flags shows just those cells of a rectangle that were free."""
    new, taken = set(mark.cells), {cell for each in standing for cell in each.cells}
    return any(
        new < set(cells_of(rect)) <= new | taken
        for clue in board.clues
        if clue.cell in new and clue.area > len(new)
        for rect in rectangles_round(board, clue)
    )


def _was_passed(film: Film, steps: int) -> bool:
    """Whether a call beside this placement was given its square, so that no index was negative."""
    square = film.entries[steps - 1].step.move.cells[0]
    events = [event for entry in film.entries[steps - 1 : steps + 1] for event in entry.before]
    return any(
        square in event.arguments or square in pairwise(event.arguments)
        for event in events
        if isinstance(event, Began)
    )


def _jump_fault(
    spec: TourSpec, standing: list[Written], mark: Written, was_passed: Callable[[], bool]
) -> tuple[str, str] | None:
    row, col = square = mark.cells[0]
    if min(square) < 0:
        return "wrapped index", f"{square} is off the board. {WRAPS}"
    if row >= spec.rows or col >= spec.cols:
        return "broken rule", f"{square} is off the board."
    if any(square in each.cells for each in standing):
        return "broken rule", f"The knight lands on {square}, which it has already visited."
    if not standing or is_jump(last := standing[-1].cells[0], square):
        return None
    for meant in ((r, c) for r in (row, row - spec.rows) for c in (col, col - spec.cols)):
        if is_jump(last, meant) and not was_passed():
            fact = f"From {last} to {square} is no knight's jump, but to {meant} would be."
            return "wrapped index", f"{fact} {WRAPS}"
    return "broken rule", f"From {last} to {square} is no knight's jump. Check the list of moves."
