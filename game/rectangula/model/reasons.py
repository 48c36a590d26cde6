"""The pages that show why each kind of deduction is true."""

from collections.abc import Sequence

from game.engine.model.marks import (
    HELPER,
    LOOK,
    SUPPOSED,
    TROUBLE,
    Mark,
    Page,
    Sentence,
    Side,
    Text,
    say,
    word,
)
from game.engine.model.words import in_words
from game.rectangula.model import wording
from game.rectangula.model.claims import MOST_BOARDS, Claim, paginate
from game.rectangula.model.descriptions import direction
from game.rectangula.model.evidence import ClaimMaker
from game.rectangula.model.obstacles import Nature, Obstacles
from game.rectangula.model.pointing import diamond, number, shape, taken
from solvers.rectangula.board import Clue, Spot, spanning
from solvers.rectangula.hints.chains import Link

MOST_FITS_DRAWN = 2 * MOST_BOARDS
MOST_LINKS_A_PAGE = 2


def deduction(obstacles: Obstacles, link: Link) -> list[Page]:
    """Show why a number takes some cells, by any rule but what-if."""
    ending = _so(link) + say(" needs {}.", taken(link, LOOK))
    if link.ways == 1:
        others = [rect for rect in obstacles.shapes_of(link.clue) if rect != link.cells]
        way = shape(link.cells, LOOK, words=direction(link.clue, link.cells, others))
        ending = _so(link) + say(" goes {}.", way)
    elif link.reached and link.cells.area == 2:
        ending = _so(link) + say(" needs {}.", diamond(link.reached, LOOK))
    elif not link.reached:
        ending = say("So no other number can have {}.", taken(link, LOOK))
    return _pages(obstacles, link, "", ending)


def _so(link: Link) -> Sentence:
    """The opening of a conclusion. After sentences about rivals, "it" would be unclear."""
    return say("So the {}", number(link.clue, LOOK)) if link.reached else ("So it",)


def _pages(obstacles: Obstacles, link: Link, then: str, ending: Text, *always: Mark) -> list[Page]:
    clue, maker = link.clue, ClaimMaker(obstacles, link.clue)
    badge, fits = maker.badge(clue), _shared_by_fits(obstacles, link)
    if link.reached:
        words = f"{then}only the {{}} can reach {{}}."
        title = say(words.capitalize(), badge, diamond(link.reached, LOOK))
        claims, span = maker.rivals(link.reached), spanning(clue.cell, link.reached)
        if link.cells != span:
            claims += *fits, *maker.other_shapes_over(clue, link.reached)
        elif min(span.width, span.height) > 1:
            claims.append(Claim(say("To get there, the {} also takes the cells between.", badge)))
    else:
        how_many = "only one fit" if link.ways == 1 else f"{in_words(link.ways)} fits"
        title = say(f"{then}the {{}} has {how_many}.".capitalize(), badge)
        claims = [*fits, *maker.other_shapes(clue)]
    return paginate(title, claims, ending, *always, taken(link, LOOK))


def _shared_by_fits(obstacles: Obstacles, link: Link) -> list[Claim]:
    """Draw the fits that share a link's cells. Of many, draw those furthest each way."""
    fits = obstacles.fits_of(link.clue, link.reached)
    if len(fits) < 2:
        return []
    shown, aside = list(enumerate(fits, 1)), ""
    if len(fits) > MOST_FITS_DRAWN:
        outer = {max(fits, key=lambda fit: fit.corner[axis]) for axis in (0, 1)}
        outer |= {min(fits, key=lambda fit: fit.far_corner[axis]) for axis in (0, 1)}
        shown, aside = [each for each in shown if each[1] in outer], " The outermost are drawn."
    sides = [Side(f"Fit {n} of {len(fits)}", HELPER, (shape(fit, HELPER),)) for n, fit in shown]
    opening = f"It has {in_words(len(fits))} ways to get there. " if link.reached else ""
    every = word("Both" if len(fits) == 2 else f"All {in_words(len(fits))}", HELPER)
    sentence = say(f"{opening}{{}} take {{}}.{aside}", every, taken(link, LOOK))
    starts = range(0, len(sides), MOST_BOARDS)
    return [Claim(sentence, tuple(sides[start : start + MOST_BOARDS])) for start in starts]


def only_two_fits(obstacles: Obstacles, clue: Clue, *fits: Mark) -> list[Page]:
    """Show that a number has no third fit."""
    claims = ClaimMaker(obstacles, clue).other_shapes(clue)
    title = say("The {} has no third fit.", number(clue, LOOK))
    return paginate(title, claims, "", *fits)


def what_follows(
    obstacles: Obstacles, title: Text, supposed: Mark, links: Sequence[Link], end: Spot
) -> list[Page]:
    """Show a supposed box failing: all of it on one page, and then the evidence for each link.

    The box must be among the obstacles.
    """
    marks, pages, told, real = [supposed], [], [], obstacles.only_real()
    for index, link in enumerate(links):
        if link.dead_end is not None:
            told.append(wording.consequence(link))
            pages.append(Page(told[-1], (), tuple(marks)))
            obstacles = obstacles.adding(link.cells, link.clue, Nature.CROSSED_OUT)
            continue
        after = obstacles.adding(link.cells, link.clue, Nature.FORCED)
        spots = [*(each.reached or each.clue for each in links[index + 1 :]), end]
        effect = *_effect(obstacles, after, link.clue, spots), "."
        takes = " must take {}" if link.ways == 1 else " needs {}"
        goal = say(" to reach {}", diamond(link.reached, HELPER)) if link.reached else ()
        then = "in any case, " if _holds_among(real, link) else "then "
        subject = say(f"{then}the {{}}".capitalize(), _badge(obstacles, link.clue, end))
        told.append(subject + say(takes, taken(link, SUPPOSED)) + goal + effect)
        ending = _so(link) + say(takes, taken(link, LOOK)) + effect
        pages += _pages(obstacles, link, then, ending, *marks)
        marks.append(taken(link, SUPPOSED))
        obstacles = after
    if isinstance(end, Clue):
        claims = ClaimMaker(obstacles, end, TROUBLE).other_shapes(end)
    else:
        claims = ClaimMaker(obstacles).rivals(end)
    ending = wording.dead_end(end)
    pages += paginate(ending, claims, "", *marks)
    if len(pages) == 1 and not pages[0].sides:
        return [pages[0]._replace(title=title, lines=(ending, *pages[0].lines))]
    if len(links) > MOST_LINKS_A_PAGE:  # each is said on its own page
        told = [(f"{in_words(len(links)).title()} steps follow, one after another.",)]
    return [Page(title, (*told, (*ending, " The next pages show why.")), tuple(marks)), *pages]


def _holds_among(obstacles: Obstacles, link: Link) -> bool:
    """Whether these obstacles alone leave the link's number with as few fits as the link says."""
    if link.reached and obstacles.reaching(link.reached) != {link.clue}:
        return False
    return len(obstacles.fits_of(link.clue, link.reached)) == link.ways


def _badge(obstacles: Obstacles, clue: Clue, end: Spot) -> Mark:
    return number(clue, TROUBLE) if clue == end else ClaimMaker(obstacles).badge(clue)


def _effect(before: Obstacles, after: Obstacles, clue: Clue, spots: Sequence[Spot]) -> Sentence:
    """Say what a number's new cells do to the first later link that they matter to."""

    def name(other: Clue) -> Sentence:
        return ("it",) if other == clue else ("the ", _badge(after, other, spots[-1]))

    for spot in spots:
        if isinstance(spot, Clue):
            if spot != clue and before.fits_of(spot) != after.fits_of(spot):
                return ", which blocks ", *name(spot)
        elif lost := before.reaching(spot) - after.reaching(spot):
            here = diamond(spot, TROUBLE if spot == spots[-1] else HELPER, "here")
            return ", so ", *name(min(lost - {clue} or lost)), " cannot reach ", here
    return ()
