"""Letters that tell apart the equal numbers of one hint, as in "the 6a would hit the 6b"."""

from collections.abc import Mapping, Sequence
from itertools import cycle
from string import ascii_lowercase

from game.engine.model.marks import HELPER, Area, Kind, Mark, Page, Sentence, Text, parts_of


def with_letters(pages: Sequence[Page]) -> tuple[Page, ...]:
    """Give a letter to each number that the pages show in two places, and one tone on each page.

    The letters follow the order in which the sentences name the numbers.
    """
    places: dict[str, list[Area]] = {}
    as_spoken = (mark for page in pages for mark in page._replace(unspoken=()).marks + page.marks)
    for mark in (each for each in as_spoken if each.kind is Kind.NUMBER):
        places.setdefault(mark.words, []).append(mark.area)
    letters = {
        area: letter
        for areas in places.values()
        for area, letter in zip(dict.fromkeys(areas), cycle(ascii_lowercase))
        if len(set(areas)) > 1
    }
    return tuple(_lettered(page, letters) for page in pages)


def _lettered(page: Page, letters: Mapping[Area, str]) -> Page:
    tones = {m.area: m.tone for m in page.marks if m.kind is Kind.NUMBER and m.tone != HELPER}

    def badge(mark: Mark) -> Mark:
        if mark.kind is not Kind.NUMBER:
            return mark
        tone = tones.get(mark.area, HELPER) if mark.tone == HELPER else mark.tone
        return mark._replace(words=mark.words + letters.get(mark.area, ""), tone=tone)

    def in_text(text: Text) -> Sentence:
        return tuple(badge(part) if isinstance(part, Mark) else part for part in parts_of(text))

    sides = tuple(
        side._replace(caption=in_text(side.caption), marks=tuple(map(badge, side.marks)))
        for side in page.sides
    )
    lines, unspoken = tuple(map(in_text, page.lines)), tuple(map(badge, page.unspoken))
    return Page(in_text(page.title), lines, unspoken, sides=sides)
