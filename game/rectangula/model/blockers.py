"""Why a number has only one fit: its other shapes, and what blocks each."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice

from game.rectangula.model.marks import HELPER, SUBJECT, Mark, Sentence, cells, number, say, shape
from game.rectangula.model.refusals import rectangles_round
from game.rectangula.model.steps import MOST_CASES
from solvers.rectangula.board import (
    Board,
    Clue,
    Rect,
    cells_of,
    contains,
    holds,
    overlap,
    shared_part,
    spanning,
)

MOST_LOOKED_AT = 400


def blocked_shapes(
    board: Board, drawn: Sequence[Rect], notes: Sequence[Rect], clue: Clue, fit: Rect
) -> tuple[Sentence, ...]:
    """A sentence for each shape; or, if there are many, one for each thing that blocks some."""
    others = (rect for rect in rectangles_round(board, clue) if rect != fit)
    shapes = list(islice(others, MOST_LOOKED_AT))
    if not shapes:
        return ()
    reach = spanning(*(corner for rect in shapes for corner in (rect.corner, rect.far_corner)))
    boxed = {cell for rect in drawn for cell in cells_of(rect)} | {clue.cell}
    things = [spanning(other.cell) for other in board.clues if other.cell not in boxed]
    things += *drawn, *notes
    blocked_by = {
        thing: [rect for rect in shapes if overlap(rect, thing) and not _obeys(rect, thing, clue)]
        for thing in things
        if overlap(thing, reach)
    }
    # A block that is only just in trouble is the one that a player would have tried.
    troubles: Counter[Rect] = Counter()
    for thing, rects in blocked_by.items():
        troubles.update({rect: shared_part(rect, thing).area for rect in rects})
    cases: list[Sentence] = []
    one_each, left = len(shapes) <= MOST_CASES, set(shapes)
    while left and blocked_by and len(cases) < MOST_CASES + 2:
        thing = max(blocked_by, key=lambda thing: len(left.intersection(blocked_by[thing])))
        group = sorted(
            left.intersection(blocked_by.pop(thing)),
            key=lambda rect: (troubles[rect], abs(rect.width - rect.height), rect),
        )
        left -= set(group)
        verb, blocker = _blocker(board, clue, thing, thing in notes, thing in drawn)
        for rect in group if one_each else group[:1]:
            mark = shape(rect, SUBJECT, None if verb == "misses" else thing, "This shape")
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
