"""A player's ship, and the base class of its upgrades."""

from collections.abc import Sequence
from typing import ClassVar

from game.engine.model.entity import Look
from game.invaders.model.bullets import Bullet, Volley
from game.invaders.model.data import SHIP_MARGIN, SHIP_Y, WIDTH, Controls
from game.invaders.model.events import Cue, Grazed, ShipLost
from game.invaders.model.weapons import Bubble, Gift, Weapon
from game.invaders.model.world import Actor, Body, Owner, Team, World

NEWCOMER, DASHING = "newcomer", "dashing"  # its barriers: a new ship is safe, as is one that dashes
DASH_STEPS, DASH_SPEED = 12, 3.6


class Upgrade:
    """A line of three lasting changes to a ship. Each overrides a method or two, so all combine."""

    name: ClassVar[str]  # it is saved, so it must last
    about: ClassVar[tuple[str, str, str]]  # each level

    def __init__(self, level: int = 1) -> None:
        self.level = level

    def fit(self, ship: "Ship") -> None:
        """Change a ship's numbers."""

    def load(self, shots: list[Bullet]) -> list[Bullet]:
        """Change a volley as it is fired."""
        return shots

    def step(self, ship: "Ship", world: World) -> None:
        """Take a turn, after the ship's own."""

    def after_hit(self, enemy: Body, ship: "Ship", world: World) -> None:
        """One of the player's own shots has hurt an enemy, or destroyed it."""


class Ship(Body):
    """Classic's ship. The campaign's three, in `ships.py`, are subclasses."""

    team = Team.SHIP
    layer = 1
    SAFE_STEPS = 150

    name: ClassVar[str] = "arrow"  # it is saved, and names its sprite
    about: ClassVar[str] = ""
    special: ClassVar[str] = "dash"
    EARNED_AT_WAVE: ClassVar[int] = 1
    SPEED, WIDTH, RELOAD_STEPS = 1.6, 11, 14
    VOLLEYS = 1  # in the air at once, so that a miss costs time
    SPECIALS, CHARGE_RATE = 2, 1.0  # how many it can hold, and how soon it earns one

    def __init__(self, player: Owner, x: float, upgrades: Sequence[Upgrade]) -> None:
        super().__init__(x, SHIP_Y, self.WIDTH, 7, Look("layers", player.colour))
        self.player = self.owner = player
        self.upgrades, self.controls = upgrades, Controls()
        self.weapon = Weapon()
        self.power_left = self.bubble_left = self.safe_left = self.dash_left = 0
        self.volleys: list[Volley] = []
        self._ready_at, self._facing, self._was_special = 0, 1, False
        self.refit()

    def refit(self) -> None:
        """Work out its numbers and its look from its upgrades."""
        self.speed, self.reload_steps, self.power_steps = self.SPEED, self.RELOAD_STEPS, 330
        self.most_volleys, self.most_specials = self.VOLLEYS, self.SPECIALS
        self.charge_rate = self.CHARGE_RATE
        for upgrade in self.upgrades:
            upgrade.fit(self)
        self.look.name = hull_of(self.name, self.upgrades)

    def step(self, world: World) -> None:
        controls = self.controls
        self._facing = self._facing if self.dash_left else controls.move or self._facing
        is_pressed, self._was_special = controls.special and not self._was_special, controls.special
        if is_pressed and world.fighting and not self.dash_left and self.player.spend_special():
            self.use_special(world)
        self.dx = self._facing * DASH_SPEED if self.dash_left else controls.move * self.speed
        super().step(world)
        self.x = min(max(self.x, SHIP_MARGIN), WIDTH - SHIP_MARGIN)
        self.look.frame = self.age // 6
        self.look.pose = str(self._facing) if self.dash_left else ""
        self._count_down()
        self._follow_volleys(world)
        in_the_air = sum(not volley.spent for volley in self.volleys)
        is_loaded = in_the_air < self.most_volleys and self.age >= self._ready_at
        if controls.fire and is_loaded and world.fighting:
            self.fire(world)
        for upgrade in self.upgrades:
            upgrade.step(self, world)

    def _count_down(self) -> None:
        ending = {NEWCOMER: self.safe_left, Bubble: self.bubble_left, DASHING: self.dash_left}
        for barrier, left in ending.items():
            if left == 1:
                self.drop_barrier(barrier)
        if self.power_left == 1:
            self.weapon = Weapon()
        self.safe_left, self.power_left = max(0, self.safe_left - 1), max(0, self.power_left - 1)
        self.bubble_left, self.dash_left = max(0, self.bubble_left - 1), max(0, self.dash_left - 1)

    def _follow_volleys(self, world: World) -> None:
        for volley in self.volleys:
            while volley.hurt:
                enemy = volley.hurt.pop()
                for upgrade in self.upgrades:
                    upgrade.after_hit(enemy, self, world)
        for volley in [volley for volley in self.volleys if volley.is_over]:
            self.volleys.remove(volley)
            if not volley.hit:
                self.player.count_miss()

    def use_special(self, world: World) -> None:
        """Dash the way that it last moved. Nothing harms it meanwhile, and it rams divers."""
        self.dash_left = DASH_STEPS
        self.raise_barrier(DASHING, "")
        world.report(Cue.DASH)

    def shots(self, volley: Volley) -> list[Bullet]:
        return self.weapon.shots(self.x, self.y - 6, volley)

    def fire(self, world: World) -> None:
        self.volleys.append(volley := Volley(self.player))
        self._ready_at = self.age + self.reload_steps
        shots = self.shots(volley)
        for upgrade in self.upgrades:
            shots = upgrade.load(shots)
        world.actors.add(*shots)
        world.report(self.weapon.sound)

    def gain(self, gift: Gift) -> None:
        if isinstance(gift, Weapon):
            self.weapon, self.power_left = gift, self.power_steps
        else:
            self.bubble_left = self.power_steps
            self.raise_barrier(Bubble, gift.colour)

    def make_safe(self, steps: int) -> None:
        self.safe_left = steps
        self.raise_barrier(NEWCOMER, "ink")

    def take_hit(self, striker: Actor, world: World, damage: int = 1) -> None:
        if self.dash_left:
            self.graze(world)
        else:
            super().take_hit(striker, world, damage)

    def graze(self, world: World) -> None:
        self.player.count_graze(world)
        world.report(Grazed(self.x, self.y))

    def die(self, world: World) -> None:
        super().die(world)
        world.report(ShipLost(self.x, self.y))
        world.lose_ship(self)


def hull_of(ship: str, upgrades: Sequence[Upgrade]) -> str:
    """The names of the sprites that are drawn over each other."""
    return " ".join([*(f"{each.name}_{each.level}" for each in upgrades), ship])
