"""The pieces on a puzzle's board. They only animate changes, and know none of the rules."""

from collections.abc import Callable, Hashable, Iterable
from typing import Generic, TypeVar

from game.engine.model.entity import Entities, Entity, Look

USUAL_SECONDS = 0.22  # the default length of an animation


def ease_out(progress: float) -> float:
    """Convert steady progress from 0 to 1 into progress that starts fast and ends slowly."""
    return 1 - (1 - progress) ** 3


class Piece(Entity):
    """An object on a puzzle's board.

    It rests at a point called its `anchor`. It appears, moves and leaves with an animation.
    """

    def __init__(self, x: float, y: float, width: float, height: float, look: Look) -> None:
        super().__init__(x, y, width, height, look)
        self.anchor = self.origin = (x, y)
        self.progress = 1.0  # how much of the current animation is done, from 0 to 1
        self.seconds = USUAL_SECONDS
        self.leaving = False

    def enter(self, seconds: float) -> None:
        self._start_animation(seconds)

    def move_to(self, anchor: tuple[float, float], seconds: float) -> None:
        if anchor != self.anchor:
            self.origin, self.anchor = (self.x, self.y), anchor
            self._start_animation(seconds)

    def leave(self, seconds: float, *, undone: bool = False) -> None:
        """Start the animation that removes the piece. `undone` is True if a search undid it."""
        self.leaving = True
        self._start_animation(seconds)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self.progress < 1:
            self.progress = min(1.0, self.progress + seconds / self.seconds)
            self.pose(self.progress)
        self.alive = not (self.leaving and self.progress == 1)

    def pose(self, progress: float) -> None:
        """Set the piece's position and look for this `progress` of its animation, from 0 to 1."""
        fraction = ease_out(progress)
        self.x = self.origin[0] + (self.anchor[0] - self.origin[0]) * fraction
        self.y = self.origin[1] + (self.anchor[1] - self.origin[1]) * fraction

    def _start_animation(self, seconds: float) -> None:
        """Start an animation that lasts `seconds`. With 0 seconds, finish it at once."""
        self.seconds = seconds
        self.progress = 0.0 if seconds else 1.0
        self.alive = bool(seconds) or not self.leaving
        self.pose(self.progress)


P = TypeVar("P", bound=Piece)
Key = TypeVar("Key", bound=Hashable)


class Pieces(Entities[P], Generic[Key, P]):
    """The pieces that show a puzzle's position, each stored under a key such as a cell."""

    def __init__(self) -> None:
        super().__init__()
        self.standing: dict[Key, P] = {}  # the pieces on the board, except those that are leaving

    def arrange(
        self, keys: Iterable[Key], make: Callable[[Key], P], seconds: float, *, undone: bool = False
    ) -> None:
        """Keep one piece for each of `keys`, and remove the rest. `make` creates missing pieces."""
        wanted = dict.fromkeys(keys)
        for key in self.standing.keys() - wanted:
            self.standing.pop(key).leave(seconds, undone=undone)
        for key in wanted:
            if key not in self.standing:
                piece = self.standing[key] = make(key)
                piece.enter(seconds)
                self.add(piece)

    @property
    def moving(self) -> bool:
        return any(piece.progress < 1 for piece in self)
