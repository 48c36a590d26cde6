"""A search's depth against its steps. Dragging along it seeks."""

from typing import Any

import pygame

from game.engine.ui import actions
from game.engine.ui.actions import Press
from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Point
from game.engine.ui.widgets.widget import Widget
from game.player.model.playback import Playback

SAMPLES = 400


class Timeline(Widget):
    radius = 4

    def __init__(self, playback: Playback[Any]) -> None:
        super().__init__("timeline")
        self.playback = playback
        self._span = (0, 0)  # held still during a drag, or the search would run from the mouse
        self._sampled = (-1, -1)
        self._depths: list[int] = []
        self._dragging = False

    def draw(self, canvas: Canvas, pointer: Point | None) -> None:
        recording, box = self.playback.recording, self.box
        self._dragging &= pointer is not None and not self.playback.playing
        if not self._dragging or self._span[0] != recording.first:
            self._span = recording.first, recording.length
        first, last = self._span
        if self._sampled != self._span:
            count = max(1, min(SAMPLES, last - first))
            self._depths = [
                recording.depth_at(first + (last - first) * n // count) for n in range(count + 1)
            ]
            self._sampled = self._span

        rect = canvas.pixels(box)
        across, rise = rect.w / (len(self._depths) - 1), (rect.h - 3) / max(1, recording.deepest)
        curve = [
            (rect.x + n * across, rect.bottom - 1 - depth * rise)
            for n, depth in enumerate(self._depths)
        ]
        share = min(1, max(0, self.playback.moment.index - first) / max(1, last - first))
        played, _ = box.inset(0, -2).cut_left(box.w * share)
        for part, fill, edge in (
            (box, "cell", "line"),
            (played, canvas.mix("panel", "cyan", 0.35), "cyan"),
        ):
            with canvas.clipped(part):
                pygame.draw.polygon(
                    canvas.surface, canvas.colour(fill), [rect.bottomleft, *curve, rect.bottomright]
                )
                pygame.draw.aalines(canvas.surface, canvas.colour(edge), False, curve)
        depth = len(self.playback.moment.standing)
        canvas.rounded(played._replace(x=played.right - 1, w=2), "ink", 1)
        canvas.disc((played.right, box.bottom - depth * rise / canvas.scale), 6, "ink")

    def drag(self, at: Point) -> None:
        self._dragging = True
        first, last = self._span
        share = min(1, max(0, (at[0] - self.box.x) / self.box.w))
        self.playback.seek(first + round((last - first) * share))

    def click(self, at: Point) -> None:
        self._dragging = False

    def press(self, press: Press) -> bool:
        """With the focus, the arrows take long strides."""
        if press.action not in (actions.LEFT, actions.RIGHT):
            return False
        stride = max(1, (self._span[1] - self._span[0]) // 50)
        self.playback.step(stride if press.action is actions.RIGHT else -stride)
        return True
