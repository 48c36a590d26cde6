"""Judging a run. A doubtful step is blamed only if the run goes wrong, for a right solver may
also try a move before it checks it, or leave marks that it never looks at.
"""

from collections.abc import Sequence
from itertools import product
from typing import Any

from game.engine.model.words import Remark, sentence
from game.watcher.model.calls import Ended, Traced
from game.watcher.model.film import Film, Finding, Written
from game.watcher.model.omissions import gave_up_a_good_start, omissions, one_start
from game.watcher.model.rule_breaks import broken_steps
from solvers.knight import judge as knight
from solvers.knight.rules import TourSpec
from solvers.rectangula import rules as rectangula
from solvers.rectangula.board import Board, Rect, cells_of
from solvers.rectangula.questions import solution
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
        solvable = solution(puzzle) is not None
        fault = rectangula.fault_in(puzzle, answer, solvable=solvable)
        film.answer = [Written(tuple(cells_of(rect))) for rect in _drawable(puzzle, answer)]
    else:
        fault = knight.fault_in(puzzle, answer)
        if answer is not None and fault is None:
            squares = product(range(puzzle.rows), range(puzzle.cols))
            film.answer = [Written((s,)) for s in sorted(squares, key=lambda s: answer[s[0]][s[1]])]
    film.is_right = fault is None
    if fault is None:
        because = "There is no solution." if answer is None else "It keeps every rule."
        if answer is not None and film.never_undid:
            because += " But it never undid a move here, so try another board too."
        film.verdict = Remark("That answer is right.", because)
        if answer is None and isinstance(puzzle, TourSpec):
            film.findings += one_start(film, puzzle, line)
        elif isinstance(puzzle, TourSpec) and doubts and gave_up_a_good_start(film, puzzle):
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
    if not found and answer is None:
        found = omissions(film, line)
    film.findings += found or [Finding("wrong answer", sentence(fault), line, end)]


def causes(film: Film, doubts: Sequence[Finding]) -> list[Finding]:
    """The first thing to go wrong. What follows is mostly its consequence."""
    if shared := [doubt for doubt in doubts if doubt.kind == "shared rows"]:
        return shared  # every step after it is garbled
    broken = next(broken_steps(film), None)
    first_return = next(
        (n for n, entry in enumerate(film.entries) if _follows_a_return(entry)), None
    )
    if broken and (first_return is None or broken.step <= first_return):
        return [broken]
    if undos := [doubt for doubt in doubts if doubt.kind in ("forgotten undo", "wrong undo")]:
        return [min(undos, key=lambda doubt: doubt.step)]  # it spoils moves before it shows
    found = [broken, *doubts] if broken else doubts
    return sorted(found, key=lambda finding: finding.step)[:1]


def _follows_a_return(entry: Traced) -> bool:
    return any(isinstance(event, Ended) for event in entry.before)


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
