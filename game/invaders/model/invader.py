"""The base class of every invader: the built-in ones in `kinds.py`, and a student's own."""

import math
from collections.abc import Callable
from typing import Protocol

from game.engine.model.entity import Look
from game.invaders.model.bunker import Bunker
from game.invaders.model.courses import Course, Dive
from game.invaders.model.data import BUNKER_Y, LANDING_Y, SHIP_MARGIN, WIDTH
from game.invaders.model.enemy import Enemy
from game.invaders.model.events import Hit
from game.invaders.model.shots import SHOTS
from game.invaders.model.world import Actor, Body, World

NEIGHBOUR_REACH = 26  # invaders closer than this many pixels are neighbours
COLOURS = ("cyan", "magenta", "yellow", "green", "red")


class Invader(Enemy):
    """An enemy that keeps its place in the fleet, and fires when told."""

    # Values that a subclass may set.

    points = 10
    hit_points = 1
    sprite = "grunt"  # the name of a built-in sprite, or a drawing in text
    colour = ""  # "" means the colour of the invader's row

    # Methods that a subclass may override.

    def act(self) -> None:
        """Do nothing. The game calls this 60 times a second, while the invader is in its place."""

    def shoot(self) -> None:
        """Drop a bolt straight down. The fleet calls this when it is this invader's turn."""
        self.fire()

    def hurt(self) -> None:
        """Do nothing. The game calls this after a hit that the invader survives."""

    def destroyed(self) -> None:
        """Do nothing. The game calls this when the invader dies."""

    # Methods that a subclass may call.

    def fire(self, angle: float = 0, shot: str = "bolt") -> None:
        """Fire one shot. `angle` is in degrees: 0 is straight down, and positive is right."""
        if shot not in SHOTS:
            raise ValueError(f"shot must be one of {', '.join(SHOTS)}, not {shot!r:.40}")
        slant = math.radians(max(-80, min(80, angle)))
        self.world.actors.add(SHOTS[shot](self.x, self.y + 6, self.world.wave.shot_speed, slant))

    def move(self, right: float, down: float = 0) -> None:
        """Move away from the usual place in the fleet, but stay where the ship can hit it."""
        x = min(max(self.home_x + self._aside_x + right, SHIP_MARGIN), WIDTH - SHIP_MARGIN)
        y = min(max(self.home_y + self._aside_y + down, 10), LANDING_Y)
        self._aside_x, self._aside_y = x - self.home_x, y - self.home_y

    def dive(self) -> None:
        """Dive at the ship, and come back from the top. A diving invader scores double."""
        self.away_course = self.away_course or Dive()

    def heal(self) -> None:
        """Get back one hit point, if any were lost."""
        if self.hit_points < self._full_health:
            self.hit_points += 1
            self.world.report(Hit(self.x, self.y, "green"))

    def neighbours(self) -> list["Invader"]:
        """Return the living invaders next to this one."""
        return [
            other
            for other in self.formation.invaders
            if other.alive
            and other is not self
            and math.dist((self.x, self.y), (other.x, other.y)) < NEIGHBOUR_REACH
        ]

    @property
    def ship_x(self) -> float:
        return self.world.find_nearest_ship(self.x).x

    def angle_to_ship(self) -> float:
        """Return the angle to pass to `fire` to aim at the nearest ship."""
        ship = self.world.find_nearest_ship(self.x)
        return math.degrees(math.atan2(ship.x - self.x, ship.y - self.y - 6))

    # The rest of this class is for the game's own use.

    blocks_wave_end = True
    world: World
    formation: "Formation"
    away_course: Course | None = None  # this moves the invader while it is away from the fleet
    _aside_x = _aside_y = 0.0
    _checked_art = ("", "")  # the last sprite and colour that were checked for errors

    def __init__(self) -> None:
        super().__init__(0, 0, 12, 8, Look("sprite"), self.hit_points)
        self.row = self.col = 0
        self.home_x = self.home_y = 0.0  # the invader's place in the fleet, set by the fleet
        self._above = 0.0  # after a dive, the invader is this many pixels above its place

    def join_fleet(self, fleet: "Formation", row: int, col: int, x: float, y: float) -> None:
        """Take a place in `fleet`, and check the values that a subclass has set."""
        self.formation, self.world, self.row, self.col = fleet, fleet.world, row, col
        self.formation.check(self)
        self._full_health = self.hit_points
        colours = self.world.wave.colours
        # Accept the spelling `color` too, but only if its value is one of our colours, because a
        # student may use that name for something else.
        us_spelling = getattr(self, "color", "")
        self.colour = self.colour or (
            us_spelling if us_spelling in COLOURS else colours[row % len(colours)]
        )
        self._update_look()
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
        if self.y > BUNKER_Y - 12:
            for bunker in world.find_all(Bunker):
                bunker.scrape(self)
        self._update_look()
        self.look.pose = "diving" if self.strikes else ""

    def _update_look(self) -> None:
        """Copy `sprite` and `colour` to the look. Check them first if they have changed."""
        if self._checked_art != (self.sprite, self.colour):
            self.formation.check(self)
            self._checked_art = self.sprite, self.colour
        self.look.name, self.look.colour = self.sprite, self.colour

    def get_points(self) -> int:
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
    """The attributes and methods of a `Fleet` that an invader uses."""

    world: World
    invaders: list[Invader]
    check: Callable[[Invader], None]

    def fill_gap(self, builder: Invader) -> bool:
        """Put a plain invader in a gap beside or below `builder`. Return False if there is none."""
