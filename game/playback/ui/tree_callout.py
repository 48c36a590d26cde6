"""A *callout* is a box of text about one node of a tree, with a line to that node."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import pygame

from game.engine.model.words import Remark
from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box, Point
from game.engine.ui.theme import SMALL, Style

TITLE = Style(17, "Semibold")
PADDING, NODE_GAP, BOARD_SIDE = 12, 22, 120
RING = 8  # the radius of the ring around the node


class WrappedText(NamedTuple):
    """The text about one tree node, wrapped into lines, and its size."""

    lines: list[tuple[str, Style, str]]  # (text, font, colour) for each line
    width: float
    height: float

    @classmethod
    def wrap(cls, canvas: Canvas, remark: Remark, max_width: float) -> "WrappedText":
        texts = (remark.title, TITLE, "ink"), (remark.because, SMALL, "dim")
        lines = [
            (line, style, paint)
            for text, style, paint in texts
            for line in canvas.wrap(text, max_width, style)
        ]
        width = min(max_width, max(canvas.measure(line, style) for line, style, _ in lines))
        return cls(lines, width, sum(style.line_height for _, style, _ in lines))

    def draw(self, canvas: Canvas, box: Box) -> None:
        box = box.inset(0, (box.h - self.height) / 2)
        for line, style, paint in self.lines:
            row, box = box.cut_top(style.line_height, gap=0)
            canvas.draw_text(line, row.mid_left, style, paint, fit=row.w + 2)


class Callout(NamedTuple):
    """A box of text about one node, with an optional small picture of the board."""

    box: Box
    at: Point  # the position of the node
    words: WrappedText
    draw_board: Callable[[Box], object] | None = None

    def draw_line(self, canvas: Canvas) -> None:
        """Draw a line from the nearest side of the box to the ring around the node."""
        box, (x, y) = self.box, self.at
        start = min(max(x, box.x + 14), box.right - 14), min(max(y, box.y), box.bottom)
        if (length := math.dist(start, self.at)) > RING:
            share = RING / length
            canvas.draw_line(start, (x + (start[0] - x) * share, y + (start[1] - y) * share), "ink")

    def draw(self, canvas: Canvas) -> None:
        canvas.draw_rounded_box(self.box, "cell", 10)
        canvas.draw_rounded_box(self.box, "grid", 10, border=1)
        room = self.box.inset(PADDING, 0)
        if self.draw_board:
            board, room = room.cut_left(BOARD_SIDE, PADDING)
            self.draw_board(Box.around(board.centre, BOARD_SIDE, BOARD_SIDE))
        self.words.draw(canvas, room)


def place_callout_near(
    canvas: Canvas, room: Box, at: Point, remark: Remark, clear_of: Sequence[tuple[Point, Point]]
) -> Callout:
    """Return a text box above the point `at`, where it covers none of the lines in `clear_of`.

    If there is no such place, the box goes at the bottom of `room`.
    """
    words = WrappedText.wrap(canvas, remark, min(320, room.w - 2 * PADDING))
    width, height = words.width + 2 * PADDING, words.height + 16
    lefts = [min(max(at[0] - x, room.x), room.right - width) for x in (width / 2, width - 16)]
    tops = range(int(at[1] - NODE_GAP - height), int(room.y) - 1, -16)
    near = [line for line in clear_of if line[0][1] < at[1]]

    def is_clear(box: Box) -> bool:
        return not any(map(pygame.Rect(box.inset(-12)).clipline, near))

    above = (Box(x, y, width, height) for y in tops for x in lefts)
    below = Box(lefts[0], room.bottom - height, width, height)
    return Callout(next(filter(is_clear, above), below), at, words)


def place_callout_in_corner(
    canvas: Canvas, room: Box, at: Point, remark: Remark, draw_board: Callable[[Box], object] | None
) -> Callout:
    """Return a text box in the corner farthest from `at`, so that nodes near `at` stay visible."""
    board = BOARD_SIDE + PADDING if draw_board else 0
    words = WrappedText.wrap(
        canvas, remark, min(200 if board else 320, room.w - 2 * PADDING - board)
    )
    width, height = words.width + board + 2 * PADDING, max(words.height, board - PADDING) + 20
    x = room.x if at[0] > room.centre[0] else room.right - width
    y = room.y if at[1] > room.centre[1] else room.bottom - height
    return Callout(Box(x, y, width, height), at, words, draw_board)
