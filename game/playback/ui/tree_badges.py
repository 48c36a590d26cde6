"""Finds each badge of a tree a place by its label, clear of the other badges."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import pygame

from game.engine.ui.canvas import CENTRE, Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.theme import Style
from game.playback.model.tree import Badge
from game.playback.ui.tree_labels import NodeLabel

LONGEST_CORNER_BADGE, SHORTEST_CUT_BADGE = 3, 6  # letters
NARROWEST_BADGE = 22


class PlacedBadge(NamedTuple):
    box: Box
    text: str
    style: Style
    tone: str

    def draw(self, canvas: Canvas) -> None:
        canvas.rounded(self.box, self.tone, self.box.h / 2)
        canvas.text(self.text, self.box.centre, self.style, "on_accent", CENTRE)


def place_badges(
    canvas: Canvas, badges: Iterable[tuple[Badge, NodeLabel, Box]], row_height: float, right: float
) -> Iterator[PlacedBadge]:
    """Each comes with its label and that label's box. One with no free place is left out."""
    taken: list[pygame.Rect] = []
    for badge, label, box in badges:
        for placed in _places_for(canvas, badge, label, box, row_height - box.h, right):
            if (rect := canvas.pixels(placed.box.inset(1))).collidelist(taken) < 0:
                taken.append(rect)
                yield placed
                break


def _places_for(
    canvas: Canvas, badge: Badge, label: NodeLabel, box: Box, gap: float, right: float
) -> Iterator[PlacedBadge]:
    """The best first: on the label's corner if it is short, then below, then beside."""
    style = Style(min(14, label.style.size - 1), "Bold")
    height = style.size + 6

    def fitted(most: float) -> tuple[str, float] | None:
        text = canvas.shortened(badge.text, max(1, most - 10), style).replace("……", "…")
        if most < NARROWEST_BADGE or (text != badge.text and len(text) < SHORTEST_CUT_BADGE):
            return None
        return text, max(height + 2, canvas.measure(text, style) + 10)

    def placed(text: str, width: float, x: float, y: float) -> PlacedBadge:
        return PlacedBadge(Box.around((x, y), width, height), text, style, badge.tone)

    if fit := fitted(max(label.room - 4, 40)):
        text, width = fit
        if len(badge.text) <= LONGEST_CORNER_BADGE and gap >= height / 2:
            x = box.right + min(8, label.room - box.w) - 10 + (width - height) / 4
            yield placed(text, width, x, box.y - 5)
        if gap >= height + 2:
            yield placed(text, width, box.centre[0], box.bottom + height / 2 - 3)
    if fit := fitted(min(label.room - box.w, right - box.right) - 6):
        text, width = fit
        yield placed(text, width, box.right + 3 + width / 2, box.centre[1])
