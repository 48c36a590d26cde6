"""Judging a run. A doubtful step is blamed only if the run goes wrong, for a right solver may
also try a move before it checks it, or leave marks that it never looks at.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

from game.engine.model.words import Remark, sentence
from game.player.model.calls import Ended, Entry
from game.rectangula.model.refusals import rectangles_round
from game.watcher.model.film import Film, Finding, Mark
from solvers.knight import rules as knight
from solvers.knight.existence import why_no_tour
from solvers.knight.quest import Quest
from solvers.rectangula import rules as rectangula
from solvers.rectangula.board import Board, Rect, cells_of
from solvers.rectangula.solve import solution
from solvers.search import finish
from solvers.trials import shown


def judge(film: Film, answer: Any, doubts: Sequence[Finding], line: int) -> None:
    """Fill in the verdict and the findings. `line` is where the function begins."""
    puzzle, end = film.puzzle, len(film.entries)
    if puzzle is None:
        film.verdict = Remark(
            "It returned an answer.", f"We have no rules to judge {shown(answer, 60)} by."
        )
        if answer is None or answer is False:
            film.findings += causes(film, doubts)
        return
    if isinstance(puzzle, Board):
        if isinstance(answer, list | tuple):
            answer = answer[: puzzle.area + 1]  # that many are already too many
        solvable = finish(solution(puzzle)) is not None
        fault = rectangula.fault_in(puzzle, answer, solvable=solvable)
        film.answer = [Mark(tuple(cells_of(rect))) for rect in _drawable(puzzle, answer)]
    else:
        fault = knight.fault_in(puzzle, answer)
        if answer is not None and fault is None:
            squares = product(range(puzzle.rows), range(puzzle.cols))
            film.answer = [Mark((s,)) for s in sorted(squares, key=lambda s: answer[s[0]][s[1]])]
    film.is_right = fault is None
    if fault is None:
        because = "There is no solution." if answer is None else "It keeps every rule."
        if answer is not None and film.never_undid:
            because += " But it never undid a move here, so try another board too."
        film.verdict = Remark("That answer is right.", because)
        if answer is None and isinstance(puzzle, Quest):
            film.findings += _one_start(film, puzzle, line)
        elif isinstance(puzzle, Quest) and doubts and _gave_up_a_good_start(film, puzzle):
            because = "That is luck: it gave up on a square from which a tour starts."
            film.verdict = film.verdict._replace(because=because)
            film.findings += causes(film, doubts)
        return
    film.verdict = Remark("That answer is wrong.", sentence(fault))
    if isinstance(puzzle, Board) and _is_right_if_turned(puzzle, answer):
        text = "A rectangle is (row0, col0, width, height), and its width counts columns."
        row, col, width, height = next(rect for rect in answer if rect[2] != rect[3])
        text += f" So {(row, col, width, height)} should be {(row, col, height, width)}."
        cells = tuple(cells_of(Rect(row, col, height, width)))
        found = [Finding("swapped width and height", text, line, end, cells)]
    else:
        found = causes(film, doubts)
    if not found and answer is None and isinstance(puzzle, Quest):
        found = _one_start(film, puzzle, line)
    elif not found and answer is None and isinstance(puzzle, Board):
        found = _only_corners(film, puzzle)
    film.findings += found or [Finding("wrong answer", sentence(fault), line, end)]


def causes(film: Film, doubts: Sequence[Finding]) -> list[Finding]:
    """The first thing to go wrong. What follows is mostly its consequence."""
    broken = next(_broken_rules(film), None)
    first_return = next(
        (n for n, entry in enumerate(film.entries) if _follows_a_return(entry)), None
    )
    if broken and (first_return is None or broken.step <= first_return):
        return [broken]
    if undos := [doubt for doubt in doubts if doubt.kind in ("forgotten undo", "wrong undo")]:
        return [min(undos, key=lambda doubt: doubt.step)]  # it spoils moves before it shows
    found = [broken, *doubts] if broken else doubts
    return sorted(found, key=lambda finding: finding.step)[:1]


def _follows_a_return(entry: Entry) -> bool:
    return any(isinstance(event, Ended) for event in entry.before)


def _broken_rules(film: Film) -> Iterator[Finding]:
    """Placements that break a rule, and are not taken back at once."""
    standing: list[Mark] = []
    for index, (step, line, _) in enumerate(film.entries, 1):
        if not step.placing:
            standing.pop()
            continue
        if all(entry.step.placing for entry in film.entries[index : index + 1]):
            fault = None
            if isinstance(film.puzzle, Board):
                fault = _rectangle_fault(film.puzzle, standing, step.move)
            elif film.puzzle and film.size == film.puzzle[:2]:
                fault = _jump_fault(film.puzzle, standing, step.move)
            if fault:
                yield Finding(*fault, line, index, step.move.cells)
        standing.append(step.move)


WRAPS = "A negative index counts from the far end, so check for >= 0."


def _rectangle_fault(board: Board, standing: list[Mark], mark: Mark) -> tuple[str, str] | None:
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


def _is_part_of_an_overlap(board: Board, standing: list[Mark], mark: Mark) -> bool:
    """A set or a grid of flags shows just those cells of a rectangle that were free."""
    new, taken = set(mark.cells), {cell for each in standing for cell in each.cells}
    return any(
        new < set(cells_of(rect)) <= new | taken
        for clue in board.clues
        if clue.cell in new and clue.area > len(new)
        for rect in rectangles_round(board, clue)
    )


def _jump_fault(quest: Quest, standing: list[Mark], mark: Mark) -> tuple[str, str] | None:
    row, col = square = mark.cells[0]
    if min(square) < 0:
        return "wrapped index", f"{square} is off the board. {WRAPS}"
    if row >= quest.rows or col >= quest.cols:
        return "broken rule", f"{square} is off the board."
    if any(square in each.cells for each in standing):
        return "broken rule", f"The knight lands on {square}, which it has already visited."
    if not standing or knight.is_jump(last := standing[-1].cells[0], square):
        return None
    for meant in ((r, c) for r in (row, row - quest.rows) for c in (col, col - quest.cols)):
        if knight.is_jump(last, meant):
            fact = f"From {last} to {square} is no knight's jump, but to {meant} would be."
            return "wrapped index", f"{fact} {WRAPS}"
    return "broken rule", f"From {last} to {square} is no knight's jump."


def _starts(film: Film) -> list[Mark]:
    starts, depth = [], 0
    for entry in film.entries:
        depth += 1 if entry.step.placing else -1
        if entry.step.placing and depth == 1:
            starts.append(entry.step.move)
    return starts


def _gave_up_a_good_start(film: Film, quest: Quest) -> bool:
    given_up = _starts(film)[:-1] if film.size == quest[:2] else []
    return any(why_no_tour(quest, start.cells[0]) is None for start in given_up)


def _one_start(film: Film, quest: Quest, line: int) -> list[Finding]:
    starts = set(_starts(film))
    if len(starts) != 1 or film.cut_short or quest.squares == 1:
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


def _drawable(board: Board, answer: Any) -> list[Rect]:
    try:
        rects = rectangula.as_rects(answer[: board.area])
    except (TypeError, KeyError):
        return []
    broken = rectangula.broken_rules(board, rects)
    return [rect for rect in dict.fromkeys(rects) if broken.get(rect) != rectangula.OFF_BOARD]


def _is_right_if_turned(board: Board, answer: Any) -> bool:
    try:
        turned = [(row, col, h, w) for row, col, w, h in rectangula.as_rects(answer)]
    except TypeError:
        return False
    return rectangula.fault_in(board, turned, solvable=True) is None
