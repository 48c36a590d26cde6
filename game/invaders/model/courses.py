"""How an invader moves while it is away from its place in the fleet."""

import math
from abc import ABC, abstractmethod

from game.invaders.model.data import HEIGHT, SHIELD_Y
from game.invaders.model.enemy import Enemy
from game.invaders.model.events import Cue
from game.invaders.model.flight import Flight
from game.invaders.model.world import Team, World

SHIVER_STEPS = 40


class Course(ABC):
    @abstractmethod
    def steer(self, flier: Enemy, home: tuple[float, float], world: World) -> bool:
        """Move it for one step. Return whether the course goes on."""


class FlyIn(Course):
    def __init__(self, flight: Flight) -> None:
        self.flight = flight

    def steer(self, flier: Enemy, home: tuple[float, float], world: World) -> bool:
        flier.x, flier.y = self.flight.place(flier.age)
        flier.look.frame = flier.age // 8
        return not self.flight.is_over(flier.age)


class Dive(Course):
    """It shivers as a warning, swoops at the ship, and leaves by the bottom of the field."""

    def __init__(self) -> None:
        self._steps = 0

    def steer(self, flier: Enemy, home: tuple[float, float], world: World) -> bool:
        self._steps += 1
        if self._steps < SHIVER_STEPS:
            flier.x, flier.y = home[0] + math.sin(flier.age * 1.3) * 1.5, home[1]
            return True
        if flier.y >= HEIGHT + flier.height:
            flier.jump_to(home[0], -flier.height)
            flier.strikes, flier.dx, flier.dy = (), 0, 0
            return False
        if not flier.strikes:
            flier.strikes = (Team.SHIP,)
            world.report(Cue.DIVE)
        flier.dy = min(world.wave.shot_speed, flier.dy + 0.04)
        if flier.y < SHIELD_Y - 25:  # it commits to its line in time for a dodge
            wanted = max(-1.1, min(1.1, (world.ship_nearest(flier.x).x - flier.x) / 30))
            flier.dx += (wanted - flier.dx) * 0.08
        return True
