"""A player's boxes that break a rule, or that lead nowhere."""

from collections.abc import Sequence

from game.engine.model.marks import LOOK, TROUBLE, Page, Sentence, page, say
from game.engine.model.words import Remark, count, in_words
from game.rectangula.model.attempt import Position
from game.rectangula.model.pointing import cells, number
from solvers.rectangula.board import UNKNOWN, Board, Rect
from solvers.rectangula.questions import in_the_way, solution
from solvers.rectangula.rules import broken_rules, notes_apart

NO_SOLUTION = Remark("This puzzle has no solution.", "No way of drawing fits every number.")


def mistakes(board: Board, marks: Sequence[Rect]) -> list[Rect] | None:
    """The rectangles and notes that break a rule or lead nowhere. None: there is no solution."""
    broken = broken_rules(board, notes_apart(board, marks)[0])
    wrong = in_the_way(board, [rect for rect in marks if rect not in broken])
    return None if wrong is None else [*broken, *wrong]


def false_crosses(position: Position, answer: Sequence[Rect]) -> list[Rect]:
    """The crossed-out shapes that this solution has, unless the player has drawn them after all."""
    return [rect for rect in position.ruled_out if rect in answer and rect not in position.boxes]


def check(board: Board, position: Position) -> tuple[bool, Page]:
    """Say whether a position is free of mistakes, and point at any."""
    wrong = mistakes(board, position.boxes)
    if wrong is None:
        return False, page(*NO_SOLUTION)
    if wrong:
        title = "One box has to go." if len(wrong) == 1 else f"{len(wrong)} boxes have to go."
        crossed = tuple(cells(rect, TROUBLE) for rect in wrong)
        return False, Page(title, ("Look for a cross on a corner. A hint shows why.",), crossed)
    if position.ruled_out and (
        false := false_crosses(position, solution(board, position.boxes) or ())
    ):
        clue = number(board.clues_in(false[0])[0], LOOK)
        return False, page(
            "A cross has to go.", say("What you crossed out for the {} is possible.", clue)
        )
    return True, page("So far, so good.", "This position can still be finished.")


def against_the_rules(board: Board, rect: Rect) -> Sentence:
    held = board.clues_in(rect)
    box = cells(rect, TROUBLE, "This rectangle")
    if not held:
        return say("{} holds no number. Each holds exactly one.", box)
    if len(held) > 1:
        return say(f"{{}} holds {in_words(len(held))} numbers. Each holds exactly one.", box)
    if held[0].area in (rect.area, UNKNOWN):
        return say("{} overlaps another.", box)
    words = f"{{}} has {count(rect.area, 'cell')}, too many for the {{}}."
    return say(words, box, number(held[0], LOOK))
