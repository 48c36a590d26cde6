"""Hints and checks on a player's position: a mistake if there is one, or else the next move."""

from collections.abc import Sequence
from typing import NamedTuple

from game.engine.model.words import Remark, count
from game.rectangula.model.blockers import blocked_shapes
from game.rectangula.model.marks import (
    HELPER,
    SUBJECT,
    SUPPOSED,
    TROUBLE,
    Sentence,
    cell,
    cells,
    in_words,
    number,
    say,
)
from game.rectangula.model.steps import HintStep, answer, left_standing, played_out, steps_of
from solvers.rectangula.board import UNKNOWN, Board, Rect, holds
from solvers.rectangula.fits.table import FitTable
from solvers.rectangula.hints.hinter import Hint, Hinter, dead_end_after
from solvers.rectangula.hints.reasoning import Rule
from solvers.rectangula.questions import in_the_way, solution
from solvers.rectangula.rules import broken_rules, notes_apart

MISTAKE = "mistake"
NO_SOLUTION = Remark("This puzzle has no solution.", "No way of drawing fits every number.")


class RectangulaAdvice(NamedTuple):
    kind: str  # a rule's name, or MISTAKE
    steps: tuple[HintStep, ...]
    rect: Rect  # to draw after the last step; or, for a mistake, to remove


def advise(board: Board, marks: Sequence[Rect]) -> RectangulaAdvice | None:
    """`marks` are an unfinished position's rectangles and notes. None: there is no solution."""
    wrong = mistakes(board, marks)
    if wrong is None:
        return None
    if wrong:
        return _mistake(board, marks, wrong)
    drawn, notes = notes_apart(board, marks)
    known = solution(board, marks)
    hinter = Hinter(FitTable.build(board, drawn, notes), drawn, known or ())
    if marks:
        hinter.eye = marks[-1].corner
    hint = hinter.next_hint()
    steps = [step for told in steps_of(hint.links[:-1]) for step in told]
    last = hint.links[-1]
    if last.rule is Rule.ONE_FIT and steps:
        steps[-1] = steps[-1]._replace(question="Where can it go?")
    else:
        steps.append(_last_look(board, drawn, notes, hint))
    return RectangulaAdvice(hint.rule, (*steps, answer(hint.links)), hint.rect)


def _last_look(board: Board, drawn: list[Rect], notes: list[Rect], hint: Hint) -> HintStep:
    """The reason for a hint's last link, which gives the player a chance to find the answer."""
    *earlier, last = hint.links
    clue = number(last.clue, SUBJECT)
    if last.rule is Rule.REVEAL:
        return HintStep(say("No reasoning settles anything here. I can reveal the {}.", clue))
    if last.reached:
        words = f"{'Now only' if earlier else 'Only'} the {{}} can reach {{}}."
        said = say(words, clue, cell(last.reached, HELPER))
        return HintStep(said, question="How can it get there?", noted=left_standing(earlier))
    if last.clue.area == UNKNOWN:
        said = say("The {} has only one way to fill what the others leave.", clue)
        return HintStep(said, question="Where can it go?")
    cases = blocked_shapes(board, drawn, notes, last.clue, last.cells)
    words = (
        "The {} has room for only one shape. Where can it go?"
        if cases
        else "Only one shape keeps the {} on the board. Where can it go?"
    )
    return HintStep(say(words, clue), cases)


def mistakes(board: Board, marks: Sequence[Rect]) -> list[Rect] | None:
    """The rectangles and notes that break a rule or lead nowhere. None: there is no solution."""
    broken = broken_rules(board, notes_apart(board, marks)[0])
    wrong = in_the_way(board, [rect for rect in marks if rect not in broken])
    return None if wrong is None else [*broken, *wrong]


def check_remark(wrong: list[Rect] | None) -> Remark:
    if wrong is None:
        return NO_SOLUTION
    if not wrong:
        return Remark("So far, so good.", "This position can still be finished.")
    if len(wrong) == 1:
        return Remark("One box has to go.", "It has a cross on its corner. A hint shows why.")
    return Remark(
        f"{len(wrong)} boxes have to go.", "Each has a cross on its corner. A hint shows why."
    )


def against_the_rules(board: Board, rect: Rect) -> Sentence:
    held = [clue for clue in board.clues if holds(rect, clue.cell)]
    box = cells(rect, TROUBLE, "This rectangle")
    if not held:
        return say("{} holds no number. Each holds exactly one.", box)
    if len(held) > 1:
        return say(f"{{}} holds {in_words(len(held))} numbers. Each holds exactly one.", box)
    if held[0].area in (rect.area, UNKNOWN):
        return say("{} overlaps another.", box)
    words = f"{{}} has {count(rect.area, 'cell')}, too many for the {{}}."
    return say(words, box, number(held[0], SUBJECT))


def _mistake(board: Board, marks: Sequence[Rect], wrong: list[Rect]) -> RectangulaAdvice:
    rect = wrong[0]
    if rect in broken_rules(board, notes_apart(board, marks)[0]):
        return RectangulaAdvice(MISTAKE, (HintStep(against_the_rules(board, rect)),), rect)
    drawn, notes = notes_apart(board, [m for m in marks if m == rect or m not in wrong])
    noun = "note" if rect in notes else "rectangle"
    box = cells(rect, SUPPOSED, f"This {noun}")
    trouble = dead_end_after(FitTable.build(board, drawn, notes), drawn)
    if trouble is None or trouble.dead_end is None:
        said = say("{} breaks no rule, but every way to go on from it fails.", box)
        return RectangulaAdvice(MISTAKE, (HintStep(said),), rect)
    opening = HintStep(say("{} breaks no rule, but it leads to a dead end.", box))
    verdict = say(" So {} has to go.", cells(rect, SUPPOSED, f"this {noun}"))
    steps = played_out(trouble.links, trouble.dead_end, HintStep((), supposed=(rect,)), verdict)
    return RectangulaAdvice(MISTAKE, (opening, *steps), rect)
