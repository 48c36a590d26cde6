"""What scenes receive in place of raw input: named actions, and a few plain events.

The actions here mean the same everywhere. A scene names its own beside its code.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple, TypeAlias

from game.engine.ui.geometry import Point


@dataclass(frozen=True)
class Action:
    name: str
    keys: str  # such as "u ctrl+z"; its button shows the first
    repeats: bool = False  # while its key is held


UP = Action("UP", "up", repeats=True)
DOWN = Action("DOWN", "down", repeats=True)
LEFT = Action("LEFT", "left", repeats=True)
RIGHT = Action("RIGHT", "right", repeats=True)
SELECT = Action("SELECT", "space")
CONFIRM = Action("CONFIRM", "return")
BACK = Action("BACK", "escape")
NEXT_WIDGET = Action("NEXT_WIDGET", "tab", repeats=True)
PREVIOUS_WIDGET = Action("PREVIOUS_WIDGET", "shift+tab", repeats=True)
HELP = Action("HELP", "f1")
FULL_SCREEN = Action("FULL_SCREEN", "f11")
MUTE = Action("MUTE", "m")
MENU = Action("MENU", "p")
DELETE = Action("DELETE", "delete")
INCREASE = Action("INCREASE", "+", repeats=True)
DECREASE = Action("DECREASE", "-", repeats=True)
EARLIER = Action("EARLIER", ",")
LATER = Action("LATER", ".")
COPY = Action("COPY", "ctrl+c")
PASTE = Action("PASTE", "ctrl+v")

ARROWS = {LEFT: (-1, 0), RIGHT: (1, 0), UP: (0, -1), DOWN: (0, 1)}
EVERYWHERE = (
    *ARROWS, SELECT, CONFIRM, BACK, NEXT_WIDGET, PREVIOUS_WIDGET, HELP, FULL_SCREEN, MUTE, MENU,
    DELETE, INCREASE, DECREASE,
)  # fmt: skip

Commands: TypeAlias = dict[Action, Callable[[], object] | None]  # None: not possible just now


class Key(NamedTuple):
    place: int  # its scancode, whatever the layout
    name: str


class Press(NamedTuple):
    """A key or a gamepad button went down."""

    action: Action | None
    text: str = ""  # what it types
    key: Key | None = None
    spellings: tuple[str, ...] = ()  # as an action's `keys` may have it, the most exact first
    repeated: bool = False  # by the keyboard, while it is held

    def among(self, actions: Iterable[Action]) -> "Press":
        """This press with its meaning: one of a scene's actions, or else one of everywhere."""
        known = (*actions, *EVERYWHERE)
        for spelling in self.spellings:
            for action in known:
                if spelling in action.keys.split():
                    return self._replace(action=action)
        return self


class Device(Enum):
    """What a player makes moves with."""

    MOUSE = auto()
    KEYBOARD = auto()
    PAD = auto()


class Phase(Enum):
    DOWN = auto()
    MOVE = auto()
    UP = auto()


PRIMARY, MIDDLE, SECONDARY = 1, 2, 3


class Pointer(NamedTuple):
    phase: Phase
    at: Point
    button: int = 0


class Wheel(NamedTuple):
    at: Point
    notches: float


class Dropped(NamedTuple):
    """A file, or some text, was dropped on the window."""

    item: Path | str


class Away(NamedTuple):
    """The window lost the focus, or a gamepad was unplugged."""


Event: TypeAlias = Press | Pointer | Wheel | Dropped | Away
