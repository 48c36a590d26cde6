"""The search for *clashes*: places where a box that the player is only testing breaks a rule."""

from collections.abc import Iterator, Sequence

from game.engine.model.marks import HELPER, SUPPOSED, TROUBLE, Kind, Mark, Sentence, say
from game.engine.model.words import spell_number
from game.rectangula.model.attempt import RectangulaAttempt
from game.rectangula.model.pointing import mark_needed, mark_number, mark_shape
from solvers.rectangula.board import UNKNOWN, Rect, contains, overlap, rect_name, shared_part


def mark_supposed_boxes(attempt: RectangulaAttempt, clashes: Sequence[Sentence]) -> list[Mark]:
    """Return drawings of the pencil boxes and their errors. The first box is labelled "if"."""
    marks = [_mark_box(attempt, rect) for rect in attempt.supposed]
    marks[:1] = [first._replace(label="if") for first in marks[:1]]
    parts = (part for sentence in clashes for part in sentence)
    return marks + [part for part in parts if isinstance(part, Mark) and part.tone == TROUBLE]


def _mark_box(attempt: RectangulaAttempt, rect: Rect) -> Mark:
    """Return the outline of a pencil box. If the box is too small for its clue, return dots."""
    clues = attempt.board.list_clues(rect)
    if len(clues) == 1 and rect.area < clues[0].area:
        return mark_needed(clues[0], rect, SUPPOSED)
    return mark_shape(rect, SUPPOSED)


def find_clashes(attempt: RectangulaAttempt) -> Iterator[Sentence]:
    """Yield a sentence for each rule that a pencil box breaks, starting with the newest box."""
    real = *attempt.rects, *attempt.notes
    for index, rect in reversed(list(enumerate(attempt.supposed))):
        clues, this = attempt.board.list_clues(rect), mark_shape(rect, TROUBLE, words="This shape")
        if len(clues) != 1:
            held = f"{spell_number(len(clues))} numbers" if clues else "no number"
            yield say(f"{{}} holds {held}. Each holds exactly one.", this)
            continue
        owner = mark_number(clues[0], HELPER)
        if clues[0].area != UNKNOWN and rect.area > clues[0].area:
            yield say(f"{{}} has {rect.area} cells, too many for the {{}}.", this, owner)
        for other in (*real, *attempt.supposed[:index]):
            if overlap(rect, other) and not (other in attempt.notes and contains(rect, other)):
                shared = shared_part(rect, other)
                here = Mark(Kind.CROSS, shared, TROUBLE, "here", rect_name(shared))
                yield say("The {} runs into another box {}.", owner, here)
