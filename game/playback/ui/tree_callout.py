"""A few words about one node of a tree, in a box with a line to it."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import pygame

from game.engine.model.words import Remark
from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box, Point
from game.engine.ui.theme import SMALL, Style

TITLE = Style(17, "Semibold")
PADDING, STEM, BOARD_SIDE = 12, 22, 120
RING = 8  # the radius of the ring round the node


class Words(NamedTuple):
    """A remark, broken into lines."""

    lines: list[tuple[str, Style, str]]  # each with its colour
    width: float
    height: float

    @classmethod
    def of(cls, canvas: Canvas, remark: Remark, most: float) -> "Words":
        texts = (remark.title, TITLE, "ink"), (remark.because, SMALL, "dim")
        lines = [
            (line, style, paint)
            for text, style, paint in texts
            for line in canvas.wrap(text, most, style)
        ]
        width = min(most, max(canvas.measure(line, style) for line, style, _ in lines))
        return cls(lines, width, sum(style.line_height for _, style, _ in lines))

    def draw(self, canvas: Canvas, box: Box) -> None:
        box = box.inset(0, (box.h - self.height) / 2)
        for line, style, paint in self.lines:
            row, box = box.cut_top(style.line_height, gap=0)
            canvas.text(line, row.mid_left, style, paint, fit=row.w + 2)


class Callout(NamedTuple):
    box: Box
    at: Point  # the node's
    words: Words
    draw_board: Callable[[Box], object] | None = None

    def draw_line(self, canvas: Canvas) -> None:
        """From its nearest side to the ring round the node."""
        box, (x, y) = self.box, self.at
        start = min(max(x, box.x + 14), box.right - 14), min(max(y, box.y), box.bottom)
        if (length := math.dist(start, self.at)) > RING:
            share = RING / length
            canvas.line(start, (x + (start[0] - x) * share, y + (start[1] - y) * share), "ink")

    def draw(self, canvas: Canvas) -> None:
        canvas.rounded(self.box, "cell", 10)
        canvas.rounded(self.box, "grid", 10, border=1)
        room = self.box.inset(PADDING, 0)
        if self.draw_board:
            board, room = room.cut_left(BOARD_SIDE, PADDING)
            self.draw_board(Box.around(board.centre, BOARD_SIDE, BOARD_SIDE))
        self.words.draw(canvas, room)


def callout_near(
    canvas: Canvas, room: Box, at: Point, remark: Remark, clear_of: Sequence[tuple[Point, Point]]
) -> Callout:
    """Above the node, if a place there is clear of some lines, and else at the bottom."""
    words = Words.of(canvas, remark, min(320, room.w - 2 * PADDING))
    width, height = words.width + 2 * PADDING, words.height + 16
    lefts = [min(max(at[0] - x, room.x), room.right - width) for x in (width / 2, width - 16)]
    tops = range(int(at[1] - STEM - height), int(room.y) - 1, -16)
    near = [line for line in clear_of if line[0][1] < at[1]]

    def is_clear(box: Box) -> bool:
        return not any(map(pygame.Rect(box.inset(-12)).clipline, near))

    above = (Box(x, y, width, height) for y in tops for x in lefts)
    below = Box(lefts[0], room.bottom - height, width, height)
    return Callout(next(filter(is_clear, above), below), at, words)


def callout_in_a_corner(
    canvas: Canvas, room: Box, at: Point, remark: Remark, draw_board: Callable[[Box], object] | None
) -> Callout:
    """In the corner that is farthest from the node, so that its neighbours stay in sight."""
    board = BOARD_SIDE + PADDING if draw_board else 0
    words = Words.of(canvas, remark, min(200 if board else 320, room.w - 2 * PADDING - board))
    width, height = words.width + board + 2 * PADDING, max(words.height, board - PADDING) + 20
    x = room.x if at[0] > room.centre[0] else room.right - width
    y = room.y if at[1] > room.centre[1] else room.bottom - height
    return Callout(Box(x, y, width, height), at, words, draw_board)
