"""The guide to the kinds of invader."""

from game.engine.ui import actions
from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.theme import BODY
from game.invaders.model.design import Design
from game.invaders.model.invader import Invader
from game.invaders.ui.pixel_canvas import PixelCanvas
from game.invaders.ui.pixel_dialog import PixelDialog

COLOURS = ("yellow", "magenta", "cyan")
COLUMNS, MAX_SHOWN = 3, 18


class GuideDialog(PixelDialog):
    """The dialog that shows each kind of invader, with its points and what it does."""

    title = "The invaders"
    width = 820

    def __init__(self, app: App, design: Design) -> None:
        super().__init__(app)
        self._kinds = [*design.custom, *design.kinds.values()][:MAX_SHOWN]
        self.form.focus = actions.BACK.name

    def draw_body(self, canvas: Canvas, room: Box) -> Box:
        for first in range(0, len(self._kinds), COLUMNS):
            row, room = room.cut_top(56)
            for kind, box, colour in zip(
                self._kinds[first:], row.columns(3), COLOURS, strict=False
            ):
                picture, words = box.cut_left(56)
                PixelCanvas.over(canvas).draw_sprite(
                    kind.sprite, picture.centre, kind.colour or colour, 3
                )
                for text, line, paint in zip(
                    _describe(kind), words.rows(2, 0), ("ink", "dim"), strict=True
                ):
                    canvas.draw_text(text, line.mid_left, BODY, paint, fit=line.w)
        room = self.note(canvas, room, "Each is worth double while it dives.")
        return self.row(canvas, room, "", self.button("Back", actions.BACK))


def _describe(kind: type[Invader]) -> tuple[str, str]:
    """Return the two lines of text for `kind`: its points, and its description or its name."""
    return str(kind.points), str(vars(kind).get("about", kind.__name__))
