"""An invader of the fleet. Ours are in `kinds.py`; a student's may be anywhere."""

import math
from typing import TYPE_CHECKING

from game.engine.model.entity import Look
from game.invaders.model.world import Actor
from game.invaders.model.data import LANDING_Y, SHIELD_Y, SHIP_MARGIN, WIDTH, Kind
from game.invaders.model.enemy import Enemy
from game.invaders.model.events import Hit
from game.invaders.model.flight import Flight
from game.invaders.model.shots import Bolt, Shot

if TYPE_CHECKING:
    from game.invaders.model.run import World

NEIGHBOUR_REACH = 26


class Invader(Enemy):
    """It keeps its place in the fleet, and drops a plain bolt when the fleet tells it to."""

    holds_up_wave = True

    # What a subclass may set.
    points = 10
    hit_points = 1
    sprite = "grunt"  # the name of one of ours, or a drawing in text
    colour = ""  # with none, it takes its row's

    world: "World"
    kind: Kind

    def __init__(self) -> None:
        super().__init__(0, 0, 12, 8, Look("sprite"), self.hit_points)
        self.row = self.col = 0
        self.home_x = self.home_y = 0.0  # its place in the fleet, which the fleet moves
        self.flight: Flight | None = None  # while it is still flying in
        self._aside_x = self._aside_y = 0.0

    # What a subclass may override.

    def act(self) -> None:
        """Called 60 times a second, once it has its place in the fleet."""

    def shoot(self) -> None:
        """Called when it is this one's turn to fire."""
        self.world.actors.add(self.shot(self.world))

    def hurt(self) -> None:
        """Called after a hit that it survives."""

    def destroyed(self) -> None:
        """Called as it dies."""

    # What a subclass may call.

    def fire(self, angle: float = 0) -> None:
        """Drop a bolt. The angle is in degrees from straight down, to the right."""
        slant = math.radians(max(-80, min(80, angle)))
        self.world.actors.add(Bolt(self.x, self.y + 6, self.world.wave.shot_speed, slant))

    def move(self, right: float, down: float = 0) -> None:
        """Stray from its place in the fleet. It stays where the ship can hit it."""
        x = min(max(self.home_x + self._aside_x + right, SHIP_MARGIN), WIDTH - SHIP_MARGIN)
        y = min(max(self.home_y + self._aside_y + down, 10), LANDING_Y)
        self._aside_x, self._aside_y = x - self.home_x, y - self.home_y

    def heal(self) -> None:
        """Get back one hit point, if it has lost any."""
        if self.hit_points < self.kind.hit_points:
            self.hit_points += 1
            self.world.report(Hit(self.x, self.y, "green"))

    def neighbours(self) -> list["Invader"]:
        return [
            other
            for other in self.world.fleet.invaders
            if other.alive
            and other is not self
            and math.dist((self.x, self.y), (other.x, other.y)) < NEIGHBOUR_REACH
        ]

    @property
    def ship_x(self) -> float:
        return self.world.ship_nearest(self.x).x

    # The rest is the game's own.

    def enlist(self, world: "World", kind: Kind, row: int, col: int, x: float, y: float) -> None:
        self.world, self.kind, self.row, self.col = world, kind, row, col
        self.points, self.hit_points = kind.points, kind.hit_points
        self.colour = self.colour or world.wave.colours[row % len(world.wave.colours)]
        self.look.name, self.look.colour = kind.sprite, self.colour
        self.home_x, self.home_y = x, y
        self.jump_to(x, y)

    def step(self, world: "World") -> None:
        super().step(world)
        if self.flight:
            self.x, self.y = self.flight.place(self.age)
            self.look.frame = self.age // 8
            if self.flight.is_over(self.age):
                self.flight = None
            return
        self.fly(world)
        self.act()
        if self.y > SHIELD_Y - 12:
            for shield in world.shields:
                shield.scrape(self)

    def fly(self, world: "World") -> None:
        self.x, self.y = self.home_x + self._aside_x, self.home_y + self._aside_y

    def shot(self, world: "World") -> Shot:
        return Bolt(self.x, self.y + 6, world.wave.shot_speed)

    def take_hit(self, striker: Actor, world: "World", damage: int = 1) -> None:
        before = self.hit_points
        super().take_hit(striker, world, damage)
        if self.alive and self.hit_points < before:
            self.hurt()

    def die(self, world: "World") -> None:
        super().die(world)
        if self.killer:
            self.killer.score.count_kill(self, self.colour, world)
        self.destroyed()
