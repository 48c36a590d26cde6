"""The sentences that prove a hint: why a clue has no other shape, or cannot reach a cell.

A *fit* is a shape that a clue can still take. A *rival* is another clue that is near that cell.
"""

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
from game.engine.model.words import spell_number
from game.rectangula.model.claims import MAX_BOARDS, MAX_ON_ONE_BOARD, Claim
from game.rectangula.model.descriptions import ANY_OTHER, group_misfits
from game.rectangula.model.obstacles import (
    Causes,
    Obstacle,
    ObstacleKind,
    Obstacles,
    choose_obstacles,
    keep_blocked,
)
from game.rectangula.model.pointing import mark_cell, mark_needed, mark_number, mark_shape
from solvers.cells import Cell
from solvers.pauses import allow_pause
from solvers.rectangula.board import UNKNOWN, Clue, Rect, shared_part, spanning

# When only one clue can reach a cell, these limits decide which other clues the hint explains.
VERY_NEAR = 2  # every clue within this many cells is explained
NEAR = 5  # within this many cells, the nearest clues and all ? clues are explained
NEAREST_COUNT = 2  # a hint explains this many of the nearest clues, if they are within NEAR cells
POSSESSIVES = {
    ObstacleKind.BOX: "’s box",
    ObstacleKind.SUPPOSED: "’s box",
    ObstacleKind.NOTE: "’s note",
    ObstacleKind.FORCED: "’s cells",
}


class ClaimMaker(NamedTuple):
    """A builder of the sentences that explain a hint. Each `Claim` is a sentence with pictures."""

    obstacles: Obstacles
    subject: Clue | None = None  # the clue that the hint is about
    tone: str = LOOK  # the colour that highlights the clue `subject`

    def mark_clue(self, clue: Clue) -> Mark:
        """Return a highlight for `clue`. `self.subject` and a tested clue have special colours."""
        if clue == self.subject:
            return mark_number(clue, self.tone)
        return mark_number(clue, SUPPOSED if self.obstacles.is_supposed(clue) else HELPER)

    def explain_other_shapes(self, clue: Clue) -> list[Claim]:
        """Return sentences that explain why each blocked shape of `clue` is impossible."""
        groups = group_misfits(self.obstacles, clue)
        is_crowded = sum(len(group.causes) for group in groups) > MAX_ON_ONE_BOARD
        claims = self._explain_own_cells(clue)
        if clue.area == UNKNOWN:
            claims.append(Claim(("Another shape would overlap something, or leave a gap.",)))
        elif not groups:
            other = "other " if self.obstacles.find_fits(clue) else ""
            claims.append(Claim((f"Any {other}shape would go off the board.",)))
        for words, causes, wall in groups:
            if is_crowded and wall:
                arrow = Mark(Kind.JUMP, spanning(wall), TROUBLE, other=spanning(clue.cell))
                owners = (self.mark_clue(each.owner) for each in causes)
                hits = self._describe_hits(clue, causes)
                sentence = word(words, TROUBLE), ", it would ", *hits, "."
                claims.append(Claim(sentence, arrows=(arrow, mark_cell(wall, TROUBLE), *owners)))
            else:
                opening = say("{}, it", word(words, TROUBLE))
                caption = () if words == ANY_OTHER.words else opening
                claims += self._explain_blocked(clue, causes, opening, caption)
        return claims

    def explain_other_shapes_over(self, clue: Clue, at: Cell) -> list[Claim]:
        """Return sentences that explain what blocks some shapes of `clue` that cover `at`."""
        causes = choose_obstacles(keep_blocked(self.obstacles.check_shapes(clue, at)))
        opening = say(
            "To get there {}, the {}", word("any other way", TROUBLE), self.mark_clue(clue)
        )
        return [*self._explain_own_cells(clue), *self._explain_blocked(clue, causes, opening, ())]

    def _mark_own_cells(self, clue: Clue) -> tuple[Mark, ...]:
        """Return a tuple with one drawing: dots on the cells that `clue` is known to have.

        The tuple is empty if the clue has only its own cell.
        """
        own = self.obstacles.find_own_cells(clue)
        is_real = all(each.is_real for each in self.obstacles.all if each.owner == clue)
        words = "its note" if is_real else "the cells that it needs"
        return (mark_needed(clue, own, HELPER)._replace(words=words),) if own.area > 1 else ()

    def _explain_own_cells(self, clue: Clue) -> list[Claim]:
        """Return a sentence that says that `clue` must keep its known cells, if it has any."""
        clue_mark = self.mark_clue(clue)
        return [
            Claim(say("The {} must keep {}.", clue_mark, own)) for own in self._mark_own_cells(clue)
        ]

    def explain_rivals(self, at: Cell) -> list[Claim]:
        """Return sentences that explain why no clue except `self.subject` can reach the cell `at`.

        Only the nearest clues, and clues that seem able to reach the cell, get their own sentence.
        """
        others = [clue for clue in self.obstacles.list_open_clues() if clue != self.subject]
        others.sort(key=lambda clue: _distance(clue.cell, at))
        nearest = [clue for clue in others[:NEAREST_COUNT] if _distance(clue.cell, at) <= NEAR]
        shown = [clue for clue in others if clue in nearest or self._is_likely_rival(clue, at)]
        claims = [claim for clue in shown for claim in self._explain_rival(clue, at)]
        if len(shown) < len(others):
            claims.append(
                Claim((f"The {'rest' if claims else 'others'} are too far, or cut off.",))
            )
        return claims or [Claim(("Every other number has its box.",))]

    def _is_likely_rival(self, clue: Clue, at: Cell) -> bool:
        """Return whether a player might think that `clue` can reach the cell `at`."""
        allow_pause()
        if _distance(clue.cell, at) <= (NEAR if clue.area == UNKNOWN else VERY_NEAR):
            return True
        return not _is_too_far(clue, at) and self.obstacles.has_clear_way(clue, at)

    def _explain_rival(self, clue: Clue, at: Cell) -> list[Claim]:
        """Return sentences that explain why `clue` cannot reach the cell `at`."""
        clue_mark = self.mark_clue(clue)
        span = self.obstacles.find_span_to(clue, at)
        own = self._mark_own_cells(clue)
        # If the clue is too far from `at`, the cells that it already has do not matter.
        if clue.area != UNKNOWN and _is_too_far(clue, at):
            span, own = spanning(clue.cell, at), ()
        name = subject = say("The {}", clue_mark)
        for mark in own:
            subject += say(", with {},", mark)
        if clue.area == UNKNOWN:  # any shape that reaches the cell must cover all of `span`
            stopped = keep_blocked(self.obstacles.map_blockers(clue, [span]))
        else:
            stopped = self.obstacles.check_shapes(clue, at)
        if stopped:
            return self._explain_blocked(clue, choose_obstacles(stopped), subject, name)
        if clue.area == UNKNOWN:
            return [Claim((*subject, " would be the wrong size for the cells that are left."))]
        dots = mark_needed(clue, span, TROUBLE)._replace(words=f"{spell_number(span.area)} cells")
        if own:  # the red dots would hide the clue's known cells, so name those only in words
            subject = *name, f", with {own[0].words},"
        if stops := self.obstacles.find_blockers(clue, span):
            return [self._explain_cut_off(clue, subject, dots._replace(words="its way"), stops)]
        if span.area > clue.area:
            words, caption = " is too small: it would need {}.", f" would need {span.area} cells"
        elif all(clue.area % side for side in range(2, clue.area)):
            words, caption = " is always a line, so it cannot have these {}.", " is always a line"
        else:
            words, caption = " has no shape with these {}.", " has no such shape"
        side = Side((*name, caption), TROUBLE, (dots, clue_mark))
        return [Claim(subject + say(words, dots), (side,))]

    def _explain_cut_off(
        self, clue: Clue, subject: Sentence, way: Mark, stops: Sequence[Obstacle]
    ) -> Claim:
        """Return a sentence that names the first obstacle that `clue` would hit inside `way`."""
        span, clue_mark = Rect(*way.area), self.mark_clue(clue)
        obstacle_at = {_nearest_cell(shared_part(span, s.cells), clue.cell): s for s in stops}
        first = min(obstacle_at, key=lambda at: _distance(clue.cell, at))
        obstacle_name = self._name_obstacle(obstacle_at[first])
        marks = way, mark_cell(first, TROUBLE), clue_mark, self.mark_clue(obstacle_at[first].owner)
        caption = "The ", clue_mark, " hits ", *obstacle_name
        too_small = " is too small, and" if span.area > clue.area else ""
        sentence = *subject, f"{too_small} would hit ", *obstacle_name, " on ", way, "."
        return Claim(sentence, (Side(caption, TROUBLE, marks),))

    def _explain_blocked(
        self, clue: Clue, causes: Causes, opening: Sentence, subject: Sentence
    ) -> list[Claim]:
        """Return sentences, one per page, that say which obstacles the shapes of `clue` would hit.

        The first sentence begins with `opening`. Each picture's caption begins with `subject`.
        """
        claims: list[Claim] = []
        for start in range(0, len(causes), MAX_BOARDS):
            some = dict(list(causes.items())[start : start + MAX_BOARDS])
            first_words = ("Or it",) if claims else opening
            sentence = *first_words, " would ", *self._describe_hits(clue, some), "."
            claims.append(Claim(sentence, self._make_sides(clue, some, subject)))
        return claims

    def _make_sides(self, clue: Clue, causes: Causes, subject: Sentence) -> tuple[Side, ...]:
        """Return a small board for each obstacle, which shows a shape that hits the obstacle."""
        sides = []
        for obstacle, rect in causes.items():
            name = subject or ("Like this, it",)
            caption, hit = (*name, " is crossed out"), None
            if obstacle.owner != clue:
                caption = (*name, " hits ", *self._name_obstacle(obstacle))
                hit = spanning(_nearest_cell(shared_part(rect, obstacle.cells), clue.cell))
            clue_marks = self.mark_clue(clue), self.mark_clue(obstacle.owner)
            marks = *self._mark_own_cells(clue), mark_shape(rect, TROUBLE, hit), *clue_marks
            sides.append(Side(caption, TROUBLE, marks))
        return tuple(sides)

    def _name_obstacle(self, obstacle: Obstacle) -> Sentence:
        """Return the words that name an obstacle, such as "the 4’s box"."""
        return "the ", self.mark_clue(obstacle.owner), POSSESSIVES.get(obstacle.kind, "")

    def _describe_hits(self, clue: Clue, causes: Causes) -> Sentence:
        """Return the words for what the shapes of `clue` would do, such as "hit the 4 or the 6"."""
        names = [self._name_obstacle(each) for each in causes if each.owner != clue]
        phrases: list[Sentence] = [("hit ", *_join_with_or(names))] if names else []
        if len(names) < len(causes):
            phrases.append(("take a shape that is crossed out",))
        return _join_with_or(phrases)


def _join_with_or(phrases: Sequence[Sentence]) -> Sentence:
    """Join the phrases in the form "a, b or c"."""
    joined = phrases[0]
    for count, phrase in enumerate(phrases[1:], 2):
        separator = " or " if count == len(phrases) else ", "
        joined += separator, *phrase
    return joined


def _nearest_cell(rect: Rect, at: Cell) -> Cell:
    """Return the cell of `rect` that is nearest to `at`."""
    (top, left), (bottom, right) = rect.corner, rect.far_corner
    return min(max(at[0], top), bottom), min(max(at[1], left), right)


def _is_too_far(clue: Clue, at: Cell) -> bool:
    return spanning(clue.cell, at).area > clue.area


def _distance(start: Cell, end: Cell) -> int:
    """Return the number of rows plus the number of columns between two cells."""
    return abs(start[0] - end[0]) + abs(start[1] - end[1])
