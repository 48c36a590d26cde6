"""Scrolling for a list that has more rows than room."""

from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box

WHEEL_ROWS = 3  # for each notch


class ScrolledRows:
    """Remembers which rows of a list are in sight."""

    def __init__(self) -> None:
        self._shown, self._total = range(0), 0
        self._first = 0
        self._chosen: object = None

    def scroll(self, rows: int) -> None:
        self._first += rows

    def choose(
        self, total: int, most: int, index: int | None = None, chosen: object = None
    ) -> range:
        """Return the rows to show. When `chosen` changes, its row at `index` comes into sight."""
        most = max(1, most)
        if index is not None and chosen != self._chosen:
            self._first = min(max(self._first, index - most + 1), index)
        self._first, self._chosen = max(0, min(self._first, total - most)), chosen
        self._shown, self._total = range(self._first, min(total, self._first + most)), total
        return self._shown

    def draw_bar(self, canvas: Canvas, track: Box, paint: str = "grid") -> None:
        """Draw nothing if all the rows are in sight."""
        if len(self._shown) < self._total:
            row = track.h / self._total
            thumb = track._replace(y=track.y + row * self._first, h=row * len(self._shown))
            canvas.rounded(track, "line", track.w / 2)
            canvas.rounded(thumb, paint, track.w / 2)
