"""Where a board and its panel go. In a tall window the panel is below, in two columns."""

from typing import NamedTuple

from game.engine.ui.geometry import Box
from game.engine.ui.theme import SIDE_WIDTH

GAP = 16
TALLEST_BOARD = 1.3  # of its width; any more, and a square board would float far from its panel


class Places(NamedTuple):
    board: Box
    words: Box
    controls: Box | None  # None: at the foot of the words' own column


def places_in(room: Box, panel_height: float) -> Places:
    """Whichever way leaves a square board more room."""
    if min(room.w, room.h - panel_height) <= min(room.w - SIDE_WIDTH, room.h):
        side, board = room.cut_right(SIDE_WIDTH, GAP)
        return Places(board, side, None)
    board, panel = room.cut_top(min(TALLEST_BOARD * room.w, room.h - panel_height - GAP), GAP)
    words, controls = panel.columns(2, GAP)
    return Places(board, words, controls)
