"""The pen, which lets the player draw boxes with the mouse, the keyboard or a gamepad."""

from collections.abc import Callable

from game.engine.model.marks import SUPPOSED, TROUBLE
from game.engine.ui import actions
from game.engine.ui.actions import (
    ARROWS,
    PRIMARY,
    SECONDARY,
    Away,
    Event,
    Phase,
    Pointer,
    Press,
)
from game.engine.ui.canvas import CENTRE, Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.theme import LABEL
from game.playback.ui.grid_marks import draw_marks, number_style
from game.rectangula.model.pointing import mark_cells
from game.rectangula.ui.view import RectangulaView
from solvers.cells import Cell
from solvers.rectangula.board import UNKNOWN, Rect, overlap, spanning

LABEL_HEIGHT = 32


class Pen:
    """The tool that turns input into boxes, and shows the box that is being dragged."""

    def __init__(
        self,
        view: RectangulaView,
        draw: Callable[[Rect], None],
        erase: Callable[[Cell], bool],
        is_supposing: Callable[[], bool],
    ) -> None:
        self.view, self._draw, self._erase, self._is_supposing = view, draw, erase, is_supposing
        self.cursor: Cell = (0, 0)
        self.anchor: Cell | None = None  # the cell where the current drag began
        self.by_keyboard = False
        self._moved = False

    def handle(self, event: Event) -> bool:
        match event:
            case Press(action) if action in ARROWS:
                if self.by_keyboard:  # the first arrow press only makes the cursor visible
                    self._move_to(self.view.move_cursor(self.cursor, *ARROWS[action]))
                self.by_keyboard = True
            case Press(actions.CONFIRM, key=key) if key and not (self.by_keyboard or self.anchor):
                # Only show the cursor, as the player may have pressed Enter to use a button.
                self.by_keyboard = True
            case Press(actions.SELECT | actions.CONFIRM):
                self.by_keyboard = True
                if self.anchor:
                    self._end_drag()
                else:
                    self._begin_drag()
            case Press(actions.DELETE):
                self.anchor = None
                self._erase(self.cursor)
            case Press(actions.BACK) | Away() if self.anchor:
                self.anchor = None
            case Pointer(Phase.DOWN, at, button) if button in (PRIMARY, SECONDARY) and (
                cell := self.view.cell_at(at)
            ):
                self.cursor, self.by_keyboard = cell, False
                if button == PRIMARY:
                    self._begin_drag()
                elif self.anchor:
                    self.anchor = None
                else:
                    self._erase(cell)
            case Pointer(phase, at, button) if (
                self.anchor and not self.by_keyboard and button in (0, PRIMARY)
            ):
                self._move_to(self.view.nearest_cell(at))
                self.view.reveal(self.cursor, margin=0.5)
                if phase is Phase.UP:
                    self._end_drag()
            case _:
                return False
        return True

    def hide_cursor(self) -> None:
        """Hide the keyboard cursor until the next key press, unless a drag is in progress."""
        if self.anchor is None:
            self.by_keyboard = False

    def _begin_drag(self) -> None:
        self.anchor, self._moved = self.cursor, False

    def _move_to(self, cell: Cell) -> None:
        if cell != self.cursor:
            self.cursor, self._moved = cell, True

    def _find_dragged_box(self) -> Rect:
        """Return the box that the current drag would draw.

        If the drag overlaps one incomplete box (a note), the result grows to include that box,
        unless the result would then be too large for its clue.
        """
        assert self.anchor
        rect = spanning(self.anchor, self.cursor)
        touched = [note for note in self.view.notes if overlap(note, rect)]
        if len(touched) == 1 and rect.area > 1:
            grown = spanning(self.anchor, self.cursor, touched[0].corner, touched[0].far_corner)
            wanted = self._list_areas_in(grown)
            if len(wanted) == 1 and grown.area <= wanted[0] and grown != touched[0]:
                return grown
        return rect

    def _list_areas_in(self, rect: Rect) -> list[int]:
        return [clue.area for clue in self.view.board.list_clues(rect)]

    def _end_drag(self) -> None:
        """End the drag, and draw its box. A click without movement erases the box under it instead.

        A box of one cell is drawn only around a 1 or a ?.
        """
        rect, self.anchor = self._find_dragged_box(), None
        if rect.area == 1:
            if not self._moved and self._erase(self.cursor):
                return
            if not {(*self.cursor, 1), (*self.cursor, UNKNOWN)} & set(self.view.board.clues):
                return
        self._draw(rect)

    def draw(self, canvas: Canvas) -> None:
        if self.by_keyboard:
            self.view.draw_cursor(canvas, self.cursor)
        if self.anchor is None:
            return
        rect = self._find_dragged_box()
        words, tone = self._describe_size(rect)
        if self._is_supposing():
            words, tone = f"What if: {words}", tone if tone == TROUBLE else SUPPOSED
        with canvas.clip_to(self.view.camera.box):
            draw_marks(canvas, self.view.camera.view, [mark_cells(rect, tone)])
        label = self._find_label_place(rect, canvas.measure(words, LABEL) + 24)
        canvas.draw_rounded_box(label, tone, 8)
        canvas.draw_text(words, label.centre, LABEL, "on_accent", CENTRE)

    def _find_label_place(self, rect: Rect, width: float) -> Box:
        """Return a place for the size label: beside `rect`, where the label hides no clue.

        If there is no such place, return a place above the board.
        """
        view, box, room = self.view, self.view.rect_box(rect), self.view.camera.box
        side = number_style(view.camera.unit).size * 1.3
        numbers = [Box.around(view.cell_box(clue).centre, side, side) for clue in view.board.clues]
        x = min(max(box.centre[0], room.x + width / 2), room.right - width / 2)
        places = [(x, box.y - 20), (x, box.bottom + 20)]
        places += [(at, box.centre[1]) for at in (box.right + 6 + width / 2, box.x - 6 - width / 2)]
        places += [(x, box.y - 20 - view.camera.unit), (x, box.bottom + 20 + view.camera.unit)]
        for label in (Box.around(place, width, LABEL_HEIGHT) for place in places):
            is_inside = room.contains(label[:2]) and room.contains((label.right, label.bottom))
            if is_inside and not any(map(label.overlaps, numbers)):
                return label
        return Box.around((x, room.y - LABEL_HEIGHT / 2 - 1), width, LABEL_HEIGHT)

    def _describe_size(self, rect: Rect) -> tuple[str, str]:
        """Return the text and the colour of the label that shows the size of `rect`."""
        area = rect.area
        size = f"{rect.height} × {rect.width} = {area}"
        wanted = self._list_areas_in(rect)
        if not wanted or not self.view.shows_errors:
            return size, "ink"
        if len(wanted) > 1:
            return f"{size} · {len(wanted)} numbers", TROUBLE
        if wanted[0] in (area, UNKNOWN):
            return f"{size} · fits", "cyan"
        if area < wanted[0]:
            return f"{size} of {wanted[0]} · a note", "ink"
        return f"{size} · needs {wanted[0]}", TROUBLE
