"""The campaign's fleet. It attacks as it flies in, warns of every shot, and has a tactic."""

from collections.abc import Callable, Sequence
from functools import partial

from game.invaders.model.courses import FlyIn
from game.invaders.model.data import WIDTH
from game.invaders.model.design import Design
from game.invaders.model.events import Cue
from game.invaders.model.fleet import Fleet
from game.invaders.model.flight import Flight
from game.invaders.model.invader import Invader
from game.invaders.model.tactics import TACTICS, Tactic, aim_a_dart
from game.invaders.model.warnings import Flare
from game.invaders.model.world import World

FIRST_DELAY, FLIGHT_STEPS, STREAM_STEPS = 40, 95, 65
WIND_UP_STEPS = 22
LOWEST_SHOT_Y = 150  # from any lower, a shot could not be dodged
HURRIES_AFTER_STEPS, HURRY_A_STEP = 2400, 0.002


class Squadron(Fleet):
    def __init__(self, world: World, design: Design, rows: Sequence[str]) -> None:
        super().__init__(world, design, rows)
        self._age = 0
        self._due: list[tuple[int, Invader, Callable[[], object]]] = []
        self._tactic: Tactic = TACTICS[self.wave.tactic](self)
        self._reload = 0
        for mirrored in (False, True):  # two streams, the top row first
            stream = [each for each in self.invaders[::-1] if (each.home_x < WIDTH / 2) == mirrored]
            for turn, invader in enumerate(stream):
                home, delay = (
                    (invader.x, invader.y),
                    FIRST_DELAY + STREAM_STEPS * turn // len(stream),
                )
                flight = Flight.along(self.wave.path, home, delay, FLIGHT_STEPS, mirrored=mirrored)
                invader.away_course = FlyIn(flight)
                invader.jump_to(*flight.place(0))

    @property
    def is_entering(self) -> bool:
        return any(isinstance(each.away_course, FlyIn) for each in self.invaders)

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
            self._reload -= 1  # it fires twice as often, to cover its entry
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
