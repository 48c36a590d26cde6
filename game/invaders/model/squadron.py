"""The campaign's fleet."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from game.invaders.model.courses import FlyIn
from game.invaders.model.data import WIDTH, Wave
from game.invaders.model.design import Design
from game.invaders.model.events import Cue
from game.invaders.model.fleet import COLUMN_GAP, ROW_GAP, Fleet
from game.invaders.model.flight import Track
from game.invaders.model.invader import Invader
from game.invaders.model.tactics import TACTICS, Tactic, fire_aimed_dart
from game.invaders.model.warnings import Flare
from game.invaders.model.world import World

HEAD_START = 40  # the first row starts to enter this many steps before the fight starts
ROW_DELAY_STEPS = 30  # each row of invaders enters this many steps after the previous row
WIND_UP_STEPS = 22  # how long the warning before a normal shot lasts
LOWEST_SHOT_Y = 150  # invaders below this y do not fire, because the player could not dodge
# After HURRIES_AFTER_STEPS, the marching speed grows by HURRY_PER_STEP in each step.
HURRIES_AFTER_STEPS, HURRY_PER_STEP = 2400, 0.002


class Squadron(Fleet):
    """A fleet that enters along a curve, warns before every shot, and makes group attacks."""

    def __init__(self, world: World, design: Design, rows: Sequence[str], wait: int) -> None:
        """Make the fleet, which starts outside the screen. The fight begins in `wait` steps."""
        super().__init__(world, design, rows)
        self._age = 0
        self._due: list[tuple[int, Invader, Callable[[], object]]] = []
        self._tactic: Tactic = TACTICS[self.wave.tactic](self)
        for row, letters in enumerate(rows):
            delay = max(HEAD_START, wait - HEAD_START) + ROW_DELAY_STEPS * row
            self._fly_row_in(row, len(letters), delay)

    def _fly_row_in(self, row: int, places: int, delay: int) -> None:
        """Make one row enter, one invader behind another. The rows come from alternate sides."""
        fliers = [each for each in self.invaders if each.row == row]
        half_width, y = COLUMN_GAP * (places - 1) / 2, self.wave.top + row * ROW_GAP
        track = Track(self.wave.path, half_width, y, mirrored=row % 2 == 1)
        farthest = max((track.distance_to(each.x) for each in fliers), default=0)
        for invader in fliers:
            invader.away_course = FlyIn(track, invader.x, delay + math.ceil(farthest / FlyIn.SPEED))
            invader.jump_to(*track.compute_position(0))

    @property
    def is_entering(self) -> bool:
        return any(isinstance(each.away_course, FlyIn) for each in self.invaders)

    def change_wave(self, wave: Wave) -> None:
        """Switch to the settings of `wave`, and restart the waits before the next attacks."""
        self.wave, self._reload = wave, wave.reload
        self._tactic.rest()

    def schedule(self, steps: int, invader: Invader, act: Callable[[], object]) -> None:
        """Call `act` after `steps` steps, unless `invader` is dead or too low by then."""
        self._due.append((self._age + steps, invader, act))

    def step(self) -> None:
        self._age += 1
        super().step()
        due, self._due = self._due, [each for each in self._due if each[0] > self._age]
        for when, invader, act in due:
            if when <= self._age and invader.alive and invader.y < LOWEST_SHOT_Y:
                act()
                self.world.report(Cue.ENEMY_FIRE)

    def _march(self) -> None:
        if self.is_entering:
            return
        if self._age > HURRIES_AFTER_STEPS:
            self._hurry += HURRY_PER_STEP
        if self._tactic.age >= self._tactic.still_until:
            super()._march()
        self._tactic.step()

    def _fire_from(self, gunner: Invader) -> None:
        """Show a warning on an invader, and schedule its shot."""
        if self.is_entering:
            in_sight = [x for x in self.invaders if 0 < x.y < LOWEST_SHOT_Y and 0 < x.x < WIDTH]
            if not in_sight:
                return
            gunner = self.world.rng.choice(in_sight)
        self.world.actors.add(Flare(gunner, WIND_UP_STEPS))
        is_flying = gunner.away_course is not None and type(gunner).shoot is Invader.shoot
        shoot = partial(fire_aimed_dart, gunner) if is_flying else gunner.shoot
        self.schedule(WIND_UP_STEPS, gunner, shoot)
