"""A chain of deductions, told one step at a time."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from game.rectangula.model.marks import (
    HELPER,
    SUBJECT,
    SUPPOSED,
    TROUBLE,
    Sentence,
    cell,
    cells,
    in_words,
    number,
    say,
    shape,
)
from solvers.rectangula.board import UNKNOWN, Clue, Rect, Spot, contains
from solvers.rectangula.hints.chains import Link
from solvers.rectangula.hints.reasoning import Rule

MOST_CASES = 6


class HintStep(NamedTuple):
    """What the card says at one time. Its cases are shown one by one, after what is `said`."""

    said: Sentence
    cases: tuple[Sentence, ...] = ()
    question: str = ""
    rule: str = ""  # if it is not that of the hint as a whole
    note: Rect | None = None  # what it proves, if the player can write that down
    noted: tuple[Rect, ...] = ()  # what the steps before it have proved
    supposed: tuple[Rect, ...] = ()  # what stands only while a what-if lasts

    def sentences(self, case: int) -> list[Sentence]:
        question = (f" {self.question}",) if self.question else ()
        rest = (self.cases[case] if self.cases else ()) + question
        return [self.said, rest] if rest else [self.said]


def steps_of(links: Sequence[Link], after: HintStep | None = None) -> list[list[HintStep]]:
    """The steps of each link of a hint's chain, but for the last, which is its answer."""
    told, before = [], after or HintStep(())
    for link in links:
        if link.rule is Rule.WHAT_IF:
            told.append(_what_if(link, before))
        elif before.supposed:
            told.append([before._replace(said=_consequence(link))])
            before = before._replace(supposed=_with(before.supposed, link.cells))
        else:
            note = None if link.clue.area == UNKNOWN else link.cells
            step = HintStep(
                _proof(link), _blocked(link), rule=link.rule, note=note, noted=before.noted
            )
            told.append([step])
            before = before._replace(noted=_with(before.noted, link.cells))
    return told


def left_standing(links: Sequence[Link], before: tuple[Rect, ...] = ()) -> tuple[Rect, ...]:
    """The cells that these links have given to their clues."""
    for link in links:
        if link.rule is not Rule.WHAT_IF:
            before = _with(before, link.cells)
    return before


def _with(rects: tuple[Rect, ...], new: Rect) -> tuple[Rect, ...]:
    return *(rect for rect in rects if not contains(new, rect)), new


def _proof(link: Link) -> Sentence:
    clue, sure = number(link.clue, HELPER), cells(link.cells, HELPER)
    if link.reached:
        far = cell(link.reached, HELPER)
        return say("Only the {} can reach {}, and to get there it takes {}.", clue, far, sure)
    each = "both" if link.ways == 2 else "all"
    return say(f"The {{}} has {in_words(link.ways)} ways to go, and {each} take {{}}.", clue, sure)


def _blocked(link: Link) -> tuple[Sentence, ...]:
    return tuple(
        say("So the {} cannot take {}.", number(clue, SUBJECT), shape(rect, SUBJECT, link.cells))
        for clue, rect in link.blocks[:MOST_CASES]
    )


def _consequence(link: Link) -> Sentence:
    """Within a what-if."""
    clue = number(link.clue, HELPER)
    sure = cells(link.cells, HELPER, "this rectangle" if link.ways == 1 else "")
    if link.reached:
        far = cell(link.reached, HELPER)
        return say("Then only the {} can reach {}, so it takes {}.", clue, far, sure)
    if link.ways == 1:
        return say("Then the {} has room for only {}.", clue, sure)
    return say("Then, however the {} goes, it takes {}.", clue, sure)


def _what_if(link: Link, before: HintStep) -> list[HintStep]:
    assert link.dead_end
    clue = number(link.clue, SUPPOSED)
    opening = say(
        f"The {{}} has {in_words(link.ways)} ways to go. What if it took {{}}?",
        clue,
        shape(link.cells, SUPPOSED),
    )
    verdict = say(" So the {} cannot take {}.", clue, shape(link.cells, SUPPOSED))
    inside = before._replace(supposed=_with(before.supposed, link.cells))
    return [before._replace(said=opening), *played_out(link.then, link.dead_end, inside, verdict)]


def played_out(
    links: Sequence[Link], end: Spot, inside: HintStep, verdict: Sentence
) -> list[HintStep]:
    """What follows from something that is supposed, down to the dead end."""
    if isinstance(end, Clue):
        stuck = say("Then the {} has no room left.", number(end, TROUBLE))
    else:
        stuck = say("Then no number can reach {}.", cell(end, TROUBLE))
    last = inside._replace(said=stuck + verdict, supposed=left_standing(links, inside.supposed))
    return [*chain.from_iterable(steps_of(links, inside)), last]


def answer(links: Sequence[Link]) -> HintStep:
    """The last link of a hint."""
    *earlier, last = links
    clue, rect = number(last.clue, SUBJECT), cells(last.cells, SUBJECT, "this rectangle")
    if last.rule is Rule.REVEAL:
        said = say("This is revealed, not reasoned: in one solution, the {} takes {}.", clue, rect)
    elif last.reached:
        far = cell(last.reached, HELPER)
        said = say("Only the {} can reach {}, and only with {}.", clue, far, rect)
    elif earlier:
        said = say("That leaves just {} for the {}.", rect, clue)
    else:
        said = say("The {} must take {}. Nothing else fits.", clue, rect)
    return HintStep(said, noted=left_standing(earlier))
