"""Where a player's supposed boxes break a rule."""

from collections.abc import Iterator, Sequence

from game.engine.model.marks import HELPER, SUPPOSED, TROUBLE, Kind, Mark, Sentence, say
from game.engine.model.words import in_words
from game.rectangula.model.attempt import RectangulaAttempt
from game.rectangula.model.pointing import needed, number, shape
from solvers.rectangula.board import UNKNOWN, Rect, contains, overlap, rect_name, shared_part


def supposed_marks(attempt: RectangulaAttempt, clashes: Sequence[Sentence]) -> list[Mark]:
    """Make a mark for each supposed box and for each clash. The first box has a label."""
    marks = [_mark_of(attempt, rect) for rect in attempt.supposed]
    marks[:1] = [first._replace(label="if") for first in marks[:1]]
    parts = (part for sentence in clashes for part in sentence)
    return marks + [part for part in parts if isinstance(part, Mark) and part.tone == TROUBLE]


def _mark_of(attempt: RectangulaAttempt, rect: Rect) -> Mark:
    clues = attempt.board.clues_in(rect)
    if len(clues) == 1 and rect.area < clues[0].area:
        return needed(clues[0], rect, SUPPOSED)
    return shape(rect, SUPPOSED)


def find_clashes(attempt: RectangulaAttempt) -> Iterator[Sentence]:
    """Yield a sentence for each supposed box that breaks a rule, the latest first."""
    real = *attempt.rects, *attempt.notes
    for index, rect in reversed(list(enumerate(attempt.supposed))):
        clues, this = attempt.board.clues_in(rect), shape(rect, TROUBLE, words="This shape")
        if len(clues) != 1:
            held = f"{in_words(len(clues))} numbers" if clues else "no number"
            yield say(f"{{}} holds {held}. Each holds exactly one.", this)
            continue
        owner = number(clues[0], HELPER)
        if clues[0].area != UNKNOWN and rect.area > clues[0].area:
            yield say(f"{{}} has {rect.area} cells, too many for the {{}}.", this, owner)
        for other in (*real, *attempt.supposed[:index]):
            if overlap(rect, other) and not (other in attempt.notes and contains(rect, other)):
                shared = shared_part(rect, other)
                here = Mark(Kind.CROSS, shared, TROUBLE, "here", rect_name(shared))
                yield say("The {} runs into another box {}.", owner, here)
