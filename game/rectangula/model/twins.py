"""Letters that distinguish equal numbers in one hint, as in "the 6a would hit the 6b"."""

from collections.abc import Mapping, Sequence
from itertools import cycle
from string import ascii_lowercase

from game.engine.model.marks import HELPER, Area, Kind, Mark, Page, Sentence, Text, split_parts


def add_letters(pages: Sequence[Page]) -> tuple[Page, ...]:
    """Return a hint's pages with letters added to equal clues: two 6s become "6a" and "6b".

    The letters follow the order in which the sentences name the clues.
    """
    places: dict[str, list[Area]] = {}
    marks_in_order = (
        mark for page in pages for mark in page._replace(unspoken=()).marks + page.marks
    )
    for mark in (each for each in marks_in_order if each.kind is Kind.NUMBER):
        places.setdefault(mark.words, []).append(mark.area)
    letters = {
        area: letter
        for areas in places.values()
        for area, letter in zip(dict.fromkeys(areas), cycle(ascii_lowercase))
        if len(set(areas)) > 1
    }
    return tuple(_add_letters_to_page(page, letters) for page in pages)


def _add_letters_to_page(page: Page, letters: Mapping[Area, str]) -> Page:
    """Return the page with `letters` added to its clues, and with one colour for each clue."""
    tones = {m.area: m.tone for m in page.marks if m.kind is Kind.NUMBER and m.tone != HELPER}

    def update_mark(mark: Mark) -> Mark:
        if mark.kind is not Kind.NUMBER:
            return mark
        tone = tones.get(mark.area, HELPER) if mark.tone == HELPER else mark.tone
        return mark._replace(words=mark.words + letters.get(mark.area, ""), tone=tone)

    def update_text(text: Text) -> Sentence:
        return tuple(
            update_mark(part) if isinstance(part, Mark) else part for part in split_parts(text)
        )

    sides = tuple(
        side._replace(caption=update_text(side.caption), marks=tuple(map(update_mark, side.marks)))
        for side in page.sides
    )
    lines, unspoken = tuple(map(update_text, page.lines)), tuple(map(update_mark, page.unspoken))
    return Page(update_text(page.title), lines, unspoken, sides=sides)
