"""The campaign's seven upgrades. A ship can have four of them, and each has three levels."""

import math

from game.engine.model.entity import Look
from game.invaders.model.bullets import Bullet, Laser, Volley
from game.invaders.model.enemy import find_targets
from game.invaders.model.events import Blast, Cue
from game.invaders.model.giant import Giant, Part
from game.invaders.model.ship import Ship, Upgrade
from game.invaders.model.world import Actor, Body, Team, World

MAX_LINES, TOP_LEVEL = 4, 3


def _find_straightest(shots: list[Bullet]) -> Bullet:
    return min(shots, key=lambda shot: abs(shot.dx))


def _is_giant_or_part(enemy: Body) -> bool:
    return isinstance(enemy, Giant | Part)


class Rapid(Upgrade):
    """The upgrade that lets a ship fire more often."""

    name = "rapid"
    about = (
        "One more shot in the air.",
        "The gun reloads sooner.",
        "Two barrels fire in turn, faster.",
    )
    RELOAD_SHARES = (1, 0.8, 0.62)  # these multiply the reload time at levels 1, 2 and 3
    _side = 1

    def apply_to(self, ship: Ship) -> None:
        ship.max_volleys += 2 if self.level > 2 else 1
        ship.reload_steps = round(ship.reload_steps * self.RELOAD_SHARES[self.level - 1])

    def change_shots(self, shots: list[Bullet]) -> list[Bullet]:
        if self.level > 2:
            self._side = -self._side
            for shot in shots:
                shot.jump_to(shot.x + 2 * self._side, shot.y)
        return shots


class Lance(Upgrade):
    """The upgrade that makes shots faster, then able to pass through an enemy, then stronger."""

    name = "lance"
    about = (
        "Shots fly faster.",
        "Shots go through one enemy.",
        "Every second shot hits twice as hard.",
    )
    _volleys = 0

    def change_shots(self, shots: list[Bullet]) -> list[Bullet]:
        self._volleys += 1
        for shot in shots:
            shot.dx, shot.dy = shot.dx * 1.5, shot.dy * 1.5
            shot.look.pose = shot.look.pose or "long"
            if self.level > 1:
                shot.pierces += 1
            if self.level > 2 and self._volleys % 2:
                shot.damage, shot.look.pose = shot.damage + 1, "heavy"
        return shots


class Wings(Upgrade):
    """The upgrade that adds two diagonal shots when the ship fires, more often at each level."""

    name = "wings"
    about = (
        "Side shots with every third volley.",
        "Side shots with every second one.",
        "Side shots with every volley.",
    )
    _volleys = 0

    def change_shots(self, shots: list[Bullet]) -> list[Bullet]:
        self._volleys += 1
        slants = () if self._volleys % (4 - self.level) else (-0.24, 0.24)
        return shots + [_find_straightest(shots).make_copy(slant=slant) for slant in slants]


class Seeker(Upgrade):
    """The upgrade that steers shots towards nearby enemies."""

    name = "seeker"
    about = (
        "Shots turn towards a nearby enemy.",
        "Shots seek twice as far.",
        "Shots hunt divers and giants.",
    )

    def step(self, ship: Ship, world: World) -> None:
        shots = [shot for volley in ship.volleys for shot in volley.shots if shot.alive]
        enemies = find_targets(world) if shots and ship.age % 3 == 0 else []
        for shot in shots:
            ahead = [enemy for enemy in enemies if self._can_see(shot, enemy)]
            if ahead:
                target = min(ahead, key=lambda each: math.dist((each.x, each.y), (shot.x, shot.y)))
                wanted = (target.x - shot.x) * -shot.dy / (shot.y - target.y)
                turn = 0.45 * self.level
                shot.dx += max(-turn, min(turn, wanted - shot.dx))

    def _can_see(self, shot: Bullet, enemy: Body) -> bool:
        """Return whether `enemy` is ahead of `shot`, and near enough to steer towards."""
        is_hunted = self.level > 2 and (enemy.strikes or _is_giant_or_part(enemy))
        reach = 60 if is_hunted else 13 * min(2, self.level)
        return 0 < shot.y - enemy.y < 3 * reach and abs(enemy.x - shot.x) < reach


class Shrapnel(Upgrade):
    """The upgrade that makes some dying enemies explode into two shots, which fly sideways."""

    name = "shrapnel"
    about = (
        "Some kills explode. So do hits on giants.",
        "Every third kill explodes.",
        "Every second kill explodes.",
    )
    _kills = 0.0

    def handle_hit(self, enemy: Body, ship: Ship, world: World) -> None:
        """Count a kill, and fire two shots sideways after enough kills.

        A hit on a boss counts as half a kill.
        """
        if not enemy.alive:
            self._kills += 1
        elif _is_giant_or_part(enemy):
            self._kills += 0.5
        if self._kills < 5 - self.level:
            return
        self._kills, volley = 0, Volley(ship.player, aimed=False)
        for slant in (-1.45, 1.45):
            piece = Bullet(enemy.x, enemy.y, volley, slant)
            piece.look.name, piece.height = "splinter", 3
            world.actors.add(piece)
        if enemy.alive:
            world.report(Blast(enemy.x, enemy.y + enemy.height / 2, 8))


class Drone(Actor):
    """A small helper that follows a ship, and fires by itself."""

    team = Team.SCENERY
    layer = 1
    RELOAD_STEPS = 80

    def __init__(self, ship: Ship, side: int, *, is_upgraded: bool) -> None:
        super().__init__(ship.x, ship.y - 4, 7, 5, Look("sprite", ship.player.colour, "drone"))
        self.ship, self._side = ship, side
        # The drone gets its own copies of the upgrades, because some count how often they fire.
        self._upgrades = [type(each)(each.level) for each in ship.upgrades if is_upgraded]

    def step(self, world: World) -> None:
        self.dx = (self.ship.x + 19 * self._side - self.x) * 0.1
        super().step(world)
        self.alive = self.ship.alive
        self.look.frame = self.age // 6
        if (self.age + 20 * self._side) % self.RELOAD_STEPS == 0 and world.fighting:
            shots = [Bullet(self.x, self.y - 5, Volley(self.ship.player, aimed=False))]
            shots[0].strikes = (Team.ENEMY, Team.ENEMY_SHOT)  # bunkers do not stop this shot
            for upgrade in self._upgrades:
                shots = upgrade.change_shots(shots)
            world.actors.add(*shots)


class Drones(Upgrade):
    """The upgrade that gives a ship one or two small flying helpers (`Drone`)."""

    name = "drones"
    about = (
        "A drone flies with you, and fires.",
        "A second drone joins it.",
        "Drones share your weapons.",
    )

    def __init__(self, level: int = 1) -> None:
        super().__init__(level)
        self._drones: list[Drone] = []
        self._launched_for: tuple[Ship, list[int]] | None = None

    def step(self, ship: Ship, world: World) -> None:
        """Launch new drones whenever the ship is new, or has a new upgrade."""
        levels = [upgrade.level for upgrade in ship.upgrades]
        if self._launched_for != (ship, levels):
            self._launched_for = ship, levels
            for drone in self._drones:
                drone.alive = False
            sides = (1, -1)[: self.level]
            self._drones = [Drone(ship, side, is_upgraded=self.level > 2) for side in sides]
            world.actors.add(*self._drones)


class Engine(Upgrade):
    """The upgrade that makes a ship faster, attracts power-ups, and at level 3 fires lasers."""

    name = "engine"
    about = (
        "More speed. It pulls in power-ups.",
        "More specials. Power-ups last longer.",
        "Moving fires a laser. +1 special.",
    )
    LASER_DISTANCE = 45  # the ship can fire one laser after it moves this many pixels
    _flown = 0.0

    def apply_to(self, ship: Ship) -> None:
        ship.speed *= 1.2
        if self.level > 1:
            ship.charge_rate *= 2
            ship.power_steps += 180
        if self.level > 2:
            ship.max_specials += 1

    def step(self, ship: Ship, world: World) -> None:
        if ship.age % 4 == 0:
            for actor in world.actors:
                if actor.team is Team.PICKUP:
                    actor.dx = max(-2.5, min(2.5, (ship.x - actor.x) / 12))
        if self.level > 2 and world.fighting:
            self._flown += abs(ship.x - ship.last_x)
        if self._flown >= self.LASER_DISTANCE and ship.controls.fire and world.fighting:
            self._flown = 0
            world.actors.add(Laser(ship.x, ship.y - 6, Volley(ship.player, aimed=False)))
            world.report(Cue.LASER)


UPGRADES = {line.name: line for line in (Rapid, Lance, Wings, Seeker, Shrapnel, Drones, Engine)}
