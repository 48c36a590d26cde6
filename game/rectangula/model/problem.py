"""A Rectangula position as a search problem, with the text that explains each search step."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import ClassVar, Self

from game.engine.model.marks import (
    FAINT,
    HELPER,
    LOOK,
    TROUBLE,
    Kind,
    Mark,
    Page,
    Sentence,
    Text,
    at_cell,
    page,
    say,
    word,
)
from game.engine.model.words import Remark, count
from game.playback.model.problem import MOST_LOOKED_OVER, Problem, Situation, has_the_fewest
from game.rectangula.model.claims import paginate
from game.rectangula.model.evidence import ClaimMaker
from game.rectangula.model.obstacles import Obstacles, list_clue_shapes
from game.rectangula.model.pointing import mark_cell, mark_cells, mark_number, mark_shape
from solvers.cells import Cell
from solvers.pauses import countdown, run_while
from solvers.rectangula import solve
from solvers.rectangula.board import Board, Clue, Rect, Spot, area_text, cells_of, overlap
from solvers.rectangula.fewest import FewestFirstLayout
from solvers.rectangula.plain import Layout, fill
from solvers.rectangula.steps import (
    Forced,
    Guess,
    LedThere,
    NextFit,
    NoneWorked,
    NoRoom,
    NotToBlame,
    OnlyCover,
    ReportedFewestFirstLayout,
    ReportedLayout,
    TooFewCells,
    TooManyDeadEnds,
)
from solvers.search import Listener, Reason, Step, Strategy, ignore_step

MAX_CAUSES = 3  # how many causes of one dead end are shown
MAX_SHAPES = 400  # how many shapes are examined to explain one dead end
# The work to explain one step stops after this many calls of `allow_pause`, to keep frames fast.
MAX_PAUSES = 5000


@dataclass(frozen=True)
class RectangulaProblem(Problem[Rect, list[Rect]]):
    """A board to solve, with the rectangles that the player has already drawn on it."""

    board: Board
    drawn: tuple[Rect, ...] = ()

    noun = "shape"
    choices = (Forced, OnlyCover, Guess)
    methods: ClassVar[Mapping[Strategy, str]] = {
        Strategy.PLAIN: "Plain gives each number a shape, in reading order. When one has no "
        "room, it takes a shape back and tries the next: that is backtracking.",
        Strategy.FEWEST: "Fewest first takes the number or cell with the fewest shapes left. So "
        "it seldom guesses, and sees a mistake early.",
        Strategy.SMART: "Smart makes forced moves first, and learns from each dead end.",
    }

    def search(self, strategy: Strategy, listener: Listener) -> list[Rect] | None:
        return solve.search(self.board, strategy, self.drawn, listener)

    def code(self, strategy: Strategy) -> Sequence[Callable[..., object]]:
        kinds = {Strategy.PLAIN: Layout, Strategy.FEWEST: FewestFirstLayout}
        return (fill, kinds[strategy].next_rectangles) if strategy in kinds else ()

    def summary(self) -> str:
        begun = f" · from your {count(len(self.drawn), 'rectangle')}" if self.drawn else ""
        return (
            f"{self.board.rows} × {self.board.cols} · "
            f"{count(len(self.board.clues), 'number')}{begun}"
        )

    def point_at(self, move: Rect, tone: str, words: str = "") -> Mark:
        return mark_cells(move, tone, words or "this rectangle")

    def explain_reason(self, reason: Reason) -> Text:
        return _describe_reason(reason)

    def _count_shapes(self, moves: Sequence[Rect]) -> dict[Cell, int]:
        """Return how many shapes each clue and cell has left after `moves`, keyed by cell.

        Return an empty dict if counting would take too long.
        """
        layout = ReportedFewestFirstLayout(self.board, [*self.drawn, *moves], ignore_step)
        if not layout.waiting:
            return {}
        return run_while(countdown(MAX_PAUSES), lambda: layout.count_rectangles()[1], {})

    def explain_choice(self, now: Situation) -> Page:
        """Explain the next move of Fewest first: show how many shapes each clue or cell has."""
        assert now.coming
        assert isinstance(now.coming.reason, Forced | Guess)
        reason, spot = now.coming.reason, now.coming.reason.spot
        assert spot
        clues, best = {clue.cell for clue in self.board.clues}, spot[:2]
        counts = self._count_shapes(now.moves) or {
            best: reason.fits if isinstance(reason, Guess) else 1
        }
        has_fewest = has_the_fewest(counts.values(), "shapes left")
        if isinstance(spot, Clue):  # to keep the board clear, show counts only on the clues
            subject = say("The {}", mark_number(spot, LOOK))
            counts = {at: fits for at, fits in counts.items() if at in clues}
            legend = "Each tag counts the shapes that still fit its number."
        else:
            subject = (mark_cell(spot, LOOK)._replace(words="This cell"),)
            legend = "Each small number counts the shapes that can cover its cell."
        tones = {at: HELPER if at in clues else FAINT for at in counts} | {best: LOOK}
        tags = (at_cell(Kind.COUNT, at, tone, label=str(counts[at])) for at, tone in tones.items())
        conclusion = "With one, {} needs no guess." if counts[best] == 1 else "It guesses {} first."
        return Page(
            (*subject, has_fewest),
            (legend, say(conclusion, mark_shape(now.coming.move, LOOK))),
            tuple(tags),
        )

    def explain_ending(self, answer: list[Rect] | None, now: Situation) -> Page:
        """Return the message to show at the end of the animated search.

        If the strategy Fewest first cannot make any move, the message points at the clue or cell
        that has no possible shape.
        """
        last_page = super().explain_ending(answer, now)
        if answer is None and now.strategy is Strategy.FEWEST and not self.explain_if_hopeless():
            clue_at = {clue.cell: clue for clue in self.board.clues}
            for at, fits in self._count_shapes(()).items():
                if not fits:
                    return page(last_page.title, _describe_reason(NoRoom(clue_at.get(at, at))))
        return last_page

    def explain_dead_end(self, now: Situation, undo: Step[Rect]) -> list[Page]:
        """Return the messages that explain a dead end, with one for each blocked shape."""
        title = _describe_reason(undo.reason)
        if not isinstance(undo.reason, NoRoom):
            return super().explain_dead_end(now, undo)
        clue, drawn = undo.reason.spot, [*self.drawn, *now.moves]
        if clue is None or undo.reason.reasoned:
            return [page(title)]
        if not isinstance(clue, Clue):
            return [page(title, "No number has a shape left that covers it.")]
        if overlaps := _describe_overlaps(self.board, drawn, clue):
            return [page(title, case) for case in overlaps[-MAX_CAUSES:]]
        maker = ClaimMaker(Obstacles.from_board(self.board, drawn))
        claims = run_while(countdown(MAX_PAUSES), lambda: maker.explain_other_shapes(clue), [])
        return [paginate(title, [each], "")[0] for each in claims[:MAX_CAUSES]] or [page(title)]

    def is_to_blame(self, now: Situation, undo: Step[Rect]) -> bool:
        """Return whether the latest move caused the dead end, rather than an earlier move."""
        clue = undo.reason.spot if isinstance(undo.reason, NoRoom) else None
        if now.strategy is not Strategy.PLAIN or not isinstance(clue, Clue):
            return True
        before = ReportedLayout(self.board, [*self.drawn, *now.moves[:-1]], ignore_step)
        return run_while(countdown(MAX_PAUSES), lambda: any(before.rectangles_for(clue)), True)

    def explain_unnoticed_trouble(self, now: Situation) -> Page | None:
        """Return a message that draws a cross on each cell that no shape can cover any more."""
        if self.board.area > MOST_LOOKED_OVER or self.board.unknowns:
            return None
        lost = (
            mark_cell(at, TROUBLE) for at, fits in self._count_shapes(now.moves).items() if not fits
        )
        line = say(
            "Whenever no shape can cover a cell or a number, it gets {}. Plain does not notice, "
            "and tries every way of fitting the rest.",
            word("a red cross", TROUBLE),
        )
        return Page("", (line,), tuple(lost))

    def node_label(self, step: Step[Rect]) -> str:
        return f"{step.move.height}×{step.move.width}"

    def node_name(self, step: Step[Rect], depth: int) -> str:
        clue = self.board.list_clues(step.move)[0]
        return f"This shape for the {area_text(clue.area)}"

    def describe_result(self, answer: list[Rect] | None) -> Remark:
        if answer is not None:
            return Remark("Solved.", "Every number has its own rectangle.")
        if self.drawn:
            return Remark("No solution from here.", "No solution has all of your rectangles.")
        return Remark(
            "No solution.", self.explain_if_hopeless() or "There is no way to fit every number."
        )

    def from_the_start(self) -> Self | None:
        return type(self)(self.board) if self.drawn else None

    def explain_if_hopeless(self) -> str | None:
        """Return why the board has no solution, if the clues need more cells than it has."""
        total, area = self.board.clue_total, self.board.area
        return (
            f"The numbers add up to {total:,}, but there are {area:,} cells."
            if total > area
            else None
        )


def _describe_overlaps(board: Board, drawn: Sequence[Rect], clue: Clue) -> list[Sentence]:
    """Return a sentence for each shape of `clue` that is blocked only by `drawn` rectangles.

    Each sentence names the first rectangle of `drawn` that blocks the shape. The sentences follow
    the order of `drawn`.
    """
    others = {other.cell: other for other in board.clues if other != clue}
    found = []
    for rect in islice(list_clue_shapes(board, clue), MAX_SHAPES):
        hits = [index for index, each in enumerate(drawn) if overlap(rect, each)]
        if hits and others.keys().isdisjoint(cells_of(rect)):
            found.append((hits[0], rect))
    sentences = []
    for index, rect in sorted(found):
        owner = next(others[each] for each in cells_of(drawn[index]) if each in others)
        tone, aside = (LOOK, ", which was just placed") if index == len(drawn) - 1 else (HELPER, "")
        this = mark_shape(rect, TROUBLE, drawn[index], "This shape")
        sentences.append(
            say(f"{{}} would overlap the {{}}{aside}.", this, mark_number(owner, tone))
        )
    return sentences


def _name_spot(spot: Spot, tone: str) -> Sentence:
    """Return words such as "the 6" or "this cell", which also highlight `spot` on the board."""
    return ("the ", mark_number(spot, tone)) if isinstance(spot, Clue) else (mark_cell(spot, tone),)


def _describe_reason(reason: Reason) -> Text:
    """Return the sentence that explains why the search placed or undid a rectangle."""
    match reason:
        case NextFit(spot) if spot:
            return "It is the next shape that fits ", *_name_spot(spot, LOOK), "."
        case Forced(None):
            return "Every other choice leads to a dead end that the search has met before."
        case Forced(spot, reasoned=True) if spot:
            return "Every other shape for ", *_name_spot(spot, LOOK), " is blocked or ruled out."
        case Forced(spot) if spot:
            verb = "fits " if isinstance(spot, Clue) else "can cover "
            return f"It is forced: no other shape {verb}", *_name_spot(spot, LOOK), "."
        case Guess(spot, fits=fits) if spot:
            return f"It is a guess: {fits} shapes are left for ", *_name_spot(spot, LOOK), "."
        case NoRoom(None):
            return "This repeats a dead end that the search has met before."
        case NoRoom(spot, reasoned=True) if spot:
            return "Every shape for ", *_name_spot(spot, TROUBLE), " is now blocked or ruled out."
        case NoRoom(Clue() as clue):
            return say("The {} has no room left.", mark_number(clue, TROUBLE))
        case NoRoom(spot) if spot:
            return "Nothing can reach ", *_name_spot(spot, TROUBLE), " any more."
        case NoneWorked(spot) if spot:
            return "Now every shape for ", *_name_spot(spot, TROUBLE), " has failed."
        case LedThere():
            return "The move before it helped to lead to that dead end."
        case TooFewCells():
            return "However they are shaped, the numbers cannot all get enough cells."
        case NotToBlame():
            return "The dead end has an earlier cause, so the search jumps back to that."
        case TooManyDeadEnds():
            return "After so many dead ends, the search backs up, to begin where it got stuck."
    raise ValueError(f"no words for {reason}")
