"""The picture of a chessboard with a knight's path, repainted only where the path has changed.

Ten thousand squares are too many to paint in one frame, so the picture is cached as *tiles*: small
blocks of squares. Panning only moves the tiles. Each frame repaints as many tiles as it has time
for. After a zoom, a tile is stretched until it is repainted. A tile that shows an old path is never
drawn.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import pygame

from game.engine.ui.canvas import CENTRE, Canvas
from game.engine.ui.geometry import Point, Viewport
from game.engine.ui.theme import Rgb, Style
from solvers.cells import Cell
from solvers.knight.rules import Jump, TourSpec, is_jump

JUMP_REACH = 2  # the maximum number of rows or columns that one jump crosses
# Paint this many extra pixels around each block of squares (tile), because lines look rough at the
# edge of a surface.
TILE_MARGIN = 4
SHADES = 48  # the number of colours along the path
MIN_TILES_PER_FRAME = 2  # each frame paints this many blocks of squares, even if it is late
FEW_SQUARES = 150  # a board with at most this many squares is always painted in one frame
# A shaped board with more squares than this shows no move numbers, because they hide its shape.
MAX_NUMBERED_SQUARES = 100
# If the cached pictures have more pixels than this, those that are off screen are deleted.
MAX_CACHED_PIXELS = 9_000_000
DIMMED_STRENGTH = 0.5  # during a search, lines have this fraction of their full colour
# A square must be at least this wide to show a move number, and to show a dot.
MIN_SIZE_FOR_NUMBERS, MIN_SIZE_FOR_DOTS = 27, 13


class TilePicture(NamedTuple):
    """The cached picture of one block of squares (a tile), and the zoom at which it was painted."""

    surface: pygame.Surface
    pixels_per_square: float


class TourLayer:
    """The cached picture of the board and the knight's path, without the knight itself."""

    def __init__(self, spec: TourSpec) -> None:
        self.spec = spec
        self.tile = 4 if spec.squares <= 1000 else 8  # the side of a tile, in squares
        is_large_shape = spec.holes and not spec.givens and spec.squares > MAX_NUMBERED_SQUARES
        self.numbered = not is_large_shape  # whether to show move numbers, if they fit
        self.moves: list[Jump] = []
        self.square_of: dict[int, Cell] = {}
        self.number_at: dict[Cell, int] = {}
        self.behind = False  # whether a visible tile is not yet painted, or shows an old path
        self.is_stretched = False
        self._dimmed = False
        self._tiles: dict[Cell, TilePicture] = {}
        self._fresh: set[Cell] = set()  # the tiles that show the current path
        self._look: object = None
        self._last_pixels = 0.0

    def show(self, moves: list[Jump], *, dimmed: bool = False) -> None:
        """Change the path to `moves`. If `dimmed` is true, the lines will have fainter colours."""
        same = _count_common_moves(self.moves, moves)
        gone, new = self.moves[same:], moves[same:]
        if len(gone) + len(new) > 500 or dimmed != self._dimmed:
            self._fresh.clear()
        self._invalidate_tiles(gone)
        for row, col, number in gone:
            del self.square_of[number], self.number_at[row, col]
        for row, col, number in new:
            self.square_of[number], self.number_at[row, col] = (row, col), number
        self._invalidate_tiles(new)
        self.moves, self._dimmed = moves, dimmed

    def _invalidate_tiles(self, moves: list[Jump]) -> None:
        """Record that the tiles under these moves, and under their lines, must be painted again."""
        if not self._fresh:
            return
        total = self.spec.squares
        for row, col, number in moves:
            for other in ((number - 2) % total + 1, number % total + 1):
                far_row, far_col = self.square_of.get(other, (row, col))
                tile_rows = {row // self.tile, far_row // self.tile}
                tile_cols = {col // self.tile, far_col // self.tile}
                self._fresh.difference_update(product(tile_rows, tile_cols))

    def _list_tiles(self, rows: range, cols: range) -> list[Cell]:
        """Return the tiles that cover these rows and columns of the board."""
        tile_rows, tile_cols = (
            range(each[0] // self.tile, each[-1] // self.tile + 1) for each in (rows, cols)
        )
        return list(product(tile_rows, tile_cols))

    def paint(self, canvas: Canvas, view: Viewport, rows: range, cols: range, ground: str) -> None:
        """Repaint the visible tiles that are out of date, until the frame has no time left."""
        if self._look != (look := (canvas.colour(ground), canvas.colour("cell"), canvas.scale)):
            self._look, self._tiles, self._fresh = look, {}, set()
        pixels = view.unit * canvas.scale
        is_zooming, self._last_pixels = pixels != self._last_pixels, pixels
        visible, at_once = self._list_tiles(rows, cols), self.spec.squares <= FEW_SQUARES
        stale = [tile for tile in visible if tile not in self._fresh]
        stretched = [
            tile
            for tile in visible
            if tile in self._fresh and self._tiles[tile].pixels_per_square != pixels
        ]
        waiting = stale + (stretched if at_once or not is_zooming else [])
        for done, tile in enumerate(waiting):
            if not (at_once or done < MIN_TILES_PER_FRAME or canvas.has_time()):
                break
            self._tiles[tile] = TilePicture(
                self._paint_tile(canvas, tile, view.unit, ground), pixels
            )
            self._fresh.add(tile)
        self.behind = not self._fresh.issuperset(stale)
        self.is_stretched = any(self._tiles[tile].pixels_per_square != pixels for tile in stretched)

    def draw(self, canvas: Canvas, view: Viewport, rows: range, cols: range) -> None:
        """Copy the visible tiles to the canvas. Call this only when `self.behind` is false."""
        pixels, visible = view.unit * canvas.scale, self._list_tiles(rows, cols)
        left, top = round(view.x * canvas.scale), round(view.y * canvas.scale)
        for tile in visible:
            place = self._rect_of(tile, pixels).move(left, top)
            picture = self._tiles[tile].surface
            if picture.get_size() != place.size:
                picture = pygame.transform.scale(picture, place.size)
            canvas.surface.blit(picture, place)
        if len(self._tiles) * (self.tile * pixels) ** 2 > MAX_CACHED_PIXELS:
            self._tiles = {tile: self._tiles[tile] for tile in visible if tile in self._tiles}
            self._fresh &= self._tiles.keys()

    def _squares_of(self, tile: Cell) -> tuple[range, range]:
        """Return the rows and the columns of the board that a tile covers."""
        top, left = tile[0] * self.tile, tile[1] * self.tile
        rows = range(top, min(top + self.tile, self.spec.rows))
        cols = range(left, min(left + self.tile, self.spec.cols))
        return rows, cols

    def _rect_of(self, tile: Cell, pixels: float) -> pygame.Rect:
        """Return a tile's rectangle in pixels, measured from the board's top left corner."""
        rows, cols = self._squares_of(tile)
        left, top, right, bottom = (
            round(n * pixels) for n in (cols.start, rows.start, cols.stop, rows.stop)
        )
        return pygame.Rect(left, top, right - left, bottom - top)

    def colour_of(self, canvas: Canvas, number: int) -> Rgb:
        """Return the colour of move `number`, from cyan at the start to violet at the end."""
        return canvas.mix(
            "cyan", "violet", min(1, number * SHADES // max(1, self.spec.squares) / SHADES)
        )

    def disc_radius(self, unit: float) -> float:
        """Return the radius of the disc on a visited square, or 0 if the squares are too small."""
        if self._has_numbers(unit):
            return min(unit * 0.4, max(unit * 0.2, 7 + 3 * len(str(self.spec.squares))))
        return unit * 0.13 if unit >= MIN_SIZE_FOR_DOTS else 0

    def _has_numbers(self, unit: float) -> bool:
        digits = len(str(self.spec.squares))
        return self.numbered and digits < 4 and unit >= MIN_SIZE_FOR_NUMBERS + 14 * (digits - 2)

    def _paint_tile(self, canvas: Canvas, tile: Cell, unit: float, ground: str) -> pygame.Surface:
        """Return a new picture of one tile: its squares, and the part of the path over them."""
        (rows, cols), place = self._squares_of(tile), self._rect_of(tile, unit * canvas.scale)
        padded = place.inflate(2 * TILE_MARGIN, 2 * TILE_MARGIN)
        sheet = replace(canvas, surface=pygame.Surface(padded.size, 0, canvas.surface))
        view = Viewport(-padded.x / canvas.scale, -padded.y / canvas.scale, unit)
        # On a board with holes, the squares are lighter, so that the holes are easy to see.
        lift = 0.13 if self.spec.holes else 0
        dark = sheet.mix("cell", "grid", lift)
        light = sheet.mix(
            dark, sheet.mix("line", "grid", lift), 1 if unit >= 2 * MIN_SIZE_FOR_DOTS else 0.45
        )
        sheet.fill(sheet.box, dark)
        for row, col in product(rows, cols):
            if (row, col) in self.spec.holes:
                sheet.fill(view.box(col, row, 1, 1), ground)
            elif (row + col) % 2 == 0:
                sheet.fill(view.box(col, row, 1, 1), light)
        near = product(
            *(range(each.start - JUMP_REACH, each.stop + JUMP_REACH) for each in (rows, cols))
        )
        numbers = sorted(self.number_at[square] for square in near if square in self.number_at)
        self._paint_path(sheet, view, numbers)
        return sheet.surface.subsurface((TILE_MARGIN, TILE_MARGIN, *place.size))

    def _paint_path(self, sheet: Canvas, view: Viewport, numbers: Sequence[int]) -> None:
        """Draw the lines, discs and move numbers of the moves in `numbers`."""
        unit, total = view.unit, self.spec.squares
        centres = {
            n: view.point(self.square_of[n][1] + 0.5, self.square_of[n][0] + 0.5) for n in numbers
        }
        bands = {number * SHADES // total: number for number in numbers}
        full = {band: self.colour_of(sheet, number) for band, number in bands.items()}
        faint = {band: sheet.mix("cell", colour, DIMMED_STRENGTH) for band, colour in full.items()}
        lines, width = faint if self._dimmed else full, min(3.2, max(1, unit / 16))
        right, bottom = sheet.box[2:]

        def is_on_sheet(start: Point, end: Point) -> bool:
            """Return False if both ends of the line are outside the same edge of `sheet`."""
            (x1, y1), (x2, y2) = start, end
            is_beside = (x1 < 0 and x2 < 0) or (x1 > right and x2 > right)
            return not (is_beside or (y1 < 0 and y2 < 0) or (y1 > bottom and y2 > bottom))

        for number in numbers:
            if (before := number - 1) in centres and is_on_sheet(centres[before], centres[number]):
                sheet.draw_line(
                    centres[before], centres[number], lines[before * SHADES // total], width
                )
        has_ends = self.spec.closed and 1 in centres and total in centres
        if has_ends and is_jump(self.square_of[1], self.square_of[total]):
            sheet.draw_line(centres[total], centres[1], lines[SHADES], width)
        radius, numbered = self.disc_radius(unit), self._has_numbers(unit)
        if not radius:
            return
        discs, style = full if numbered else lines, Style(radius * 1.05, "Bold")
        for number, centre in centres.items():
            if not is_on_sheet(centre, centre):
                continue
            sheet.draw_disc(centre, radius, discs[number * SHADES // total])
            if numbered:
                sheet.draw_text(str(number), centre, style, "on_accent", CENTRE, radius * 1.75)


def _count_common_moves(old: list[Jump], new: list[Jump]) -> int:
    """Return how many moves at the start of the two lists are equal.

    This is a binary search, because comparing slices is much faster than a Python loop.
    """
    low, high = 0, min(len(old), len(new))
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if old[low:middle] == new[low:middle] else (low, middle - 1)
    return low
