"""What the scenes ask of a puzzle's picture."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar

from game.engine.model.piece import Pieces
from game.engine.ui.actions import Event
from game.engine.ui.camera import Camera
from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box
from game.playback.model.playback import Playback
from solvers.search import Step


class View(ABC):
    has_heat: ClassVar[bool] = True
    share_beside_code: ClassVar[float] = 0.46  # of the window's width

    def __init__(self, camera: Camera, pieces: Pieces[Any, Any]) -> None:
        self.camera, self._pieces = camera, pieces
        self.ground = "ground"  # the colour that it is drawn on
        self.show_heat = False
        self.fills_window = False  # it has the whole window
        self.can_follow = self.following = False  # whether the camera then goes with the search

    @abstractmethod
    def draw(self, canvas: Canvas, box: Box) -> None: ...

    @abstractmethod
    def show_attempt(self, attempt: Any) -> None:
        """Show the position of an attempt at this view's own puzzle."""

    @abstractmethod
    def show_search(self, playback: Playback[Any], seconds: float) -> None:
        """Show the playback's moment, and take so long to animate the difference."""

    @abstractmethod
    def zoom_corner(self) -> Box | None:
        """Where the three zoom buttons go, if this picture needs them."""

    def sound_of(self, step: Step[Any], speed: float) -> tuple[str, str] | None:
        """Its name and its folder, at so many steps a second."""
        return ("place" if step.placing else "undo", "engine") if speed <= 8 else None

    def update(self, seconds: float) -> None:
        self._pieces.update(seconds)

    @property
    def moving(self) -> bool:
        return self._pieces.moving

    def handle(self, event: Event) -> bool:
        return self.camera.handle(event)
