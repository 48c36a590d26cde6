"""The buttons that zoom and pan a large board."""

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

PAN_BUTTONS = {PAN_UP: "up", PAN_LEFT: "left", PAN_RIGHT: "right", PAN_DOWN: "down"}
ZOOM_BUTTONS = {ZOOM_IN: "plus", ZOOM_OUT: "minus", ZOOM_FIT: "fit"}


def draw_camera_buttons(canvas: Canvas, scene: Scene, view: View) -> None:
    """Draw the zoom buttons, and pan buttons above them if part of the board is off screen."""
    corner = view.zoom_corner()
    if corner is None:
        return
    groups = [(ZOOM_BUTTONS, corner)]
    if any(view.camera.has_more(*way) for way in PANS.values()):
        groups.insert(0, (PAN_BUTTONS, corner._replace(y=corner.y - 154, h=140)))
    for icons, column in groups:
        for (action, icon), box in zip(icons.items(), column.rows(len(icons), gap=6), strict=True):
            scene.form.show(canvas, scene.make_icon_button(icon, action), box, last=True)
