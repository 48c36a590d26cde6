"""The choice of a colour for each rectangle, so that neighbours have different colours."""

from collections.abc import Sequence

from solvers.cells import Cell
from solvers.rectangula.board import Rect, cells_of

COLOUR_COUNT = 8


def _list_cells_around(rect: Rect) -> list[Cell]:
    """Return the cells just outside the four sides of `rect`."""
    top, left, width, height = rect
    rows, cols = range(top, top + height), range(left, left + width)
    beside = [(row, col) for row in rows for col in (left - 1, left + width)]
    return beside + [(row, col) for row in (top - 1, top + height) for col in cols]


class Colouring:
    """The colour index of each rectangle on a board.

    Rectangles are coloured in order, so a new rectangle almost never changes an earlier colour.
    """

    def __init__(self) -> None:
        self.colour_of: dict[Rect, int] = {}
        self._rects: list[Rect] = []
        self._rect_at: dict[Cell, Rect] = {}

    def update(self, rects: Sequence[Rect], *, stable: bool = False) -> None:
        """Give each of `rects` a colour, and forget all other rectangles.

        If `stable` is true, a rectangle that already has a colour keeps it.
        """
        if stable:
            wanted = set(rects)
            old = [rect for rect in self._rects if rect in wanted]
            rects = old + [rect for rect in rects if rect not in self.colour_of]
        before = self.colour_of.copy() if stable else {}
        same = 0  # how many rectangles at the start of the list are unchanged
        while same < min(len(rects), len(self._rects)) and rects[same] == self._rects[same]:
            same += 1
        for rect in self._rects[same:]:
            self.colour_of.pop(rect, None)
            for cell in cells_of(rect):
                self._rect_at.pop(cell, None)
        self._rects = list(rects)
        for rect in rects[same:]:
            self.colour_of[rect] = before[rect] if rect in before else self._pick_colour(rect)
            self._rect_at.update(dict.fromkeys(cells_of(rect), rect))

    def _find_neighbours(self, rect: Rect) -> set[Rect]:
        return {self._rect_at[cell] for cell in _list_cells_around(rect) if cell in self._rect_at}

    def _list_free_colours(self, rect: Rect) -> list[int]:
        """Return the colours that no neighbour of `rect` has, in the order to try them."""
        used = {self.colour_of[other] for other in self._find_neighbours(rect)}
        first = rect.row * 3 + rect.col * 5 + rect.width
        order = [(first + turn) % COLOUR_COUNT for turn in range(COLOUR_COUNT)]
        return [colour for colour in order if colour not in used]

    def _pick_colour(self, rect: Rect) -> int:
        if free := self._list_free_colours(rect):
            return free[0]
        # A long rectangle may touch all the colours. Give it colour 0, and recolour the neighbours
        # that have colour 0.
        for other in self._find_neighbours(rect):
            if self.colour_of[other] == 0:
                self.colour_of[other] = next(
                    (colour for colour in self._list_free_colours(other) if colour), 0
                )
        return 0
