"""The events that scenes receive, and the actions (such as Undo) that keys and buttons ask for.

The actions here mean the same on every screen. A scene defines any other actions in its own module.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple, TypeAlias

from game.engine.ui.geometry import Point


@dataclass(frozen=True)
class Action:
    """Something that the player can ask for, such as Undo, with the keys that ask for it."""

    name: str
    keys: str  # key names, such as "u ctrl+z"; a button shows the first key
    repeats: bool = False  # whether the action repeats while its key is held down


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
# The actions that every scene can receive without listing them in its commands.
GLOBAL_ACTIONS = (
    *ARROWS, SELECT, CONFIRM, BACK, NEXT_WIDGET, PREVIOUS_WIDGET, HELP, FULL_SCREEN, MUTE, MENU,
    DELETE, INCREASE, DECREASE,
)  # fmt: skip

# The function to call for each action. None means that the action is disabled now.
Commands: TypeAlias = dict[Action, Callable[[], object] | None]


class Key(NamedTuple):
    """One key of the keyboard."""

    place: int  # the key's physical position, which is the same in every keyboard layout
    name: str


class Press(NamedTuple):
    """The event for a key or a gamepad button that was pressed."""

    action: Action | None
    text: str = ""  # the character that the key types, if any
    key: Key | None = None
    # The key's possible names in `Action.keys`, the most exact first: ("shift+tab", "tab").
    spellings: tuple[str, ...] = ()
    repeated: bool = False  # True for the automatic repeats of a key that is held down

    def resolve(self, actions: Iterable[Action]) -> "Press":
        """Return a copy of this event, with `action` set to the action of its key, if it has one.

        The key is looked for in `actions` first, and then in `GLOBAL_ACTIONS`.
        """
        known = (*actions, *GLOBAL_ACTIONS)
        for spelling in self.spellings:
            for action in known:
                if spelling in action.keys.split():
                    return self._replace(action=action)
        return self


class Device(Enum):
    """The kinds of input device that a player can make moves with."""

    MOUSE = auto()
    KEYBOARD = auto()
    PAD = auto()


class Phase(Enum):
    """What the mouse did: a button went down, the mouse moved, or a button went up."""

    DOWN = auto()
    MOVE = auto()
    UP = auto()


PRIMARY, MIDDLE, SECONDARY = 1, 2, 3  # the left, middle and right mouse buttons


class Pointer(NamedTuple):
    """The event for a mouse movement or button. `at` is in layout units (see theme.py)."""

    phase: Phase
    at: Point
    button: int = 0


class Wheel(NamedTuple):
    """The event for a turn of the mouse wheel. `notches` is positive for a turn upwards."""

    at: Point
    notches: float


class Dropped(NamedTuple):
    """The event for a file, or some text, that was dropped on the window."""

    item: Path | str


class Away(NamedTuple):
    """The event that is sent when the window loses the focus, or a gamepad is unplugged."""


Event: TypeAlias = Press | Pointer | Wheel | Dropped | Away
