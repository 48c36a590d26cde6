"""What the scenes ask of a puzzle's picture."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any, ClassVar

from game.engine.model.piece import Pieces
from game.engine.ui.actions import Action, Event
from game.engine.ui.camera import PANS, Camera
from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.scene import Scene
from game.player.model.playback import Playback

if TYPE_CHECKING:
    from game.engine.ui.app import App

PAN_BUTTONS = {
    Action.PAN_UP: "up",
    Action.PAN_LEFT: "left",
    Action.PAN_RIGHT: "right",
    Action.PAN_DOWN: "down",
}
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
        """Zoom buttons, and above them arrows while some of the picture is out of sight."""
        corner = self.zoom_corner()
        if corner is None:
            return
        groups = [(ZOOM_BUTTONS, corner)]
        if any(self.camera.has_more(*way) for way in PANS.values()):
            groups.insert(0, (PAN_BUTTONS, corner._replace(y=corner.y - 154, h=140)))
        for icons, column in groups:
            for (action, icon), box in zip(
                icons.items(), column.rows(len(icons), gap=6), strict=True
            ):
                scene.form.show(canvas, scene.icon_button(icon, action), box, last=True)
