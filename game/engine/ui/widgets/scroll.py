"""Scrolling for a list that has more rows than fit on the screen."""

from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box

WHEEL_ROWS = 3  # one step of the mouse wheel scrolls this many rows


class ScrolledRows:
    """The scroll position of a list: which of its rows are visible."""

    def __init__(self) -> None:
        self._shown, self._total = range(0), 0
        self._first = 0
        self._chosen: object = None

    def scroll(self, rows: int) -> None:
        self._first += rows

    def choose(
        self, total: int, most: int, index: int | None = None, chosen: object = None
    ) -> range:
        """Return the indexes of the rows to show, when at most `most` of `total` rows fit.

        `chosen` is the selected item, and `index` is its row. When the selection changes, the list
        scrolls to show it.
        """
        most = max(1, most)
        if index is not None and chosen != self._chosen:
            self._first = min(max(self._first, index - most + 1), index)
        self._first, self._chosen = max(0, min(self._first, total - most)), chosen
        self._shown, self._total = range(self._first, min(total, self._first + most)), total
        return self._shown

    def draw_bar(self, canvas: Canvas, track: Box, paint: str = "grid") -> None:
        """Draw a scroll bar in the box `track`, unless all the rows are visible."""
        if len(self._shown) < self._total:
            row = track.h / self._total
            thumb = track._replace(y=track.y + row * self._first, h=row * len(self._shown))
            canvas.draw_rounded_box(track, "line", track.w / 2)
            canvas.draw_rounded_box(thumb, paint, track.w / 2)
