"""The messages that a lesson shows when the player makes a wrong move."""

from game.engine.model.words import count, spell_number
from game.puzzle.model.attempt import Change
from game.rectangula.model.attempt import DRAW, DROP, ERASE, RULE_OUT, SUPPOSE, RectangulaAttempt
from solvers.rectangula.board import Rect, overlap
from solvers.rectangula.questions import find_solution

# Each key is (the kind of move that the lesson wants, the kind of move that the player made).
WRONG_VERB_MESSAGES = {
    (SUPPOSE, DRAW): "That would be a real box. Use the pencil, or hold Shift as you draw.",
    (RULE_OUT, DRAW): "The supposed box leads to a dead end, so cross it out.",
    (RULE_OUT, DROP): "That would forget what you have found. Cross it out.",
}


def find_objection(attempt: RectangulaAttempt, change: Change, answers: tuple[Change, ...]) -> str:
    """Return a message that says why the lesson refuses `change`, or "" if it is allowed.

    Whenever the lesson wants a real box (DRAW), the player may first draw pencil boxes (SUPPOSE).
    """
    wanted, rects = answers[0].verb if answers else DRAW, [Rect(*move) for move in change.moves]
    if change.verb == ERASE:
        return "That box is right, so it stays."
    if change.verb == wanted:
        if answers and len(rects) > 1:
            return "The lesson takes one box at a time."
        return next(
            filter(None, (_find_box_objection(attempt, rect, answers) for rect in rects)), ""
        )
    if wanted != DRAW:
        return WRONG_VERB_MESSAGES.get((wanted, change.verb), "Do just what the card asks.")
    if change.verb == RULE_OUT and find_solution(attempt.board, rects):
        return "That shape is possible, so it cannot be crossed out."
    return ""


def _find_box_objection(attempt: RectangulaAttempt, rect: Rect, answers: tuple[Change, ...]) -> str:
    """Return a message that says what is wrong with the box `rect`, or "" if nothing is."""
    areas = [clue.area for clue in attempt.board.list_clues(rect)]
    if len(areas) != 1:
        return f"That box holds {spell_number(len(areas))} numbers. It needs exactly one."
    asked = Rect(*answers[0].moves[0]) if answers else None
    if asked and not overlap(rect, asked):
        return "That one comes later. Look at the marks on the board."
    wanted = asked.area if asked else areas[0]
    if rect.area > wanted or (asked and rect.area < wanted):
        return f"That box has {count(rect.area, 'cell')}. Try one with {wanted}."
    if asked:
        return "The size is right, but not the place."
    if find_solution(attempt.board, [rect]) is None:
        return "That would leave another number no room. Try it another way."
    return ""
