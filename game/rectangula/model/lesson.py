"""What a lesson says to a wrong box."""

from game.engine.model.words import count, in_words
from game.puzzle.model.attempt import Change
from game.rectangula.model.game import DRAW, RectangulaGame
from solvers.rectangula.board import Rect, holds, overlap
from solvers.rectangula.questions import solution


def objection(game: RectangulaGame, change: Change, answers: tuple[Change, ...]) -> str:
    if change.verb != DRAW:
        return "That box is right, so it stays."
    rect = Rect(*change.moves[0])
    areas = [clue.area for clue in game.board.clues if holds(rect, clue.cell)]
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
    if solution(game.board, [rect]) is None:
        return "That would leave another number no room. Try it another way."
    return ""
