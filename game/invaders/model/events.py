"""The events that a step of the world reports. All sounds and visual effects come from these."""

from enum import StrEnum, auto
from typing import NamedTuple, TypeAlias


class Cue(StrEnum):
    """An event that has a name but no data. Each one has a sound file with the same name."""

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
    REPAIR = auto()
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
    """One beat of the enemy's marching sound."""

    note: int  # which of the four notes to play, from 0 to 3


class Hit(NamedTuple):
    """A small impact, drawn as sparks: for example, a hit that did not destroy an enemy."""

    x: float
    y: float
    colour: str


class Deflected(NamedTuple):
    """A hit that a shield blocked."""

    x: float
    y: float


class Killed(NamedTuple):
    """The death of an enemy."""

    x: float
    y: float
    colour: str
    size: float
    points: int
    sprite: str = ""
    multiplier: int = 0  # the score multiplier of the player who made the kill; 0 if no player did

    @property
    def is_big(self) -> bool:
        return self.size > 14


class Grazed(NamedTuple):
    """A shot that only just missed a ship."""

    x: float
    y: float


class Blast(NamedTuple):
    """An explosion."""

    x: float
    y: float
    radius: float


class ShipLost(NamedTuple):
    """The death of a player's ship."""

    x: float
    y: float


class Gained(NamedTuple):
    """A reward for a player: a power-up, an extra life or a rescue."""

    x: float
    y: float
    what: str  # the name of the power-up, or "life", or "rescued"


class WaveBegan(NamedTuple):
    """The start of a wave."""

    number: int
    name: str
    boss: bool
    banner_steps: int  # the wave's title is shown for this many steps before the fight starts


class Finale(NamedTuple):
    """The last explosion of a dying campaign boss (`Giant`)."""

    x: float
    y: float


class Tally(NamedTuple):
    """The table of results that is shown after a wave of the campaign."""

    title: str
    lines: tuple[tuple[str, ...], ...]  # each line is a label, and then a value for each player
    grades: tuple[str, ...] = ()  # each player's grade, such as "A"; empty except after a boss
    goals: tuple[tuple[str, ...], ...] = ()  # for each player, text on how to get a better grade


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
