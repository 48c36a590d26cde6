"""Deductions in words, without their evidence, as `oopy explain` prints them."""

from collections.abc import Sequence

from game.engine.model.marks import HELPER, LOOK, SUPPOSED, TROUBLE, Sentence, say
from game.engine.model.words import in_words
from game.rectangula.model.pointing import cell, cells, diamond, number, shape
from solvers.rectangula.board import Clue, Spot
from solvers.rectangula.hints.chains import Link
from solvers.rectangula.hints.reasoning import Rule


def sure_cells(link: Link) -> Sentence:
    clue, sure = number(link.clue, LOOK), cells(link.cells, LOOK)
    if link.reached:
        far = cell(link.reached, HELPER)
        return say("Only the {} can reach {}, and to get there it takes {}.", clue, far, sure)
    each = "both" if link.ways == 2 else "all"
    return say(f"The {{}} has {in_words(link.ways)} ways to go, and {each} take {{}}.", clue, sure)


def consequence(link: Link) -> Sentence:
    """Of something that is only supposed."""
    clue = number(link.clue, HELPER)
    if link.rule is Rule.WHAT_IF:
        gone = shape(link.cells, TROUBLE)
        return say("Then a what-if of its own shows that the {} cannot take {}.", clue, gone)
    sure = cells(link.cells, HELPER)
    if link.reached:
        far = cell(link.reached, HELPER)
        return say("Then only the {} can reach {}, so it needs {}.", clue, far, sure)
    if link.ways == 1:
        return say("Then the {} has room for only {}.", clue, sure)
    return say("Then, however the {} goes, it needs {}.", clue, sure)


def dead_end(spot: Spot) -> Sentence:
    if isinstance(spot, Clue):
        return say("Then the {} has no room left.", number(spot, TROUBLE))
    return say("Then no number can reach {}.", diamond(spot, TROUBLE))


def sentences_of(link: Link) -> list[Sentence]:
    """For any link but the last."""
    if link.dead_end is None:
        return [sure_cells(link)]
    marks = number(link.clue, SUPPOSED), shape(link.cells, SUPPOSED)
    opening = say(f"The {{}} has {in_words(link.ways)} ways to go. What if it took {{}}?", *marks)
    ending = dead_end(link.dead_end) + say(" So the {} cannot take {}.", *marks)
    return [opening, *map(consequence, link.then), ending]


def answer(links: Sequence[Link]) -> Sentence:
    *earlier, last = links
    clue, rect = number(last.clue, LOOK), cells(last.cells, LOOK, "this rectangle")
    if last.rule is Rule.REVEAL:
        return say("This is revealed, not reasoned: in one solution, the {} takes {}.", clue, rect)
    if last.reached:
        return say(
            "Only the {} can reach {}, and only with {}.", clue, cell(last.reached, HELPER), rect
        )
    if earlier:
        return say("That leaves just {} for the {}.", rect, clue)
    return say("The {} must take {}. Nothing else fits.", clue, rect)
