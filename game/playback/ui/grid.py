"""The base class for views of puzzles on a grid."""

import math
from abc import abstractmethod
from collections.abc import Container, Hashable, Iterable, Sequence
from typing import Any

import pygame

from game.engine.model.marks import Area
from game.engine.model.piece import Pieces
from game.engine.ui.camera import Camera
from game.engine.ui.canvas import CENTRE, RIGHT, Canvas
from game.engine.ui.geometry import Box, Point
from game.engine.ui.theme import SMALL
from game.playback.model.search_playback import SearchPlayback
from game.playback.ui.grid_marks import draw_marks
from game.playback.ui.view import View
from solvers.cells import Cell, column_name

LARGEST_CELL = 132
FILLS_FROM_SIDE = 5  # cells may be larger than LARGEST_CELL, until 5 x 5 cells fill the space
TALL_FROM_SIDE = 11  # a board with at least this many cells per side needs the full window height
ZOOM_FROM_SIDE = 16  # a board with at least this many cells per side gets zoom buttons
# Limits the time spent on the colours that show where moves were undone (the heat map). If making
# them means counting 3 * HEAT_WORK cells, they are made only once in 3 frames.
HEAT_WORK = 1500


class GridView(View):
    """A view of a grid, with row and column labels, a cursor, and a heat map.

    The *heat map* colours each cell by how often the search has undone a move there.
    """

    def __init__(self, rows: int, cols: int, pieces: Pieces[Any, Any]) -> None:
        super().__init__(Camera(most=LARGEST_CELL), pieces)
        self.rows, self.cols = rows, cols
        self._playback: SearchPlayback[Any] | None = None
        self._heat: tuple[int, pygame.Surface] | None = None
        self._heat_wait = 0

    @abstractmethod
    def draw_board(self, canvas: Canvas) -> None: ...

    @abstractmethod
    def cells_of_spot(self, spot: Any) -> Iterable[Cell]:
        """Return the cells of `spot`, which is a move's place on the board (`Problem.spot_of`)."""

    def written_cells(self) -> Container[Cell]:
        """Return the cells that show a number. A hint's dots and crosses must not hide these."""
        return ()

    def draw(self, canvas: Canvas, box: Box) -> None:
        labelled = self.labelled and not self.fills_window
        largest = max(LARGEST_CELL, min(box.w, box.h) / FILLS_FROM_SIDE)
        self.camera.most = math.inf if self.fills_window else largest
        if labelled:
            spare = 36 if self._is_large else 8
            box = Box(box.x + 16, box.y + 14, box.w - 16 - spare, box.h - 14)
        self.camera.frame(box, self.cols, self.rows)
        with canvas.clip_to(box):
            self.draw_marked_board(canvas)
        if labelled:
            self._draw_labels(canvas, box)

    def draw_part(self, canvas: Canvas, box: Box, part: Area) -> None:
        """Draw only the cells in the rectangle `part`, so that they fill `box`.

        The player's zoom and position do not change.
        """
        top, left, width, height = part
        player_camera, self.camera = self.camera, Camera(least=box.w / width)
        self.camera.centre = left + width / 2, top + height / 2
        self.camera.frame(box, self.cols, self.rows)
        with canvas.clip_to(box):
            self.draw_marked_board(canvas)
        self._draw_labels(canvas, box)
        self.camera = player_camera

    def draw_marked_board(self, canvas: Canvas) -> None:
        self.draw_board(canvas)
        draw_marks(canvas, self.camera.view, self.marks, self.written_cells() if self.marks else ())

    @property
    def _is_large(self) -> bool:
        return max(self.rows, self.cols) >= ZOOM_FROM_SIDE

    @property
    def needs_height(self) -> bool:
        return max(self.rows, self.cols) >= TALL_FROM_SIDE

    def zoom_corner(self) -> Box | None:
        box = self.camera.box
        return Box(box.right + 8, box.bottom - 114, 34, 114) if self._is_large else None

    def cell_at(self, point: Point) -> Cell | None:
        x, y = self.camera.view.back(point)
        inside = self.camera.box.contains(point) and 0 <= x < self.cols and 0 <= y < self.rows
        return (int(y), int(x)) if inside else None

    def nearest_cell(self, point: Point) -> Cell:
        x, y = self.camera.view.back(point)
        return self.clamp_cell((math.floor(y), math.floor(x)))

    def clamp_cell(self, cell: Cell) -> Cell:
        """Return the cell on the board that is nearest to `cell`."""
        return min(max(cell[0], 0), self.rows - 1), min(max(cell[1], 0), self.cols - 1)

    def move_cursor(self, cursor: Cell, dx: int, dy: int) -> Cell:
        """Return the cursor moved by (dx, dy), and pan the camera to keep it visible."""
        cursor = self.clamp_cell((cursor[0] + dy, cursor[1] + dx))
        self.reveal(cursor)
        return cursor

    def reveal(self, cell: Sequence[int], margin: float = 1.5) -> None:
        """Pan the camera, if needed, so that `cell` is visible."""
        self.camera.reveal((cell[1] + 0.5, cell[0] + 0.5), margin)

    def cell_box(self, cell: Sequence[int], width: int = 1, height: int = 1) -> Box:
        return self.camera.view.box(cell[1], cell[0], width, height)

    def draw_cursor(self, canvas: Canvas, cell: Cell) -> None:
        with canvas.clip_to(self.camera.box):
            box = self.cell_box(cell)
            canvas.draw_rounded_box(
                box.inset(box.w * 0.03), "ink", box.w * 0.12, border=max(1.5, box.w * 0.04)
            )

    def visible(self) -> tuple[range, range]:
        """Return the rows and the columns that are on screen."""
        box = self.camera.box
        top, left = self.nearest_cell((box.x, box.y))
        bottom, right = self.nearest_cell((box.right, box.bottom))
        return range(top, bottom + 1), range(left, right + 1)

    def _draw_labels(self, canvas: Canvas, box: Box) -> None:
        view = self.camera.view
        every = next(
            n for n in (1, 2, 5, 10, 10**6) if n * view.unit >= (22 if self.cols <= 26 else 28)
        )
        rows, cols = self.visible()
        top, left = max(box.y, view.y) - 14, max(box.x, view.x) - 9
        for col in cols:
            x = view.point(col + 0.5, 0)[0]
            if col % every == 0 and box.x <= x <= box.right:
                canvas.draw_text(column_name(col), (x, top), SMALL, "dim", CENTRE)
        for row in rows:
            y = view.point(0, row + 0.5)[1]
            if row % every == 0 and box.y <= y <= box.bottom:
                canvas.draw_text(str(row + 1), (left, y), SMALL, "dim", RIGHT)

    def draw_heat(self, canvas: Canvas) -> None:
        if not self.show_heat or self._playback is None:
            return
        moment = self._playback.moment
        self._heat_wait -= 1
        can_wait = self._heat_wait > 0 and self._playback.playing and not self._playback.at_end
        if self._heat is None or (self._heat[0] != moment.index and not can_wait):
            self._heat = moment.index, self._make_heat_map(canvas, moment.undos)
        rows, cols = self.visible()
        target = canvas.pixels(self.cell_box((rows[0], cols[0]), len(cols), len(rows)))
        part = self._heat[1].subsurface((cols[0], rows[0], len(cols), len(rows)))
        canvas.surface.blit(pygame.transform.scale(part, target.size), target)

    def _make_heat_map(self, canvas: Canvas, undos: dict[Hashable, int]) -> pygame.Surface:
        """Return an image with one pixel per cell. A cell with more undos is more opaque."""
        totals: dict[Cell, int] = {}
        work = 0
        for spot, times in undos.items():
            for cell in self.cells_of_spot(spot):
                totals[cell] = totals.get(cell, 0) + times
                work += 1
        self._heat_wait = work // HEAT_WORK
        picture = pygame.Surface((self.cols, self.rows), pygame.SRCALPHA)
        highest, colour = max(totals.values(), default=1), canvas.colour("heat")
        for (row, col), times in totals.items():
            picture.set_at((col, row), (*colour, round(25 + 165 * math.sqrt(times / highest))))
        return picture
