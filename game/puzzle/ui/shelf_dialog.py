"""The dialog that lists a puzzle's unfinished attempts."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias

from game.engine.model.words import count, format_time
from game.engine.ui import actions
from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.dialogs.dialog import Dialog
from game.engine.ui.geometry import Box
from game.engine.ui.theme import LABEL, SMALL, Paint
from game.engine.ui.widgets.buttons import Button
from game.puzzle.shelf import Shelf
from game.puzzle.slots import Slot

PAGE_SIZE = 6  # attempts on one page of the list
ROW_HEIGHT = 70

Thumbnail: TypeAlias = Callable[[Canvas, Box, Slot], None]


class SlotButton(Button):
    """A button for one saved attempt, with its picture, its title and its progress."""

    def __init__(
        self,
        name: str,
        slot: Slot,
        on_click: Callable[[], object],
        thumbnail: Thumbnail | None,
        *,
        is_open: bool = False,
    ) -> None:
        super().__init__(slot.title, on_click, name=name)
        self.slot, self.thumbnail = slot, thumbnail
        facts = ["open now"] if is_open else []
        facts.append(slot.progress)
        if slot.seconds >= 1:
            facts.append(format_time(slot.seconds))
        if slot.hints:
            facts.append(f"helped {count(slot.hints, 'time')}")
        self.facts = " · ".join(facts)

    def draw_face(self, canvas: Canvas, paint: Paint, faint: Paint) -> None:
        words = self.box.inset(16, 0)
        if self.thumbnail:
            picture, words = self.box.inset(6).cut_left(self.box.h - 12, gap=14)
            self.thumbnail(canvas, picture, self.slot)
        upper, lower = Box.around(words.centre, words.w, 46).rows(2, gap=0)
        lines = (self.label, upper, LABEL, paint), (self.facts, lower, SMALL, faint)
        for text, line, style, ink in lines:
            while " · " in text and canvas.measure(text, style) > 1.15 * line.w:
                # Remove the text after the last " · ", so that the font does not become too small.
                text, _, _ = text.rpartition(" · ")
            canvas.draw_text(text, line.mid_left, style, ink, fit=line.w)


class ShelfDialog(Dialog):
    """A dialog in which the player continues an unfinished attempt, or deletes it."""

    title = "The shelf"
    width = 760

    def __init__(
        self,
        app: App,
        shelf: Shelf[Any],
        open_slot_id: str,
        resume: Callable[[str], object],
        delete: Callable[[str], object],
        thumbnail: Thumbnail | None = None,
    ) -> None:
        super().__init__(app)
        self._thumbnail = thumbnail
        self._shelf, self._open_slot_id = shelf, open_slot_id
        self._resume, self._delete = resume, delete
        self._to_confirm = ""  # the id of the saved attempt whose "Delete" was pressed once
        self.page = 0
        self._load_slots()
        self.form.focus = "slot 0" if self.slots else actions.BACK.name

    def _load_slots(self) -> None:
        self.slots = list(self._shelf.unfinished().items())
        self.pages = max(1, math.ceil(len(self.slots) / PAGE_SIZE))
        self.page = min(self.page, self.pages - 1)

    def _press_delete(self, slot_id: str) -> None:
        if self._to_confirm != slot_id:
            self._to_confirm = slot_id
            return
        self._delete(slot_id)
        self._load_slots()
        self.form.focus = actions.BACK.name

    def _turn_page(self, direction: int) -> None:
        self.page, self._to_confirm = (self.page + direction) % self.pages, ""

    def draw_body(self, canvas: Canvas, room: Box) -> Box:
        shown = self.slots[self.page * PAGE_SIZE : (self.page + 1) * PAGE_SIZE]
        # All pages are equally tall, so that the buttons do not move.
        rows = PAGE_SIZE if self.pages > 1 else len(shown)
        for index in range(rows):
            row, room = room.cut_top(ROW_HEIGHT, gap=10)
            if index < len(shown):
                self._draw_slot(canvas, row, index, *shown[index])
        room = self.note(canvas, room.cut_top(4, gap=0)[1], self._summarise())
        buttons = [self.button("Close", actions.BACK, "cyan")]
        if self.pages > 1:
            buttons[:0] = (
                Button("Newer", partial(self._turn_page, -1)),
                Button("Older", partial(self._turn_page, 1)),
            )
        return self.row(canvas, room, "", *buttons)

    def _summarise(self) -> str:
        if not self.slots:
            return "Nothing is here yet. Whatever you begin is kept here until you finish it."
        page = f"Page {self.page + 1} of {self.pages}. " if self.pages > 1 else ""
        return f"{page}{len(self.slots):,} unfinished."

    def _draw_slot(self, canvas: Canvas, row: Box, index: int, slot_id: str, slot: Slot) -> None:
        right, left = row.cut_right(126)
        resume = self.close_then(partial(self._resume, slot_id))
        is_open = slot_id == self._open_slot_id
        button = SlotButton(f"slot {index}", slot, resume, self._thumbnail, is_open=is_open)
        self.form.show(canvas, button, left)
        label, tone = ("Really?", "red") if slot_id == self._to_confirm else ("Delete", "")
        delete = partial(self._press_delete, slot_id)
        self.form.show(canvas, Button(label, delete, tone=tone, name=f"delete {index}"), right)
