"""A few words about one node of a tree, in a box that points at it."""

from collections.abc import Callable, Sequence

import pygame

from game.engine.model.words import Remark
from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box, Point
from game.engine.ui.theme import SMALL, Style

TITLE = Style(17, "Semibold")
PADDING, STEM, BOARD_SIDE = 12, 22, 120


def draw_callout(
    canvas: Canvas,
    room: Box,
    at: Point,
    remark: Remark,
    draw_board: Callable[[Box], object] | None = None,
    clear_of: Sequence[tuple[Point, Point]] = (),
) -> None:
    """It goes above the point if there is room, and if it can, clear of some lines."""
    board = BOARD_SIDE + PADDING if draw_board else 0
    most = min(room.w - 2 * PADDING - board, 200 if draw_board else 320)
    texts = [(remark.title, TITLE, "ink"), (remark.because, SMALL, "dim")]
    lines = [
        (line, style, paint)
        for text, style, paint in texts
        for line in canvas.wrap(text, most, style)
    ]
    words_height = sum(style.line_height for _, style, _ in lines)
    width = min(most, max(canvas.measure(line, style) for line, style, _ in lines))
    width, height = width + board + 2 * PADDING, max(words_height + 16, board and board + PADDING)
    lefts = [
        min(max(x, room.x), room.right - width) for x in (at[0] - width / 2, at[0] - width + 16)
    ]
    tops = range(int(at[1] - STEM - height), int(room.y) - 1, -16)
    above = [Box(x, y, width, height) for y in tops for x in lefts]
    below = Box(lefts[0], min(at[1] + STEM, room.bottom - height), width, height)

    near = [line for line in clear_of if line[0][1] < at[1]]

    def is_clear(box: Box) -> bool:
        return not any(map(pygame.Rect(box.inset(-8)).clipline, near))

    box = next(filter(is_clear, above), above[0] if above else below)
    start, end = (at[1] - 8, box.bottom) if above else (at[1] + 8, box.y)
    canvas.line((at[0], start), (at[0], end), "ink")
    canvas.rounded(box, "cell", 10)
    canvas.rounded(box, "grid", 10, border=1)
    words = box.inset(PADDING, (height - words_height) / 2)
    if draw_board:
        draw_board(Box(box.x + PADDING, box.centre[1] - BOARD_SIDE / 2, BOARD_SIDE, BOARD_SIDE))
        _, words = words.cut_left(BOARD_SIDE, PADDING)
    for line, style, paint in lines:
        row, words = words.cut_top(style.line_height, gap=0)
        canvas.text(line, row.mid_left, style, paint, fit=row.w + 2)
