"""A claim is one sentence of a hint's evidence, with the shapes that it draws."""

from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import NamedTuple

from game.engine.model.marks import TROUBLE, Kind, Mark, Page, Sentence, Side, Text

MOST_ON_ONE_BOARD = 2  # more shapes than this cannot be told apart, so each gets a small board
MOST_BOARDS, MOST_SENTENCES = 4, 4  # on one page


class Claim(NamedTuple):
    """Its sentence may speak of several shapes at once."""

    sentence: Sentence
    shapes: tuple[Side, ...] = ()  # each as it would be drawn on a board of its own
    arrows: tuple[Mark, ...] = ()  # any number of these can share a board

    @property
    def has_picture(self) -> bool:
        return bool(self.shapes or self.arrows)


def paginate(title: Text, claims: Iterable[Claim], ending: Text, *always: Mark) -> list[Page]:
    """Share claims among pages with one title. The last page has the ending."""
    groups: list[list[Claim]] = [[]]
    for claim in claims:
        if groups[-1] and claim.has_picture and _is_too_much([*groups[-1], claim]):
            groups.append([])
        groups[-1].append(claim)
    *earlier, last = groups
    pages = [_page(Page(title, (), always), group) for group in earlier]
    return [*pages, _page(Page(title, (ending,) if ending else (), always), last)]


def _is_too_much(claims: Sequence[Claim]) -> bool:
    return len(_sides_of(claims)) > MOST_BOARDS or len(claims) > MOST_SENTENCES


def _sides_of(claims: Sequence[Claim]) -> list[Side]:
    """List a picture for each shape, and one for all the arrows."""
    sides = [side for claim in claims for side in claim.shapes]
    if arrows := tuple(mark for claim in claims for mark in claim.arrows):
        before = takewhile(lambda claim: not claim.arrows, claims)
        sides.insert(sum(len(claim.shapes) for claim in before), Side("Blocked", TROUBLE, arrows))
    return sides


def _is_crowded(blank: Page, sides: Sequence[Side]) -> bool:
    """Whether these pictures could not be told apart on one board, with the page's own marks."""
    outlines = [mark for mark in blank.unspoken if mark.kind in (Kind.SHAPE, Kind.CELLS)]
    has_dots = any(mark.kind is Kind.NEEDED for side in sides for mark in side.marks)
    is_full = len(sides) + max(0, len(outlines) - 1) > MOST_ON_ONE_BOARD
    return len(sides) > 1 and (is_full or has_dots)


def _page(blank: Page, claims: Sequence[Claim]) -> Page:
    """Put claims between a page's title and its lines. Each small board has that page's marks."""
    sides = _sides_of(claims)
    is_crowded = _is_crowded(blank, sides)
    marks = (*blank.unspoken, *(mark for side in sides for mark in side.marks))
    unplaced = Page("", tuple(claim.sentence for claim in claims if not claim.has_picture))
    everywhere = *blank.marks, *unplaced.marks
    apart = (side._replace(marks=(*everywhere, *side.marks)) for side in sides if is_crowded)
    lines = *(claim.sentence for claim in claims), *blank.lines
    return Page(blank.title, lines, marks, sides=tuple(apart))
