"""The root of the hierarchy that all the games share, and its one collection.

Entity      place, size, layer, look, alive; update(seconds)
├─ Piece    anchored to a board; enters, moves and leaves with an animation (piece.py)
├─ Effect   a spark or a rising score, which only fades (effect.py)
└─ ...      a game's own entities are in its folder
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar, Generic, TypeVar

STEPS_PER_SECOND = 60  # speeds are given for one step


@dataclass(slots=True)
class Look:
    """How an entity appears, in words that the renderer understands."""

    shape: str
    colour: str = "ink"  # a name in the theme
    name: str = ""  # which sprite, or the text to show
    pose: str = ""  # a variant of the sprite, if it has one of that name
    frame: int = 0
    opacity: float = 1.0
    flash: bool = False
    ring: str = ""  # the colour of a bubble or an outline, if there is one
    pixels: Sequence[int] = ()  # for a bitmap: one integer a row


class Entity:
    """Something on a screen. `x` and `y` are its centre, in the units of its own game."""

    layer: ClassVar[int] = 0  # higher layers are drawn later

    def __init__(self, x: float, y: float, width: float, height: float, look: Look) -> None:
        self.x, self.y = x, y
        self.last_x, self.last_y = x, y
        self.width, self.height = width, height
        self.look = look
        self.alive = True

    def update(self, seconds: float) -> None:
        """Let so much time pass. Subclasses extend this, and call it first."""
        self.last_x, self.last_y = self.x, self.y


E = TypeVar("E", bound=Entity)


class Entities(Generic[E]):
    """Updates, adds and removes entities. They may add each other, or die, during an update."""

    def __init__(self) -> None:
        self._entities: list[E] = []

    def add(self, *entities: E) -> None:
        self._entities += entities

    def update(self, seconds: float) -> None:
        self.each(lambda entity: entity.update(seconds))

    def each(self, visit: Callable[[E], None]) -> None:
        """Visit the living, and then forget the dead."""
        for entity in self._entities.copy():
            if entity.alive:
                visit(entity)
        self._entities = list(self)

    def __iter__(self) -> Iterator[E]:
        return iter([entity for entity in self._entities if entity.alive])

    def __len__(self) -> int:
        return len([entity for entity in self._entities if entity.alive])
