"""Rectangula's hints. Each hint explains one deduction, and offers a move that draws its result.

A *fit* is a rectangle that a clue can still take. A *link* is one deduction from the solver.
"""

from collections.abc import Sequence

from game.engine.model.marks import HELPER, LOOK, SUPPOSED, TROUBLE, Side, page, say
from game.engine.model.words import spell_number
from game.puzzle.model.attempt import Change
from game.puzzle.model.hint import Hint
from game.rectangula.model import reasons
from game.rectangula.model.attempt import ALLOW, DRAW, ERASE, NOTE, RULE_OUT, Position
from game.rectangula.model.descriptions import describe_direction
from game.rectangula.model.mistakes import (
    NO_SOLUTION,
    describe_broken_rule,
    find_mistakes,
    find_wrong_crosses,
)
from game.rectangula.model.obstacles import ObstacleKind, Obstacles
from game.rectangula.model.pointing import mark_cell, mark_cells, mark_number, mark_shape
from game.rectangula.model.twins import add_letters
from solvers.rectangula.board import UNKNOWN, Board, Rect, Spot, contains
from solvers.rectangula.fits.table import FitTable
from solvers.rectangula.hints.chains import Link
from solvers.rectangula.hints.hinter import Hinter, find_dead_end_after
from solvers.rectangula.hints.reasoning import Rule
from solvers.rectangula.questions import find_solution
from solvers.rectangula.rules import find_broken_rules, split_off_notes

MAX_OTHER_FITS = 3  # a hint that rejects a clue's rectangle also draws up to this many others


def advise(board: Board, position: Position) -> Hint:
    """Return a hint that shows a mistake. If there is none, the hint shows the next deduction.

    The boxes that the player is only testing (`position.supposed`) are ignored.
    """
    boxes = position.boxes
    known = find_solution(board, boxes)
    if known is None:
        wrong = find_mistakes(board, boxes)
        return _make_mistake_hint(board, boxes, wrong) if wrong else Hint(page(*NO_SOLUTION))
    if wrong_crosses := find_wrong_crosses(position, known):
        return _make_wrong_cross_hint(board, wrong_crosses[0])
    drawn, notes = split_off_notes(board, boxes)
    # If the board has several solutions, an earlier hint may depend on a box that was erased since.
    # So keep only the sure cells and crossed-out shapes that agree with the solution `known`.
    notes += [note for note in position.sure if any(contains(rect, note) for rect in known)]
    ruled_out = [rect for rect in position.ruled_out if rect not in known]
    hinter = Hinter(FitTable.build(board, drawn, notes), drawn, known)
    hinter.rule_out(ruled_out)
    if boxes:
        hinter.eye = boxes[-1].corner
    link = hinter.find_next_hint().links[0]
    if link.rule is Rule.REVEAL:
        return _make_reveal_hint(link)
    obstacles = Obstacles.from_board(board, drawn, notes, ruled_out)
    if link.dead_end is None:
        hint = _make_deduction_hint(obstacles, link)
    else:
        others = [rect for rect in hinter.list_rectangles_left(link.clue) if rect != link.cells]
        hint = _make_what_if_hint(obstacles, link, link.dead_end, others)
    return hint._replace(reasons=add_letters(hint.reasons), technique=link.rule.capitalize())


def _make_deduction_hint(obstacles: Obstacles, link: Link) -> Hint:
    """Return the hint for a direct deduction: one that does not test a guess."""
    look = say("Look at the {}.", mark_number(link.clue, LOOK))
    if link.reached:
        cell = mark_cell(link.reached, LOOK)
        nudge = page(say("Look at {}.", cell), "Which numbers can reach it?")
    elif link.ways == 1:
        nudge = page(look, "How many shapes still fit around it?")
    else:
        nudge = page(look, "It has several fits. Which cells do they share?")
    verb = NOTE if link.ways > 1 and link.clue.area == UNKNOWN else DRAW
    offer = "Draw it" if link.ways == 1 else "Note them"
    pages = tuple(reasons.explain_deduction(obstacles, link))
    return Hint(nudge, pages, offer, Change(verb, (link.cells,)))


def _make_what_if_hint(
    obstacles: Obstacles, link: Link, dead_end: Spot, others: list[Rect]
) -> Hint:
    """Return a hint that tests one rectangle for a clue, and shows that it fails.

    `dead_end` is the clue or cell that then has no possible rectangle. `others` are the other
    rectangles of the tested clue.
    """
    clue, rect = link.clue, link.cells
    question = (
        f"It has {spell_number(link.ways)} fits. Suppose each in turn: does one cut something off?"
    )
    nudge = page(say("Try the {}.", mark_number(clue, LOOK)), question)
    supposed = mark_shape(rect, SUPPOSED, words=describe_direction(clue, rect, others))
    clue_mark = mark_number(clue, SUPPOSED)
    title = say("What if the {} went {}?", clue_mark, supposed)
    after = obstacles.copy_with(rect, clue, ObstacleKind.SUPPOSED)
    first, *rest = reasons.explain_what_if(after, title, supposed, link.then, dead_end)
    later_marks = tuple(mark for each in rest for mark in each.marks)
    failing = Side(f"If it goes {supposed.words}", TROUBLE, tuple(first.marks), later_marks)
    other_marks = [mark_shape(each, LOOK) for each in others[:MAX_OTHER_FITS]]
    if len(others) == 1:
        way = other_marks[0]._replace(words=describe_direction(clue, others[0], [rect]))
        conclusion = say("So the {} takes {}.", clue_mark, way._replace(words="its only other fit"))
        caption = f"So it goes {way.words}"
        offer, change = "Draw it", Change(DRAW, (others[0],))
        rest += reasons.explain_only_two_fits(obstacles, clue, mark_shape(rect, HELPER), way)
    else:
        conclusion = ("So that fit is impossible.",)
        caption = f"That leaves {spell_number(len(others))} fits"
        offer, change = "Cross it out", Change(RULE_OUT, (rect,))
    sides = failing, Side(caption, LOOK, (mark_number(clue, LOOK), *other_marks))
    return Hint(nudge, (first.and_then(conclusion)._replace(sides=sides), *rest), offer, change)


def _make_reveal_hint(link: Link) -> Hint:
    """Return a hint that gives a rectangle from the solution, because no deduction applies."""
    clue = mark_number(link.clue, LOOK)
    nudge = page("No reasoning decides anything here.", say("Try a guess for the {}.", clue))
    found = say("The search gives the {} {}.", clue, mark_shape(link.cells, LOOK))
    reason = page(found, "That is one solution, not a proof.")
    return Hint(nudge, (reason,), "Draw it", Change(DRAW, (link.cells,)))


def _make_wrong_cross_hint(board: Board, rect: Rect) -> Hint:
    """Return the hint for a shape that the player crossed out, but that is in the solution."""
    (clue,) = (mark_number(clue, LOOK) for clue in board.list_clues(rect))
    nudge = page(say("Look again at the {}.", clue), "Is what you crossed out really impossible?")
    reason = page(
        say("The {} can take {}.", clue, mark_shape(rect, LOOK)),
        "It is crossed out, but the board can be finished with it.",
    )
    return Hint(nudge, (reason,), "Remove the cross", Change(ALLOW, (rect,)))


def _make_mistake_hint(board: Board, boxes: Sequence[Rect], wrong: list[Rect]) -> Hint:
    """Return the hint that explains why the first of the `wrong` boxes must be removed."""
    rect = wrong[0]
    nudge = page(
        say("Look again at {}.", mark_cells(rect, LOOK, "this box")), "It cannot stay. Why not?"
    )
    hint = Hint(nudge, (), "Remove it", Change(ERASE, (rect,)))
    if rect in find_broken_rules(board, split_off_notes(board, boxes)[0]):
        return hint._replace(reasons=(page(describe_broken_rule(board, rect)),))
    drawn, notes = split_off_notes(board, [box for box in boxes if box == rect or box not in wrong])
    trouble = find_dead_end_after(FitTable.build(board, drawn, notes), drawn)
    box = mark_cells(rect, SUPPOSED, "this box")
    if trouble is None or trouble.dead_end is None:
        reason = page("It breaks no rule.", say("But every way to go on from {} fails.", box))
        return hint._replace(reasons=(reason,))
    without_rect = ([each for each in rects if each != rect] for rects in (drawn, notes))
    obstacles = Obstacles.from_board(board, *without_rect)
    obstacles = obstacles.copy_with(rect, board.list_clues(rect)[0], ObstacleKind.SUPPOSED)
    title = say("What if {} stayed?", box)
    first, *rest = reasons.explain_what_if(obstacles, title, box, trouble.links, trouble.dead_end)
    pages = first.and_then(say("So {} is wrong.", box)), *rest
    return hint._replace(reasons=add_letters(pages), technique=Rule.WHAT_IF.capitalize())
