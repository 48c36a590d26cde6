"""The view that draws a Rectangula board."""

from collections.abc import Container, Iterable, Sequence
from itertools import product
from typing import Any

import pygame

from game.engine.model.piece import USUAL_SECONDS, Pieces
from game.engine.ui.canvas import CENTRE, Canvas
from game.engine.ui.geometry import Box, Viewport
from game.engine.ui.renderer import render
from game.engine.ui.theme import Style
from game.playback.model.search_playback import SearchPlayback
from game.playback.ui.grid import GridView
from game.playback.ui.grid_marks import number_style
from game.rectangula.model.attempt import RectangulaAttempt
from game.rectangula.model.colours import Colouring
from game.rectangula.model.draft import Draft
from game.rectangula.model.region import Note, Region
from game.rectangula.ui.painters import DIMMED_PAINTERS, PAINTERS, draw_grid_lines, region_margins
from solvers.cells import Cell
from solvers.rectangula.board import Board, Rect, area_text, cells_of
from solvers.rectangula.rules import find_broken_rules

MAX_ANIMATED = 40  # if more rectangles than this appear or disappear at once, skip the animation
MIN_ROUNDED_CELL = 26  # cells of at least this size, in layout units, are drawn as rounded tiles
MIN_CELL_FOR_NUMBERS = 10  # a small picture shows numbers in cells of at least this size


class RectangulaView(GridView):
    """The picture of a board, with its clues and the animated boxes that are drawn on it."""

    def __init__(self, board: Board, drawn: Sequence[Rect] = ()) -> None:
        self.regions: Pieces[Rect, Region] = Pieces()
        super().__init__(board.rows, board.cols, self.regions)
        self.board = board
        self.dimmed = False  # whether the rectangles are paler, so that a hint is easier to see
        self.shows_errors = True
        self.notes: list[Rect] = []
        self._drawn = tuple(drawn)  # the rectangles that a search starts from
        self._broken = find_broken_rules(board, drawn) if drawn else {}
        self._colouring = Colouring()
        self._cells: tuple[object, pygame.Surface] | None = None
        self.show(drawn, self._broken, seconds=0)

    def show(
        self, rects: Sequence[Rect], wrong: Container[Rect] = (), seconds: float = USUAL_SECONDS
    ) -> None:
        """Show `rects` on the board, and colour those in `wrong` red."""
        self._colouring.update(rects, stable=True)
        self._arrange(rects, wrong if self.shows_errors else (), seconds, undone=False)

    def show_attempt(self, attempt: RectangulaAttempt | Draft) -> None:
        self.board = attempt.board
        self.rows, self.cols = self.board.rows, self.board.cols
        if isinstance(attempt, RectangulaAttempt):
            self.notes = attempt.notes
            self.show(attempt.rects, attempt.broken)

    def show_search(self, playback: SearchPlayback[Any], seconds: float) -> None:
        self._playback, step = playback, playback.step_shown
        rects = [*self._drawn, *(step.move for step in playback.moment.standing)]
        self._colouring.update(rects)
        self._arrange(rects, self._broken, seconds, undone=bool(step and not step.placing))

    def _arrange(
        self, rects: Sequence[Rect], wrong: Container[Rect], seconds: float, *, undone: bool
    ) -> None:
        """Add and remove animated boxes until the board shows just `rects` and `self.notes`."""
        pieces, notes = [*rects, *self.notes], set(self.notes)
        if abs(len(pieces) - len(self.regions.standing)) > MAX_ANIMATED:
            seconds = 0

        def make(rect: Rect) -> Region:
            return Note(rect) if rect in notes else Region(rect, "cell")

        for rect, region in list(self.regions.standing.items()):
            # For a ? clue, a dotted box (`Note`) can become a full rectangle with the same cells.
            if isinstance(region, Note) != (rect in notes):
                self.regions.standing.pop(rect).leave(0)
        self.regions.arrange(pieces, make, seconds, undone=undone)
        for rect in rects:
            colour = f"tile{self._colouring.colour_of[rect]}"
            self.regions.standing[rect].look.colour = "red" if rect in wrong else colour

    def cells_of_spot(self, spot: Any) -> Iterable[Cell]:
        return cells_of(spot)

    def written_cells(self) -> Container[Cell]:
        return {clue.cell for clue in self.board.clues}

    def rect_box(self, rect: Rect) -> Box:
        gap, _ = region_margins(self.camera.unit)
        return self.cell_box(rect.corner, rect.width, rect.height).inset(gap)

    def draw_board(self, canvas: Canvas) -> None:
        self._draw_cells(canvas)
        is_dimmed = self.dimmed or self.show_heat
        render(canvas, self.camera.view, DIMMED_PAINTERS if is_dimmed else PAINTERS, self.regions)
        self.draw_heat(canvas)
        view, (rows, cols) = self.camera.view, self.visible()
        style = number_style(view.unit)
        for row, col, area in self.board.clues:
            if row in rows and col in cols:
                at = view.point(col + 0.5, row + 0.5)
                canvas.draw_text(area_text(area), at, style, "ink", CENTRE, view.unit * 0.92)

    def _draw_cells(self, canvas: Canvas) -> None:
        """Draw the empty cells. Their picture is cached until the layout or the colours change."""
        box, view = self.camera.box, self.camera.view
        key = box, view, self.rows, self.cols, canvas.scale, canvas.colour(self.ground), self.dimmed
        if self._cells is None or self._cells[0] != key:
            layer, view = canvas.make_layer(box), view._replace(x=view.x - box.x, y=view.y - box.y)
            layer.fill(layer.box, self.ground)
            gap, radius = region_margins(view.unit)
            if view.unit >= MIN_ROUNDED_CELL:
                for row, col in product(*self.visible()):
                    layer.draw_rounded_box(view.box(col, row, 1, 1).inset(gap), "cell", radius)
            else:
                board = view.box(0, 0, self.cols, self.rows)
                layer.draw_rounded_box(board, "cell", radius)
                draw_grid_lines(
                    layer, board, self.rows, self.cols, "line" if self.dimmed else "grid"
                )
            self._cells = key, layer.surface
        canvas.surface.blit(self._cells[1], canvas.pixels(box))

    def draw_small(self, canvas: Canvas, box: Box, moves: Sequence[Rect]) -> None:
        """Draw a thumbnail of the board after `moves`, with the last move highlighted."""
        view = Viewport.fit_into(box, self.cols, self.rows)
        canvas.draw_rounded_box(view.box(0, 0, self.cols, self.rows), "panel", 3)
        earlier = canvas.mix("panel", "tile0", 0.55)
        latest = canvas.mix("panel", "yellow_tint", 0.5)
        for rects, paint in (((*self._drawn, *moves), earlier), (moves[-1:], latest)):
            for row, col, width, height in rects:
                canvas.fill(view.box(col, row, width, height).inset(0.6), paint)
        for row, col, area in self.board.clues if view.unit >= MIN_CELL_FOR_NUMBERS else ():
            at, style = view.point(col + 0.5, row + 0.5), Style(min(15, view.unit * 0.85))
            canvas.draw_text(area_text(area), at, style, "ink", CENTRE, view.unit)
