"""Rectangula's hints. Each is one deduction, and what it proves stays on the board."""

from collections.abc import Sequence

from game.engine.model.marks import HELPER, LOOK, SUPPOSED, TROUBLE, Mark, Page, Sentence, page, say
from game.engine.model.words import count, in_words
from game.puzzle.model.attempt import Change
from game.puzzle.model.hint import Hint, Side
from game.rectangula.model import wording
from game.rectangula.model.blockers import MOST_CASES, blocked_shapes
from game.rectangula.model.game import DRAW, ERASE, NOTE, RULE_OUT, Position
from game.rectangula.model.mistakes import NO_SOLUTION, against_the_rules, mistakes
from game.rectangula.model.pointing import cell, cells, number, shape
from solvers.rectangula.board import UNKNOWN, Board, Clue, Rect, Spot, contains, holds
from solvers.rectangula.fits.table import FitTable
from solvers.rectangula.hints.chains import Link
from solvers.rectangula.hints.hinter import Hinter, dead_end_after
from solvers.rectangula.hints.reasoning import Rule
from solvers.rectangula.questions import solution
from solvers.rectangula.rules import broken_rules, notes_apart


def advise(board: Board, position: Position) -> Hint:
    """For an unfinished position: a mistake if there is one, or else the next deduction."""
    boxes = position.boxes
    known = solution(board, boxes)
    if known is None:
        wrong = mistakes(board, boxes)
        return _mistake(board, boxes, wrong) if wrong else Hint(page(*NO_SOLUTION))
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
    if link.dead_end is not None:
        return _what_if(
            link, link.dead_end, [r for r in hinter.ways_of(link.clue) if r != link.cells]
        )
    if link.reached or link.ways > 1:
        return _sure_cells(link, hinter.ways_of(link.clue))
    cases = [
        say("{} was ruled out before.", shape(rect, TROUBLE, words="This shape"))
        for rect in ruled_out
        if holds(rect, link.clue.cell)
    ]
    return _one_fit(link, [*cases, *blocked_shapes(board, drawn, notes, link.clue, link.cells)])


def _drawing(clue: Clue, rect: Rect, nudge: Page, reasons: Sequence[Page]) -> Hint:
    done = page(say("The {} takes {}.", number(clue, LOOK), cells(rect, LOOK, "this rectangle")))
    return Hint(nudge, tuple(reasons), "Draw it", Change(DRAW, (rect,)), done)


def _one_fit(link: Link, cases: Sequence[Sentence]) -> Hint:
    clue = number(link.clue, LOOK)
    nudge = page(say("Look at the {}.", clue), "How many shapes are still open to it?")
    title = say("The {} has room for only one shape.", clue)
    if not cases:
        why = "leave a gap" if link.clue.area == UNKNOWN else "go off the board"
        return _drawing(link.clue, link.cells, nudge, [page(title, f"Any other would {why}.")])
    rest = "All its other shapes but one are blocked too." if len(cases) > 1 else ""
    details = [page(title, case) for case in cases[1:]]
    return _drawing(link.clue, link.cells, nudge, [page(title, cases[0], rest), *details])


def _sure_cells(link: Link, ways: list[Rect]) -> Hint:
    clue = number(link.clue, LOOK)
    nudge = page(say("Look at the {}.", clue), "It can go several ways. Which cells do they share?")
    if link.reached:
        nudge = page(say("Look at {}.", cell(link.reached, LOOK)), "Which numbers can reach it?")
        ways = [rect for rect in ways if holds(rect, link.reached)]
    if link.reached and link.ways == 1:
        title = say("Only the {} can reach {}.", clue, cell(link.reached, LOOK))
        reason = page(title, "Every cell needs a number, and just one of its shapes gets there.")
        return _drawing(link.clue, link.cells, nudge, [reason])
    sure = cells(link.cells, LOOK)
    reason = page(wording.sure_cells(link), "So no other number can have them.")
    details = [
        page(say("The {} could take {}.", clue, shape(rect, HELPER)), say("It has {}.", sure))
        for rect in ways[:MOST_CASES]
    ]
    change = Change(NOTE if link.clue.area == UNKNOWN else DRAW, (link.cells,))
    done = page(say("The {} is sure of {}.", clue, sure), "The note stays, for you to build on.")
    return Hint(nudge, (reason, *details), "Note it", change, done)


def _followed(supposed: Mark, links: Sequence[Link], end: Spot) -> tuple[Page, list[Page]]:
    """What follows from something that is supposed: all of it in one picture, and step by step."""
    forced = [
        cells(link.cells, SUPPOSED)._replace(label=str(order))
        for order, link in enumerate((link for link in links if link.dead_end is None), 1)
    ]
    details = []
    for index, link in enumerate(links):
        so_far = forced[: sum(each.dead_end is None for each in links[:index])]
        details.append(Page(wording.consequence(link), unspoken=(supposed, *so_far)))
    ending = Page(wording.dead_end(end), unspoken=(supposed, *forced))
    steps = count(len(forced), "step")
    words = f"{{}} forces {steps}, as numbered." if forced else "Suppose that {} is taken."
    lines = say(words, supposed), ending.title
    return Page("", lines, ending.unspoken), [*details, ending] if details else []


def _what_if(link: Link, end: Spot, others: list[Rect]) -> Hint:
    clue = number(link.clue, LOOK)
    question = f"It has {in_words(link.ways)} ways to go. Follow each: does one cut something off?"
    nudge = page(say("Try the {} in your head.", clue), question)
    words = "This shape" if link.then else "this shape"
    whole, details = _followed(shape(link.cells, SUPPOSED, words=words), link.then, end)
    reason = whole._replace(title=say("One way of the {} fails.", clue))
    left = tuple(shape(rect, LOOK) for rect in others[:MOST_CASES])
    caption = "So it goes this way" if len(others) == 1 else f"That leaves {len(others)} ways"
    sides = (
        Side("If it goes this way", TROUBLE, tuple(reason.marks)),
        Side(caption, LOOK, (clue, *left)),
    )
    if len(others) == 1:
        return _drawing(link.clue, others[0], nudge, [reason, *details])._replace(sides=sides)
    done = page(
        say("The {} cannot take {}.", clue, shape(link.cells, TROUBLE)),
        "A small cross beside the number remembers it. Point there to see it again.",
    )
    change = Change(RULE_OUT, (link.cells,))
    return Hint(nudge, (reason, *details), "Rule it out", change, done, sides=sides)


def _reveal(link: Link) -> Hint:
    clue = number(link.clue, LOOK)
    nudge = page("No reasoning settles anything here.", say("A guess for the {} would do.", clue))
    reason = page(say("The search can reveal the {}.", clue), "That is one solution, not a proof.")
    return _drawing(link.clue, link.cells, nudge, [reason])


def _mistake(board: Board, boxes: Sequence[Rect], wrong: list[Rect]) -> Hint:
    rect = wrong[0]
    nudge = page(
        say("Look again at {}.", cells(rect, LOOK, "this box")), "It cannot stay. Why not?"
    )
    done = page(say("{} has gone.", shape(rect, TROUBLE, words="That box")))
    hint = Hint(nudge, (), "Remove it", Change(ERASE, (rect,)), done)
    if rect in broken_rules(board, notes_apart(board, boxes)[0]):
        return hint._replace(reasons=(page(against_the_rules(board, rect)),))
    drawn, notes = notes_apart(board, [box for box in boxes if box == rect or box not in wrong])
    trouble = dead_end_after(FitTable.build(board, drawn, notes), drawn)
    box = cells(rect, SUPPOSED, "This box" if trouble and trouble.links else "this box")
    if trouble is None or trouble.dead_end is None:
        reason = page("It breaks no rule.", say("But every way to go on from {} fails.", box))
        return hint._replace(reasons=(reason,))
    whole, details = _followed(box, trouble.links, trouble.dead_end)
    return hint._replace(reasons=(whole._replace(title="It leads to a dead end."), *details))
