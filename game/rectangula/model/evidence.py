"""The evidence for a hint: why a number has no other shape, and why no other reaches a cell."""

from collections.abc import Sequence
from typing import NamedTuple

from game.engine.model.marks import (
    HELPER,
    LOOK,
    SUPPOSED,
    TROUBLE,
    Kind,
    Mark,
    Sentence,
    Side,
    say,
    word,
)
from game.engine.model.words import in_words
from game.rectangula.model.claims import MOST_BOARDS, MOST_ON_ONE_BOARD, Claim
from game.rectangula.model.descriptions import ANY_OTHER, describe
from game.rectangula.model.obstacles import (
    Causes,
    Nature,
    Obstacle,
    Obstacles,
    fewest_obstacles,
    misfits,
)
from game.rectangula.model.pointing import cell, needed, number, shape
from solvers.cells import Cell
from solvers.pauses import allow_pause
from solvers.rectangula.board import UNKNOWN, Clue, Rect, shared_part, spanning

NEXT_TO, NEAR = 2, 5  # steps from a cell: a rival is always shown, or is if it is among the nearest
NEAREST = 2
POSSESSIVES = {
    Nature.BOX: "’s box",
    Nature.SUPPOSED: "’s box",
    Nature.NOTE: "’s note",
    Nature.FORCED: "’s cells",
}


class ClaimMaker(NamedTuple):
    """It makes the claims of one position, for pages that are about the `subject`."""

    obstacles: Obstacles
    subject: Clue | None = None
    tone: str = LOOK  # of the subject

    def badge(self, clue: Clue) -> Mark:
        """Point at a number, in the tone that it has all through a page."""
        if clue == self.subject:
            return number(clue, self.tone)
        return number(clue, SUPPOSED if self.obstacles.is_supposed(clue) else HELPER)

    def other_shapes(self, clue: Clue) -> list[Claim]:
        """Say why a number has no more fits than it has, with as few shapes drawn as will do."""
        groups = describe(self.obstacles, clue)
        is_crowded = sum(len(group.causes) for group in groups) > MOST_ON_ONE_BOARD
        claims = self._must_keep(clue)
        if clue.area == UNKNOWN:
            claims.append(Claim(("Another shape would overlap something, or leave a gap.",)))
        elif not groups:
            other = "other " if self.obstacles.fits_of(clue) else ""
            claims.append(Claim((f"Any {other}shape would go off the board.",)))
        for words, causes, wall in groups:
            if is_crowded and wall:
                arrow = Mark(Kind.JUMP, spanning(wall), TROUBLE, other=spanning(clue.cell))
                marks = arrow, cell(wall, TROUBLE), *(self.badge(each.owner) for each in causes)
                sentence = word(words, TROUBLE), ", it would ", *self._harm(clue, causes), "."
                claims.append(Claim(sentence, arrows=marks))
            else:
                opening = say("{}, it", word(words, TROUBLE))
                caption = () if words == ANY_OTHER.words else opening
                claims += self._blocked(clue, causes, opening, caption)
        return claims

    def other_shapes_over(self, clue: Clue, at: Cell) -> list[Claim]:
        """Say why a number has no more fits over a cell than it has."""
        causes = fewest_obstacles(misfits(self.obstacles.shapes_of(clue, at)))
        opening = say("To get there {}, the {}", word("any other way", TROUBLE), self.badge(clue))
        return [*self._must_keep(clue), *self._blocked(clue, causes, opening, ())]

    def _own_cells(self, clue: Clue) -> tuple[Mark, ...]:
        """A mark for the cells that a number has already, if it has any but its own."""
        own = self.obstacles.owned_by(clue)
        is_real = all(each.is_real for each in self.obstacles.all if each.owner == clue)
        words = "its note" if is_real else "the cells that it needs"
        return (needed(clue, own, HELPER)._replace(words=words),) if own.area > 1 else ()

    def _must_keep(self, clue: Clue) -> list[Claim]:
        badge = self.badge(clue)
        return [Claim(say("The {} must keep {}.", badge, own)) for own in self._own_cells(clue)]

    def rivals(self, at: Cell) -> list[Claim]:
        """Say why the numbers near a cell, apart from the subject, cannot reach it.

        The nearest are shown, and any other that seems able to get there.
        """
        others = [clue for clue in self.obstacles.open_clues() if clue != self.subject]
        others.sort(key=lambda clue: _steps(clue.cell, at))
        nearest = [clue for clue in others[:NEAREST] if _steps(clue.cell, at) <= NEAR]
        shown = [clue for clue in others if clue in nearest or self._seems_able(clue, at)]
        claims = [claim for clue in shown for claim in self._rival(clue, at)]
        if len(shown) < len(others):
            claims.append(
                Claim((f"The {'rest' if claims else 'others'} are too far, or cut off.",))
            )
        return claims or [Claim(("Every other number has its box.",))]

    def _seems_able(self, clue: Clue, at: Cell) -> bool:
        allow_pause()
        if _steps(clue.cell, at) <= (NEAR if clue.area == UNKNOWN else NEXT_TO):
            return True
        return not _is_too_far(clue, at) and self.obstacles.has_clear_way(clue, at)

    def _rival(self, clue: Clue, at: Cell) -> list[Claim]:
        """Say why a number cannot reach a cell."""
        badge, span, own = self.badge(clue), self.obstacles.span_to(clue, at), self._own_cells(clue)
        if clue.area != UNKNOWN and _is_too_far(clue, at):  # its note makes no difference
            span, own = spanning(clue.cell, at), ()
        name = subject = say("The {}", badge)
        for mark in own:
            subject += say(", with {},", mark)
        if clue.area == UNKNOWN:  # whatever shape it takes to get there has the cells between
            stopped = misfits(self.obstacles.what_stops(clue, [span]))
        else:
            stopped = self.obstacles.shapes_of(clue, at)
        if stopped:
            return self._blocked(clue, fewest_obstacles(stopped), subject, name)
        if clue.area == UNKNOWN:
            return [Claim((*subject, " would be the wrong size for the cells that are left."))]
        dots = needed(clue, span, TROUBLE)._replace(words=f"{in_words(span.area)} cells")
        if own:  # the red dots are drawn over its own
            subject = *name, f", with {own[0].words},"
        if stops := self.obstacles.stopping(clue, span):
            return [self._cut_off(clue, subject, dots._replace(words="its way"), stops)]
        if span.area > clue.area:
            words, caption = " is too small: it would need {}.", f" would need {span.area} cells"
        elif all(clue.area % side for side in range(2, clue.area)):
            words, caption = " is always a line, so it cannot have these {}.", " is always a line"
        else:
            words, caption = " has no shape with these {}.", " has no such shape"
        side = Side((*name, caption), TROUBLE, (dots, badge))
        return [Claim(subject + say(words, dots), (side,))]

    def _cut_off(
        self, clue: Clue, subject: Sentence, way: Mark, stops: Sequence[Obstacle]
    ) -> Claim:
        """Say what a number would meet first on its way to a cell."""
        met = {_nearest_cell(shared_part(Rect(*way.area), s.cells), clue.cell): s for s in stops}
        first = min(met, key=lambda at: _steps(clue.cell, at))
        marks = way, cell(first, TROUBLE), self.badge(clue), self.badge(met[first].owner)
        caption = "The ", self.badge(clue), " hits ", *self._name(met[first])
        too_small = " is too small, and" if Rect(*way.area).area > clue.area else ""
        sentence = *subject, f"{too_small} would hit ", *self._name(met[first]), " on ", way, "."
        return Claim(sentence, (Side(caption, TROUBLE, marks),))

    def _blocked(
        self, clue: Clue, causes: Causes, opening: Sentence, subject: Sentence
    ) -> list[Claim]:
        """Say what some shapes would hit, a page of them at a time. Captions have the `subject`."""
        claims: list[Claim] = []
        for start in range(0, len(causes), MOST_BOARDS):
            some = dict(list(causes.items())[start : start + MOST_BOARDS])
            sentence = *(("Or it",) if claims else opening), " would ", *self._harm(clue, some), "."
            claims.append(Claim(sentence, self._sides(clue, some, subject)))
        return claims

    def _sides(self, clue: Clue, causes: Causes, subject: Sentence) -> tuple[Side, ...]:
        """Draw each cause's example, with a cross where it first meets the obstacle."""
        sides = []
        for obstacle, rect in causes.items():
            name = subject or ("Like this, it",)
            caption, hit = (*name, " is crossed out"), None
            if obstacle.owner != clue:
                caption = (*name, " hits ", *self._name(obstacle))
                hit = spanning(_nearest_cell(shared_part(rect, obstacle.cells), clue.cell))
            marks = shape(rect, TROUBLE, hit), self.badge(clue), self.badge(obstacle.owner)
            sides.append(Side(caption, TROUBLE, (*self._own_cells(clue), *marks)))
        return tuple(sides)

    def _name(self, obstacle: Obstacle) -> Sentence:
        return "the ", self.badge(obstacle.owner), POSSESSIVES.get(obstacle.nature, "")

    def _harm(self, clue: Clue, causes: Causes) -> Sentence:
        """Say what a number's shapes would do to these obstacles, as in "hit the 4 or the 6"."""
        names = [self._name(each) for each in causes if each.owner != clue]
        phrases: list[Sentence] = [("hit ", *_either(names))] if names else []
        if len(names) < len(causes):
            phrases.append(("take a shape that is crossed out",))
        return _either(phrases)


def _either(phrases: Sequence[Sentence]) -> Sentence:
    said = phrases[0]
    for count, phrase in enumerate(phrases[1:], 2):
        separator = " or " if count == len(phrases) else ", "
        said += separator, *phrase
    return said


def _nearest_cell(rect: Rect, at: Cell) -> Cell:
    (top, left), (bottom, right) = rect.corner, rect.far_corner
    return min(max(at[0], top), bottom), min(max(at[1], left), right)


def _is_too_far(clue: Clue, at: Cell) -> bool:
    return spanning(clue.cell, at).area > clue.area


def _steps(start: Cell, end: Cell) -> int:
    return abs(start[0] - end[0]) + abs(start[1] - end[1])
