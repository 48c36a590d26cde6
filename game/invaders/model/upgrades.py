"""The lasting upgrades of the campaign."""

import math

from game.engine.model.entity import Look
from game.invaders.model.bullets import Bullet, Volley
from game.invaders.model.data import WIDTH
from game.invaders.model.enemy import targets
from game.invaders.model.events import Gained
from game.invaders.model.power_up import PowerUp
from game.invaders.model.shield import Shield
from game.invaders.model.ship import Ship, Upgrade
from game.invaders.model.weapons import BETTER_GUNS
from game.invaders.model.world import Actor, Body, Team, World


class TwinGun(Upgrade):
    name, about = "twin gun", "Every shot has a twin."

    def load(self, shots: list[Bullet]) -> list[Bullet]:
        twins = [shot.twin(across=4) for shot in shots]
        for shot in shots:
            shot.jump_to(shot.x - 4, shot.y)
        return shots + twins


class RapidFire(Upgrade):
    name, about = "rapid fire", "More shots in the air, and sooner."

    def fit(self, ship: Ship) -> None:
        ship.most_volleys += 1
        ship.reload_steps -= 3


class Pierce(Upgrade):
    name, about = "pierce", "A shot goes on through one enemy."

    def load(self, shots: list[Bullet]) -> list[Bullet]:
        for shot in shots:
            shot.pierces += 1
        return shots


class HeavyRounds(Upgrade):
    name, about = "heavy shot", "Wider shots that hit giants twice as hard."

    def load(self, shots: list[Bullet]) -> list[Bullet]:
        for shot in shots:
            shot.damage += 1
            shot.width += 2
        return shots


class Railgun(Upgrade):
    name, about = "railgun", "Shots fly far faster."

    def load(self, shots: list[Bullet]) -> list[Bullet]:
        for shot in shots:
            shot.dx, shot.dy = shot.dx * 1.7, shot.dy * 1.7
        return shots


class SideGuns(Upgrade):
    name, about = "side guns", "Every other volley adds two slanting shots."
    _volleys = 0

    def load(self, shots: list[Bullet]) -> list[Bullet]:
        self._volleys += 1
        slants = () if self._volleys % 2 else (-0.24, 0.24)
        return shots + [shots[0].twin(slant=slant) for slant in slants]


class Seeker(Upgrade):
    name, about = "seeker", "Shots bend towards an enemy that is near."
    SIGHT = 60

    def step(self, ship: Ship, world: World) -> None:
        shots = [shot for volley in ship.volleys for shot in volley.shots if shot.alive]
        enemies = targets(world) if shots and ship.age % 3 == 0 else ()
        for shot in shots:
            ahead = [t for t in enemies if 0 < shot.y - t.y < self.SIGHT and abs(t.x - shot.x) < 24]
            if ahead:
                target = min(ahead, key=lambda each: math.dist((each.x, each.y), (shot.x, shot.y)))
                wanted = (target.x - shot.x) * -shot.dy / (shot.y - target.y)
                shot.dx += max(-0.8, min(0.8, wanted - shot.dx))


class Shrapnel(Upgrade):
    name, about = "shrapnel", "Every third kill bursts sideways."
    _kills = 0

    def after_kill(self, enemy: Body, ship: Ship, world: World) -> None:
        self._kills += 1
        if self._kills % 3 == 0:
            volley = Volley(ship.player, aimed=False)
            for slant in (-1.45, 1.45):
                piece = Bullet(enemy.x, enemy.y, volley, slant)
                piece.look.name, piece.height = "splinter", 3
                world.actors.add(piece)


class Drone(Actor):
    """It trails a ship, and fires by itself."""

    team = Team.SCENERY
    layer = 1
    RELOAD_STEPS = 55

    def __init__(self, ship: Ship) -> None:
        super().__init__(ship.x, ship.y - 4, 7, 5, Look("sprite", ship.player.colour, "drone"))
        self.ship = ship

    def step(self, world: World) -> None:
        side = 16 if self.ship.x < WIDTH / 2 else -16
        self.dx = (self.ship.x + side - self.x) * 0.1
        super().step(world)
        self.alive, self.look.frame = self.ship.alive, self.age // 6
        if self.age % self.RELOAD_STEPS == 0 and world.fighting:
            shot = Bullet(self.x, self.y - 5, Volley(self.ship.player, aimed=False))
            shot.strikes = (Team.ENEMY, Team.ENEMY_SHOT)  # it spares the bunkers
            world.actors.add(shot)


class Wingman(Upgrade):
    name, about = "wingman", "A drone flies with you, and fires."
    _drone: Drone | None = None

    def step(self, ship: Ship, world: World) -> None:
        if self._drone is None or not self._drone.alive:
            self._drone = Drone(ship)
            world.actors.add(self._drone)


class Thrusters(Upgrade):
    name, about = "thrusters", "A faster ship, and a harder one to hit."

    def fit(self, ship: Ship) -> None:
        ship.speed *= 1.25
        ship.width -= 4


class Magnet(Upgrade):
    name, about = "magnet", "More power-ups come to you, and they last longer."
    GIFT_STEPS = 1200

    def fit(self, ship: Ship) -> None:
        ship.power_steps += 180

    def step(self, ship: Ship, world: World) -> None:
        if world.steps % self.GIFT_STEPS == 0 and world.fighting:
            gun = world.rng.choice(BETTER_GUNS)
            world.actors.add(PowerUp(WIDTH / 2, 0, gun()))
        for actor in world.actors:
            if actor.team is Team.PICKUP:
                actor.dx = max(-2.5, min(2.5, (ship.x - actor.x) / 12))


class Plating(Upgrade):
    name, about = "plating", "Shrug off one hit in every second wave."
    _ready_in_wave = 0

    def saves(self, ship: Ship, world: World) -> bool:
        if world.wave_number < self._ready_in_wave:
            return False
        self._ready_in_wave = world.wave_number + 2
        ship.make_safe(70)
        world.report(Gained(ship.x, ship.y, self.name))
        return True


class Mason(Upgrade):
    name, about = "mason", "Bunkers mend, and you fire through cover."

    def load(self, shots: list[Bullet]) -> list[Bullet]:
        for shot in shots:
            shot.strikes = (Team.ENEMY, Team.ENEMY_SHOT)
        return shots

    def step(self, ship: Ship, world: World) -> None:
        if ship.age % 45 == 0:
            for shield in world.all(Shield):
                shield.mend()


class Jammer(Upgrade):
    name, about = "jammer", "Enemy shots veer away as they near you."
    REACH, PUSH = 36, 0.2

    def step(self, ship: Ship, world: World) -> None:
        for actor in world.actors:
            is_falling = actor.team is Team.ENEMY_SHOT and actor.dy > 0
            if is_falling and math.dist((actor.x, actor.y), (ship.x, ship.y)) < self.REACH:
                actor.x += math.copysign(self.PUSH, actor.x - ship.x)


class Shipyard(Upgrade):
    name, about = "shipyard", "A spare ship before each giant."


UPGRADES: tuple[type[Upgrade], ...] = (
    TwinGun, RapidFire, Pierce, HeavyRounds, Railgun, SideGuns, Seeker, Shrapnel, Wingman,
    Thrusters, Magnet, Plating, Mason, Jammer, Shipyard,
)  # fmt: skip
