"""The group attacks of the campaign's fleets. Each wave has at most one tactic."""

import math
from collections.abc import Callable
from functools import partial
from typing import ClassVar, Protocol

from game.invaders.model.courses import Dive, Strafe
from game.invaders.model.data import SHIP_MARGIN, SHIP_Y, WIDTH, Wave
from game.invaders.model.events import Cue
from game.invaders.model.invader import Invader
from game.invaders.model.shots import Dart
from game.invaders.model.warnings import WARNING_STEPS, Beam, Flare, Sight
from game.invaders.model.world import World

FIRST_ATTACK_STEPS = 20


class Crew(Protocol):
    """The attributes and methods of a campaign fleet (`Squadron`) that a `Tactic` uses."""

    world: World
    wave: Wave
    invaders: list[Invader]

    def schedule(self, steps: int, invader: Invader, act: Callable[[], object]) -> None: ...


def fire_aimed_dart(gunner: Invader) -> None:
    gunner.fire(gunner.angle_to_ship(), "dart")


class Tactic:
    """A way for a fleet to attack as a group. This base class makes no attacks."""

    sound: ClassVar[Cue | None] = None  # this sound plays when an attack's warning appears

    def __init__(self, crew: Crew) -> None:
        self.crew, self.world, self.size = crew, crew.world, crew.wave.squad
        self.age = 0
        self.still_until = 0  # the fleet does not march until `age` reaches this value
        self._wait = float(FIRST_ATTACK_STEPS)

    def step(self) -> None:
        self.age += 1
        self._wait -= 1
        if self._wait <= 0 and self.invaders_in_place:
            self.rest()
            self.attack()
            if self.sound:
                self.world.report(self.sound)

    def rest(self) -> None:
        """Restart the wait before the next attack."""
        self._wait = self.crew.wave.rest

    def attack(self) -> None:
        """Show the warning for one attack, and schedule that attack."""

    @property
    def invaders_in_place(self) -> list[Invader]:
        """The invaders that are in their places in the fleet."""
        return [each for each in self.crew.invaders if each.away_course is None]

    @property
    def front_line(self) -> list[Invader]:
        """The lowest invader of each column, from left to right."""
        lowest = {
            each.col: each for each in sorted(self.invaders_in_place, key=lambda each: each.row)
        }
        return [lowest[col] for col in sorted(lowest)]

    def find_nearest(self, x: float, y: float, number: int) -> list[Invader]:
        """Return the `number` invaders nearest to (x, y), among those that are in their places."""
        return sorted(self.invaders_in_place, key=lambda each: math.dist((each.x, each.y), (x, y)))[
            :number
        ]

    def fire_soon(self, invader: Invader, delay: int = 0, shot: str = "bolt") -> None:
        """Show a warning on `invader`, and schedule its shot for when the warning ends."""
        self.world.actors.add(Flare(invader, WARNING_STEPS + delay))
        self.crew.schedule(WARNING_STEPS + delay, invader, partial(invader.fire, 0, shot))


class Squads(Tactic):
    """A tactic in which several invaders dive side by side. The player can shoot a gap in them."""

    sound = Cue.SHIVER

    def attack(self) -> None:
        leader = self.world.rng.choice(self.invaders_in_place)
        squad = sorted(self.find_nearest(leader.x, leader.y, self.size), key=lambda each: each.x)
        for place, diver in enumerate(squad):
            aside = place - (len(squad) - 1) / 2
            diver.away_course = Dive(round(8 * abs(aside)), 24 * aside)


class Escort(Tactic):
    """A tactic in which one diving invader fires, and cannot be hurt while two others dive too."""

    sound = Cue.SHIVER

    def __init__(self, crew: Crew) -> None:
        super().__init__(crew)
        self._escorts: dict[Invader, list[Invader]] = {}

    def attack(self) -> None:
        top = min(self.invaders_in_place, key=lambda each: (each.row, self.world.rng.random()))
        leader, *escorts = self.find_nearest(top.x, top.y, 3)
        self._escorts[leader] = escorts
        leader.away_course = Dive(10)
        leader.raise_barrier(self, "yellow")
        for side, escort in zip((-1, 1), escorts, strict=False):
            escort.away_course = Dive(0, 20 * side)
        for shot in range(self.size):
            self.crew.schedule(WARNING_STEPS + 14 * shot, leader, partial(fire_aimed_dart, leader))

    def step(self) -> None:
        super().step()
        for leader, escorts in list(self._escorts.items()):
            if not any(each.alive and each.away_course for each in escorts):
                leader.drop_barrier(self)
                del self._escorts[leader]


class Strafers(Tactic):
    """A tactic in which a line of invaders flies low across the field, dropping shots."""

    sound = Cue.SHIVER

    def attack(self) -> None:
        side = self.world.rng.choice((-1, 1))
        for turn, flier in enumerate(self.find_nearest(WIDTH / 2 + side * WIDTH, 0, self.size)):
            flier.away_course = Strafe(13 * turn, side)


class Broadside(Tactic):
    """A tactic in which every column fires at once. An empty column is a safe place."""

    sound = Cue.CHARGE

    def attack(self) -> None:
        for invader in self.front_line:
            self.fire_soon(invader)


class Ripple(Tactic):
    """A tactic in which the columns fire one after another, from one side to the other."""

    sound = Cue.CHARGE

    def attack(self) -> None:
        for turn, invader in enumerate(self.front_line[:: self.world.rng.choice((-1, 1))]):
            self.fire_soon(invader, 9 * turn, "weaver")


class Pincer(Tactic):
    """A tactic in which the leftmost invader aims at a ship, and the rightmost aims ahead of it."""

    sound = Cue.LOCK

    def attack(self) -> None:
        ship, front_line = self.world.pick_ship(), self.front_line
        for gunner, lead in ((front_line[0], 0), (front_line[-1], 70)):
            x = min(max(ship.x + lead * ship.dx, SHIP_MARGIN), WIDTH - SHIP_MARGIN)
            wanted = math.atan2(x - gunner.x, SHIP_Y - gunner.y)
            angle = max(-Dart.MAX_ANGLE, min(Dart.MAX_ANGLE, wanted))
            length = (SHIP_Y - gunner.y) / math.cos(angle)
            self.world.actors.add(Flare(gunner, colour="red"), Sight(gunner, angle, length))
            for shot in range(self.size):
                degrees = math.degrees(angle) + 3.5 * (shot - (self.size - 1) / 2)
                self.crew.schedule(
                    WARNING_STEPS + 5 * shot, gunner, partial(gunner.fire, degrees, "dart")
                )


class Lancers(Tactic):
    """A tactic in which invaders above a ship fire beams. Killing an invader stops its beam."""

    sound = Cue.WARNING

    def attack(self) -> None:
        ship = self.world.pick_ship()
        near = sorted(self.front_line, key=lambda each: abs(each.x - ship.x))
        self.still_until = self.age + WARNING_STEPS + Beam.DEADLY_STEPS
        for lancer in [near[0], *near[3::2]][: (self.size + 1) // 2]:
            self.world.actors.add(Flare(lancer, colour="red"), Beam(lancer))


class Mortars(Tactic):
    """A tactic in which invaders above a ship drop slow shots (`Shell`) that split into three."""

    sound = Cue.SWELL

    def attack(self) -> None:
        ship = self.world.pick_ship()
        near = sorted(self.front_line, key=lambda each: abs(each.x - ship.x))
        for turn, invader in enumerate(near[::2][: self.size]):
            self.fire_soon(invader, 16 * turn, "shell")


class Stampede(Tactic):
    """A tactic in which the whole fleet suddenly moves down towards the ground."""

    sound = Cue.STOMP
    DROP, STEPS = 13, 20
    _stamped_at = -99

    def attack(self) -> None:
        self._stamped_at = self.age

    def step(self) -> None:
        super().step()
        if self.age - self._stamped_at < self.STEPS:
            for invader in self.crew.invaders:
                invader.home_y += self.DROP / self.STEPS


class Relay(Tactic):
    """A tactic in which the two halves of the fleet take turns to be shielded and to fire."""

    sound = Cue.CHARGE
    _side = 1

    def attack(self) -> None:
        self._side, invaders = -self._side, self.crew.invaders
        middle = sum(each.home_x for each in invaders) / len(invaders)
        hidden = [each for each in invaders if (each.home_x - middle) * self._side > 1]
        for invader in invaders:
            invader.drop_barrier(self)
        for invader in hidden:
            invader.raise_barrier(self, "cyan")
        for turn, invader in enumerate(each for each in self.front_line if each in hidden):
            self.fire_soon(invader, 6 * turn)

    def step(self) -> None:
        super().step()
        if all(self in each.barriers for each in self.crew.invaders):
            self._wait = 0


class Shuffle(Tactic):
    """A tactic in which the rows slide in opposite directions, while a few invaders fire."""

    sound = Cue.CHARGE
    REACH, HALF_SWING = 20, 80  # a row slides 20 pixels to each side, and crosses in 80 steps

    def attack(self) -> None:
        shooters = self.world.rng.sample(self.front_line, min(self.size + 1, len(self.front_line)))
        for invader in shooters:
            self.fire_soon(invader, shot="weaver")

    def step(self) -> None:
        super().step()
        speed = (
            self.REACH * math.pi / self.HALF_SWING * math.cos(self.age * math.pi / self.HALF_SWING)
        )
        for invader in self.crew.invaders:
            invader.move(speed if invader.row % 2 else -speed)


class Revenge(Tactic):
    """A tactic in which killing an invader in the grid makes the nearest invaders dive."""

    def __init__(self, crew: Crew) -> None:
        super().__init__(crew)
        self._before: list[Invader] = []
        self._calm_at = 0.0

    def step(self) -> None:
        super().step()
        fallen = [each for each in self._before if not each.alive]
        if fallen and self.age >= self._calm_at:
            self._calm_at = self.age + self.crew.wave.rest / 2
            for turn, avenger in enumerate(self.find_nearest(fallen[0].x, fallen[0].y, self.size)):
                avenger.away_course = Dive(12 * turn, (0, -16, 16)[turn % 3])
                self.world.report(Cue.SHIVER)
        self._before = self.invaders_in_place


TACTICS: dict[str, type[Tactic]] = {"": Tactic} | {
    tactic.__name__.lower(): tactic for tactic in Tactic.__subclasses__()
}
