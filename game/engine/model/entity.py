"""`Entity`, the base class of all game objects, and `Entities`, a collection of them.

Entity      place, size, layer, look, alive; update(seconds)
├─ Piece    anchored to a board; enters, moves and leaves with an animation (piece.py)
├─ Effect   a spark or a rising score, which only fades (effect.py)
└─ ...      a game's own entities are in its folder
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar, Generic, TypeVar

STEPS_PER_SECOND = 60  # a game is updated once in each step; speeds are distances per step


@dataclass(slots=True)
class Look:
    """A description of how an entity appears. The renderer reads it to draw the entity."""

    shape: str  # selects the function that draws the entity
    colour: str = "ink"  # the name of a colour in the theme
    name: str = ""  # the name of the sprite, or the text to show
    pose: str = ""  # selects another picture of the sprite, such as "heavy", if that picture exists
    frame: int = 0
    opacity: float = 1.0
    flash: bool = False
    ring: str = ""  # the colour of a bubble or an outline around the entity; "" for none
    pixels: Sequence[int] = ()  # a bitmap: one integer for each row, and one bit for each pixel


class Entity:
    """An object on the screen. `x` and `y` are its centre, in the units of its own game."""

    layer: ClassVar[int] = 0  # an entity in a higher layer is drawn on top

    def __init__(self, x: float, y: float, width: float, height: float, look: Look) -> None:
        self.x, self.y = x, y
        self.last_x, self.last_y = x, y
        self.width, self.height = width, height
        self.look = look
        self.alive = True

    def update(self, seconds: float) -> None:
        """Advance the entity by `seconds`. A subclass that overrides this calls it first."""
        self.last_x, self.last_y = self.x, self.y


E = TypeVar("E", bound=Entity)


class Entities(Generic[E]):
    """A collection of entities that drops the dead ones.

    It is safe for an entity to die, or to add other entities, during an update.
    """

    def __init__(self) -> None:
        self._entities: list[E] = []

    def add(self, *entities: E) -> None:
        self._entities += entities

    def update(self, seconds: float) -> None:
        self.each(lambda entity: entity.update(seconds))

    def each(self, visit: Callable[[E], None]) -> None:
        """Call `visit` on each living entity, and then remove the dead entities."""
        for entity in self._entities.copy():
            if entity.alive:
                visit(entity)
        self._entities = list(self)

    def __iter__(self) -> Iterator[E]:
        return iter([entity for entity in self._entities if entity.alive])

    def __len__(self) -> int:
        return len([entity for entity in self._entities if entity.alive])
