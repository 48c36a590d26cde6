"""A screen built round a puzzle's picture, which can be zoomed and panned."""

from typing import Generic, TypeVar

from game.engine.ui.actions import Away, Commands, Event
from game.engine.ui.app import App
from game.engine.ui.camera import (
    PAN_DOWN,
    PAN_LEFT,
    PAN_RIGHT,
    PAN_UP,
    PANS,
    ZOOM_FIT,
    ZOOM_IN,
    ZOOM_OUT,
)
from game.engine.ui.canvas import Canvas
from game.engine.ui.scene import Scene
from game.playback.ui.view import View

V = TypeVar("V", bound=View)

PAN_BUTTONS = {
    PAN_UP: "up",
    PAN_LEFT: "left",
    PAN_RIGHT: "right",
    PAN_DOWN: "down",
}
ZOOM_BUTTONS = {ZOOM_IN: "plus", ZOOM_OUT: "minus", ZOOM_FIT: "fit"}


class ViewScene(Scene, Generic[V]):
    def __init__(self, app: App, view: V) -> None:
        super().__init__(app)
        self.view = view

    def commands(self) -> Commands:
        return {**super().commands(), **self.view.camera.commands()}

    def handle(self, event: Event) -> bool:
        return super().handle(event) or self.view.handle(event)

    def on_top(self) -> None:
        # A mouse button may have come up over a dialog. Every drag already ends on Away.
        self.handle(Away())

    @property
    def moving(self) -> bool:
        return super().moving or self.view.moving

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.view.update(self.app.animation_seconds(seconds))

    def draw_camera_buttons(self, canvas: Canvas) -> None:
        """Zoom buttons, and above them arrows while some of the picture is out of sight."""
        corner = self.view.zoom_corner()
        if corner is None:
            return
        groups = [(ZOOM_BUTTONS, corner)]
        if any(self.view.camera.has_more(*way) for way in PANS.values()):
            groups.insert(0, (PAN_BUTTONS, corner._replace(y=corner.y - 154, h=140)))
        for icons, column in groups:
            boxes = column.rows(len(icons), gap=6)
            for (action, icon), box in zip(icons.items(), boxes, strict=True):
                self.form.show(canvas, self.icon_button(icon, action), box, last=True)
