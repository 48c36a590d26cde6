"""The sizes of the playfield, and the classes that hold the data from `assets/invaders/`.

Lengths are in playfield pixels, times are in steps (1/60 second), and speeds in pixels per step.
"""

from collections.abc import Sequence
from typing import NamedTuple

from game.engine.model.entity import STEPS_PER_SECOND

STEP_SECONDS = 1 / STEPS_PER_SECOND
WIDTH, HEIGHT = 260, 256
MARGIN = 6
SHIP_MARGIN = MARGIN + 7  # the minimum distance from a ship's centre to an edge
SAUCER_Y, BUNKER_Y, SHIP_Y, GROUND_Y = 17, 204, 238, 246
LANDING_Y = 228  # an invader or a boss that gets this low has landed
ROW_COLOURS = ("cyan", "magenta", "magenta", "yellow", "yellow")
BOSS_EVERY = 5  # every fifth wave has a boss
SHIP_COLOURS = ("ink", "yellow")  # the colour of each player's ship


class Controls(NamedTuple):
    """The buttons that a player or a bot is pressing during one step."""

    move: int = 0  # -1 for left, 1 for right, 0 for no movement
    fire: bool = False
    special: bool = False  # True while the button for the special move, such as a dash, is pressed


class Wave(NamedTuple):
    """The settings of one wave: its enemies, and how fast they move and fire."""

    name: str
    rows: Sequence[str]  # a letter for each invader's class, and "." for a gap
    top: int  # the starting y of the top row
    pace: float  # how many invaders move in each step
    reload: float  # steps between the fleet's shots
    shot_speed: float
    boss: str = ""  # the name of the boss's sprite, or "" if the wave has no boss
    boss_health: int = 0
    path: str = ""  # a campaign fleet enters the screen along this curve from flight.py
    reserves: Sequence[Sequence[str]] = ()  # the `rows` of each later grid of invaders in the wave
    colours: Sequence[str] = ROW_COLOURS
    tactic: str = ""  # the name of the fleet's group attack, from tactics.py
    rest: float = 0  # the fleet waits this many steps between group attacks
    squad: int = 1  # the size of each group attack, such as the number of invaders that dive

    def scale_tempo(self, tempo: float) -> "Wave":
        """Return a copy of this wave that is harder if `tempo` is above 1, and easier if below."""
        return self._replace(
            pace=self.pace * tempo,
            reload=self.reload / tempo,
            rest=self.rest / tempo,
            shot_speed=self.shot_speed * tempo**0.5,
            boss_health=round(self.boss_health * tempo),
        )

    def make_easier(self, losses: int) -> "Wave":
        """Return an easier copy of this wave, for a player who has lost `losses` ships.

        After one loss the enemy fires half as often. After two, the enemy hardly fires at all.
        """
        rest, speed = ((1, 1), (2, 0.9), (27, 0.5))[min(losses, 2)]
        return self._replace(
            reload=self.reload * rest, rest=self.rest * rest, shot_speed=self.shot_speed * speed
        )


class Sector(NamedTuple):
    """One of the five parts of the campaign: four waves, and then a wave with a boss."""

    name: str
    key: str  # this name selects the sector's background, music and special object
    tip: str
    tone: str  # the colour of the ground and the bunkers
    pool: Sequence[Wave]  # the possible waves, easiest first; each game picks four of them
    giant: Wave


class Difficulty(NamedTuple):
    """The settings for Easy, Normal or Hard. A tempo multiplies the enemy's speed and fire rate."""

    name: str
    lives: int
    tempo: float  # this multiplies the enemies' speed in Classic mode
    campaign_tempo: float  # this multiplies the enemies' speed in the campaign
    pair_tempo: float  # in a campaign with two players, this multiplies the enemies' speed again
    tempo_per_wave: float = 0  # each wave won adds this to `campaign_tempo`, until the ending
    is_forgiving: bool = True  # True if the campaign gives extra lives and helps beginners
