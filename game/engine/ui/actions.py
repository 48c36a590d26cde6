"""What scenes receive in place of raw input: named actions, and a few plain events."""

from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple, TypeAlias

from game.engine.ui.geometry import Point


class Action(Enum):
    UP = auto()
    DOWN = auto()
    LEFT = auto()
    RIGHT = auto()
    SELECT = auto()
    CONFIRM = auto()
    BACK = auto()
    NEXT_WIDGET = auto()
    PREVIOUS_WIDGET = auto()
    HELP = auto()
    FULL_SCREEN = auto()
    MUTE = auto()
    PAUSE = auto()
    OPEN_1 = auto()
    OPEN_2 = auto()
    OPEN_3 = auto()
    OPEN_4 = auto()

    HINT = auto()
    SOLVE = auto()
    UNDO = auto()
    REDO = auto()
    NEW = auto()
    RESTART = auto()
    DELETE = auto()
    CHECK = auto()
    EDIT = auto()
    COPY = auto()
    PASTE = auto()
    EARLIER = auto()
    LATER = auto()
    STRATEGY = auto()
    KEEP = auto()
    FIRST = auto()
    LAST = auto()
    MORE = auto()
    LESS = auto()

    WIDER = auto()
    NARROWER = auto()
    TALLER = auto()
    SHORTER = auto()
    ZOOM_IN = auto()
    ZOOM_OUT = auto()
    ZOOM_FIT = auto()
    PAN_UP = auto()
    PAN_DOWN = auto()
    PAN_LEFT = auto()
    PAN_RIGHT = auto()


ARROWS = {Action.LEFT: (-1, 0), Action.RIGHT: (1, 0), Action.UP: (0, -1), Action.DOWN: (0, 1)}


class Press(NamedTuple):
    """A key or a gamepad button went down."""

    action: Action | None
    text: str = ""  # what it types
    key: tuple[int, str] | None = None  # its scancode and name, for choosing keys in the settings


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
