"""The picture of a Rectangula board."""

from collections.abc import Callable, Container, Iterable, Sequence
from typing import Any

import pygame

from game.engine.model.piece import USUAL_SECONDS, Pieces
from game.engine.ui.canvas import CENTRE, Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.renderer import render
from game.engine.ui.theme import Style
from game.playback.model.playback import Playback
from game.playback.ui.grid import GridView
from game.rectangula.model.colours import Colouring
from game.rectangula.model.draft import Draft
from game.rectangula.model.game import RectangulaGame
from game.rectangula.model.refusals import Refusal, refusals, stuck_clue
from game.rectangula.model.region import Note, Region
from game.rectangula.ui.painters import DIMMED_PAINTERS, PAINTERS, draw_grid_lines, region_margins
from solvers.cells import Cell
from solvers.rectangula.board import Board, Clue, Rect, Spot, area_text, cells_of
from solvers.rectangula.steps import About
from solvers.search import Step

MOST_REFUSED = 5
MOST_ANIMATED = 40  # a larger change is shown at once


class RectangulaView(GridView):
    def __init__(self, board: Board, drawn: Sequence[Rect] = ()) -> None:
        self.regions: Pieces[Rect, Region] = Pieces()
        super().__init__(board.rows, board.cols, self.regions)
        self.board = board
        self.underlay: Callable[[Canvas], None] | None = None  # drawn just below the numbers
        self.dimmed = False  # the rectangles step back, so that marks stand out
        self.shows_errors = True
        self.notes: list[Rect] = []
        self._drawn = tuple(drawn)  # what a search starts from
        self._colouring = Colouring()
        self._step: Step[Rect] | None = None
        self._stuck: Clue | None = None  # the clue that the latest undo left no room
        self._refused: list[Refusal] = []
        self._cells: tuple[object, pygame.Surface] | None = None
        self.show(drawn, seconds=0)

    def show(
        self, rects: Sequence[Rect], wrong: Container[Rect] = (), seconds: float = USUAL_SECONDS
    ) -> None:
        self._colouring.update(rects, stable=True)
        self._arrange(rects, wrong if self.shows_errors else (), seconds, undone=False)

    def show_attempt(self, attempt: RectangulaGame | Draft) -> None:
        self.board = attempt.board
        self.rows, self.cols = self.board.rows, self.board.cols
        if isinstance(attempt, RectangulaGame):
            self.notes = attempt.notes
            self.show(attempt.rects, attempt.broken)

    def show_search(self, playback: Playback[Any], seconds: float) -> None:
        self._playback = playback
        self._step = playback.step_shown
        rects = [*self._drawn, *(step.move for step in playback.moment.standing)]
        self._colouring.update(rects)
        self._arrange(rects, (), seconds, undone=bool(self._step and not self._step.placing))
        if self._step and self._step.placing:
            self.regions.standing[self._step.move].look.ring = "place"
        self._stuck, self._refused = None, []
        if self._step and not self._step.placing and not playback.is_a_blur:
            self._find_cause(self._step, [*rects, self._step.move])

    def _find_cause(self, undo: Step[Rect], before: Sequence[Rect]) -> None:
        if not isinstance(undo.reason, About):
            self._stuck = stuck_clue(self.board, before) if self.from_zero else None
        elif isinstance(undo.reason.spot, Clue):
            self._stuck = undo.reason.spot
        if self._stuck:
            self._refused = refusals(self.board, before, self._stuck)[:MOST_REFUSED]

    def _draw_refused(self, canvas: Canvas) -> None:
        unit = self.camera.unit
        for nested, (rect, blocked_at) in enumerate(self._refused):
            box = self.rect_box(rect).inset(unit * (0.12 + 0.045 * nested))
            canvas.dashed_box(box, "yellow", min(2, max(1, unit / 30)))
            x, y, _, _ = self.cell_box(blocked_at)
            spot, size = (x + unit * 0.26, y + unit * 0.26), min(20, max(8, unit * 0.28))
            canvas.disc(spot, size * 0.55, "yellow")
            canvas.icon("cross", spot, size * 0.62, "on_accent")
        if self._stuck:
            self.mark_spot(canvas, self._stuck, "undo")

    def _arrange(
        self, rects: Sequence[Rect], wrong: Container[Rect], seconds: float, *, undone: bool
    ) -> None:
        pieces, notes = [*rects, *self.notes], set(self.notes)
        if abs(len(pieces) - len(self.regions.standing)) > MOST_ANIMATED:
            seconds = 0

        def make(rect: Rect) -> Region:
            return Note(rect) if rect in notes else Region(rect, "cell")

        self.regions.arrange(pieces, make, seconds, undone=undone)
        for rect in rects:
            region = self.regions.standing[rect]
            colour = "line" if self.show_heat else f"region{self._colouring.colour_of[rect]}"
            region.look.colour = "wrong" if rect in wrong else colour
            region.look.ring = ""

    def cells_of_spot(self, spot: Any) -> Iterable[Cell]:
        return cells_of(spot)

    def rect_box(self, rect: Rect) -> Box:
        return self.cell_box(rect.corner, rect.width, rect.height).inset(
            region_margins(self.camera.unit)[0]
        )

    def draw_board(self, canvas: Canvas) -> None:
        self._draw_cells(canvas)
        render(canvas, self.camera.view, DIMMED_PAINTERS if self.dimmed else PAINTERS, self.regions)
        self.draw_heat(canvas)
        if self.show_heat:
            _, radius = region_margins(self.camera.unit)
            for rect in self.regions.standing:
                canvas.rounded(self.rect_box(rect), "ink", radius, border=1.5)
        if self._step and not self._step.placing:
            self.mark_ruled_out(canvas, self._step.move)
            self._draw_refused(canvas)
        if self.underlay:
            self.underlay(canvas)
        self._draw_clues(canvas)
        if self._step and isinstance(self._step.reason, About) and (spot := self._step.reason.spot):
            self.mark_spot(canvas, spot, "place" if self._step.placing else "undo")

    def mark(self, canvas: Canvas, rect: Rect, paint: str, *, dashed: bool = False) -> None:
        box, unit = self.rect_box(rect), self.camera.unit
        radius, width = region_margins(unit)[1], min(3, max(1.5, unit / 14))
        canvas.rounded(box, paint, radius, opacity=0.14)
        if dashed:
            canvas.dashed_box(box.inset(width / 2), paint, width)
        else:
            canvas.rounded(box, paint, radius, border=width)

    def mark_ruled_out(self, canvas: Canvas, rect: Rect) -> None:
        """A dashed outline with a cross in its corner, clear of any number."""
        unit = self.camera.unit
        box = self.rect_box(rect).inset(unit * 0.02)
        canvas.dashed_box(box, "undo", min(2.5, max(1.2, unit / 20)))
        size = min(22, max(8, unit * 0.26))
        corner = box.right - size * 0.3, box.y + size * 0.3
        canvas.disc(corner, size * 0.55, "undo")
        canvas.icon("cross", corner, size * 0.62, "on_accent")

    def mark_spot(self, canvas: Canvas, spot: Spot, paint: str) -> None:
        box = self.cell_box(spot.cell if isinstance(spot, Clue) else spot)
        canvas.disc(box.centre, max(7, box.w * 0.4), paint, border=max(1.5, box.w * 0.045))

    def _draw_cells(self, canvas: Canvas) -> None:
        box, view = self.camera.box, self.camera.view
        key = box, view, self.rows, self.cols, canvas.scale, canvas.colour("cell")
        if self._cells is None or self._cells[0] != key:
            layer = canvas.layer(box)
            layer.fill(layer.box, self.ground)
            x, y, w, h = view.box(0, 0, self.cols, self.rows)
            board, radius = Box(x - box.x, y - box.y, w, h), region_margins(view.unit)[1]
            layer.rounded(board, "panel", radius)
            draw_grid_lines(layer, board, self.rows, self.cols, "grid")
            layer.rounded(board, "grid", radius, border=1)
            self._cells = key, layer.surface
        canvas.surface.blit(self._cells[1], canvas.pixels(box))

    @property
    def clue_style(self) -> Style:
        unit = self.camera.unit
        return Style(max(unit * 0.44, min(unit * 0.7, 15)), "Semibold")

    def _draw_clues(self, canvas: Canvas) -> None:
        view, (rows, cols), style = self.camera.view, self.visible(), self.clue_style
        for row, col, area in self.board.clues:
            if row in rows and col in cols:
                canvas.text(
                    area_text(area),
                    view.point(col + 0.5, row + 0.5),
                    style,
                    "ink",
                    CENTRE,
                    view.unit * 0.92,
                )
