"""Why a search that broke no rule still found nothing: what it never tried, or threw away."""

from game.watcher.model.film import Film, Finding, Written
from solvers.cells import Cell
from solvers.knight.existence import why_no_tour
from solvers.knight.rules import TourSpec
from solvers.rectangula.board import Board, Rect, cells_of, holds
from solvers.rectangula.questions import solution
from solvers.rectangula.rules import AS_IN_CODE, fault_in


def omissions(film: Film, line: int) -> list[Finding]:
    """For an answer of None on a board that has one. `line` is where the function begins."""
    puzzle = film.puzzle
    if puzzle is None or film.size != (puzzle.rows, puzzle.cols):
        return []
    if lost := _lost_answer(film, puzzle, line):
        return lost
    if isinstance(puzzle, TourSpec):
        return one_start(film, puzzle, line) or _missed_jump(film, puzzle)
    return _only_corners(film, puzzle) or _missed_rectangle(film, puzzle)


def _is_solved(puzzle: Board | TourSpec, standing: list[Written]) -> bool:
    if isinstance(puzzle, TourSpec):
        return len(standing) == puzzle.squares == len({mark.cells for mark in standing})
    if len(standing) != len(puzzle.clues):
        return False
    return fault_in(puzzle, [mark.bounds for mark in standing], solvable=True) is None


def _lost_answer(film: Film, puzzle: Board | TourSpec, line: int) -> list[Finding]:
    for steps, standing in film.positions():
        if not _is_solved(puzzle, standing):
            continue
        if steps < len(film.entries):
            line = film.entries[steps - 1].line
            text = (
                "The board is solved here, but the search goes on. Check the base case, and that "
                "each call returns what the next one found."
            )
        else:
            text = "The board is solved, but this function returns None. Is a return missing?"
        return [Finding("lost answer", text, line, steps)]
    return []


def _missed_jump(film: Film, spec: TourSpec) -> list[Finding]:
    """The first square that is given up with a free jump from it still untried."""
    path: list[Cell] = []
    tried: list[set[Cell]] = [set()]  # before the first square of the path, and from each
    for index, (step, line, _) in enumerate(film.entries):
        square = step.move.cells[0]
        if step.placing:
            tried[-1].add(square)
            path.append(square)
            tried.append(set())
            continue
        untried = set(spec.jumps(square)) - tried.pop() - set(path)
        path.pop()
        if untried:
            text = (
                f"It gives up on {square}, but never tried the free jump to {min(untried)}. Check "
                "the list of moves, and the test of a legal square."
            )
            return [Finding("missed move", text, line, index, (min(untried),))]
    return []


def _missed_rectangle(film: Film, board: Board) -> list[Finding]:
    """From the furthest that it came towards a solution."""
    if not film.entries or film.cut_short:
        return []
    right = set(solution(board) or ())
    best_steps, best = 0, set[Rect]()
    for steps, standing in film.positions():
        rects = {mark.bounds for mark in standing}
        if len(rects) > len(best) and rects <= right:
            best_steps, best = steps, rects
    if best == right:
        return []
    clue, rect = next(
        (clue, rect) for clue in board.clues for rect in right - best if holds(rect, clue.cell)
    )
    text = (
        f"A solution gives {AS_IN_CODE.spot(clue)} the rectangle {tuple(rect)}, but that "
        "is never tried here. Check the shapes that are tried, and the test of a legal one."
    )
    line = film.entries[max(0, best_steps - 1)].line
    return [Finding("missed move", text, line, best_steps, tuple(cells_of(rect)))]


def _starts(film: Film) -> list[Written]:
    return [standing[0] for _, standing in film.positions() if len(standing) == 1]


def gave_up_a_good_start(film: Film, spec: TourSpec) -> bool:
    given_up = _starts(film)[:-1] if film.size == spec[:2] else []
    return any(why_no_tour(spec, start.cells[0]) is None for start in given_up)


def one_start(film: Film, spec: TourSpec, line: int) -> list[Finding]:
    starts = set(_starts(film))
    if len(starts) != 1 or film.cut_short or spec.squares == 1:
        return []
    (start,) = starts
    text = f"It gave up after starting only at {start}. A tour may start on any square."
    return [Finding("only one start", text, line, len(film.entries), start.cells)]


def _only_corners(film: Film, board: Board) -> list[Finding]:
    clues = {clue.cell for clue in board.clues}
    marks = {entry.step.move for entry in film.entries}
    if len(marks) < 2 or any(mark.cells[0] not in clues for mark in marks):
        return []
    text = "Every rectangle that it tried starts at its number. The number may be anywhere in it."
    return [
        Finding("only one start", text, film.entries[0].line, 1, film.entries[0].step.move.cells)
    ]
