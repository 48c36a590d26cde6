"""A chessboard with a knight's path on it, repainted only where the path has changed.

Ten thousand squares are too many for one frame, so the board is cut into tiles, and each frame
repaints as many of the stale ones as it has time for.
"""

from collections.abc import Sequence
from itertools import product

import pygame

from game.engine.ui.canvas import CENTRE, Canvas
from game.engine.ui.geometry import Box, Viewport
from game.engine.ui.jobs import budget
from game.engine.ui.theme import Rgb, Style
from solvers.cells import Cell
from solvers.knight.tours import Jump, Quest, why_no_tour

TILE = 12
REACH = 2  # of a jump
SHADES = 48
PAINT_SECONDS = 0.003
NUMBERS_FROM, DOTS_FROM = 27, 13  # layout units for each square


class PathLayer:
    def __init__(self, quest: Quest) -> None:
        self.quest = quest
        self.numbered = True  # where there is room
        self.moves: list[Jump] = []
        self.square_of: dict[int, Cell] = {}
        self.number_at: dict[Cell, int] = {}
        self.stale: dict[Cell, None] = {}  # tiles, longest waiting first
        self._barred = False
        self._layer: Canvas | None = None
        self._view = Viewport(0, 0, 1)

    def show(self, moves: list[Jump]) -> None:
        same = _common_length(self.moves, moves)
        gone, new = self.moves[same:], moves[same:]
        for row, col, number in gone:
            del self.square_of[number], self.number_at[row, col]
        for row, col, number in new:
            self.square_of[number], self.number_at[row, col] = (row, col), number
        self.moves = moves
        if len(gone) + len(new) > 1500:
            self._all_stale()
            return
        for row, col, _ in gone + new:
            for down, right in product((-REACH, REACH), repeat=2):
                self.stale[max(0, row + down) // TILE, max(0, col + right) // TILE] = None

    def bar_hopeless_starts(self, barred: bool) -> None:
        """Cross out the squares from which no tour starts."""
        if barred != self._barred:
            self._barred = barred
            self._all_stale()

    def draw(self, canvas: Canvas, box: Box, view: Viewport, ground: str) -> None:
        view = Viewport(view.x - box.x, view.y - box.y, view.unit)
        old = self._layer
        if (
            not old
            or view != self._view
            or old.theme is not canvas.theme
            or old.scale != canvas.scale
            or old.surface.get_size() != canvas.pixels(box).size
        ):
            self._layer = self._new_layer(canvas.layer(box), view, ground)
        assert self._layer
        has_time = budget(PAINT_SECONDS)
        small = self.quest.squares <= 4 * TILE**2
        while self.stale and (small or has_time()):
            tile = next(iter(self.stale))
            del self.stale[tile]
            self._paint(self._layer, tile)
        canvas.surface.blit(self._layer.surface, canvas.pixels(box))

    def _all_stale(self) -> None:
        self.stale = dict.fromkeys(
            product(range(-(-self.quest.rows // TILE)), range(-(-self.quest.cols // TILE)))
        )

    def _new_layer(self, layer: Canvas, view: Viewport, ground: str) -> Canvas:
        """Until its tiles are painted, a new layer shows the old one, moved and stretched."""
        board = view.box(0, 0, self.quest.cols, self.quest.rows)
        layer.fill(layer.box, ground)
        layer.fill(board, "cell")
        if self._layer:
            old = self._layer
            ratio = view.unit / self._view.unit
            target = layer.pixels(
                Box(*view.point(*self._view.back((0, 0))), old.box.w * ratio, old.box.h * ratio)
            )
            if 0 < target.w * target.h < 4 * layer.surface.get_width() * layer.surface.get_height():
                with layer.clipped(board):
                    layer.surface.blit(pygame.transform.scale(old.surface, target.size), target)
        self._view = view
        self._all_stale()
        return layer

    def shade(self, canvas: Canvas, number: int) -> Rgb:
        return canvas.mix("cyan", "magenta", number * SHADES // self.quest.squares / SHADES)

    def _paint(self, layer: Canvas, tile: Cell) -> None:
        quest, view = self.quest, self._view
        top, left = tile[0] * TILE, tile[1] * TILE
        rows, cols = (
            range(top, min(top + TILE, quest.rows)),
            range(left, min(left + TILE, quest.cols)),
        )
        box = view.box(left, top, len(cols), len(rows))
        if not layer.pixels(box).colliderect(layer.surface.get_rect()):
            return
        near = product(
            range(top - REACH, top + TILE + REACH), range(left - REACH, left + TILE + REACH)
        )
        numbers = sorted(self.number_at[square] for square in near if square in self.number_at)
        shades = {
            band: self.shade(layer, number)
            for band, number in {n * SHADES // quest.squares: n for n in numbers}.items()
        }

        # Smooth lines fray where they are clipped, so a tile is painted with a rim, and cut out.
        rimmed = layer.pixels(box).inflate(8, 8).clip(layer.surface.get_rect().inflate(8, 8))
        sheet = Canvas(
            pygame.Surface(rimmed.size, 0, layer.surface), layer.scale, layer.theme, layer.stamps
        )
        view = Viewport(view.x - rimmed.x / layer.scale, view.y - rimmed.y / layer.scale, view.unit)
        sheet.fill(sheet.box, "cell")
        light = sheet.mix("cell", "line", 1 if view.unit >= DOTS_FROM else 0.3)
        for row in rows:
            for col in cols[row % 2 :: 2]:
                sheet.fill(view.box(col, row, 1, 1), light)
        for row, col in product(rows, cols) if self._barred else ():
            if why_no_tour(quest, (row, col)):
                sheet.icon(
                    "cross", view.point(col + 0.5, row + 0.5), max(5, view.unit * 0.2), "undo", 0.75
                )
        self._paint_path(
            sheet, view, [(number, shades[number * SHADES // quest.squares]) for number in numbers]
        )
        with layer.clipped(box):
            layer.surface.blit(sheet.surface, rimmed)

    def _paint_path(
        self, sheet: Canvas, view: Viewport, numbers: Sequence[tuple[int, Rgb]]
    ) -> None:
        unit, total = view.unit, self.quest.squares
        centres = {
            n: view.point(self.square_of[n][1] + 0.5, self.square_of[n][0] + 0.5)
            for n, _ in numbers
        }
        width = min(3.2, max(1, unit / 16))
        for number, shade in numbers:
            following = 1 if number == total and self.quest.closed else number + 1
            if following in centres and (
                following > 1 or self.square_of[1] in self.quest.jumps(self.square_of[total])
            ):
                sheet.line(centres[number], centres[following], shade, width)
        if unit < DOTS_FROM:
            return
        numbered = self.numbered and unit >= NUMBERS_FROM + 5 * (len(str(total)) - 2)
        radius = (
            min(unit * 0.4, max(unit * 0.2, 7 + 3 * len(str(total)))) if numbered else unit * 0.13
        )
        style = Style(radius * 1.05, "Bold")
        for number, shade in numbers:
            sheet.disc(centres[number], radius, shade)
            if numbered:
                sheet.text(str(number), centres[number], style, "on_accent", CENTRE, radius * 1.75)


def _common_length(old: list[Jump], new: list[Jump]) -> int:
    """By halving, since comparing slices is far quicker than a loop."""
    low, high = 0, min(len(old), len(new))
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if old[low:middle] == new[low:middle] else (low, middle - 1)
    return low
