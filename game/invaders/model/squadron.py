"""The campaign's fleet. It attacks as it flies in, warns of every shot, and has a tactic."""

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
from game.invaders.model.tactics import TACTICS, Tactic, aim_a_dart
from game.invaders.model.warnings import Flare
from game.invaders.model.world import World

HEAD_START = 40  # steps by which the first file comes before the fight
FILE_STEPS = 30  # between one file and the next
WIND_UP_STEPS = 22
LOWEST_SHOT_Y = 150  # from any lower, a shot could not be dodged
HURRIES_AFTER_STEPS, HURRY_A_STEP = 2400, 0.002


class Squadron(Fleet):
    def __init__(self, world: World, design: Design, rows: Sequence[str], wait: int) -> None:
        """`wait` is the number of steps until the fight begins."""
        super().__init__(world, design, rows)
        self._age = 0
        self._due: list[tuple[int, Invader, Callable[[], object]]] = []
        self._tactic: Tactic = TACTICS[self.wave.tactic](self)
        for row, letters in enumerate(rows):
            self._send_file(
                row, len(letters), max(HEAD_START, wait - HEAD_START) + FILE_STEPS * row
            )

    def _send_file(self, row: int, places: int, delay: int) -> None:
        """Fly one row in, in single file. The rows come from each side in turn."""
        file = [each for each in self.invaders if each.row == row]
        half_width, y = COLUMN_GAP * (places - 1) / 2, self.wave.top + row * ROW_GAP
        track = Track(self.wave.path, half_width, y, mirrored=row % 2 == 1)
        farthest = max((track.distance_to(each.x) for each in file), default=0)
        for invader in file:
            invader.away_course = FlyIn(track, invader.x, delay + math.ceil(farthest / FlyIn.SPEED))
            invader.jump_to(*track.place(0))

    @property
    def is_entering(self) -> bool:
        return any(isinstance(each.away_course, FlyIn) for each in self.invaders)

    def change_wave(self, wave: Wave) -> None:
        """Fight on with this wave's numbers, after one full rest."""
        self.wave, self._reload = wave, wave.reload
        self._tactic.rest()

    def after(self, steps: int, invader: Invader, act: Callable[[], object]) -> None:
        """It is called off if the invader dies first."""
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
            self._hurry += HURRY_A_STEP
        if self._tactic.age >= self._tactic.still_until:
            super()._march()
        self._tactic.step()

    def _take_a_shot(self, gunner: Invader) -> None:
        if self.is_entering:
            in_sight = [x for x in self.invaders if 0 < x.y < LOWEST_SHOT_Y and 0 < x.x < WIDTH]
            if not in_sight:
                return
            gunner = self.world.rng.choice(in_sight)
        self.world.actors.add(Flare(gunner, WIND_UP_STEPS))
        is_flying = gunner.away_course is not None and type(gunner).shoot is Invader.shoot
        self.after(
            WIND_UP_STEPS, gunner, partial(aim_a_dart, gunner) if is_flying else gunner.shoot
        )
