"""The pages of a hint that show why a deduction is true.

A *link* is one deduction from the solver. A *fit* is a rectangle that a clue can still take.
"""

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
from game.engine.model.words import spell_number
from game.rectangula.model import wording
from game.rectangula.model.claims import MAX_BOARDS, Claim, paginate
from game.rectangula.model.descriptions import describe_direction
from game.rectangula.model.evidence import ClaimMaker
from game.rectangula.model.obstacles import ObstacleKind, Obstacles
from game.rectangula.model.pointing import mark_diamond, mark_number, mark_shape, mark_taken
from solvers.rectangula.board import Clue, Spot, spanning
from solvers.rectangula.hints.chains import Link

MAX_FITS_DRAWN = 2 * MAX_BOARDS
MAX_LINKS_PER_PAGE = 2


def explain_deduction(obstacles: Obstacles, link: Link) -> list[Page]:
    """Return the pages that show why a clue must take some cells, without testing a guess."""
    ending = _begin_conclusion(link) + say(" needs {}.", mark_taken(link, LOOK))
    if link.ways == 1:
        others = [rect for rect in obstacles.check_shapes(link.clue) if rect != link.cells]
        way = mark_shape(link.cells, LOOK, words=describe_direction(link.clue, link.cells, others))
        ending = _begin_conclusion(link) + say(" goes {}.", way)
    elif link.reached and link.cells.area == 2:
        ending = _begin_conclusion(link) + say(" needs {}.", mark_diamond(link.reached, LOOK))
    elif not link.reached:
        ending = say("So no other number can have {}.", mark_taken(link, LOOK))
    return _prove_link(obstacles, link, "", ending)


def _begin_conclusion(link: Link) -> Sentence:
    """Return the first words of a conclusion: "So it". If "it" is unclear, name the clue."""
    return say("So the {}", mark_number(link.clue, LOOK)) if link.reached else ("So it",)


def _prove_link(
    obstacles: Obstacles, link: Link, prefix: str, ending: Text, *always: Mark
) -> list[Page]:
    """Return the pages that prove the deduction `link`. Each page draws `always` on the board.

    The title begins with `prefix`, and the last page ends with `ending`.
    """
    clue, maker = link.clue, ClaimMaker(obstacles, link.clue)
    clue_mark, fits = maker.mark_clue(clue), _explain_shared_cells(obstacles, link)
    if link.reached:
        words = f"{prefix}only the {{}} can reach {{}}."
        title = say(words.capitalize(), clue_mark, mark_diamond(link.reached, LOOK))
        claims, span = maker.explain_rivals(link.reached), spanning(clue.cell, link.reached)
        if link.cells != span:
            claims += *fits, *maker.explain_other_shapes_over(clue, link.reached)
        elif min(span.width, span.height) > 1:
            claims.append(
                Claim(say("To get there, the {} also takes the cells between.", clue_mark))
            )
    else:
        how_many = "only one fit" if link.ways == 1 else f"{spell_number(link.ways)} fits"
        title = say(f"{prefix}the {{}} has {how_many}.".capitalize(), clue_mark)
        claims = [*fits, *maker.explain_other_shapes(clue)]
    return paginate(title, claims, ending, *always, mark_taken(link, LOOK))


def _explain_shared_cells(obstacles: Obstacles, link: Link) -> list[Claim]:
    """Return sentences that show that all the clue's possible rectangles cover `link.cells`.

    If there are many rectangles, only the outermost in each direction are drawn.
    """
    fits = obstacles.find_fits(link.clue, link.reached)
    if len(fits) < 2:
        return []
    shown, aside = list(enumerate(fits, 1)), ""
    if len(fits) > MAX_FITS_DRAWN:
        outer = {max(fits, key=lambda fit: fit.corner[axis]) for axis in (0, 1)}
        outer |= {min(fits, key=lambda fit: fit.far_corner[axis]) for axis in (0, 1)}
        shown, aside = [each for each in shown if each[1] in outer], " The outermost are drawn."
    sides = [
        Side(f"Fit {n} of {len(fits)}", HELPER, (mark_shape(fit, HELPER),)) for n, fit in shown
    ]
    opening = f"It has {spell_number(len(fits))} ways to get there. " if link.reached else ""
    every = word("Both" if len(fits) == 2 else f"All {spell_number(len(fits))}", HELPER)
    sentence = say(f"{opening}{{}} take {{}}.{aside}", every, mark_taken(link, LOOK))
    starts = range(0, len(sides), MAX_BOARDS)
    return [Claim(sentence, tuple(sides[start : start + MAX_BOARDS])) for start in starts]


def explain_only_two_fits(obstacles: Obstacles, clue: Clue, *fits: Mark) -> list[Page]:
    """Return the pages that show that `clue` has no rectangle except the two in `fits`."""
    claims = ClaimMaker(obstacles, clue).explain_other_shapes(clue)
    title = say("The {} has no third fit.", mark_number(clue, LOOK))
    return paginate(title, claims, "", *fits)


def explain_what_if(
    obstacles: Obstacles, title: Text, supposed: Mark, links: Sequence[Link], end: Spot
) -> list[Page]:
    """Return the pages that show how a guessed box leaves the clue or cell `end` with no shape.

    A summary comes first, then the proof of each deduction in `links`. `obstacles` must already
    include the guessed box.
    """
    marks, pages, summary, real = [supposed], [], [], obstacles.keep_real()
    for index, link in enumerate(links):
        if link.dead_end is not None:
            summary.append(wording.describe_consequence(link))
            pages.append(Page(summary[-1], (), tuple(marks)))
            obstacles = obstacles.copy_with(link.cells, link.clue, ObstacleKind.CROSSED_OUT)
            continue
        after = obstacles.copy_with(link.cells, link.clue, ObstacleKind.FORCED)
        spots = [*(each.reached or each.clue for each in links[index + 1 :]), end]
        effect = *_describe_effect(obstacles, after, link.clue, spots), "."
        takes = " must take {}" if link.ways == 1 else " needs {}"
        goal = say(" to reach {}", mark_diamond(link.reached, HELPER)) if link.reached else ()
        prefix = "in any case, " if _is_true_with(real, link) else "then "
        subject = say(f"{prefix}the {{}}".capitalize(), _mark_clue(obstacles, link.clue, end))
        summary.append(subject + say(takes, mark_taken(link, SUPPOSED)) + goal + effect)
        ending = _begin_conclusion(link) + say(takes, mark_taken(link, LOOK)) + effect
        pages += _prove_link(obstacles, link, prefix, ending, *marks)
        marks.append(mark_taken(link, SUPPOSED))
        obstacles = after
    if isinstance(end, Clue):
        claims = ClaimMaker(obstacles, end, TROUBLE).explain_other_shapes(end)
    else:
        claims = ClaimMaker(obstacles).explain_rivals(end)
    ending = wording.describe_dead_end(end)
    pages += paginate(ending, claims, "", *marks)
    if len(pages) == 1 and not pages[0].sides:
        return [pages[0]._replace(title=title, lines=(ending, *pages[0].lines))]
    if len(links) > MAX_LINKS_PER_PAGE:  # the summary has no room to list so many deductions
        summary = [(f"{spell_number(len(links)).title()} deductions follow, one by one.",)]
    return [Page(title, (*summary, (*ending, " The next pages show why.")), tuple(marks)), *pages]


def _is_true_with(obstacles: Obstacles, link: Link) -> bool:
    """Return whether the deduction `link` still holds if only `obstacles` block any cells."""
    if link.reached and obstacles.find_clues_reaching(link.reached) != {link.clue}:
        return False
    return len(obstacles.find_fits(link.clue, link.reached)) == link.ways


def _mark_clue(obstacles: Obstacles, clue: Clue, end: Spot) -> Mark:
    """Return a highlight for `clue`. It is red if `clue` is `end`, which has no shape left."""
    return mark_number(clue, TROUBLE) if clue == end else ClaimMaker(obstacles).mark_clue(clue)


def _describe_effect(
    before: Obstacles, after: Obstacles, clue: Clue, spots: Sequence[Spot]
) -> Sentence:
    """Return words such as ", which blocks the 4", for the effect of the new cells of `clue`.

    The words are about the first clue or cell in `spots` that has fewer choices in `after`.
    """

    def name_clue(other: Clue) -> Sentence:
        return ("it",) if other == clue else ("the ", _mark_clue(after, other, spots[-1]))

    for spot in spots:
        if isinstance(spot, Clue):
            if spot != clue and before.find_fits(spot) != after.find_fits(spot):
                return ", which blocks ", *name_clue(spot)
        elif lost := before.find_clues_reaching(spot) - after.find_clues_reaching(spot):
            here = mark_diamond(spot, TROUBLE if spot == spots[-1] else HELPER, "here")
            return ", so ", *name_clue(min(lost - {clue} or lost)), " cannot reach ", here
    return ()
