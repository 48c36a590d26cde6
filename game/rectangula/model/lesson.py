"""What a lesson says to a wrong box."""

from game.engine.model.words import count, in_words
from game.puzzle.model.attempt import Change
from game.rectangula.model.attempt import DRAW, DROP, ERASE, RULE_OUT, SUPPOSE, RectangulaAttempt
from solvers.rectangula.board import Rect, overlap
from solvers.rectangula.questions import solution

NOT_THAT = {  # by the verb that is wanted, and the one that was used
    (SUPPOSE, DRAW): "That would be a real box. Use the pencil, or hold Shift as you draw.",
    (RULE_OUT, DRAW): "The supposed box leads to a dead end, so cross it out.",
    (RULE_OUT, DROP): "That would forget what you have found. Cross it out.",
}


def objection(attempt: RectangulaAttempt, change: Change, answers: tuple[Change, ...]) -> str:
    """Wherever a real box is wanted, the player may try others with the pencil first."""
    wanted, rects = answers[0].verb if answers else DRAW, [Rect(*move) for move in change.moves]
    if change.verb == ERASE:
        return "That box is right, so it stays."
    if change.verb == wanted:
        if answers and len(rects) > 1:
            return "The lesson takes one box at a time."
        return next(filter(None, (_against_box(attempt, rect, answers) for rect in rects)), "")
    if wanted != DRAW:
        return NOT_THAT.get((wanted, change.verb), "Do just what the card asks.")
    if change.verb == RULE_OUT and solution(attempt.board, rects):
        return "That shape is possible, so it cannot be crossed out."
    return ""


def _against_box(attempt: RectangulaAttempt, rect: Rect, answers: tuple[Change, ...]) -> str:
    areas = [clue.area for clue in attempt.board.clues_in(rect)]
    if len(areas) != 1:
        return f"That box holds {in_words(len(areas))} numbers. It needs exactly one."
    asked = Rect(*answers[0].moves[0]) if answers else None
    if asked and not overlap(rect, asked):
        return "That one comes later. Look at the marks on the board."
    wanted = asked.area if asked else areas[0]
    if rect.area > wanted or (asked and rect.area < wanted):
        return f"That box has {count(rect.area, 'cell')}. Try one with {wanted}."
    if asked:
        return "The size is right, but not the place."
    if solution(attempt.board, [rect]) is None:
        return "That would leave another number no room. Try it another way."
    return ""
