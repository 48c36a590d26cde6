"""A player's ship, and the base class of its upgrades."""

from collections.abc import Sequence
from typing import ClassVar

from game.engine.model.entity import Look
from game.invaders.model.bullets import Bullet, Volley
from game.invaders.model.data import SHIP_MARGIN, SHIP_Y, WIDTH, Controls
from game.invaders.model.events import Cue, Grazed, ShipLost
from game.invaders.model.weapons import Bubble, Gift, Weapon
from game.invaders.model.world import Actor, Body, Owner, Team, World

# Two keys for `Body.barriers`. A ship cannot be hurt while it is new, or while it dashes.
NEWCOMER, DASHING = "newcomer", "dashing"
DASH_STEPS, DASH_SPEED = 12, 3.6


class Upgrade:
    """A permanent improvement to a ship, with three levels.

    Each subclass is one kind of upgrade (called a *line*), and overrides one or two methods. The
    ship calls these methods on each of its upgrades, so any upgrades can be combined.
    """

    name: ClassVar[str]  # stored in save files, so never change a name
    about: ClassVar[tuple[str, str, str]]  # the description of each level

    def __init__(self, level: int = 1) -> None:
        self.level = level

    def apply_to(self, ship: "Ship") -> None:
        """Change the ship's values, such as its speed. By default, do nothing."""

    def change_shots(self, shots: list[Bullet]) -> list[Bullet]:
        """Return the shots to fire in place of `shots`. By default, return them unchanged."""
        return shots

    def step(self, ship: "Ship", world: World) -> None:
        """Act once in each step, after the ship has moved. By default, do nothing."""

    def handle_hit(self, enemy: Body, ship: "Ship", world: World) -> None:
        """React when a shot from the ship damages or kills `enemy`. By default, do nothing."""


class Ship(Body):
    """A player's ship.

    Classic uses this class, and the campaign uses the subclasses in `ships.py`.
    """

    team = Team.SHIP
    layer = 1
    SAFE_STEPS = 150  # how long a new ship cannot be hurt

    name: ClassVar[str] = "arrow"  # the name of the sprite; also stored in save files
    about: ClassVar[str] = ""
    special: ClassVar[str] = "dash"  # the name of the ship's special move
    EARNED_AT_WAVE: ClassVar[int] = 1  # the player can choose this ship after reaching this wave
    SPEED, WIDTH, RELOAD_STEPS = 1.6, 11, 14
    # A volley is the shots that are fired together. Only this many volleys can be flying at once,
    # so a player who misses must wait.
    VOLLEYS = 1
    # The maximum number of stored special moves, and how fast the ship earns them.
    SPECIALS, CHARGE_RATE = 2, 1.0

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
        """Recalculate the ship's values and its look from its upgrades."""
        self.speed, self.reload_steps, self.power_steps = self.SPEED, self.RELOAD_STEPS, 330
        self.max_volleys, self.max_specials = self.VOLLEYS, self.SPECIALS
        self.charge_rate = self.CHARGE_RATE
        for upgrade in self.upgrades:
            upgrade.apply_to(self)
        self.look.name = join_hull_sprites(self.name, self.upgrades)

    def step(self, world: World) -> None:
        controls = self.controls
        self._facing = self._facing if self.dash_left else controls.move or self._facing
        is_pressed = controls.special and not self._was_special
        self._was_special = controls.special
        if is_pressed and world.fighting and not self.dash_left and self.player.spend_special():
            self.use_special(world)
        self.dx = self._facing * DASH_SPEED if self.dash_left else controls.move * self.speed
        super().step(world)
        self.x = min(max(self.x, SHIP_MARGIN), WIDTH - SHIP_MARGIN)
        self.look.frame = self.age // 6
        self.look.pose = str(self._facing) if self.dash_left else ""
        self._count_down()
        self._follow_volleys(world)
        in_the_air = sum(not volley.is_spent for volley in self.volleys)
        is_loaded = in_the_air < self.max_volleys and self.age >= self._ready_at
        if controls.fire and is_loaded and world.fighting:
            self.fire(world)
        for upgrade in self.upgrades:
            upgrade.step(self, world)

    def _count_down(self) -> None:
        """Count down the timers, and end each barrier or power-up whose time is up."""
        ending = {NEWCOMER: self.safe_left, Bubble: self.bubble_left, DASHING: self.dash_left}
        for barrier, left in ending.items():
            if left == 1:
                self.drop_barrier(barrier)
        if self.power_left == 1:
            self.weapon = Weapon()
        self.safe_left, self.power_left = max(0, self.safe_left - 1), max(0, self.power_left - 1)
        self.bubble_left, self.dash_left = max(0, self.bubble_left - 1), max(0, self.dash_left - 1)

    def _follow_volleys(self, world: World) -> None:
        """Tell the upgrades about new hits, and count each finished volley that missed."""
        for volley in self.volleys:
            while volley.hurt:
                enemy = volley.hurt.pop()
                for upgrade in self.upgrades:
                    upgrade.handle_hit(enemy, self, world)
        for volley in [volley for volley in self.volleys if volley.is_over]:
            self.volleys.remove(volley)
            if not volley.hit:
                self.player.count_miss()

    def use_special(self, world: World) -> None:
        """Dash in the direction of the last move.

        A dashing ship cannot be hurt, and destroys any diver that it touches.
        """
        self.dash_left = DASH_STEPS
        self.raise_barrier(DASHING, "")
        world.report(Cue.DASH)

    def make_shots(self, volley: Volley) -> list[Bullet]:
        return self.weapon.make_shots(self.x, self.y - 6, volley)

    def fire(self, world: World) -> None:
        self.volleys.append(volley := Volley(self.player))
        self._ready_at = self.age + self.reload_steps
        shots = self.make_shots(volley)
        for upgrade in self.upgrades:
            shots = upgrade.change_shots(shots)
        world.actors.add(*shots)
        world.report(self.weapon.sound)

    def gain(self, gift: Gift) -> None:
        """Start using a power-up: a weapon or a shield."""
        if isinstance(gift, Weapon):
            self.weapon, self.power_left = gift, self.power_steps
        else:
            self.bubble_left = self.power_steps
            self.raise_barrier(Bubble, gift.colour)

    def make_safe(self, steps: int) -> None:
        """Protect the ship from all damage for `steps` steps."""
        self.safe_left = steps
        self.raise_barrier(NEWCOMER, "ink")

    def take_hit(self, striker: Actor, world: World, damage: int = 1) -> None:
        if self.dash_left:
            self.graze(world)
        else:
            super().take_hit(striker, world, damage)

    def graze(self, world: World) -> None:
        """Reward the player for a shot that only just missed."""
        self.player.count_graze(world)
        world.report(Grazed(self.x, self.y))

    def die(self, world: World) -> None:
        super().die(world)
        world.report(ShipLost(self.x, self.y))
        world.lose_ship(self)


def join_hull_sprites(ship: str, upgrades: Sequence[Upgrade]) -> str:
    """Return the names of the sprites that make up an upgraded ship, separated by spaces."""
    return " ".join([*(f"{each.name}_{each.level}" for each in upgrades), ship])
