"""The sentences (`Claim`) of a hint's explanation, and the code that divides them into pages."""

from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import NamedTuple

from game.engine.model.marks import TROUBLE, Kind, Mark, Page, Sentence, Side, Text

MAX_ON_ONE_BOARD = 2  # with more shapes than this, each shape gets its own small board
MAX_BOARDS, MAX_SENTENCES = 4, 4  # the maximum small boards and sentences on one page


class Claim(NamedTuple):
    """One sentence of a hint's explanation, with the shapes and arrows that illustrate it."""

    sentence: Sentence
    shapes: tuple[Side, ...] = ()  # one small board for each shape that the sentence mentions
    arrows: tuple[Mark, ...] = ()  # arrows to blocked cells, all drawn on the same board

    @property
    def has_picture(self) -> bool:
        return bool(self.shapes or self.arrows)


def paginate(title: Text, claims: Iterable[Claim], ending: Text, *always: Mark) -> list[Page]:
    """Divide the sentences of a hint (`claims`) into pages that all have the same title.

    Every page draws `always` on the board. The last page ends with the text `ending`.
    """
    groups: list[list[Claim]] = [[]]
    for claim in claims:
        if groups[-1] and claim.has_picture and _is_over_one_page([*groups[-1], claim]):
            groups.append([])
        groups[-1].append(claim)
    *earlier, last = groups
    pages = [_make_page(Page(title, (), always), group) for group in earlier]
    return [*pages, _make_page(Page(title, (ending,) if ending else (), always), last)]


def _is_over_one_page(claims: Sequence[Claim]) -> bool:
    return len(_list_sides(claims)) > MAX_BOARDS or len(claims) > MAX_SENTENCES


def _list_sides(claims: Sequence[Claim]) -> list[Side]:
    """Return a small board (`Side`) for each shape in `claims`, and one for all their arrows."""
    sides = [side for claim in claims for side in claim.shapes]
    if arrows := tuple(mark for claim in claims for mark in claim.arrows):
        before = takewhile(lambda claim: not claim.arrows, claims)
        sides.insert(sum(len(claim.shapes) for claim in before), Side("Blocked", TROUBLE, arrows))
    return sides


def _is_crowded(template: Page, sides: Sequence[Side]) -> bool:
    """Return whether the shapes in `sides` are too many to draw clearly on one board.

    The outlines that `template` already draws count too.
    """
    outlines = [mark for mark in template.unspoken if mark.kind in (Kind.SHAPE, Kind.CELLS)]
    has_dots = any(mark.kind is Kind.NEEDED for side in sides for mark in side.marks)
    is_full = len(sides) + max(0, len(outlines) - 1) > MAX_ON_ONE_BOARD
    return len(sides) > 1 and (is_full or has_dots)


def _make_page(template: Page, claims: Sequence[Claim]) -> Page:
    """Return a copy of the page `template`, with the sentences of `claims` before its own lines.

    If one board would be too crowded, each shape gets a small board of its own.
    """
    sides = _list_sides(claims)
    is_crowded = _is_crowded(template, sides)
    marks = (*template.unspoken, *(mark for side in sides for mark in side.marks))
    without_picture = Page("", tuple(claim.sentence for claim in claims if not claim.has_picture))
    shared_marks = *template.marks, *without_picture.marks
    small_boards = (
        side._replace(marks=(*shared_marks, *side.marks)) for side in sides if is_crowded
    )
    lines = *(claim.sentence for claim in claims), *template.lines
    return Page(template.title, lines, marks, sides=tuple(small_boards))
