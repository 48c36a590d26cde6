"""The search tree along the steps. A bar is a placement, and the call that goes on from it."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

import pygame

from game.engine.ui import actions
from game.engine.ui.actions import Press
from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box, Point
from game.engine.ui.jobs import Jobs
from game.engine.ui.widgets.widget import Widget
from game.playback.model.playback import Playback
from game.playback.model.recording import Recording
from game.playback.model.tree import Bar, bars, row_depths
from solvers.pauses import allow_pause

COLUMNS, MOST_ROWS = 300, 24
LOWEST_ROW, TALLEST_ROW = 2.8, 12
GROWTH_SHOWN = 0.04  # a search that is still running is laid out again when it has grown so much
CLICK_REACH = 4


class BarLayout(NamedTuple):
    """The bars of some steps, laid out in a box."""

    box: Box
    first: int = 0
    last: int = -1
    depths: Sequence[int] = ()
    bars: Sequence[Bar] = ()
    pictures: Sequence[pygame.Surface] = ()  # before the search reaches them, and after it has left

    @property
    def row_height(self) -> float:
        return min(TALLEST_ROW, self.box.h / max(1, len(self.depths)))

    def x_of(self, index: int) -> float:
        share = (index - self.first) / max(1, self.last + 1 - self.first)
        return self.box.x + self.box.w * min(1, max(0, share))

    def box_of(self, bar: Bar) -> Box:
        left, height = self.x_of(bar.begin), self.row_height
        width = max(1.5, self.x_of(bar.end) - left - 1)
        return Box(left, self.box.y + bar.row * height, width, height - 1)


def _laid_out(canvas: Canvas, box: Box, recording: Recording[Any]) -> BarLayout:
    depths = row_depths(recording.deepest, min(MOST_ROWS, int(box.h / LOWEST_ROW)))
    sheet = BarLayout(box, recording.first, recording.length, depths)
    found = bars(recording, depths, COLUMNS)
    paints = canvas.mix("line", "dim", 0.2), canvas.mix("panel", "undo", 0.7)
    pictures, corner = [canvas.layer(box).surface for _ in paints], canvas.pixels(box)
    for picture in pictures:
        picture.fill(canvas.colour("panel"))
    for bar in found:
        rect = canvas.pixels(sheet.box_of(bar)).move(-corner.x, -corner.y)
        for picture, paint in zip(pictures, paints, strict=True):
            picture.fill(paint, rect)
        allow_pause()
    return sheet._replace(bars=found, pictures=pictures)


class Timeline(Widget):
    radius = 4

    def __init__(self, playback: Playback[Any]) -> None:
        super().__init__("timeline")
        self.playback = playback
        self.pointed: range | None = None  # the moments of the bar under the mouse
        self.jobs = Jobs()  # the next sheet, while the search runs on
        self._sheet = BarLayout(self.box)
        self._look: object = None
        self._last_move: tuple[int, Point | None] = 0, None  # the moment, and where the mouse was
        self._pressed_at: Point | None = None

    def _lay_out(self, canvas: Canvas) -> None:
        recording, sheet = self.playback.recording, self._sheet
        look = self.box, canvas.scale, canvas.colour("panel")
        growth = recording.length - sheet.last
        if self._pressed_at:  # held still, or the search would run away from the mouse
            self.jobs.cancel("sheet")
        elif look != self._look or (growth and (not self.playback.busy or sheet.last < COLUMNS)):
            self.jobs.cancel("sheet")
            self._look, self._sheet = look, _laid_out(canvas, self.box, recording)
        elif growth > GROWTH_SHOWN * (sheet.last - sheet.first) and not self.jobs:
            task = partial(_laid_out, canvas, self.box, recording)
            self.jobs.start("sheet", task, partial(setattr, self, "_sheet"))

    def _index_at(self, x: float) -> int:
        first, last = self._sheet.first, self._sheet.last
        share = min(1, max(0, (x - self.box.x) / self.box.w))
        index = min(last, first + int((last + 1 - first) * share))
        return max(self.playback.recording.first, index)

    def _bar_at(self, at: Point) -> Bar | None:
        recording, depths = self.playback.recording, self._sheet.depths
        row, index = int((at[1] - self.box.y) // self._sheet.row_height), self._index_at(at[0])
        if not 0 <= row < len(depths) or recording.depth_at(index) < depths[row]:
            return None
        life = recording.lifetime(index, depths[row])
        return Bar(row, life.start, life.stop)

    def draw(self, canvas: Canvas, pointer: Point | None) -> None:
        if pointer is None or self.playback.playing:
            self._pressed_at = None
        self._lay_out(canvas)
        moment, box, sheet = self.playback.moment, self.box, self._sheet
        now = sheet.x_of(moment.index)
        for picture, part in zip(sheet.pictures, (box, box._replace(w=now - box.x)), strict=False):
            with canvas.clipped(part):
                canvas.surface.blit(picture, canvas.pixels(box))
        rows = bisect_right(sheet.depths, len(moment.standing))
        index = min(moment.index, sheet.last)
        for bar in sheet.bars:
            if bar.begin <= index < bar.end and bar.row < rows:
                canvas.fill(sheet.box_of(bar), "place")
        if moment.index != self._last_move[0]:
            self._last_move = moment.index, pointer
        # A mouse that rests where it clicked must not hide the steps that the keys then take.
        is_pointing = self._pressed_at is None and pointer != self._last_move[1]
        pointed = self._bar_at(pointer) if pointer and is_pointing else None
        self.pointed = range(pointed.begin, pointed.end) if pointed else None
        if pointed:
            canvas.fill(sheet.box_of(pointed), "yellow")
        canvas.fill(Box(now - 1, box.y - 3, 2, box.h + 6), "ink")

    def drag(self, at: Point) -> None:
        self._pressed_at = self._pressed_at or at
        self.playback.seek(self._index_at(at[0]))

    def click(self, at: Point) -> None:
        """A click on a bar goes to its beginning. A drag stays where it was let go."""
        pressed, self._pressed_at = self._pressed_at or at, None
        if abs(pressed[0] - at[0]) <= CLICK_REACH and (bar := self._bar_at(at)):
            self.playback.seek(bar.begin)

    def press(self, press: Press) -> bool:
        """With the focus, the arrows take long strides."""
        if press.action not in (actions.LEFT, actions.RIGHT):
            return False
        stride = max(1, (self._sheet.last - self._sheet.first) // 50)
        self.playback.step(stride if press.action is actions.RIGHT else -stride)
        return True
