"""Letters that tell apart the equal numbers of one hint, as in "the 6a would hit the 6b"."""

from collections.abc import Iterable, Sequence
from itertools import cycle
from string import ascii_lowercase

from game.engine.model.marks import Area, Kind, Mark, Page, Sentence, Text, parts_of


def with_letters(pages: Sequence[Page]) -> tuple[Page, ...]:
    """Give a letter to each number that the same badge would show in two places."""
    letters = _letters([mark for page in pages for mark in page.marks if mark.kind is Kind.NUMBER])

    def with_letter(mark: Mark) -> Mark:
        letter = letters.get(mark.area, "") if mark.kind is Kind.NUMBER else ""
        return mark._replace(words=mark.words + letter)

    def lettered(marks: Iterable[Mark]) -> tuple[Mark, ...]:
        return tuple(map(with_letter, marks))

    def in_text(text: Text) -> Sentence:
        return tuple(with_letter(p) if isinstance(p, Mark) else p for p in parts_of(text))

    return tuple(
        Page(
            in_text(page.title),
            tuple(map(in_text, page.lines)),
            lettered(page.unspoken),
            sides=tuple(
                side._replace(caption=in_text(side.caption), marks=lettered(side.marks))
                for side in page.sides
            ),
        )
        for page in pages
    )


def _letters(numbers: Sequence[Mark]) -> dict[Area, str]:
    places: dict[tuple[str, str], set[Area]] = {}
    for mark in numbers:
        places.setdefault((mark.words, mark.tone), set()).add(mark.area)
    twins: dict[str, set[Area]] = {}
    for (words, _), areas in places.items():
        if len(areas) > 1:
            twins.setdefault(words, set()).update(areas)
    return {
        area: letter
        for areas in twins.values()
        for area, letter in zip(sorted(areas), cycle(ascii_lowercase))
    }
