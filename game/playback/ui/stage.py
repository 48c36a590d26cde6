"""The base class for everything that draws the steps of a search or a program."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Self

from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box, Point
from game.engine.ui.widgets.form import Form
from game.engine.ui.widgets.widget import Widget
from game.playback.model.playback import Playback

SHORTEST_ANIMATION, LONGEST_ANIMATION = 0.04, 0.3  # seconds


class Stage(ABC):
    """Draws a playback's whole screen, except for the header and the playback controls.

    It needs no window, so the screen and a saved GIF use the same drawing code.
    """

    title: str
    playback: Playback
    picture_size = 1000, 620  # the width and height of a saved picture
    is_tree_alone = False  # True when a saved picture shows only the tree
    _shown: object = None
    _index = -9  # the number of the step on screen; negative until a step is shown

    @abstractmethod
    def show(self, seconds: float) -> None:
        """Show the playback's current step, and animate the change over `seconds`."""

    @abstractmethod
    def draw(self, canvas: Canvas, form: Form, room: Box, buttons: tuple[Widget, ...] = ()) -> None:
        """Draw everything in `room`, with `buttons` in the text panel."""

    @abstractmethod
    def draw_tree(self, canvas: Canvas, form: Form, room: Box) -> None:
        """Draw only the panel that has the tree."""

    @abstractmethod
    def tree_size(self) -> Point:
        """Return the size at which every node of the finished tree has space for its label."""

    def tree_steps(self) -> Sequence[int]:
        """Return the numbers of the steps at which the tree changes, and of the last step."""
        return range(self.playback.timeline.first, self.playback.timeline.length + 1)

    @abstractmethod
    def make_twin(self) -> Self:
        """Return a copy that shows the same recording, but can be at a different step."""

    @property
    def ticks(self) -> Mapping[int, str]:
        """The step numbers that get a small line on the position slider, each with its colour."""
        return {}

    @property
    @abstractmethod
    def moving(self) -> bool: ...

    @property
    def behind(self) -> bool:
        """Whether a board is still being painted.

        No new step is shown until the painting is done.
        """
        return False

    @property
    def is_up_to_date(self) -> bool:
        """Whether the boards show the playback's current step, so that they match the text."""
        return not self.behind and self._index == self.playback.index

    def catch_up(self) -> bool:
        """Show the playback's current step. Return whether it has moved by exactly one step."""
        if self.behind:
            return False
        playback = self.playback
        lookahead = min(playback.timeline.length, playback.index + 1000)
        now = playback.index, playback.page, playback.running, playback.at_end, lookahead
        moved = abs(playback.index - self._index)
        if now != self._shown:
            self._shown, self._index = now, playback.index
            seconds = min(LONGEST_ANIMATION, 0.85 * playback.seconds_shown)
            self.show(seconds if moved <= 1 and seconds > SHORTEST_ANIMATION else 0)
        return moved == 1

    def update(self, seconds: float) -> None:  # noqa: B027
        """Advance the animations by `seconds`."""
