"""The ways in which an invader moves while it is out of its place in the fleet."""

import math
from abc import ABC, abstractmethod

from game.invaders.model.data import BUNKER_Y, HEIGHT, WIDTH
from game.invaders.model.enemy import Enemy
from game.invaders.model.events import Cue
from game.invaders.model.flight import Flight, Track
from game.invaders.model.shots import Bolt
from game.invaders.model.world import Team, World

SHIVER_STEPS = 40  # how long an invader shakes, as a warning, before it attacks


class Course(ABC):
    """A movement that takes an invader out of its place in the fleet."""

    @abstractmethod
    def steer(self, flier: Enemy, home: tuple[float, float], world: World) -> bool:
        """Move `flier` for one step. Return False when this movement has ended."""


class FlyIn(Course):
    """A flight into the fleet, at constant speed. It ends at the age `arrives_at`."""

    SPEED = 4.2

    def __init__(self, track: Track, home_x: float, arrives_at: int) -> None:
        self._track, self._distance, self._arrives_at = track, track.distance_to(home_x), arrives_at

    def steer(self, flier: Enemy, home: tuple[float, float], world: World) -> bool:
        steps_left = self._arrives_at - flier.age
        flier.x, flier.y = self._track.compute_position(self._distance - self.SPEED * steps_left)
        flier.look.frame = flier.age // 8
        return steps_left > 0


class Dive(Course):
    """A movement in which an invader shakes, dives at the ship, and leaves at the bottom."""

    def __init__(self, delay: int = 0, aside: float = 0) -> None:
        """Make a dive that waits `delay` steps, and aims `aside` pixels right of the ship."""
        self._steps, self._aside = -delay, aside

    def steer(self, flier: Enemy, home: tuple[float, float], world: World) -> bool:
        self._steps += 1
        if self._steps < SHIVER_STEPS:
            _shiver(flier, home)
            return True
        if flier.y >= HEIGHT + flier.height:
            flier.jump_to(home[0], -flier.height)
            flier.strikes, flier.dx, flier.dy = (), 0, 0
            return False
        if not flier.strikes:
            flier.strikes = (Team.SHIP,)
            world.report(Cue.DIVE)
        flier.dy = min(world.wave.shot_speed, flier.dy + 0.04)
        # The diver stops steering near the bunkers, so that the player has time to dodge.
        if flier.y < BUNKER_Y - 25:
            goal = world.find_nearest_ship(flier.x).x + self._aside
            wanted = max(-1.1, min(1.1, (goal - flier.x) / 30))
            flier.dx += (wanted - flier.dx) * 0.08
        return True


class Strafe(Course):
    """A movement in which an invader shakes, flies low while dropping shots, and returns."""

    STEPS, DROP_STEPS = 230, 19

    def __init__(self, delay: int, side: int) -> None:
        self._steps, self._side = -delay - SHIVER_STEPS, side

    def steer(self, flier: Enemy, home: tuple[float, float], world: World) -> bool:
        self._steps += 1
        if self._steps < 0:
            _shiver(flier, home)
            return True
        pulls = [(WIDTH / 2 + side * self._side * 400, 190) for side in (1, -1)]
        flier.x, flier.y = Flight((home, *pulls, home), 0, self.STEPS).compute_position(self._steps)
        flier.strikes = (Team.SHIP,) if self._steps < self.STEPS else ()
        if self._steps == 1:
            world.report(Cue.DIVE)
        if 0.28 < self._steps / self.STEPS < 0.72 and self._steps % self.DROP_STEPS == 0:
            world.actors.add(Bolt(flier.x, flier.y + 6, 0.75 * world.wave.shot_speed))
            world.report(Cue.ENEMY_FIRE)
        return self._steps < self.STEPS


def _shiver(flier: Enemy, home: tuple[float, float]) -> None:
    """Shake and flash `flier` at its place in the fleet, as a warning."""
    flier.x, flier.y = home[0] + math.sin(flier.age * 1.3) * 1.5, home[1]
    flier.look.flash = flier.look.flash or flier.age % 12 < 3
