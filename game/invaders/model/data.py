"""The measures of the playfield, and the shapes of the data in `assets/invaders/`.

Lengths are pixels of the playfield, times are steps, and speeds are pixels a step.
"""

from collections.abc import Sequence
from typing import NamedTuple

from game.engine.model.entity import STEPS_PER_SECOND

STEP_SECONDS = 1 / STEPS_PER_SECOND
WIDTH, HEIGHT = 260, 256
MARGIN = 6
SHIP_MARGIN = MARGIN + 7  # how near the ship's centre comes to an edge
SAUCER_Y, SHIELD_Y, SHIP_Y, GROUND_Y = 17, 204, 238, 246
LANDING_Y = 228
ROW_COLOURS = ("cyan", "magenta", "magenta", "yellow", "yellow")
BOSS_EVERY = 5
SHIP_COLOURS = ("ink", "yellow")  # one for each player


class Controls(NamedTuple):
    """What a player, or a bot, is doing during one step."""

    move: int = 0  # -1 left, 1 right
    fire: bool = False
    special: bool = False  # a dash or a pulse, in the campaign


class Wave(NamedTuple):
    name: str
    rows: Sequence[str]  # one letter a kind, and . for a gap
    top: int  # where the first row starts
    pace: float  # invaders moved in each step
    reload: float  # steps between the fleet's shots
    shot_speed: float
    boss: str = ""  # its sprite
    boss_health: int = 0
    path: str = ""  # along which the fleet flies in; with none, it is simply there
    reserves: Sequence[Sequence[str]] = ()  # the rows of fleets that follow the first
    colours: Sequence[str] = ROW_COLOURS
    tactic: str = ""  # how its fleet fights together
    rest: float = 0  # steps between that tactic's attacks
    squad: int = 1  # how many take part in one

    def quickened(self, tempo: float) -> "Wave":
        return self._replace(
            pace=self.pace * tempo,
            reload=self.reload / tempo,
            rest=self.rest / tempo,
            shot_speed=self.shot_speed * tempo**0.5,
            boss_health=round(self.boss_health * tempo),
        )

    def calmed(self, losses: int) -> "Wave":
        """Return it with longer rests and slower shots: a little after a loss, much after two."""
        rest, speed = ((1, 1), (2, 0.9), (27, 0.5))[min(losses, 2)]
        return self._replace(
            reload=self.reload * rest, rest=self.rest * rest, shot_speed=self.shot_speed * speed
        )


class Sector(NamedTuple):
    name: str
    key: str  # names its backdrop, its music and its idea
    tip: str
    tone: str  # of its ground and its bunkers
    pool: Sequence[Wave]  # the gentlest first. A run draws four
    giant: Wave


class Difficulty(NamedTuple):
    name: str
    lives: int
    tempo: float  # multiplies the enemy's pace and rate of fire, in Classic
    campaign_tempo: float  # does so in the campaign
    pair_tempo: float  # multiplies that again, against two ships
    tempo_a_wave: float = 0  # is added to the campaign's tempo for each wave won, up to the ending
    is_forgiving: bool = True  # the campaign has extra lives, and helps newcomers
