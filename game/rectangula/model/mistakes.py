"""The search for a player's mistakes: boxes that break a rule or make the board unsolvable."""

from collections.abc import Sequence

from game.engine.model.marks import LOOK, TROUBLE, Page, Sentence, page, say
from game.engine.model.words import Remark, count, spell_number
from game.rectangula.model.attempt import Position
from game.rectangula.model.pointing import mark_cells, mark_number
from solvers.rectangula.board import UNKNOWN, Board, Rect
from solvers.rectangula.questions import find_blockers, find_solution
from solvers.rectangula.rules import find_broken_rules, split_off_notes

NO_SOLUTION = Remark("This puzzle has no solution.", "The rectangles cannot all fit.")


def find_mistakes(board: Board, boxes: Sequence[Rect]) -> list[Rect] | None:
    """Return the boxes that break a rule or make the board unsolvable.

    Return None if the board has no solution even when it is empty.
    """
    broken = find_broken_rules(board, split_off_notes(board, boxes)[0])
    wrong = find_blockers(board, [rect for rect in boxes if rect not in broken])
    return None if wrong is None else [*broken, *wrong]


def find_wrong_crosses(position: Position, answer: Sequence[Rect]) -> list[Rect]:
    """Return the crossed-out shapes that are in `answer`, except any that the player has drawn."""
    return [rect for rect in position.ruled_out if rect in answer and rect not in position.boxes]


def check_position(board: Board, position: Position) -> tuple[bool, Page]:
    """Return whether the position has no mistakes, and a message that gives the result."""
    wrong = find_mistakes(board, position.boxes)
    if wrong is None:
        return False, page(*NO_SOLUTION)
    if wrong:
        title = "One box is wrong." if len(wrong) == 1 else f"{len(wrong)} boxes are wrong."
        crossed = tuple(mark_cells(rect, TROUBLE) for rect in wrong)
        return False, Page(title, ("Look for a cross on a corner. A hint shows why.",), crossed)
    if position.ruled_out and (
        wrong_crosses := find_wrong_crosses(position, find_solution(board, position.boxes) or ())
    ):
        clue = mark_number(board.list_clues(wrong_crosses[0])[0], LOOK)
        return False, page(
            "A cross is wrong.", say("What you crossed out for the {} is possible.", clue)
        )
    return True, page("So far, so good.", "This position can still be finished.")


def describe_broken_rule(board: Board, rect: Rect) -> Sentence:
    """Return a sentence that says which rule `rect` breaks."""
    held = board.list_clues(rect)
    box = mark_cells(rect, TROUBLE, "This rectangle")
    if not held:
        return say("{} holds no number. Each holds exactly one.", box)
    if len(held) > 1:
        return say(f"{{}} holds {spell_number(len(held))} numbers. Each holds exactly one.", box)
    if held[0].area in (rect.area, UNKNOWN):
        return say("{} overlaps another.", box)
    words = f"{{}} has {count(rect.area, 'cell')}, too many for the {{}}."
    return say(words, box, mark_number(held[0], LOOK))
