"""The five bosses of the campaign, which are called giants."""

import math
from collections.abc import Iterable, Mapping, Sequence

from game.engine.model.entity import Look
from game.invaders.model.attacks import Attack, Bombard, Burn, Curtain, Fan, Salvo, Spawn, Spray
from game.invaders.model.boss import Move
from game.invaders.model.data import SHIP_Y, WIDTH, Wave
from game.invaders.model.events import Cue
from game.invaders.model.giant import Giant, Part
from game.invaders.model.shots import Orb
from game.invaders.model.warnings import Flare, Lightning, WarningMark, muzzle_of
from game.invaders.model.world import Actor, Body, Team, World

MIDDLE = WIDTH / 2


def list_part_moves(parts: Iterable[Part], attack: Attack) -> list[Move]:
    """Return the pair `(attack, part)` for each of a boss's `parts` that is still alive."""
    return [(attack, part) for part in parts if part.alive]


class Claw(Part):
    """A part that can punch down at the ships."""

    DOWN_STEPS, BACK_STEPS = 18, 70

    def __init__(self, sprite: str, hit_points: int) -> None:
        super().__init__(sprite, 22, 26, hit_points)
        self.goal_x = 0.0
        self.lunged_at = -999

    @property
    def reach(self) -> float:
        """How far the claw is extended: 0 at rest, and 1 at the height of the ships."""
        since = self.age - self.lunged_at
        return max(0, min((since / self.DOWN_STEPS) ** 2, 1 - (since - 26) / self.BACK_STEPS, 1))

    def step(self, world: World) -> None:
        super().step(world)
        is_striking = self.age - self.lunged_at < self.DOWN_STEPS + 6
        self.strikes = (Team.SHIP,) if is_striking else ()

    def strike(self, target: Body, world: World) -> None:
        target.take_hit(self, world)


class Lunge(Attack):
    """An attack in which a boss's claw punches down at the place where a warning was shown."""

    pause = 70

    def announce(self, source: Actor, world: World) -> None:
        assert isinstance(source, Claw)
        source.goal_x = world.pick_ship().x
        world.actors.add(
            Flare(source), WarningMark(source.goal_x, SHIP_Y, 26, 11, Look("target", "red"))
        )

    def launch(self, source: Actor, world: World) -> None:
        assert isinstance(source, Claw)
        source.lunged_at = source.age
        world.report(Cue.DIVE)


class Gatekeeper(Giant):
    """A giant crab whose claws punch down at the ships. Without its claws, it can only shoot."""

    SIZE = (62, 32)

    def __init__(self, wave: Wave) -> None:
        super().__init__(wave)
        self.claws = [Claw(f"claw_{side}", wave.boss_health // 4) for side in ("left", "right")]
        self.parts += self.claws
        for claw in self.claws:
            self.add_arm(claw, 9, "shell_joint")

    def pose(self) -> None:
        self.x = MIDDLE + 52 * math.sin(self.time / 110)
        self.y = self.base_y + 4 * math.sin(self.time / 30)
        for side, claw in zip((-1, 1), self.claws, strict=True):
            x, y = self.x + 58 * side, self.y + 26 + 6 * side * math.sin(self.time / 24)
            claw.x, claw.y = x + (claw.goal_x - x) * claw.reach, y + (SHIP_Y - 8 - y) * claw.reach

    def list_moves(self) -> Sequence[Move]:
        spit = Fan(3 + 2 * self.phase, 0.32, Orb), self
        lunges = list_part_moves(self.claws, Lunge())
        return [spit, *lunges] if lunges else [spit, (Salvo(), self)]


class Wyrm(Giant):
    """A giant snake that gets faster as it gets shorter.

    Its head cannot be hurt until at most three segments are left.
    """

    SIZE = (28, 30)
    FIGHT_Y = 84
    SEGMENTS = 10
    LAG = 13  # each segment follows the one in front with this delay, in units of `time`

    def __init__(self, wave: Wave) -> None:
        super().__init__(wave)
        self.add_parts(self.SEGMENTS, "segment", (18, 18), 0.16)
        self._behind = [float(self.LAG * (n + 1.4)) for n in range(self.SEGMENTS)]

    @property
    def _body(self) -> list[Part]:
        return [part for part in self.parts if part.alive]

    @property
    def is_guarded(self) -> bool:
        return len(self._body) > 3

    def _compute_position(self, time: float) -> tuple[float, float]:
        """Return the position of the head at `time`. The segments follow the same path."""
        return MIDDLE + 100 * math.sin(time / 95), self.base_y + 42 * math.sin(time / 47.5)

    def pose(self) -> None:
        self.x, self.y = self._compute_position(self.time)
        for place, part in enumerate(self._body):
            index = self.parts.index(part)
            self._behind[index] = max(self.LAG * (place + 1.4), self._behind[index] - 0.5)
            part.x, part.y = self._compute_position(self.time - self._behind[index])

    def roam(self, world: World) -> None:
        self.time += 0.025 * (self.SEGMENTS - len(self._body)) - 0.25
        super().roam(world)

    def list_moves(self) -> Sequence[Move]:
        spit = Fan(5, 0.3, Orb), self
        return [spit, *list_part_moves(self._body[1::4], Bombard()), (Salvo(), self)]


class Foundry(Giant):
    """A giant machine with two cannons and an eye.

    While a cannon is left, the body can be hurt only when the eye opens to attack.
    """

    SIZE = (54, 44)

    def __init__(self, wave: Wave) -> None:
        super().__init__(wave)
        for cannon in self.add_parts(2, "cannon", (22, 26), 0.35):
            self.add_arm(cannon, 7, "joint")

    @property
    def is_guarded(self) -> bool:
        is_looking = self._still_for or (self.next_move and self.next_move[1] is self)
        return any(cannon.alive for cannon in self.parts) and not is_looking

    def pose(self) -> None:
        self.x, self.y = MIDDLE + 42 * math.sin(self.time / 120), self.base_y
        self.look.name, self.look.ring = "foundry_shut" if self.is_guarded else "foundry", ""
        for side, cannon in zip((-1, 1), self.parts, strict=True):
            swing = self.time / 45 * side
            cannon.x = self.x + side * (68 + 9 * math.cos(swing))
            cannon.y = self.y + 22 + 14 * math.sin(swing)

    def list_moves(self) -> Sequence[Move]:
        own: list[Move] = [(Burn((-6, 6)), self), (Spawn(), self)]
        cannons = list_part_moves(self.parts, Spray())
        return [*cannons[:1], own[0], *cannons[1:], own[1]] if cannons else [*own, (Spray(), self)]


class Zap(Attack):
    """An attack that fires lightning straight down, and two diagonal shots (`Orb`)."""

    pause = Lightning.DEADLY_STEPS

    def announce(self, source: Actor, world: World) -> None:
        world.actors.add(Flare(source), Lightning(source, Team.SHIP))

    def launch(self, source: Actor, world: World) -> None:
        world.actors.add(*(Orb(*muzzle_of(source), world.wave.shot_speed, a) for a in (-0.5, 0.5)))


class Tempest(Giant):
    """A giant that chases the ship, inside a turning ring of coils. The coils block shots."""

    SIZE = (38, 38)
    FIGHT_Y = 76

    def __init__(self, wave: Wave) -> None:
        super().__init__(wave)
        self.add_parts(8, "coil", (16, 18), 0.12)
        self._x = MIDDLE

    def roam(self, world: World) -> None:
        super().roam(world)
        goal = min(max(world.find_nearest_ship(self._x).x, 60), WIDTH - 60)
        self._x += max(-0.45, min(0.45, goal - self._x))

    def pose(self) -> None:
        self.x, self.y = self._x, self.base_y + 5 * math.sin(self.time / 40)
        radius = 44 + 8 * math.sin(self.time / 70)
        for index, coil in enumerate(self.parts):
            angle = self.time / 55 + index * math.tau / len(self.parts)
            coil.x = self.x + radius * 1.15 * math.cos(angle)
            coil.y = self.y + radius * math.sin(angle)

    def list_moves(self) -> Sequence[Move]:
        lowest = sorted((coil for coil in self.parts if coil.alive), key=lambda coil: -coil.y)
        zap: Move = Zap(), lowest[0] if lowest else self
        return [zap, (Fan(7, 0.27, Orb), self), zap, (Spray(), self)]


class Queen(Giant):
    """The last giant, with four eggs and two wings.

    Her body cannot be hurt until both wings are destroyed.
    """

    SIZE = (40, 62)
    FIGHT_Y = 72

    def __init__(self, wave: Wave) -> None:
        super().__init__(wave)
        self.wings = self.add_parts(1, "wing_left", (56, 34), 0.4)
        self.wings += self.add_parts(1, "wing_right", (56, 34), 0.4)
        self.eggs = self.add_parts(4, "egg", (15, 19), 0.12)

    @property
    def is_guarded(self) -> bool:
        return any(wing.alive for wing in self.wings)

    def pose(self) -> None:
        self.x = MIDDLE + (34 if self.is_guarded else 44) * math.sin(self.time / 85)
        self.y = self.base_y + 5 * math.sin(self.time / 22)
        for side, wing in zip((-1, 1), self.wings, strict=True):
            wing.x, wing.y = self.x + side * 46, self.y - 12 - 3 * math.cos(self.time / 9)
        for across, egg in zip((-62, -36, 36, 62), self.eggs, strict=True):
            egg.x = self.x + across + 3 * math.sin(self.time / 20 + across)
            egg.y = self.y + 46 - abs(across) / 2.4

    def list_moves(self) -> Sequence[Move]:
        hatchings = list_part_moves(self.eggs, Spawn((-4, 4)))
        curtains = list_part_moves(self.wings, Curtain())
        if hatchings:
            return [*hatchings[:2], (Salvo(), self), *hatchings[2:], (Fan(7, 0.26, Orb), self)]
        if curtains:
            return [curtains[0], (Salvo(), self), curtains[-1], (Burn(), self)]
        return [(Spray(), self), (Burn((-13, 0, 13)), self), (Curtain(), self), (Salvo(), self)]


GIANTS: Mapping[str, type[Giant]] = {
    giant.__name__.lower(): giant for giant in (Gatekeeper, Wyrm, Foundry, Tempest, Queen)
}
