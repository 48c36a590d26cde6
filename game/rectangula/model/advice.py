"""Rectangula's hints. Each is one deduction, and what it proves stays on the board."""

from collections.abc import Sequence

from game.engine.model.marks import HELPER, LOOK, SUPPOSED, TROUBLE, Side, page, say
from game.engine.model.words import in_words
from game.puzzle.model.attempt import Change
from game.puzzle.model.hint import Hint
from game.rectangula.model import reasons
from game.rectangula.model.attempt import ALLOW, DRAW, ERASE, NOTE, RULE_OUT, Position
from game.rectangula.model.descriptions import direction
from game.rectangula.model.mistakes import NO_SOLUTION, against_the_rules, false_crosses, mistakes
from game.rectangula.model.obstacles import Nature, Obstacles
from game.rectangula.model.pointing import cell, cells, number, shape
from game.rectangula.model.twins import with_letters
from solvers.rectangula.board import UNKNOWN, Board, Rect, Spot, contains
from solvers.rectangula.fits.table import FitTable
from solvers.rectangula.hints.chains import Link
from solvers.rectangula.hints.hinter import Hinter, dead_end_after
from solvers.rectangula.hints.reasoning import Rule
from solvers.rectangula.questions import solution
from solvers.rectangula.rules import broken_rules, notes_apart

MOST_OTHER_FITS = 3  # that are drawn beside the one that fails


def advise(board: Board, position: Position) -> Hint:
    """Point out a mistake, or else the next deduction. Supposed boxes are ignored."""
    boxes = position.boxes
    known = solution(board, boxes)
    if known is None:
        wrong = mistakes(board, boxes)
        return _mistake(board, boxes, wrong) if wrong else Hint(page(*NO_SOLUTION))
    if false := false_crosses(position, known):
        return _false_cross(board, false[0])
    drawn, notes = notes_apart(board, boxes)
    # If a board has several solutions, what was proved may have rested on a box that has gone.
    notes += [note for note in position.sure if any(contains(rect, note) for rect in known)]
    ruled_out = [rect for rect in position.ruled_out if rect not in known]
    hinter = Hinter(FitTable.build(board, drawn, notes), drawn, known)
    hinter.rule_out(ruled_out)
    if boxes:
        hinter.eye = boxes[-1].corner
    link = hinter.next_hint().links[0]
    if link.rule is Rule.REVEAL:
        return _reveal(link)
    obstacles = Obstacles.on(board, drawn, notes, ruled_out)
    if link.dead_end is None:
        hint = _deduction(obstacles, link)
    else:
        others = [rect for rect in hinter.ways_of(link.clue) if rect != link.cells]
        hint = _what_if(obstacles, link, link.dead_end, others)
    return hint._replace(reasons=with_letters(hint.reasons), technique=link.rule.capitalize())


def _deduction(obstacles: Obstacles, link: Link) -> Hint:
    look = say("Look at the {}.", number(link.clue, LOOK))
    if link.reached:
        nudge = page(say("Look at {}.", cell(link.reached, LOOK)), "Which numbers can reach it?")
    elif link.ways == 1:
        nudge = page(look, "How many shapes still fit round it?")
    else:
        nudge = page(look, "It has several fits. Which cells do they share?")
    verb = NOTE if link.ways > 1 and link.clue.area == UNKNOWN else DRAW
    offer = "Draw it" if link.ways == 1 else "Note them"
    return Hint(
        nudge, tuple(reasons.deduction(obstacles, link)), offer, Change(verb, (link.cells,))
    )


def _what_if(obstacles: Obstacles, link: Link, end: Spot, others: list[Rect]) -> Hint:
    clue, rect = link.clue, link.cells
    question = (
        f"It has {in_words(link.ways)} fits. Suppose each in turn: does one cut something off?"
    )
    nudge = page(say("Try the {}.", number(clue, LOOK)), question)
    supposed = shape(rect, SUPPOSED, words=direction(clue, rect, others))
    badge = number(clue, SUPPOSED)
    title = say("What if the {} went {}?", badge, supposed)
    after = obstacles.adding(rect, clue, Nature.SUPPOSED)
    first, *rest = reasons.what_follows(after, title, supposed, link.then, end)
    later_marks = tuple(mark for each in rest for mark in each.marks)
    failing = Side(f"If it goes {supposed.words}", TROUBLE, tuple(first.marks), later_marks)
    left = [shape(each, LOOK) for each in others[:MOST_OTHER_FITS]]
    if len(others) == 1:
        way = left[0]._replace(words=direction(clue, others[0], [rect]))
        so = say("So the {} takes {}.", badge, way._replace(words="its only other fit"))
        caption = f"So it goes {way.words}"
        offer, change = "Draw it", Change(DRAW, (others[0],))
        rest += reasons.only_two_fits(obstacles, clue, shape(rect, HELPER), way)
    else:
        so, caption = ("So that fit is impossible.",), f"That leaves {in_words(len(others))} fits"
        offer, change = "Cross it out", Change(RULE_OUT, (rect,))
    sides = failing, Side(caption, LOOK, (number(clue, LOOK), *left))
    return Hint(nudge, (first.and_then(so)._replace(sides=sides), *rest), offer, change)


def _reveal(link: Link) -> Hint:
    clue = number(link.clue, LOOK)
    nudge = page("No reasoning settles anything here.", say("A guess for the {} would do.", clue))
    found = say("The search gives the {} {}.", clue, shape(link.cells, LOOK))
    reason = page(found, "That is one solution, not a proof.")
    return Hint(nudge, (reason,), "Draw it", Change(DRAW, (link.cells,)))


def _false_cross(board: Board, rect: Rect) -> Hint:
    (clue,) = (number(clue, LOOK) for clue in board.clues_in(rect))
    nudge = page(say("Look again at the {}.", clue), "Is what you crossed out really impossible?")
    reason = page(
        say("The {} can take {}.", clue, shape(rect, LOOK)),
        "It is crossed out, but the board can be finished with it.",
    )
    return Hint(nudge, (reason,), "Remove the cross", Change(ALLOW, (rect,)))


def _mistake(board: Board, boxes: Sequence[Rect], wrong: list[Rect]) -> Hint:
    rect = wrong[0]
    nudge = page(
        say("Look again at {}.", cells(rect, LOOK, "this box")), "It cannot stay. Why not?"
    )
    hint = Hint(nudge, (), "Remove it", Change(ERASE, (rect,)))
    if rect in broken_rules(board, notes_apart(board, boxes)[0]):
        return hint._replace(reasons=(page(against_the_rules(board, rect)),))
    drawn, notes = notes_apart(board, [box for box in boxes if box == rect or box not in wrong])
    trouble = dead_end_after(FitTable.build(board, drawn, notes), drawn)
    box = cells(rect, SUPPOSED, "this box")
    if trouble is None or trouble.dead_end is None:
        reason = page("It breaks no rule.", say("But every way to go on from {} fails.", box))
        return hint._replace(reasons=(reason,))
    sound = ([each for each in rects if each != rect] for rects in (drawn, notes))
    obstacles = Obstacles.on(board, *sound).adding(rect, board.clues_in(rect)[0], Nature.SUPPOSED)
    title = say("What if {} stayed?", box)
    first, *rest = reasons.what_follows(obstacles, title, box, trouble.links, trouble.dead_end)
    pages = first.and_then(say("So {} has to go.", box)), *rest
    return hint._replace(reasons=with_letters(pages), technique=Rule.WHAT_IF.capitalize())
