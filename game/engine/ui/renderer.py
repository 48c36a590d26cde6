"""The renderer, which draws any entity from its `Look`, whatever the entity's class is.

A *painter* is a function that draws one `Look.shape` in a box. Its last argument is the size of one
game unit on the screen.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import TypeAlias

from game.engine.model.entity import Entity, Look
from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box, Viewport

Painter: TypeAlias = Callable[[Canvas, Look, Box, float], None]


def render(
    canvas: Canvas,
    view: Viewport,
    painters: Mapping[str, Painter],
    entities: Iterable[Entity],
    share: float = 1,
) -> None:
    """Draw the entities, from the lowest layer to the highest.

    Each is drawn between its previous position (`share` 0) and its current position (`share` 1).
    """
    left, top, unit = view
    for entity in sorted(entities, key=lambda entity: entity.layer):
        x = entity.last_x + (entity.x - entity.last_x) * share if share < 1 else entity.x
        y = entity.last_y + (entity.y - entity.last_y) * share if share < 1 else entity.y
        w, h = entity.width * unit, entity.height * unit
        box = Box(left + x * unit - w / 2, top + y * unit - h / 2, w, h)
        painters[entity.look.shape](canvas, entity.look, box, unit)


def paint_spark(canvas: Canvas, look: Look, box: Box, unit: float) -> None:
    side = box.w * (0.4 + 0.6 * look.opacity)
    canvas.fill(Box(box.x, box.y, side, side), look.colour)


EFFECT_PAINTERS: Mapping[str, Painter] = {"spark": paint_spark}
