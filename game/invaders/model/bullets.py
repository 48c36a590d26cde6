"""The ship's shots."""

import copy
import math
from typing import Self

from game.engine.model.entity import Look
from game.invaders.model.events import Blast
from game.invaders.model.shots import Shot
from game.invaders.model.world import Body, Owner, Team, World


class Volley:
    """The shots that are fired together. A volley counts as one hit if any of its shots hits."""

    def __init__(self, owner: Owner, *, aimed: bool = True) -> None:
        """Start an empty volley. If `aimed` is False, it does not change the player's accuracy."""
        self.owner, self.aimed = owner, aimed
        self.shots: list[Bullet] = []
        self.hit = False
        # The enemies that were hit. The ship removes each one, and passes it to its upgrades.
        self.hurt: list[Body] = []

    @property
    def is_spent(self) -> bool:
        """Whether the ship can ignore these shots when it checks its limit, `max_volleys`."""
        return not any(shot.is_blocking_gun for shot in self.shots)

    @property
    def is_over(self) -> bool:
        return not any(shot.alive for shot in self.shots)

    def count_hit(self, world: World) -> None:
        if self.aimed and not self.hit:
            self.hit = True
            self.owner.count_hit(world)


class Bullet(Shot):
    """The ship's basic shot. Upgrades change its speed, damage and piercing."""

    team = Team.SHIP_SHOT
    strikes: tuple[Team, ...] = (Team.ENEMY, Team.ENEMY_SHOT, Team.COVER)
    SPEED = 5.0

    def __init__(self, x: float, y: float, volley: Volley, slant: float = 0) -> None:
        super().__init__(x, y, 2, 7, Look("sprite", volley.owner.colour, "bullet"))
        self.aim(math.pi - slant, self.SPEED)
        self.volley, self.owner = volley, volley.owner
        self.damage = 1
        self.pierces = 0.0  # the bullet can pass through this many more enemies or shots
        self._passed: set[Body] = set()
        volley.shots.append(self)

    @property
    def is_blocking_gun(self) -> bool:
        """Whether this shot counts towards the ship's limit of volleys in the air.

        A shot that has passed through a target does not count, so piercing never slows the gun.
        """
        return self.alive and not self._passed

    def make_copy(self, slant: float) -> Self:
        """Return a copy of this shot in the same volley, turned by `slant` radians."""
        other = copy.copy(self)
        other.look, other._passed = copy.copy(self.look), set(self._passed)
        other.jump_to(self.x, self.y)
        other.aim(math.atan2(self.dx, self.dy) - slant, math.hypot(self.dx, self.dy))
        self.volley.shots.append(other)
        return other

    def strike(self, target: Body, world: World) -> None:
        if target in self._passed:
            return
        self._passed.add(target)
        is_cover = target.team is Team.COVER
        if not is_cover and not target.barriers:
            self.volley.count_hit(world)
        self.hurt(target, world)
        self.pierces -= 1
        self.alive = self.pierces >= 0 and not is_cover
        if target.team is Team.ENEMY and not target.barriers:
            self.volley.hurt.append(target)

    def hurt(self, target: Body, world: World) -> None:
        target.take_hit(self, world, self.damage)


class Laser(Bullet):
    """A shot that passes through enemies, and does double damage."""

    SPEED = 8.0

    def __init__(self, x: float, y: float, volley: Volley) -> None:
        super().__init__(x, y, volley)
        self.look = Look("sprite", "cyan", "laser")
        self.height, self.damage, self.pierces = 14, 2, math.inf

    @property
    def is_blocking_gun(self) -> bool:
        return self.alive


class Bomb(Bullet):
    """A shot that explodes, and also damages nearby enemies."""

    SPEED = 4.0
    RADIUS = 22

    def __init__(self, x: float, y: float, volley: Volley) -> None:
        super().__init__(x, y, volley)
        self.look = Look("sprite", "yellow", "bomb")
        self.width = self.height = 5

    def hurt(self, target: Body, world: World) -> None:
        super().hurt(target, world)
        if target.team is Team.COVER:
            return
        world.report(Blast(self.x, self.y, self.RADIUS))
        for actor in world.actors:
            near = math.dist((actor.x, actor.y), (self.x, self.y)) <= self.RADIUS
            hostile = actor.alive and actor.team in (Team.ENEMY, Team.ENEMY_SHOT)
            if near and hostile and actor is not target and isinstance(actor, Body) and actor.solid:
                actor.take_hit(self, world)
