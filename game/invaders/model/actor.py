"""An entity that moves, collides and can be hurt."""

from enum import IntEnum, auto
from typing import TYPE_CHECKING, ClassVar

from game.engine.model.entity import Entity, Look
from game.invaders.model.events import Hit

if TYPE_CHECKING:
    from game.invaders.model.world import World

FLASH_STEPS = 4


class Team(IntEnum):
    SHIP = auto()
    SHIP_SHOT = auto()
    ENEMY = auto()
    ENEMY_SHOT = auto()
    SHIELD = auto()
    PICKUP = auto()


class Actor(Entity["World"]):
    """In a collision, one actor strikes and the other is hit. Each decides its own half."""

    team: ClassVar[Team]
    strikes: tuple[Team, ...] = ()  # the teams that this actor can run into
    holds_up_wave: ClassVar[bool] = False

    def __init__(
        self, x: float, y: float, width: float, height: float, look: Look, hit_points: int = 1
    ) -> None:
        super().__init__(x, y, width, height, look)
        self.dx = self.dy = 0.0
        self.hit_points = hit_points
        self.age = 0
        self._flash_until = 0

    def update(self, context: "World") -> None:
        super().update(context)
        self.age += 1
        self.x += self.dx
        self.y += self.dy
        self.look.flash = self.age < self._flash_until

    def met_by(self, striker: "Actor") -> float | None:
        """How far through this step the striker first touches this actor, or None.

        The whole path of both is tested, so nothing passes through anything at any speed.
        """
        enters, leaves = 0.0, 1.0
        for before, after, reach in (
            (striker.last_x - self.last_x, striker.x - self.x, (striker.width + self.width) / 2),
            (striker.last_y - self.last_y, striker.y - self.y, (striker.height + self.height) / 2),
        ):
            if before != after:
                near, far = (
                    (-reach - before) / (after - before),
                    (reach - before) / (after - before),
                )
                enters, leaves = max(enters, min(near, far)), min(leaves, max(near, far))
            if enters > leaves or (before == after and abs(before) >= reach):
                return None
        return enters

    def strike(self, target: "Actor", world: "World") -> None:
        """Run into a target. Most things that do are spent by it."""
        target.take_hit(self, world)
        self.alive = False

    def take_hit(self, striker: "Actor", world: "World", damage: int = 1) -> None:
        self.hit_points -= damage
        if self.hit_points <= 0:
            self.die(world)
        else:
            self._flash_until = self.age + FLASH_STEPS
            world.report(Hit(striker.x, self.y + self.height / 2, self.look.colour))

    def die(self, world: "World") -> None:
        self.alive = False


def collide(actors: list[Actor], world: "World") -> None:
    """Let each striker meet whatever lies in its path, nearest first."""
    teams: dict[Team, list[Actor]] = {team: [] for team in Team}
    for actor in actors:
        teams[actor.team].append(actor)
    for striker in actors:
        if not (striker.strikes and striker.alive):
            continue
        x, reach = striker.x, abs(striker.x - striker.last_x) + striker.width
        contacts = [
            (when, target)
            for team in striker.strikes
            for target in teams[team]
            if abs(target.x - x) < reach + target.width + abs(target.x - target.last_x)
            and (when := target.met_by(striker)) is not None
        ]
        for when, target in sorted(contacts, key=lambda contact: contact[0]):
            if striker.alive and target.alive:
                _strike_at(when, striker, target, world)


def _strike_at(when: float, striker: Actor, target: Actor, world: "World") -> None:
    """Strike from the point of contact, however far past it the step would have gone."""
    end = striker.x, striker.y
    striker.x = striker.last_x + (striker.x - striker.last_x) * when
    striker.y = striker.last_y + (striker.y - striker.last_y) * when
    striker.strike(target, world)
    striker.x, striker.y = end
