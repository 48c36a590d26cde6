"""Short sentences that state deductions without their proofs, as `oopy explain` prints them."""

from collections.abc import Sequence

from game.engine.model.marks import HELPER, LOOK, SUPPOSED, TROUBLE, Sentence, say
from game.engine.model.words import spell_number
from game.rectangula.model.pointing import (
    mark_cell,
    mark_cells,
    mark_diamond,
    mark_number,
    mark_shape,
)
from solvers.rectangula.board import Clue, Spot
from solvers.rectangula.hints.chains import Link
from solvers.rectangula.hints.reasoning import Rule


def describe_sure_cells(link: Link) -> Sentence:
    """Return a sentence that says which cells the clue of `link` must take, and why."""
    clue, sure = mark_number(link.clue, LOOK), mark_cells(link.cells, LOOK)
    if link.reached:
        far = mark_cell(link.reached, HELPER)
        return say("Only the {} can reach {}, and to get there it takes {}.", clue, far, sure)
    each = "both" if link.ways == 2 else "all"
    return say(
        f"The {{}} has {spell_number(link.ways)} ways to go, and {each} take {{}}.", clue, sure
    )


def describe_consequence(link: Link) -> Sentence:
    """Return a sentence for a deduction that is true only if a guessed box is right."""
    clue = mark_number(link.clue, HELPER)
    if link.rule is Rule.WHAT_IF:
        gone = mark_shape(link.cells, TROUBLE)
        return say("Then a what-if of its own shows that the {} cannot take {}.", clue, gone)
    sure = mark_cells(link.cells, HELPER)
    if link.reached:
        far = mark_cell(link.reached, HELPER)
        return say("Then only the {} can reach {}, so it needs {}.", clue, far, sure)
    if link.ways == 1:
        return say("Then the {} has room for only {}.", clue, sure)
    return say("Then, however the {} goes, it needs {}.", clue, sure)


def describe_dead_end(spot: Spot) -> Sentence:
    """Return a sentence that says that a clue has no room, or that no clue can reach a cell."""
    if isinstance(spot, Clue):
        return say("Then the {} has no room left.", mark_number(spot, TROUBLE))
    return say("Then no number can reach {}.", mark_diamond(spot, TROUBLE))


def describe_link(link: Link) -> list[Sentence]:
    """Return the sentences for one deduction of a hint. For the last, use `describe_answer`."""
    if link.dead_end is None:
        return [describe_sure_cells(link)]
    marks = mark_number(link.clue, SUPPOSED), mark_shape(link.cells, SUPPOSED)
    opening = say(
        f"The {{}} has {spell_number(link.ways)} ways to go. What if it took {{}}?", *marks
    )
    ending = describe_dead_end(link.dead_end) + say(" So the {} cannot take {}.", *marks)
    return [opening, *map(describe_consequence, link.then), ending]


def describe_answer(links: Sequence[Link]) -> Sentence:
    """Return the sentence for the last deduction in `links`, which gives a clue its rectangle."""
    *earlier, last = links
    clue, rect = mark_number(last.clue, LOOK), mark_cells(last.cells, LOOK, "this rectangle")
    if last.rule is Rule.REVEAL:
        return say("No rule gives this step. In one solution, the {} takes {}.", clue, rect)
    if last.reached:
        far = mark_cell(last.reached, HELPER)
        return say("Only the {} can reach {}, and only with {}.", clue, far, rect)
    if earlier:
        return say("That leaves just {} for the {}.", rect, clue)
    return say("The {} must take {}. Nothing else fits.", clue, rect)
