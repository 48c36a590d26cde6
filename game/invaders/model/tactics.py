"""How a squadron fights together. Each wave has one tactic, and each tactic has its own answer."""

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
    """What a tactic knows of its squadron."""

    world: World
    wave: Wave
    invaders: list[Invader]

    def after(self, steps: int, invader: Invader, act: Callable[[], object]) -> None: ...


def aim_a_dart(gunner: Invader) -> None:
    gunner.fire(gunner.angle_to_ship(), "dart")


class Tactic:
    """None at all: the kinds of invader are the wave's idea."""

    sound: ClassVar[Cue | None] = None  # as an attack is announced

    def __init__(self, crew: Crew) -> None:
        self.crew, self.world, self.size = crew, crew.world, crew.wave.squad
        self.age = 0
        self.still_until = 0  # the age until which the fleet does not march
        self._wait = float(FIRST_ATTACK_STEPS)

    def step(self) -> None:
        self.age += 1
        self._wait -= 1
        if self._wait <= 0 and self.in_place:
            self.rest()
            self.attack()
            if self.sound:
                self.world.report(self.sound)

    def rest(self) -> None:
        """Wait for the wave's whole rest before the next attack."""
        self._wait = self.crew.wave.rest

    def attack(self) -> None:
        """Show the warning for one attack, and schedule that attack."""

    @property
    def in_place(self) -> list[Invader]:
        return [each for each in self.crew.invaders if each.away_course is None]

    @property
    def front(self) -> list[Invader]:
        """The lowest of each column, from the left."""
        lowest = {each.col: each for each in sorted(self.in_place, key=lambda each: each.row)}
        return [lowest[col] for col in sorted(lowest)]

    def nearest(self, x: float, y: float, number: int) -> list[Invader]:
        return sorted(self.in_place, key=lambda each: math.dist((each.x, each.y), (x, y)))[:number]

    def fire_soon(self, invader: Invader, delay: int = 0, shot: str = "bolt") -> None:
        self.world.actors.add(Flare(invader, WARNING_STEPS + delay))
        self.crew.after(WARNING_STEPS + delay, invader, partial(invader.fire, 0, shot))


class Squads(Tactic):
    """A squad dives in line abreast. Shoot a hole in it, and stand there."""

    sound = Cue.SHIVER

    def attack(self) -> None:
        leader = self.world.rng.choice(self.in_place)
        squad = sorted(self.nearest(leader.x, leader.y, self.size), key=lambda each: each.x)
        for place, diver in enumerate(squad):
            aside = place - (len(squad) - 1) / 2
            diver.away_course = Dive(round(8 * abs(aside)), 24 * aside)


class Escort(Tactic):
    """A leader dives and fires, and is safe while an escort lives. Shoot the escorts first."""

    sound = Cue.SHIVER

    def __init__(self, crew: Crew) -> None:
        super().__init__(crew)
        self._escorts: dict[Invader, list[Invader]] = {}

    def attack(self) -> None:
        top = min(self.in_place, key=lambda each: (each.row, self.world.rng.random()))
        leader, *escorts = self.nearest(top.x, top.y, 3)
        self._escorts[leader] = escorts
        leader.away_course = Dive(10)
        leader.raise_barrier(self, "yellow")
        for side, escort in zip((-1, 1), escorts, strict=False):
            escort.away_course = Dive(0, 20 * side)
        for shot in range(self.size):
            self.crew.after(WARNING_STEPS + 14 * shot, leader, partial(aim_a_dart, leader))

    def step(self) -> None:
        super().step()
        for leader, escorts in list(self._escorts.items()):
            if not any(each.alive and each.away_course for each in escorts):
                leader.drop_barrier(self)
                del self._escorts[leader]


class Strafers(Tactic):
    """A file sweeps low across the field, dropping bolts. Fire ahead of it."""

    sound = Cue.SHIVER

    def attack(self) -> None:
        side = self.world.rng.choice((-1, 1))
        for turn, flier in enumerate(self.nearest(WIDTH / 2 + side * WIDTH, 0, self.size)):
            flier.away_course = Strafe(13 * turn, side)


class Broadside(Tactic):
    """Every column fires at once. Clear a column, and shelter in the lane."""

    sound = Cue.CHARGE

    def attack(self) -> None:
        for invader in self.front:
            self.fire_soon(invader)


class Ripple(Tactic):
    """The columns fire in turn, from one end. Follow behind the shots, or dash through them."""

    sound = Cue.CHARGE

    def attack(self) -> None:
        for turn, invader in enumerate(self.front[:: self.world.rng.choice((-1, 1))]):
            self.fire_soon(invader, 9 * turn, "weaver")


class Pincer(Tactic):
    """One flank aims at the ship, and the other where it is going. Turn back, or kill a flank."""

    sound = Cue.LOCK

    def attack(self) -> None:
        ship, front = self.world.any_ship(), self.front
        for gunner, lead in ((front[0], 0), (front[-1], 70)):
            x = min(max(ship.x + lead * ship.dx, SHIP_MARGIN), WIDTH - SHIP_MARGIN)
            wanted = math.atan2(x - gunner.x, SHIP_Y - gunner.y)
            angle = max(-Dart.WIDEST_ANGLE, min(Dart.WIDEST_ANGLE, wanted))
            length = (SHIP_Y - gunner.y) / math.cos(angle)
            self.world.actors.add(Flare(gunner, colour="red"), Sight(gunner, angle, length))
            for shot in range(self.size):
                degrees = math.degrees(angle) + 3.5 * (shot - (self.size - 1) / 2)
                self.crew.after(
                    WARNING_STEPS + 5 * shot, gunner, partial(gunner.fire, degrees, "dart")
                )


class Lancers(Tactic):
    """Those over the ship gather a beam. Step aside, or stay and kill one in time."""

    sound = Cue.WARNING

    def attack(self) -> None:
        ship = self.world.any_ship()
        near = sorted(self.front, key=lambda each: abs(each.x - ship.x))
        self.still_until = self.age + WARNING_STEPS + Beam.DEADLY_STEPS
        for lancer in [near[0], *near[3::2]][: (self.size + 1) // 2]:
            self.world.actors.add(Flare(lancer, colour="red"), Beam(lancer))


class Mortars(Tactic):
    """Shells fall over the ship, and burst. Shoot them before they do."""

    sound = Cue.SWELL

    def attack(self) -> None:
        ship = self.world.any_ship()
        near = sorted(self.front, key=lambda each: abs(each.x - ship.x))
        for turn, invader in enumerate(near[::2][: self.size]):
            self.fire_soon(invader, 16 * turn, "shell")


class Stampede(Tactic):
    """The whole fleet stamps down towards the ground. Shoot the lowest first."""

    sound = Cue.STOMP
    DROP, STEPS = 13, 20
    _stamped_at = -99

    def attack(self) -> None:
        self._stamped_at = self.age

    def step(self) -> None:
        super().step()
        for invader in self.crew.invaders if self.age - self._stamped_at < self.STEPS else ():
            invader.home_y += self.DROP / self.STEPS


class Relay(Tactic):
    """The two halves take turns to hide in bubbles and fire. Change sides as they do."""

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
        for turn, invader in enumerate(each for each in self.front if each in hidden):
            self.fire_soon(invader, 6 * turn)

    def step(self) -> None:
        super().step()
        if all(self in each.barriers for each in self.crew.invaders):
            self._wait = 0


class Shuffle(Tactic):
    """The rows slide against each other, firing at the turns. Aim at where they turn."""

    sound = Cue.CHARGE
    REACH, HALF_SWING = 20, 80

    def attack(self) -> None:
        shooters = self.world.rng.sample(self.front, min(self.size + 1, len(self.front)))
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
    """When one dies in its place, those beside it dive. Kill at your own pace, and be ready."""

    def __init__(self, crew: Crew) -> None:
        super().__init__(crew)
        self._before: list[Invader] = []
        self._calm_at = 0.0

    def step(self) -> None:
        super().step()
        fallen = [each for each in self._before if not each.alive]
        if fallen and self.age >= self._calm_at:
            self._calm_at = self.age + self.crew.wave.rest / 2
            for turn, avenger in enumerate(self.nearest(fallen[0].x, fallen[0].y, self.size)):
                avenger.away_course = Dive(12 * turn, (0, -16, 16)[turn % 3])
                self.world.report(Cue.SHIVER)
        self._before = self.in_place


TACTICS: dict[str, type[Tactic]] = {"": Tactic} | {
    tactic.__name__.lower(): tactic for tactic in Tactic.__subclasses__()
}
