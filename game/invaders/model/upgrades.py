"""The campaign's weapon lines. A ship can carry four of the seven, each at up to three levels."""

import math

from game.engine.model.entity import Look
from game.invaders.model.bullets import Bullet, Laser, Volley
from game.invaders.model.enemy import targets
from game.invaders.model.events import Blast, Cue
from game.invaders.model.giant import Giant, Part
from game.invaders.model.ship import Ship, Upgrade
from game.invaders.model.world import Actor, Body, Team, World

MOST_LINES, TOP_LEVEL = 4, 3


def _straightest(shots: list[Bullet]) -> Bullet:
    return min(shots, key=lambda shot: abs(shot.dx))


def _is_of_a_giant(enemy: Body) -> bool:
    return isinstance(enemy, Giant | Part)


class Rapid(Upgrade):
    name = "rapid"
    about = (
        "One more shot in the air.",
        "The gun reloads sooner.",
        "Two barrels fire in turn, faster.",
    )
    RELOAD_SHARES = (1, 0.8, 0.62)
    _side = 1

    def fit(self, ship: Ship) -> None:
        ship.most_volleys += 2 if self.level > 2 else 1
        ship.reload_steps = round(ship.reload_steps * self.RELOAD_SHARES[self.level - 1])

    def load(self, shots: list[Bullet]) -> list[Bullet]:
        if self.level > 2:
            self._side = -self._side
            for shot in shots:
                shot.jump_to(shot.x + 2 * self._side, shot.y)
        return shots


class Lance(Upgrade):
    name = "lance"
    about = (
        "Shots fly faster.",
        "Shots go through one enemy.",
        "Every second shot hits twice as hard.",
    )
    _volleys = 0

    def load(self, shots: list[Bullet]) -> list[Bullet]:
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
    name = "wings"
    about = (
        "Side shots with every third volley.",
        "Side shots with every second one.",
        "Side shots with every volley.",
    )
    _volleys = 0

    def load(self, shots: list[Bullet]) -> list[Bullet]:
        self._volleys += 1
        slants = () if self._volleys % (4 - self.level) else (-0.24, 0.24)
        return shots + [_straightest(shots).twin(slant=slant) for slant in slants]


class Seeker(Upgrade):
    name = "seeker"
    about = (
        "Shots bend to an enemy that is near.",
        "Shots seek twice as far.",
        "Shots hunt divers and giants.",
    )

    def step(self, ship: Ship, world: World) -> None:
        shots = [shot for volley in ship.volleys for shot in volley.shots if shot.alive]
        enemies = targets(world) if shots and ship.age % 3 == 0 else []
        for shot in shots:
            ahead = [enemy for enemy in enemies if self._sees(shot, enemy)]
            if ahead:
                target = min(ahead, key=lambda each: math.dist((each.x, each.y), (shot.x, shot.y)))
                wanted = (target.x - shot.x) * -shot.dy / (shot.y - target.y)
                turn = 0.45 * self.level
                shot.dx += max(-turn, min(turn, wanted - shot.dx))

    def _sees(self, shot: Bullet, enemy: Body) -> bool:
        reach = (
            60
            if self.level > 2 and (enemy.strikes or _is_of_a_giant(enemy))
            else 13 * min(2, self.level)
        )
        return 0 < shot.y - enemy.y < 3 * reach and abs(enemy.x - shot.x) < reach


class Shrapnel(Upgrade):
    name = "shrapnel"
    about = (
        "Some kills burst. So do hits on giants.",
        "Every third kill bursts.",
        "Every second kill bursts.",
    )
    _kills = 0.0

    def after_hit(self, enemy: Body, ship: Ship, world: World) -> None:
        """Two hits on a giant count as one kill."""
        if not enemy.alive:
            self._kills += 1
        elif _is_of_a_giant(enemy):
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
    """It trails a ship, and fires by itself."""

    team = Team.SCENERY
    layer = 1
    RELOAD_STEPS = 80

    def __init__(self, ship: Ship, side: int, *, is_upgraded: bool) -> None:
        super().__init__(ship.x, ship.y - 4, 7, 5, Look("sprite", ship.player.colour, "drone"))
        self.ship, self._side = ship, side
        # Copies, since some upgrades count their volleys.
        self._upgrades = [type(each)(each.level) for each in ship.upgrades if is_upgraded]

    def step(self, world: World) -> None:
        self.dx = (self.ship.x + 19 * self._side - self.x) * 0.1
        super().step(world)
        self.alive, self.look.frame = self.ship.alive, self.age // 6
        if (self.age + 20 * self._side) % self.RELOAD_STEPS == 0 and world.fighting:
            shots = [Bullet(self.x, self.y - 5, Volley(self.ship.player, aimed=False))]
            shots[0].strikes = (Team.ENEMY, Team.ENEMY_SHOT)  # it spares the bunkers
            for upgrade in self._upgrades:
                shots = upgrade.load(shots)
            world.actors.add(*shots)


class Drones(Upgrade):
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
    name = "engine"
    about = (
        "More speed, and it draws in gifts.",
        "Specials come sooner. Gifts last longer.",
        "Moving fires a laser. +1 special.",
    )
    LASER_DISTANCE = 45  # that the ship flies to charge one
    _flown = 0.0

    def fit(self, ship: Ship) -> None:
        ship.speed *= 1.2
        if self.level > 1:
            ship.charge_rate *= 2
            ship.power_steps += 180
        if self.level > 2:
            ship.most_specials += 1

    def step(self, ship: Ship, world: World) -> None:
        for actor in world.actors if ship.age % 4 == 0 else ():
            if actor.team is Team.PICKUP:
                actor.dx = max(-2.5, min(2.5, (ship.x - actor.x) / 12))
        if self.level > 2 and world.fighting:
            self._flown += abs(ship.x - ship.last_x)
        if self._flown >= self.LASER_DISTANCE and ship.controls.fire and world.fighting:
            self._flown = 0
            world.actors.add(Laser(ship.x, ship.y - 6, Volley(ship.player, aimed=False)))
            world.report(Cue.LASER)


UPGRADES = {line.name: line for line in (Rapid, Lance, Wings, Seeker, Shrapnel, Drones, Engine)}
