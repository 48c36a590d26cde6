"""The picture of a film: all of its screen but the header and the transport bar.

It needs no window, so the screen and a GIF draw the same thing.
"""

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
    title: str
    playback: Playback
    picture_size = 1000, 620  # when it is saved
    is_tree_alone = False  # only `draw_tree` is called, for a picture that is saved
    _shown: object = None
    _index = -9  # of the moment that is shown

    @abstractmethod
    def show(self, seconds: float) -> None:
        """Catch up with the playback, and take so long to animate the difference."""

    @abstractmethod
    def draw(self, canvas: Canvas, form: Form, room: Box, buttons: tuple[Widget, ...] = ()) -> None:
        """The buttons are for its card."""

    @abstractmethod
    def draw_tree(self, canvas: Canvas, form: Form, room: Box) -> None:
        """Draw the panel of the tree by itself."""

    @abstractmethod
    def tree_size(self) -> Point:
        """The room in which every node of the finished tree would have its label."""

    def tree_steps(self) -> Sequence[int]:
        """The steps at which the tree changes, with the last of the film."""
        return range(self.playback.timeline.first, self.playback.timeline.length + 1)

    @abstractmethod
    def twin(self) -> Self:
        """Another on the same recording, which can be moved without moving this one."""

    @property
    def ticks(self) -> Mapping[int, str]:
        """The moments to mark on the scrubber, with their colours."""
        return {}

    @property
    @abstractmethod
    def moving(self) -> bool: ...

    @property
    def behind(self) -> bool:
        """Whether a board is still being painted. It is given no new moment until that is done."""
        return False

    @property
    def is_up_to_date(self) -> bool:
        """Whether the boards show the playback's moment, so that words about that are true."""
        return not self.behind and self._index == self.playback.index

    def catch_up(self) -> bool:
        """Return whether the playback has just taken a single step."""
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
        """Animate."""
