"""Places *badges* so that no two overlap. A badge is a short text beside a tree node's label."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import pygame

from game.engine.ui.canvas import CENTRE, Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.theme import Style
from game.playback.model.tree import Badge
from game.playback.ui.tree_labels import NodeLabel

LONGEST_CORNER_BADGE, SHORTEST_CUT_BADGE = 3, 6  # lengths of text, in characters
NARROWEST_BADGE = 22


class PlacedBadge(NamedTuple):
    """A short text beside a node's label, with its position on screen."""

    box: Box
    text: str
    style: Style
    tone: str

    def draw(self, canvas: Canvas) -> None:
        canvas.draw_rounded_box(self.box, self.tone, self.box.h / 2)
        canvas.draw_text(self.text, self.box.centre, self.style, "on_accent", CENTRE)


def place_badges(
    canvas: Canvas, badges: Iterable[tuple[Badge, NodeLabel, Box]], row_height: float, right: float
) -> Iterator[PlacedBadge]:
    """Yield each badge at the best free position. Skip a badge that has no free position.

    Each item of `badges` is a badge, its node's label, and the box of that label.
    """
    taken: list[pygame.Rect] = []
    for badge, label, box in badges:
        for placed in _list_places(canvas, badge, label, box, row_height - box.h, right):
            if (rect := canvas.pixels(placed.box.inset(1))).collidelist(taken) < 0:
                taken.append(rect)
                yield placed
                break


def _list_places(
    canvas: Canvas, badge: Badge, label: NodeLabel, box: Box, gap: float, right: float
) -> Iterator[PlacedBadge]:
    """Yield the positions for a badge, best first: on the label's corner, below it, beside it."""
    style = Style(min(14, label.style.size - 1), "Bold")
    height = style.size + 6

    def fit_text(max_width: float) -> tuple[str, float] | None:
        """Return the badge's text and width, cut to `max_width`, or None if too little fits."""
        text = canvas.shorten(badge.text, max(1, max_width - 10), style).replace("……", "…")
        if max_width < NARROWEST_BADGE or (text != badge.text and len(text) < SHORTEST_CUT_BADGE):
            return None
        return text, max(height + 2, canvas.measure(text, style) + 10)

    def place(text: str, width: float, x: float, y: float) -> PlacedBadge:
        return PlacedBadge(Box.around((x, y), width, height), text, style, badge.tone)

    if fit := fit_text(max(label.room - 4, 40)):
        text, width = fit
        if len(badge.text) <= LONGEST_CORNER_BADGE and gap >= height / 2:
            x = box.right + min(8, label.room - box.w) - 10 + (width - height) / 4
            yield place(text, width, x, box.y - 5)
        if gap >= height + 2:
            yield place(text, width, box.centre[0], box.bottom + height / 2 - 3)
    if fit := fit_text(min(label.room - box.w, right - box.right) - 6):
        text, width = fit
        yield place(text, width, box.right + 3 + width / 2, box.centre[1])
