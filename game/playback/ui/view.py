"""What the scenes ask of a puzzle's picture."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar

from game.engine.model.marks import Mark, bounds_of
from game.engine.model.piece import Pieces
from game.engine.ui.camera import Camera
from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box
from game.playback.model.search_playback import SearchPlayback
from solvers.search import Step

HEARD_FROM = 0.12  # seconds; a step that goes by more quickly makes no sound


class View(ABC):
    has_heat: ClassVar[bool] = True

    def __init__(self, camera: Camera, pieces: Pieces[Any, Any]) -> None:
        self.camera, self._pieces = camera, pieces
        self.ground = "panel"  # the colour that it is drawn on
        self.marks: Sequence[Mark] = ()
        self.labelled = True  # with the names of its rows and columns
        self.show_heat = False
        self.fills_window = False
        self.can_follow = self.following = False  # whether the camera then goes with the search

    @abstractmethod
    def draw(self, canvas: Canvas, box: Box) -> None: ...

    @abstractmethod
    def show_attempt(self, attempt: Any) -> None:
        """Show the position of an attempt at this view's own puzzle."""

    @abstractmethod
    def show_search(self, playback: SearchPlayback[Any], seconds: float) -> None:
        """Show the playback's moment, and take so long to animate the difference."""

    @abstractmethod
    def draw_small(self, canvas: Canvas, box: Box, moves: Sequence[Any]) -> None:
        """A small picture of the board after these moves of a search, with the last picked out."""

    @property
    def needs_height(self) -> bool:
        """Whether it would be hard to read with a card below it."""
        return False

    @property
    def behind(self) -> bool:
        """Whether it still shows an earlier position, while it paints the latest."""
        return False

    def zoom_corner(self) -> Box | None:
        """Where the three zoom buttons go, if this picture needs them."""
        return None

    def bring_into_sight(self, marks: Sequence[Mark]) -> None:
        """Pan, and zoom out if need be, until every mark is in the picture."""
        if areas := [area for mark in marks for area in mark.areas]:
            top, left, width, height = bounds_of(areas)
            self.camera.include(Box(left, top, width, height).inset(-1))

    def sound_of(self, step: Step[Any], seconds: float) -> tuple[str, str] | None:
        """Its name and its folder, if the step is shown for so long."""
        return ("place" if step.placing else "undo", "engine") if seconds > HEARD_FROM else None

    def update(self, seconds: float) -> None:
        self._pieces.update(seconds)

    @property
    def moving(self) -> bool:
        return self._pieces.moving
