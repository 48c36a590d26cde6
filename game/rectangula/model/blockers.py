"""Why a number cannot take a shape: what blocks it. Hints and the film both tell of that."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, product

from game.engine.model.marks import HELPER, LOOK, TROUBLE, Mark, Sentence, say
from game.rectangula.model.pointing import cells, number, shape
from solvers.rectangula.board import (
    Board,
    Clue,
    Rect,
    cells_of,
    contains,
    holds,
    overlap,
    shapes,
    shared_part,
    spanning,
)

MOST_LOOKED_AT = 400
MOST_CASES = 6


def rectangles_round(board: Board, clue: Clue) -> Iterator[Rect]:
    for width, height in shapes(clue.area, board.rows, board.cols):
        tops = range(max(0, clue.row - height + 1), min(clue.row, board.rows - height) + 1)
        lefts = range(max(0, clue.col - width + 1), min(clue.col, board.cols - width) + 1)
        yield from (Rect(top, left, width, height) for top, left in product(tops, lefts))


def overlaps(board: Board, drawn: Sequence[Rect], clue: Clue) -> list[Sentence]:
    """For each shape that only drawn rectangles block, the first that did. The latest come last."""
    others = {other.cell: other for other in board.clues if other != clue}
    found = []
    for rect in islice(rectangles_round(board, clue), MOST_LOOKED_AT):
        met = [index for index, each in enumerate(drawn) if overlap(rect, each)]
        if met and others.keys().isdisjoint(cells_of(rect)):
            found.append((met[0], rect))
    said = []
    for index, rect in sorted(found):
        owner = next(others[each] for each in cells_of(drawn[index]) if each in others)
        tone, aside = (LOOK, ", which was just placed") if index == len(drawn) - 1 else (HELPER, "")
        this = shape(rect, TROUBLE, drawn[index], "This shape")
        said.append(say(f"{{}} would overlap the {{}}{aside}.", this, number(owner, tone)))
    return said


def blocked_shapes(
    board: Board, drawn: Sequence[Rect], notes: Sequence[Rect], clue: Clue, fit: Rect | None
) -> tuple[Sentence, ...]:
    """A sentence for each shape; or, if there are many, one for each thing that blocks some."""
    others = (rect for rect in rectangles_round(board, clue) if rect != fit)
    blocked = list(islice(others, MOST_LOOKED_AT))
    if not blocked:
        return ()
    reach = spanning(*(corner for rect in blocked for corner in (rect.corner, rect.far_corner)))
    boxed = {cell for rect in drawn for cell in cells_of(rect)} | {clue.cell}
    things = [spanning(other.cell) for other in board.clues if other.cell not in boxed]
    things += *drawn, *notes
    blocked_by = {
        thing: [rect for rect in blocked if overlap(rect, thing) and not _obeys(rect, thing, clue)]
        for thing in things
        if overlap(thing, reach)
    }
    # A block that is only just in trouble is the one that a player would have tried.
    troubles: Counter[Rect] = Counter()
    for thing, rects in blocked_by.items():
        troubles.update({rect: shared_part(rect, thing).area for rect in rects})
    cases: list[Sentence] = []
    one_each, left = len(blocked) <= MOST_CASES, set(blocked)
    while left and blocked_by and len(cases) < MOST_CASES + 2:
        thing = max(blocked_by, key=lambda thing: len(left.intersection(blocked_by[thing])))
        group = sorted(
            left.intersection(blocked_by.pop(thing)),
            key=lambda rect: (troubles[rect], abs(rect.width - rect.height), rect),
        )
        left -= set(group)
        verb, blocker = _blocker(board, clue, thing, thing in notes, thing in drawn)
        for rect in group if one_each else group[:1]:
            mark = shape(rect, TROUBLE, None if verb == "misses" else thing, "This shape")
            more = "" if one_each or len(group) == 1 else ", as others do"
            cases.append(say(f"{{}} {verb} {{}}{more}.", mark, blocker))
    return tuple(cases)


def _obeys(rect: Rect, thing: Rect, clue: Clue) -> bool:
    """A number's own note blocks only the shapes that leave some of it out."""
    return holds(thing, clue.cell) and contains(rect, thing)


def _blocker(
    board: Board, clue: Clue, thing: Rect, is_note: bool, is_drawn: bool
) -> tuple[str, Mark]:
    if is_note and holds(thing, clue.cell):
        return "misses", cells(thing, HELPER, "part of its note")
    if is_note or is_drawn:
        return "runs into", cells(thing, HELPER, "this note" if is_note else "this rectangle")
    other = next(other for other in board.clues if other.cell == thing.corner)
    verb = "runs into the other" if other.area == clue.area else "runs into the"
    return verb, number(other, HELPER)
