"""The base class of every invader. Ours, in `kinds.py`, use the same hooks as a student's."""

import math
from collections.abc import Callable
from typing import Protocol

from game.engine.model.entity import Look
from game.invaders.model.bunker import Bunker
from game.invaders.model.courses import Course, Dive
from game.invaders.model.data import LANDING_Y, SHIELD_Y, SHIP_MARGIN, WIDTH
from game.invaders.model.enemy import Enemy
from game.invaders.model.events import Hit
from game.invaders.model.shots import SHOTS
from game.invaders.model.world import Actor, Body, World

NEIGHBOUR_REACH = 26
COLOURS = ("cyan", "magenta", "yellow", "green", "red")


class Invader(Enemy):
    """It keeps its place in the fleet, and drops a plain bolt when the fleet tells it to."""

    # What a subclass may set.

    points = 10
    hit_points = 1
    sprite = "grunt"  # the name of one of ours, or a drawing in text
    colour = ""  # with none, it takes its row's

    # What a subclass may override.

    def act(self) -> None:
        """Do nothing. It is called 60 times a second, while the invader is in its place."""

    def shoot(self) -> None:
        """Drop a bolt straight down. It is called when it is this one's turn to fire."""
        self.fire()

    def hurt(self) -> None:
        """Do nothing. It is called after a hit that the invader survives."""

    def destroyed(self) -> None:
        """Do nothing. It is called as the invader dies."""

    # What a subclass may call.

    def fire(self, angle: float = 0, shot: str = "bolt") -> None:
        """Fire one shot. The angle is in degrees from straight down, to the right."""
        if shot not in SHOTS:
            raise ValueError(f"shot must be one of {', '.join(SHOTS)}, not {shot!r:.40}")
        slant = math.radians(max(-80, min(80, angle)))
        self.world.actors.add(SHOTS[shot](self.x, self.y + 6, self.world.wave.shot_speed, slant))

    def move(self, right: float, down: float = 0) -> None:
        """Stray from its place in the fleet. It stays where the ship can hit it."""
        x = min(max(self.home_x + self._aside_x + right, SHIP_MARGIN), WIDTH - SHIP_MARGIN)
        y = min(max(self.home_y + self._aside_y + down, 10), LANDING_Y)
        self._aside_x, self._aside_y = x - self.home_x, y - self.home_y

    def dive(self) -> None:
        """Swoop at the ship, and come back in from the top. It is worth double meanwhile."""
        self.away_course = self.away_course or Dive()

    def heal(self) -> None:
        """Get back one hit point, if it has lost any."""
        if self.hit_points < self._full_health:
            self.hit_points += 1
            self.world.report(Hit(self.x, self.y, "green"))

    def neighbours(self) -> list["Invader"]:
        """Return the living invaders round it."""
        return [
            other
            for other in self.formation.invaders
            if other.alive
            and other is not self
            and math.dist((self.x, self.y), (other.x, other.y)) < NEIGHBOUR_REACH
        ]

    @property
    def ship_x(self) -> float:
        return self.world.ship_nearest(self.x).x

    def angle_to_ship(self) -> float:
        """The angle at which to fire, to hit the ship where it is now."""
        ship = self.world.ship_nearest(self.x)
        return math.degrees(math.atan2(ship.x - self.x, ship.y - self.y - 6))

    # The rest is the game's own.

    holds_up_wave = True
    world: World
    formation: "Formation"
    away_course: Course | None = None  # while it is away from its place in the fleet
    _aside_x = _aside_y = 0.0
    _checked_art = ("", "")  # the sprite and the colour at the last check

    def __init__(self) -> None:
        super().__init__(0, 0, 12, 8, Look("sprite"), self.hit_points)
        self.row = self.col = 0
        self.home_x = self.home_y = 0.0  # its place in the fleet, which the fleet moves
        self._above = 0.0  # how far above its place it is, on the way back from a dive

    def join_fleet(self, fleet: "Formation", row: int, col: int, x: float, y: float) -> None:
        self.formation, self.world, self.row, self.col = fleet, fleet.world, row, col
        self.formation.check(self)
        self._full_health = self.hit_points
        colours = self.world.wave.colours
        american = getattr(self, "color", "")  # it may be a student's name for anything else
        self.colour = self.colour or (
            american if american in COLOURS else colours[row % len(colours)]
        )
        self._take_its_look()
        self.home_x, self.home_y = x, y
        self.jump_to(x, y)

    def step(self, world: World) -> None:
        super().step(world)
        home = self.home_x + self._aside_x, self.home_y + self._aside_y
        if self.away_course is None:
            self._above = max(0, self._above - 1.5)
            self.x, self.y = home[0], home[1] - self._above
            self.act()
        elif not self.away_course.steer(self, home, world):
            self.away_course, self._above = None, max(0, home[1] - self.y)
        if self.y > SHIELD_Y - 12:
            for bunker in world.all(Bunker):
                bunker.scrape(self)
        self._take_its_look()
        self.look.pose = "diving" if self.strikes else ""

    def _take_its_look(self) -> None:
        if self._checked_art != (self.sprite, self.colour):
            self.formation.check(self)
            self._checked_art = self.sprite, self.colour
        self.look.name, self.look.colour = self.sprite, self.colour

    def points_now(self) -> int:
        return 2 * self.points if self.strikes else self.points

    def strike(self, target: Body, world: World) -> None:
        target.take_hit(self, world)
        self.killer = target.owner
        self.die(world)

    def take_hit(self, striker: Actor, world: World, damage: int = 1) -> None:
        before = self.hit_points
        super().take_hit(striker, world, damage)
        if self.alive and self.hit_points < before:
            self.hurt()

    def die(self, world: World) -> None:
        super().die(world)
        self.destroyed()


class Formation(Protocol):
    """What an invader knows of its fleet."""

    world: World
    invaders: list[Invader]
    check: Callable[[Invader], None]

    def fill_gap(self, builder: Invader) -> bool:
        """Put a plain invader where one has died, beside or below the builder, if there is one."""
