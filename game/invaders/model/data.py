"""The measures of the playfield, and the shapes of the data in `assets/invaders/design.toml`.

Lengths are pixels of the playfield, times are steps, and speeds are pixels a step.
"""

from collections.abc import Mapping, Sequence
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


class Controls(NamedTuple):
    """What a player, or a bot, is doing during one step."""

    move: int = 0  # -1 left, 1 right
    fire: bool = False


class Kind(NamedTuple):
    """An invader's row of data. Its behaviour is the class that it names."""

    behaviour: str
    sprite: str
    points: int
    about: str
    hit_points: int = 1


class Wave(NamedTuple):
    name: str
    rows: Sequence[str]  # one letter a kind, and . for a gap
    top: int  # where the first row starts
    pace: float  # invaders moved in each step
    reload: float  # steps between the fleet's shots
    shot_speed: float
    boss: str = ""  # its sprite
    boss_health: int = 0


class Difficulty(NamedTuple):
    name: str
    lives: int
    tempo: float  # multiplies the enemy's pace and rate of fire


class Design(NamedTuple):
    kinds: Mapping[str, Kind]
    waves: Sequence[Wave]
    difficulties: Mapping[str, Difficulty]
    shield: Sequence[str]

    def wave(self, number: int, difficulty: Difficulty) -> Wave:
        """Wave 1 onwards. After the designed ones the last five come round again, ever harder."""
        beyond = max(0, number - len(self.waves))
        index = len(self.waves) - BOSS_EVERY + (beyond - 1) % BOSS_EVERY if beyond else number - 1
        wave = self.waves[index]
        measure = self.waves[-2] if beyond and not wave.boss else wave
        tempo = difficulty.tempo * (1 + 0.09 * beyond)
        return wave._replace(
            pace=measure.pace * tempo,
            reload=measure.reload / tempo,
            shot_speed=measure.shot_speed * tempo**0.5,
            boss_health=round(wave.boss_health * tempo),
        )
