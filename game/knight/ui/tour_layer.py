"""A chessboard with a knight's path on it, repainted only where the path has changed.

Ten thousand squares are too many for one frame, so the board is kept as tiles. Panning only moves
them. Each frame repaints as many stale ones as it has time for, and stretches the rest.
"""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import pygame

from game.engine.ui.canvas import CENTRE, Canvas
from game.engine.ui.geometry import Viewport
from game.engine.ui.jobs import budget
from game.engine.ui.theme import Rgb, Style
from solvers.cells import Cell
from solvers.knight.rules import Jump, TourSpec, is_jump

REACH = 2  # of a jump
RIM = 4  # pixels; smooth lines fray where they are clipped, so a tile is cut from a larger sheet
SHADES = 48
PAINT_SECONDS = 0.003
ALWAYS_PAINTED = 4  # tiles in a frame, however long they take
FEW_SQUARES = 400  # such a board is painted whole at first, and is never stretched
KEPT_PIXELS = 9_000_000
SETTLED = 0.5  # how much of its colour a line keeps while the search goes on
NUMBERS_FROM, DOTS_FROM = 27, 13  # layout units for each square


class Painted(NamedTuple):
    surface: pygame.Surface
    pixels_a_square: float


class TourLayer:
    def __init__(self, spec: TourSpec) -> None:
        self.spec = spec
        self.tile = _tile_side(spec.squares)
        self.numbered = True  # where there is room
        self.moves: list[Jump] = []
        self.square_of: dict[int, Cell] = {}
        self.number_at: dict[Cell, int] = {}
        self.behind = False  # some tile in sight is not up to date
        self._settled = False
        self._tiles: dict[Cell, Painted] = {}
        self._fresh: set[Cell] = set()
        self._look: object = None
        self._last_pixels = 0.0
        self._turn = 0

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

    def draw(self, canvas: Canvas, view: Viewport, rows: range, cols: range, ground: str) -> None:
        if self._look != (look := (canvas.colour(ground), canvas.colour("cell"), canvas.scale)):
            self._look, self._tiles, self._fresh = look, {}, set()
        pixels, has_time = view.unit * canvas.scale, budget(PAINT_SECONDS)
        is_zooming, self._last_pixels = pixels != self._last_pixels, pixels
        bands, lanes = (
            range(each[0] // self.tile, each[-1] // self.tile + 1) for each in (rows, cols)
        )
        in_sight = list(product(bands, lanes))
        stale = [tile for tile in in_sight if tile not in self._fresh]
        at_once = self.spec.squares <= FEW_SQUARES and (is_zooming or not self._tiles)
        if at_once or not is_zooming:
            stale += [
                t for t in in_sight if t in self._fresh and self._tiles[t].pixels_a_square != pixels
            ]
        self._turn += 1  # so that no tile waits for ever behind those that keep changing
        waiting = deque(stale)
        waiting.rotate(self._turn * 7)
        while waiting and (at_once or len(stale) - len(waiting) < ALWAYS_PAINTED or has_time()):
            tile = waiting.pop()
            self._tiles[tile] = Painted(self._paint(canvas, tile, view.unit, ground), pixels)
            self._fresh.add(tile)
        self.behind = bool(waiting) or is_zooming
        left, top = round(view.x * canvas.scale), round(view.y * canvas.scale)
        for tile in in_sight:
            place = self._place(tile, pixels).move(left, top)
            if painted := self._tiles.get(tile):
                fits = painted.surface.get_size() == place.size
                canvas.surface.blit(
                    painted.surface
                    if fits
                    else pygame.transform.scale(painted.surface, place.size),
                    place,
                )
            else:
                canvas.surface.fill(canvas.colour("cell"), place.clip(canvas.surface.get_clip()))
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
        self._paint_path(
            sheet, view, sorted(self.number_at[s] for s in near if s in self.number_at)
        )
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
        for number in numbers:
            if (before := number - 1) in centres:
                sheet.line(centres[before], centres[number], lines[before * SHADES // total], width)
        has_ends = self.spec.closed and 1 in centres and total in centres
        if has_ends and is_jump(self.square_of[1], self.square_of[total]):
            sheet.line(centres[total], centres[1], lines[SHADES], width)
        radius, numbered = self.disc_radius(unit), self._has_numbers(unit)
        if not radius:
            return
        discs, style = full if numbered else lines, Style(radius * 1.05, "Bold")
        for number, centre in centres.items():
            sheet.disc(centre, radius, discs[number * SHADES // total])
            if numbered:
                sheet.text(str(number), centre, style, "on_accent", CENTRE, radius * 1.75)


def _tile_side(squares: int) -> int:
    if squares <= 100:
        return 2
    return 4 if squares <= 1000 else 8


def _common_length(old: list[Jump], new: list[Jump]) -> int:
    """By halving, since comparing slices is far quicker than a loop."""
    low, high = 0, min(len(old), len(new))
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if old[low:middle] == new[low:middle] else (low, middle - 1)
    return low
