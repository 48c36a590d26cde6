"""A player's ship."""

from collections.abc import Sequence
from typing import ClassVar

from game.engine.model.entity import Look
from game.invaders.model.bullets import Bullet, Volley
from game.invaders.model.data import SHIP_MARGIN, SHIP_Y, WIDTH, Controls
from game.invaders.model.events import ShipLost
from game.invaders.model.weapons import Weapon
from game.invaders.model.world import Actor, Body, Owner, Team, World

NEWCOMER = "a new ship is safe for a moment"


class Upgrade:
    """A lasting change to a ship. Each overrides a method or two, so they all combine."""

    name: ClassVar[str]  # it is saved, so it must last
    about: ClassVar[str]

    def fit(self, ship: "Ship") -> None:
        """Change a new ship."""

    def load(self, shots: list[Bullet]) -> list[Bullet]:
        """Change a volley as it is fired."""
        return shots

    def step(self, ship: "Ship", world: World) -> None:
        """Take a turn, after the ship's own."""

    def after_kill(self, enemy: Body, ship: "Ship", world: World) -> None:
        """One of the player's own shots has destroyed an enemy."""

    def saves(self, ship: "Ship", world: World) -> bool:
        """The ship has been hit. Return whether it is spared."""
        return False


class Ship(Body):
    """Upgrades change its numbers."""

    team = Team.SHIP
    layer = 1
    SAFE_STEPS = 150

    def __init__(
        self, player: Owner, x: float, most_volleys: int, upgrades: Sequence[Upgrade]
    ) -> None:
        super().__init__(x, SHIP_Y, 11, 7, Look("sprite", player.colour, "ship"))
        self.player = self.owner = player
        self.upgrades, self.controls = upgrades, Controls()
        self.speed, self.reload_steps, self.power_steps = 1.6, 14, 330
        self.most_volleys = most_volleys  # in the air at once, so that a miss costs time
        self.weapon = Weapon()
        self.power_left = self.safe_left = 0
        self.volleys: list[Volley] = []
        self._ready_at = 0

    def step(self, world: World) -> None:
        controls = self.controls
        self.dx = controls.move * self.speed
        super().step(world)
        self.x = min(max(self.x, SHIP_MARGIN), WIDTH - SHIP_MARGIN)
        self.look.frame = self.age // 6
        self._count_down()
        for volley in self.volleys:
            while volley.killed:
                enemy = volley.killed.pop()
                for upgrade in self.upgrades:
                    upgrade.after_kill(enemy, self, world)
        for volley in [volley for volley in self.volleys if volley.spent]:
            self.volleys.remove(volley)
            if not volley.hit:
                self.player.count_miss()
        is_loaded = len(self.volleys) < self.most_volleys and self.age >= self._ready_at
        if controls.fire and is_loaded and world.fighting:
            self.fire(world)
        for upgrade in self.upgrades:
            upgrade.step(self, world)

    def _count_down(self) -> None:
        if self.safe_left == 1:
            self.drop_barrier(NEWCOMER)
        if self.power_left == 1:
            self.drop_barrier(self.weapon)
            self.weapon = Weapon()
        self.safe_left, self.power_left = max(0, self.safe_left - 1), max(0, self.power_left - 1)

    def fire(self, world: World) -> None:
        self.volleys.append(volley := Volley(self.player))
        self._ready_at = self.age + self.reload_steps
        shots = self.weapon.shots(self.x, self.y - 6, volley)
        for upgrade in self.upgrades:
            shots = upgrade.load(shots)
        world.actors.add(*shots)
        world.report(self.weapon.sound)

    def gain(self, weapon: Weapon) -> None:
        self.drop_barrier(self.weapon)
        self.weapon, self.power_left = weapon, self.power_steps
        weapon.mount(self)

    def make_safe(self, steps: int) -> None:
        self.safe_left = steps
        self.raise_barrier(NEWCOMER, "ink")

    def take_hit(self, striker: Actor, world: World, damage: int = 1) -> None:
        if self.barriers or not any(each.saves(self, world) for each in self.upgrades):
            super().take_hit(striker, world, damage)

    def die(self, world: World) -> None:
        super().die(world)
        world.report(ShipLost(self.x, self.y))
        world.lose_ship(self)
