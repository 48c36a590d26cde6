"""Divides the screen among the panels that replay a program, by the size that each one needs."""

from collections.abc import Callable
from typing import NamedTuple

from game.engine.ui.geometry import Box, Point
from game.engine.ui.theme import PANEL_GAP

NARROWEST_LEFT, WIDEST_LEFT = 0.37, 0.45  # the left column takes 37% to 45% of the width
NARROWEST_TREE, SHORTEST_PANEL = 220, 96
BOARD_SHARE, MAX_SHARE_BELOW_TREE = 0.6, 0.5
MAX_LOOKUP_SHARE = 0.52  # the table of method lookups takes at most 52% of the height
# The call stack is hidden if it, or the code, would have to shrink below these heights.
MIN_CODE_HEIGHT, MIN_STACK_HEIGHT = 220, 190
WIDE_BOARD = 0.65  # a board whose height / width is less than this goes above the call tree
CARD_SPARE = 30  # the text panel (`Card`) gets this extra height, so that its text can be larger


class Needs(NamedTuple):
    """The size that each panel needs. A panel with nothing to show has 0 or None.

    A field that is a function takes the available width, and returns a size or a height.
    """

    code: Callable[[float], Point] | None
    card: Callable[[float], float]
    stack: float  # the height of the call stack
    tree: Point | None  # the smallest size at which the call tree can show its labels
    data: Callable[[float], Point] | None
    board: float  # the board's height divided by its width
    printed: float  # the height of the printed text
    # The height of the table that shows where methods are found. If it is not 0, `tree` is set too.
    lookup: float = 0


def lay_out(room: Box, needs: Needs) -> dict[str, Box]:
    """Return the box of each panel that has something to show, by its field name in `Needs`."""
    has_data_panels = bool(needs.data or needs.board or needs.printed)
    if not (needs.tree or has_data_panels):
        return _lay_out_text_panels(room, needs)
    wanted = needs.code(room.w)[0] if needs.code and not needs.board else 0
    width = min(max(wanted, NARROWEST_LEFT * room.w), WIDEST_LEFT * room.w)
    left, right = room.cut_left(width, PANEL_GAP)
    places = _lay_out_text_panels(left, needs)
    if needs.lookup:
        height = min(needs.lookup, right.h * MAX_LOOKUP_SHARE)
        places["lookup"], right = right.cut_top(height, PANEL_GAP)
    is_stack_too_short = needs.stack > places.get("stack", left).h + 8
    if needs.tree and is_stack_too_short and not (has_data_panels or needs.lookup):
        tree_width = max(NARROWEST_TREE, needs.tree[0] * 1.5)
        if right.w - tree_width >= 0.9 * NARROWEST_LEFT * room.w - PANEL_GAP:
            tree, stack = right.cut_right(max(tree_width, right.w * 0.4), PANEL_GAP)
            places = _lay_out_text_panels(left, needs._replace(stack=0))
            return places | {"stack": stack, "tree": tree}
    if not needs.tree:
        return places | _lay_out_data_panels(right, needs)
    if not has_data_panels:
        return places | {"tree": right}
    data_box, tree = _split(right, needs, needs.tree)
    return places | _lay_out_data_panels(data_box, needs) | {"tree": tree}


def _lay_out_text_panels(room: Box, needs: Needs) -> dict[str, Box]:
    """Return the boxes of the code, the call stack and the text panel, in one column."""
    card = min(needs.card(room.w), room.h * 0.62)
    free, places = room.h - card - PANEL_GAP, {}
    code = needs.code(room.w)[1] if needs.code else 0
    min_code_height = min(code, MIN_CODE_HEIGHT) + PANEL_GAP if needs.code else 0
    has_stack = needs.stack > 0 and free - min_code_height >= min(needs.stack, MIN_STACK_HEIGHT)
    if needs.code:
        max_height = max(free - needs.stack - PANEL_GAP, free * 0.48) if has_stack else free
        places["code"], room = room.cut_top(min(code, max_height), PANEL_GAP)
    if has_stack:
        room, places["stack"] = room.cut_bottom(card, PANEL_GAP)
    return places | {"card": room._replace(h=min(room.h, card + CARD_SPARE))}


def _split(room: Box, needs: Needs, tree: Point) -> tuple[Box, Box]:
    """Split `room` into two boxes: one for the board, data and output, one for the call tree."""
    if 0 < needs.board < WIDE_BOARD:
        return room.cut_top(room.h * BOARD_SHARE, PANEL_GAP)
    if needs.board:
        return room.cut_left(room.w * BOARD_SHARE, PANEL_GAP)

    def measure_data_panels(width: float) -> Point:
        across, down = needs.data(width) if needs.data else (NARROWEST_TREE, -PANEL_GAP)
        return across, down + (needs.printed + PANEL_GAP if needs.printed else 0)

    def measure_scale(places: tuple[Box, Box]) -> float:
        """Return the scale at which both panels fit their boxes. 1 means that neither shrinks."""
        pairs = zip(places, (measure_data_panels(places[0].w), tree), strict=True)
        return min(1, *(min(box.w / width, box.h / height) for box, (width, height) in pairs))

    max_height = room.h * MAX_SHARE_BELOW_TREE
    height = min(measure_data_panels(room.w)[1], max_height)
    below = room.cut_bottom(height, PANEL_GAP)
    if not needs.data:
        return below
    tree_width = min(max(NARROWEST_TREE, tree[0] * 1.4), room.w / 2)
    free_width = room.w - measure_data_panels(room.w)[0]
    tree_width = min(tree_width, max(free_width, tree[0]))
    beside = room.cut_right(tree_width, PANEL_GAP)[::-1]
    roomy = room.cut_bottom(min(height * 1.25, max_height), PANEL_GAP)
    is_tall = height >= max_height * 0.8
    if is_tall and needs.lookup:  # the lookup table leaves no height to put data below the tree
        return beside
    return max((beside, roomy, below) if is_tall else (roomy, below, beside), key=measure_scale)


def _lay_out_data_panels(room: Box, needs: Needs) -> dict[str, Box]:
    """Return the boxes of the board, the data and the output, in one column.

    The first of these panels gets all the height that the others do not need.
    """
    heights = {
        "board": room.w * needs.board,
        "data": needs.data(room.w)[1] if needs.data else 0,
        "printed": needs.printed,
    }
    first, *others = (name for name, height in heights.items() if height)
    places = {}
    for name in reversed(others):
        max_height = max(SHORTEST_PANEL, room.h * 0.3, room.h - heights[first] - PANEL_GAP)
        places[name], room = room.cut_bottom(min(heights[name], max_height), PANEL_GAP)
    return places | {first: room}
