"""A chessboard with a knight's path on it, repainted only where the path has changed.

Ten thousand squares are too many for one frame, so the board is kept as tiles. Panning only moves
them. Each frame repaints as many as it has time for. A tile of another size is stretched meanwhile,
but one that shows an old path is never drawn.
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

REACH = 2  # of a jump
RIM = 4  # pixels; smooth lines fray where they are clipped, so a tile is cut from a larger sheet
SHADES = 48
ALWAYS_PAINTED = 2  # tiles in a frame, however long they take
FEW_SQUARES = 150  # such a board is always painted at once
MOST_NUMBERED = 100  # squares of a shape; on a larger one, numbers would hide its outline
KEPT_PIXELS = 9_000_000
SETTLED = 0.5  # how much of its colour a line keeps while the search goes on
NUMBERS_FROM, DOTS_FROM = 27, 13  # layout units for each square


class Painted(NamedTuple):
    surface: pygame.Surface
    pixels_a_square: float


class TourLayer:
    def __init__(self, spec: TourSpec) -> None:
        self.spec = spec
        self.tile = 4 if spec.squares <= 1000 else 8
        is_large_shape = spec.holes and not spec.givens and spec.squares > MOST_NUMBERED
        self.numbered = not is_large_shape  # where there is room
        self.moves: list[Jump] = []
        self.square_of: dict[int, Cell] = {}
        self.number_at: dict[Cell, int] = {}
        self.behind = False  # some tile in sight shows an old path, or none
        self.is_stretched = False
        self._settled = False
        self._tiles: dict[Cell, Painted] = {}
        self._fresh: set[Cell] = set()
        self._look: object = None
        self._last_pixels = 0.0

    def show(self, moves: list[Jump], *, settled: bool = False) -> None:
        same = _common_length(self.moves, moves)
        gone, new = self.moves[same:], moves[same:]
        if len(gone) + len(new) > 500 or settled != self._settled:
            self._fresh.clear()
        self._spoil_round(gone)
        for row, col, number in gone:
            del self.square_of[number], self.number_at[row, col]
        for row, col, number in new:
            self.square_of[number], self.number_at[row, col] = (row, col), number
        self._spoil_round(new)
        self.moves, self._settled = moves, settled

    def _spoil_round(self, moves: list[Jump]) -> None:
        """The tiles under each of these squares, and under its lines."""
        if not self._fresh:
            return
        total = self.spec.squares
        for row, col, number in moves:
            for other in ((number - 2) % total + 1, number % total + 1):
                far_row, far_col = self.square_of.get(other, (row, col))
                bands = {row // self.tile, far_row // self.tile}
                lanes = {col // self.tile, far_col // self.tile}
                self._fresh.difference_update(product(bands, lanes))

    def _tiles_over(self, rows: range, cols: range) -> list[Cell]:
        bands, lanes = (
            range(each[0] // self.tile, each[-1] // self.tile + 1) for each in (rows, cols)
        )
        return list(product(bands, lanes))

    def paint(self, canvas: Canvas, view: Viewport, rows: range, cols: range, ground: str) -> None:
        """Bring the tiles in sight up to date, as far as there is time."""
        if self._look != (look := (canvas.colour(ground), canvas.colour("cell"), canvas.scale)):
            self._look, self._tiles, self._fresh = look, {}, set()
        pixels = view.unit * canvas.scale
        is_zooming, self._last_pixels = pixels != self._last_pixels, pixels
        in_sight, at_once = self._tiles_over(rows, cols), self.spec.squares <= FEW_SQUARES
        stale = [tile for tile in in_sight if tile not in self._fresh]
        stretched = [
            tile
            for tile in in_sight
            if tile in self._fresh and self._tiles[tile].pixels_a_square != pixels
        ]
        waiting = stale + (stretched if at_once or not is_zooming else [])
        for done, tile in enumerate(waiting):
            if not (at_once or done < ALWAYS_PAINTED or canvas.has_time()):
                break
            self._tiles[tile] = Painted(self._paint(canvas, tile, view.unit, ground), pixels)
            self._fresh.add(tile)
        self.behind = not self._fresh.issuperset(stale)
        self.is_stretched = any(self._tiles[tile].pixels_a_square != pixels for tile in stretched)

    def draw(self, canvas: Canvas, view: Viewport, rows: range, cols: range) -> None:
        """Only when it is not `behind`."""
        pixels, in_sight = view.unit * canvas.scale, self._tiles_over(rows, cols)
        left, top = round(view.x * canvas.scale), round(view.y * canvas.scale)
        for tile in in_sight:
            place = self._place(tile, pixels).move(left, top)
            picture = self._tiles[tile].surface
            if picture.get_size() != place.size:
                picture = pygame.transform.scale(picture, place.size)
            canvas.surface.blit(picture, place)
        if len(self._tiles) * (self.tile * pixels) ** 2 > KEPT_PIXELS:
            self._tiles = {tile: self._tiles[tile] for tile in in_sight if tile in self._tiles}
            self._fresh &= self._tiles.keys()

    def _squares(self, tile: Cell) -> tuple[range, range]:
        top, left = tile[0] * self.tile, tile[1] * self.tile
        rows = range(top, min(top + self.tile, self.spec.rows))
        cols = range(left, min(left + self.tile, self.spec.cols))
        return rows, cols

    def _place(self, tile: Cell, pixels: float) -> pygame.Rect:
        """From the board's corner."""
        rows, cols = self._squares(tile)
        left, top, right, bottom = (
            round(n * pixels) for n in (cols.start, rows.start, cols.stop, rows.stop)
        )
        return pygame.Rect(left, top, right - left, bottom - top)

    def shade(self, canvas: Canvas, number: int) -> Rgb:
        return canvas.mix(
            "cyan", "violet", min(1, number * SHADES // max(1, self.spec.squares) / SHADES)
        )

    def disc_radius(self, unit: float) -> float:
        """Of the mark on a visited square."""
        if self._has_numbers(unit):
            return min(unit * 0.4, max(unit * 0.2, 7 + 3 * len(str(self.spec.squares))))
        return unit * 0.13 if unit >= DOTS_FROM else 0

    def _has_numbers(self, unit: float) -> bool:
        digits = len(str(self.spec.squares))
        return self.numbered and digits < 4 and unit >= NUMBERS_FROM + 14 * (digits - 2)

    def _paint(self, canvas: Canvas, tile: Cell, unit: float, ground: str) -> pygame.Surface:
        (rows, cols), place = self._squares(tile), self._place(tile, unit * canvas.scale)
        rimmed = place.inflate(2 * RIM, 2 * RIM)
        sheet = replace(canvas, surface=pygame.Surface(rimmed.size, 0, canvas.surface))
        view = Viewport(-rimmed.x / canvas.scale, -rimmed.y / canvas.scale, unit)
        # A shape's squares are lighter, to stand out from its holes.
        lift = 0.13 if self.spec.holes else 0
        dark = sheet.mix("cell", "grid", lift)
        light = sheet.mix(
            dark, sheet.mix("line", "grid", lift), 1 if unit >= 2 * DOTS_FROM else 0.45
        )
        sheet.fill(sheet.box, dark)
        for row, col in product(rows, cols):
            if (row, col) in self.spec.holes:
                sheet.fill(view.box(col, row, 1, 1), ground)
            elif (row + col) % 2 == 0:
                sheet.fill(view.box(col, row, 1, 1), light)
        near = product(*(range(each.start - REACH, each.stop + REACH) for each in (rows, cols)))
        numbers = sorted(self.number_at[square] for square in near if square in self.number_at)
        self._paint_path(sheet, view, numbers)
        return sheet.surface.subsurface((RIM, RIM, *place.size))

    def _paint_path(self, sheet: Canvas, view: Viewport, numbers: Sequence[int]) -> None:
        unit, total = view.unit, self.spec.squares
        centres = {
            n: view.point(self.square_of[n][1] + 0.5, self.square_of[n][0] + 0.5) for n in numbers
        }
        bands = {number * SHADES // total: number for number in numbers}
        full = {band: self.shade(sheet, number) for band, number in bands.items()}
        faint = {band: sheet.mix("cell", shade, SETTLED) for band, shade in full.items()}
        lines, width = faint if self._settled else full, min(3.2, max(1, unit / 16))
        right, bottom = sheet.box[2:]

        def touches(start: Point, end: Point) -> bool:
            (x1, y1), (x2, y2) = start, end
            is_beside = (x1 < 0 and x2 < 0) or (x1 > right and x2 > right)
            return not (is_beside or (y1 < 0 and y2 < 0) or (y1 > bottom and y2 > bottom))

        for number in numbers:
            if (before := number - 1) in centres and touches(centres[before], centres[number]):
                sheet.line(centres[before], centres[number], lines[before * SHADES // total], width)
        has_ends = self.spec.closed and 1 in centres and total in centres
        if has_ends and is_jump(self.square_of[1], self.square_of[total]):
            sheet.line(centres[total], centres[1], lines[SHADES], width)
        radius, numbered = self.disc_radius(unit), self._has_numbers(unit)
        if not radius:
            return
        discs, style = full if numbered else lines, Style(radius * 1.05, "Bold")
        for number, centre in centres.items():
            if not touches(centre, centre):
                continue
            sheet.disc(centre, radius, discs[number * SHADES // total])
            if numbered:
                sheet.text(str(number), centre, style, "on_accent", CENTRE, radius * 1.75)


def _common_length(old: list[Jump], new: list[Jump]) -> int:
    """By halving, since comparing slices is far quicker than a loop."""
    low, high = 0, min(len(old), len(new))
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if old[low:middle] == new[low:middle] else (low, middle - 1)
    return low
