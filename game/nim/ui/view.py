"""The view that draws a Nim position, with one row of sticks for each pile."""

from collections.abc import Sequence
from typing import Any

from game.engine.model.marks import LOOK, TROUBLE, WIN, Area, Kind, Mark
from game.engine.model.piece import Pieces
from game.engine.ui.camera import Camera
from game.engine.ui.canvas import CENTRE, RIGHT, Canvas
from game.engine.ui.geometry import Box, Point
from game.engine.ui.renderer import render
from game.engine.ui.theme import LABEL, Style
from game.nim.model.attempt import Line, NimAttempt, Setup
from game.nim.model.pointing import mark_taken
from game.nim.model.stick import Stick
from game.nim.ui.painters import PAINTERS
from game.playback.model.search_playback import SearchPlayback
from game.playback.ui.view import View
from solvers.cells import column_name
from solvers.nim.rules import Piles, Take

# These four lengths are in the picture's own units, which the camera scales to fit the screen.
MAX_SPACING = 64  # the maximum distance from one stick to the next
LABEL_WIDTH = 70
ROW_GAP = 56
LIFT = 12  # how far a selected stick rises
TAKE_SECONDS = 0.4


class NimView(View):
    """The picture of the piles of sticks, shown while a person plays or while a search runs."""

    # Nim does not colour the board by the number of undone moves (a heat map), because the ticks
    # and crosses in the search tree are more useful.
    has_heat = False

    def __init__(self, setup: Setup, begun: Line = ()) -> None:
        self.sticks: Pieces[tuple[int, int], Stick] = Pieces()
        super().__init__(Camera(most=1.15, closest=0), self.sticks)
        self.setup, self._begun, longest = setup, begun, max(setup.piles)
        self._length = max(90, min(320, 40 * max(8, longest) / len(setup.piles) ** 0.8))
        self._spacing = min(MAX_SPACING, self._length / 2.4) if longest < 14 else 44
        self._left = LABEL_WIDTH if len(setup.piles) > 1 else 12
        self._size = (
            2 * self._left + longest * self._spacing,
            len(setup.piles) * (self._length + ROW_GAP) + 24,
        )
        self._answer: Take | None = None
        self._before_search: Piles = ()
        self.show(begun, seconds=0)

    def _centre_of(self, pile: int, index: int) -> Point:
        """Return the centre of a stick that is not lifted, in the picture's own units."""
        x = self._left + (index + 0.5) * self._spacing
        y = 24 + pile * (self._length + ROW_GAP) + self._length / 2
        return x, y

    def show(self, line: Line, lifted: Take | None = None, seconds: float = TAKE_SECONDS) -> None:
        """Show the sticks that are left after the moves in `line`. Raise any `lifted` sticks."""
        self.piles = self.setup.piles_after(line)
        keys = [(pile, index) for pile, size in enumerate(self.piles) for index in range(size)]
        self.sticks.arrange(keys, lambda key: Stick(*self._centre_of(*key), self._length), seconds)
        for (pile, index), stick in self.sticks.standing.items():
            is_raised = lifted and lifted.pile == pile and index >= self.piles[pile] - lifted.sticks
            x, y = self._centre_of(pile, index)
            stick.look.colour = "ink" if is_raised else "wood"
            stick.move_to((x, y - LIFT if is_raised else y), min(seconds, 0.1))

    def show_attempt(self, attempt: NimAttempt) -> None:
        self.show(attempt.position)

    def show_search(self, playback: SearchPlayback[Any], seconds: float) -> None:
        self.show((*self._begun, *(step.move for step in playback.moment.standing)), None, seconds)
        self._before_search = self.setup.piles_after(self._begun)
        self._answer = playback.recording.answer if playback.at_end else None

    def bring_into_sight(self, marks: Sequence[Mark]) -> None:
        """Do nothing, because every stick is always visible."""

    def place_of(self, pile: int, index: int) -> Point:
        """Return the centre of a stick on the screen."""
        return self.camera.view.point(*self._centre_of(pile, index))

    def take_at(self, point: Point) -> Take | None:
        """Return the move that takes the stick at `point` and all sticks to its right, or None."""
        for pile, index in self.sticks.standing:
            if self._box_of((pile, index, 1, 1), gap=0).contains(point):
                return Take(pile, self.piles[pile] - index)
        return None

    def _box_of(self, area: Area, gap: float = 4) -> Box:
        """Return the box on the screen around a group of sticks."""
        pile, first, size, _ = area
        x, y = self._centre_of(pile, first)
        left, top = x - self._spacing / 2 + gap, y - self._length / 2 - 16
        return self.camera.view.box(left, top, size * self._spacing - 2 * gap, self._length + 28)

    def draw(self, canvas: Canvas, box: Box) -> None:
        view = self.camera.frame(box, *self._size)
        answer = [mark_taken(self.piles, self._answer, WIN, "")] if self._answer else []
        marks = {mark.area: mark for mark in (*self.marks, *answer) if mark.kind is not Kind.WORD}
        labels = {mark.area: mark.label for mark in self.marks if mark.label}
        for pile, size in enumerate(self._before_search):
            self._draw_taken(canvas, pile, range(size), opacity=0.08)
        for mark in marks.values():
            self._draw_mark(canvas, mark)
        if len(self.piles) > 1 and self.labelled:
            for pile, size in enumerate(self.piles):
                at = view.point(self._left - 8, self._centre_of(pile, 0)[1])
                canvas.draw_text(
                    f"{column_name(pile)}: {size}", at, LABEL, "dim", RIGHT, max(34, 60 * view.unit)
                )
        render(canvas, view, PAINTERS, self.sticks)
        for area in marks.keys() & labels.keys():
            self._draw_label(canvas, marks[area], labels[area])

    def _draw_taken(self, canvas: Canvas, pile: int, indexes: range, opacity: float) -> None:
        """Draw faint copies of the sticks at `indexes` that have already been taken from a pile."""
        gone = [
            Stick(*self._centre_of(pile, n), self._length) for n in indexes if n >= self.piles[pile]
        ]
        for stick in gone:
            stick.look.opacity = opacity
        render(canvas, self.camera.view, PAINTERS, gone)

    def _draw_mark(self, canvas: Canvas, mark: Mark) -> None:
        box, unit = self._box_of(mark.area), self.camera.unit
        pile, first, size, _ = mark.area
        if mark.kind is Kind.SHAPE:
            canvas.draw_dashed_box(box, mark.tone, 2.5)
        else:
            tint = "yellow_tint" if mark.tone == LOOK else mark.tone
            canvas.draw_rounded_box(box, canvas.mix(self.ground, tint, 0.09), 14 * unit)
            canvas.draw_rounded_box(box, mark.tone, 14 * unit, border=2)
        self._draw_taken(canvas, pile, range(first, first + size), opacity=0.3)
        if mark.tone in (WIN, TROUBLE):
            canvas.draw_sign(
                "tick" if mark.tone == WIN else "cross", (box.right - 4, box.y + 4), 13, mark.tone
            )

    def _draw_label(self, canvas: Canvas, mark: Mark, label: str) -> None:
        """Draw `label` under an outline, on a solid background because sticks may be there."""
        box = self._box_of(mark.area)
        style = Style(max(13, min(19, 22 * self.camera.unit)), "Semibold")
        at = box.centre[0], box.bottom + style.size * 0.6
        canvas.draw_rounded_box(
            Box.around(at, canvas.measure(label, style) + 6, style.size), self.ground, 4
        )
        canvas.draw_text(label, at, style, mark.tone, CENTRE)

    def draw_small(self, canvas: Canvas, box: Box, moves: Sequence[Take]) -> None:
        draw_piles(canvas, box, self.setup, (*self._begun, *moves))


def draw_piles(canvas: Canvas, box: Box, setup: Setup, line: Line) -> None:
    """Draw a small picture of the piles after the moves in `line`, with the last move outlined."""
    left, before = setup.piles_after(line), setup.piles_after(line[:-1])
    rows = Box.around(box.centre, box.w, min(box.h, 70 * len(left))).rows(len(left), gap=6)
    for pile, row in enumerate(rows):
        for index, place in enumerate(
            row.columns(max(6, *setup.piles), gap=0)[: setup.piles[pile]]
        ):
            paint = "wood" if index < left[pile] else "yellow" if index < before[pile] else "line"
            stick = place.inset(place.w * 0.3, 0)
            canvas.draw_rounded_box(stick, paint, 2, border=1 if paint == "yellow" else 0)
