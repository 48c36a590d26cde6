"""The pieces of the puzzles. They hold no rules: told a position, they animate the difference."""

from collections.abc import Callable, Hashable, Iterable
from typing import Generic, TypeVar

from game.engine.model.entity import Entities, Entity, Look

USUAL_SECONDS = 0.22


def eased(progress: float) -> float:
    return 1 - (1 - progress) ** 3


class Piece(Entity):
    """An entity that rests at an anchor, and glides to a new one."""

    def __init__(self, x: float, y: float, width: float, height: float, look: Look) -> None:
        super().__init__(x, y, width, height, look)
        self.anchor = self.origin = (x, y)
        self.progress = 1.0  # of the current animation
        self.seconds = USUAL_SECONDS
        self.leaving = False

    def enter(self, seconds: float) -> None:
        self._begin(seconds)

    def move_to(self, anchor: tuple[float, float], seconds: float) -> None:
        if anchor != self.anchor:
            self.origin, self.anchor = (self.x, self.y), anchor
            self._begin(seconds)

    def leave(self, seconds: float, *, undone: bool = False) -> None:
        """Go away. `undone` means that a search took the piece back."""
        self.leaving = True
        self._begin(seconds)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self.progress < 1:
            self.progress = min(1.0, self.progress + seconds / self.seconds)
            self.pose(self.progress)
        self.alive = not (self.leaving and self.progress == 1)

    def pose(self, progress: float) -> None:
        """Take the place and the look that belong to this moment of the animation."""
        share = eased(progress)
        self.x = self.origin[0] + (self.anchor[0] - self.origin[0]) * share
        self.y = self.origin[1] + (self.anchor[1] - self.origin[1]) * share

    def _begin(self, seconds: float) -> None:
        self.seconds = seconds
        self.progress = 0.0 if seconds else 1.0
        self.alive = bool(seconds) or not self.leaving
        self.pose(self.progress)


P = TypeVar("P", bound=Piece)
Key = TypeVar("Key", bound=Hashable)


class Pieces(Entities[P], Generic[Key, P]):
    """The pieces that stand for a position, each under its own key."""

    def __init__(self) -> None:
        super().__init__()
        self.standing: dict[Key, P] = {}

    def arrange(
        self, keys: Iterable[Key], make: Callable[[Key], P], seconds: float, *, undone: bool = False
    ) -> None:
        """Have exactly these pieces: the others leave, and the missing ones enter."""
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
