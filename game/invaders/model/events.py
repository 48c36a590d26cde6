"""What a step of the world reports. Sound and effects are made from these alone."""

from enum import StrEnum, auto
from typing import NamedTuple, TypeAlias


class Cue(StrEnum):
    """An event with nothing more to say than that it happened. Each has a sound of its name."""

    FIRE = auto()
    LASER = auto()
    ENEMY_FIRE = auto()
    DIVE = auto()
    SPLIT = auto()
    SAUCER = auto()
    WARNING = auto()
    BEAM = auto()
    BOSS_PHASE = auto()
    POWER_DROP = auto()
    MULTIPLIER = auto()
    CLEARED = auto()
    GAME_OVER = auto()
    ARRIVAL = auto()
    PRISM = auto()
    MEND = auto()
    VICTORY = auto()
    CHARGE = auto()
    LOCK = auto()
    HATCH = auto()
    SWELL = auto()
    SHIVER = auto()
    STOMP = auto()
    DASH = auto()
    SPECIAL_READY = auto()
    CHAIN_FADES = auto()


class Beat(NamedTuple):
    note: int  # 0 to 3


class Hit(NamedTuple):
    """Something was hurt, or chipped, but is still there."""

    x: float
    y: float
    colour: str


class Deflected(NamedTuple):
    x: float
    y: float


class Killed(NamedTuple):
    x: float
    y: float
    colour: str
    size: float
    points: int
    sprite: str = ""
    multiplier: int = 0  # of the player who scored it, if one did

    @property
    def big(self) -> bool:
        return self.size > 14


class Grazed(NamedTuple):
    """A shot has only just missed a ship."""

    x: float
    y: float


class Blast(NamedTuple):
    x: float
    y: float
    radius: float


class ShipLost(NamedTuple):
    x: float
    y: float


class Gained(NamedTuple):
    """A power, or "life"."""

    x: float
    y: float
    what: str


class WaveBegan(NamedTuple):
    number: int
    name: str
    boss: bool
    banner_steps: int  # the fight waits for so long


class Finale(NamedTuple):
    """The last blast of a giant."""

    x: float
    y: float
    colour: str


class Tally(NamedTuple):
    """After a wave of the campaign: lines of a label, and a figure for each player."""

    title: str
    lines: tuple[tuple[str, ...], ...]
    grades: tuple[str, ...] = ()  # after a sector
    goals: tuple[tuple[str, ...], ...] = ()  # lines on what each player's next grade needs


Event: TypeAlias = (
    Cue
    | Beat
    | Hit
    | Deflected
    | Killed
    | Grazed
    | Blast
    | ShipLost
    | Gained
    | WaveBegan
    | Finale
    | Tally
)
