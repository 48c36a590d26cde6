"""Shares the room of a program's picture among its panels, by what each has to show."""

from collections.abc import Callable
from typing import NamedTuple

from game.engine.ui.geometry import Box, Point
from game.engine.ui.theme import PANEL_GAP

NARROWEST_LEFT, WIDEST_LEFT = 0.37, 0.45  # shares of the width
NARROWEST_TREE, SHORTEST_PANEL = 220, 96
BOARD_SHARE, MOST_BELOW_THE_TREE = 0.6, 0.5
MOST_FOR_THE_LOOKUP = 0.52  # of the height
LEAST_CODE, LEAST_STACK = 220, 190  # heights. The stack gives way to a large card
WIDE_BOARD = 0.65  # its height over its width, below which it goes above the tree
CARD_SPARE = 30  # with which its text can be larger


class Needs(NamedTuple):
    """What each panel wants. Some sizes follow from a width. An empty panel has 0 or None."""

    code: Callable[[float], Point] | None
    card: Callable[[float], float]
    stack: float  # a height
    tree: Point | None  # in which its labels just fit
    data: Callable[[float], Point] | None
    board: float  # its height over its width
    printed: float  # a height
    lookup: float = 0  # a height. There is then a tree too, since a method was called


def lay_out(room: Box, needs: Needs) -> dict[str, Box]:
    """The place of each panel that has something to show, by its name in `Needs`."""
    has_sides = bool(needs.data or needs.board or needs.printed)
    if not (needs.tree or has_sides):
        return _lay_out_words(room, needs)
    wanted = needs.code(room.w)[0] if needs.code and not needs.board else 0
    width = min(max(wanted, NARROWEST_LEFT * room.w), WIDEST_LEFT * room.w)
    left, right = room.cut_left(width, PANEL_GAP)
    places = _lay_out_words(left, needs)
    if needs.lookup:
        height = min(needs.lookup, right.h * MOST_FOR_THE_LOOKUP)
        places["lookup"], right = right.cut_top(height, PANEL_GAP)
    is_stack_cramped = needs.stack > places.get("stack", left).h + 8
    if needs.tree and is_stack_cramped and not (has_sides or needs.lookup):
        tree_width = max(NARROWEST_TREE, needs.tree[0] * 1.5)
        if right.w - tree_width >= 0.9 * NARROWEST_LEFT * room.w - PANEL_GAP:
            tree, stack = right.cut_right(max(tree_width, right.w * 0.4), PANEL_GAP)
            return _lay_out_words(left, needs._replace(stack=0)) | {"stack": stack, "tree": tree}
    if not needs.tree:
        return places | _lay_out_sides(right, needs)
    if not has_sides:
        return places | {"tree": right}
    sides, tree = _split(right, needs, needs.tree)
    return places | _lay_out_sides(sides, needs) | {"tree": tree}


def _lay_out_words(room: Box, needs: Needs) -> dict[str, Box]:
    """The code, the stack and the card, one above another."""
    card = min(needs.card(room.w), room.h * 0.62)
    free, places = room.h - card - PANEL_GAP, {}
    code = needs.code(room.w)[1] if needs.code else 0
    least_code = min(code, LEAST_CODE) + PANEL_GAP if needs.code else 0
    has_stack = needs.stack > 0 and free - least_code >= min(needs.stack, LEAST_STACK)
    if needs.code:
        most = max(free - needs.stack - PANEL_GAP, free * 0.48) if has_stack else free
        places["code"], room = room.cut_top(min(code, most), PANEL_GAP)
    if has_stack:
        room, places["stack"] = room.cut_bottom(card, PANEL_GAP)
    return places | {"card": room._replace(h=min(room.h, card + CARD_SPARE))}


def _split(room: Box, needs: Needs, tree: Point) -> tuple[Box, Box]:
    """The places of the other panels and of the tree: side by side, or the tree above."""
    if 0 < needs.board < WIDE_BOARD:
        return room.cut_top(room.h * BOARD_SHARE, PANEL_GAP)
    if needs.board:
        return room.cut_left(room.w * BOARD_SHARE, PANEL_GAP)

    def size_of_sides(width: float) -> Point:
        across, down = needs.data(width) if needs.data else (NARROWEST_TREE, -PANEL_GAP)
        return across, down + (needs.printed + PANEL_GAP if needs.printed else 0)

    def fit(places: tuple[Box, Box]) -> float:
        """How far the panel that fares worst must shrink."""
        pairs = zip(places, (size_of_sides(places[0].w), tree), strict=True)
        return min(1, *(min(box.w / width, box.h / height) for box, (width, height) in pairs))

    most = room.h * MOST_BELOW_THE_TREE
    height = min(size_of_sides(room.w)[1], most)
    below = room.cut_bottom(height, PANEL_GAP)
    if not needs.data:
        return below
    tree_width = min(max(NARROWEST_TREE, tree[0] * 1.4), room.w / 2)
    tree_width = max(min(tree_width, room.w - size_of_sides(room.w)[0]), min(tree_width, tree[0]))
    beside = room.cut_right(tree_width, PANEL_GAP)[::-1]
    roomy = room.cut_bottom(min(height * 1.25, most), PANEL_GAP)
    is_tall = height >= most * 0.8
    if is_tall and needs.lookup:  # which has left too little height for two more
        return beside
    return max((beside, roomy, below) if is_tall else (roomy, below, beside), key=fit)


def _lay_out_sides(room: Box, needs: Needs) -> dict[str, Box]:
    """The board, the data and what was printed, one above another. The first has what is left."""
    heights = {
        "board": room.w * needs.board,
        "data": needs.data(room.w)[1] if needs.data else 0,
        "printed": needs.printed,
    }
    first, *others = (name for name, height in heights.items() if height)
    places = {}
    for name in reversed(others):
        most = max(SHORTEST_PANEL, room.h * 0.3, room.h - heights[first] - PANEL_GAP)
        places[name], room = room.cut_bottom(min(heights[name], most), PANEL_GAP)
    return places | {first: room}
