"""Colours for rectangles, such that neighbours differ."""

from collections.abc import Sequence

from solvers.cells import Cell
from solvers.rectangula.board import Rect, cells_of

COLOURS = 8


def _around(rect: Rect) -> list[Cell]:
    top, left, width, height = rect
    rows, cols = range(top, top + height), range(left, left + width)
    beside = [(row, col) for row in rows for col in (left - 1, left + width)]
    return beside + [(row, col) for row in (top - 1, top + height) for col in cols]


class Colouring:
    """A rectangle's colour depends only on those before it, so drawing more changes nothing."""

    def __init__(self) -> None:
        self.colour_of: dict[Rect, int] = {}
        self._rects: list[Rect] = []
        self._rect_at: dict[Cell, Rect] = {}

    def update(self, rects: Sequence[Rect], *, stable: bool = False) -> None:
        """Colour these rectangles. With `stable`, all that have a colour keep it."""
        if stable:
            wanted = set(rects)
            rects = [r for r in self._rects if r in wanted] + [
                r for r in rects if r not in self.colour_of
            ]
        before = self.colour_of.copy() if stable else {}
        same = 0
        while same < min(len(rects), len(self._rects)) and rects[same] == self._rects[same]:
            same += 1
        for rect in self._rects[same:]:
            self.colour_of.pop(rect, None)
            for cell in cells_of(rect):
                self._rect_at.pop(cell, None)
        self._rects = list(rects)
        for rect in rects[same:]:
            self.colour_of[rect] = before[rect] if rect in before else self._pick(rect)
            self._rect_at.update(dict.fromkeys(cells_of(rect), rect))

    def _neighbours(self, rect: Rect) -> set[Rect]:
        return {self._rect_at[cell] for cell in _around(rect) if cell in self._rect_at}

    def _free(self, rect: Rect) -> list[int]:
        used = {self.colour_of[other] for other in self._neighbours(rect)}
        first = rect.row * 3 + rect.col * 5 + rect.width
        order = [(first + turn) % COLOURS for turn in range(COLOURS)]
        return [colour for colour in order if colour not in used]

    def _pick(self, rect: Rect) -> int:
        if free := self._free(rect):
            return free[0]
        # A long rectangle may touch every colour. Its neighbours then give one up.
        for other in self._neighbours(rect):
            if self.colour_of[other] == 0:
                self.colour_of[other] = next((colour for colour in self._free(other) if colour), 0)
        return 0
