"""The base class for the picture of a puzzle's board."""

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

MIN_SECONDS_FOR_SOUND = 0.12  # a step that is shown for less time makes no sound


class View(ABC):
    """The picture of a puzzle's board.

    It shows a player's attempt or a search, and needs no window.
    """

    has_heat: ClassVar[bool] = True  # whether the view can colour cells by their number of undos

    def __init__(self, camera: Camera, pieces: Pieces[Any, Any]) -> None:
        self.camera, self._pieces = camera, pieces
        self.ground = "panel"  # the background colour
        self.marks: Sequence[Mark] = ()
        self.labelled = True  # whether to show the names of the rows and columns
        self.show_heat = False
        self.fills_window = False
        self.can_follow = False  # whether the camera is able to follow the search
        self.following = False

    @abstractmethod
    def draw(self, canvas: Canvas, box: Box) -> None: ...

    @abstractmethod
    def show_attempt(self, attempt: Any) -> None:
        """Show the current position of `attempt`, which must be for this view's puzzle."""

    @abstractmethod
    def show_search(self, playback: SearchPlayback[Any], seconds: float) -> None:
        """Show the playback's current step, and animate the change over `seconds`."""

    @abstractmethod
    def draw_small(self, canvas: Canvas, box: Box, moves: Sequence[Any]) -> None:
        """Draw a small picture of the board after `moves`, with the last move highlighted."""

    @property
    def needs_height(self) -> bool:
        """Whether the board would be too small to read if a text panel were placed below it."""
        return False

    @property
    def behind(self) -> bool:
        """Whether the view still shows an earlier position, while it paints the latest."""
        return False

    def zoom_corner(self) -> Box | None:
        """Return the box for the three zoom buttons, or None if this view needs no zoom."""
        return None

    def bring_into_sight(self, marks: Sequence[Mark]) -> None:
        """Pan, and zoom out if needed, until all the cells that `marks` point at are visible."""
        if areas := [area for mark in marks for area in mark.areas]:
            top, left, width, height = bounds_of(areas)
            self.camera.include(Box(left, top, width, height).inset(-1))

    def sound_of(self, step: Step[Any], seconds: float) -> tuple[str, str] | None:
        """Return the (name, folder) of the sound for a step shown for `seconds`, or None."""
        return (
            ("place" if step.placing else "undo", "engine")
            if seconds > MIN_SECONDS_FOR_SOUND
            else None
        )

    def update(self, seconds: float) -> None:
        self._pieces.update(seconds)

    @property
    def moving(self) -> bool:
        return self._pieces.moving
