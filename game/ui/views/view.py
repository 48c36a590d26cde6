"""What the scenes ask of a puzzle's picture."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any, ClassVar

from game.model.piece import Pieces
from game.model.playback import Playback
from game.ui.actions import Action, Event
from game.ui.canvas import Canvas
from game.ui.geometry import Box
from game.ui.scene import Scene
from game.ui.views.camera import PANS, Camera

if TYPE_CHECKING:
    from game.ui.app import App

ZOOM_BUTTONS = {Action.ZOOM_IN: "plus", Action.ZOOM_OUT: "minus", Action.ZOOM_FIT: "fit"}


class View(ABC):
    has_heat: ClassVar[bool] = True

    def __init__(self, app: "App", camera: Camera, pieces: Pieces[Any, Any]) -> None:
        self.app, self.camera, self._pieces = app, camera, pieces
        self.ground = "ground"  # the colour that it is drawn on
        self.show_heat = False

    @abstractmethod
    def draw(self, canvas: Canvas, box: Box) -> None: ...

    @abstractmethod
    def show_search(self, playback: Playback[Any], seconds: float) -> None:
        """Show the playback's moment, and take so long to animate the difference."""

    @abstractmethod
    def zoom_corner(self) -> Box | None:
        """Where the three zoom buttons go, if this picture needs them."""

    def paced(self, seconds: float) -> float:
        return 0 if self.app.settings.reduced_motion else seconds

    def update(self, seconds: float) -> None:
        self._pieces.update(seconds)

    @property
    def moving(self) -> bool:
        return self._pieces.moving

    def handle(self, event: Event) -> bool:
        return self.camera.handle(event)

    def draw_camera_buttons(self, canvas: Canvas, scene: Scene) -> None:
        """Zoom buttons in a corner, and an arrow at each edge beyond which there is more."""
        room = self.camera.box
        for action, (dx, dy) in PANS.items():
            if self.camera.has_more(dx, dy):
                x, y = (
                    room.centre[0] + dx * (room.w / 2 - 14),
                    room.centre[1] + dy * (room.h / 2 - 14),
                )
                arrow = scene.icon_button(action.name.removeprefix("PAN_").lower(), action)
                scene.form.show(canvas, arrow, Box.around((x, y), 28, 28), last=True)
        if corner := self.zoom_corner():
            for (action, icon), box in zip(
                ZOOM_BUTTONS.items(), corner.rows(3, gap=6), strict=True
            ):
                scene.form.show(canvas, scene.icon_button(icon, action), box, last=True)
