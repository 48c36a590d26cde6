"""Making an example object of each class: in a small game of Invaders, or as a puzzle piece."""

import math
from collections.abc import Callable, Mapping, Sequence

from game.engine.model.effect import Effect
from game.engine.model.entity import Entity, Look
from game.engine.model.piece import Piece
from game.invaders.model import attacks, bullets, scenery, shots, warnings
from game.invaders.model.boss import Boss, Flagship
from game.invaders.model.bot import Bot
from game.invaders.model.data import BOSS_EVERY, SHIP_Y, WIDTH, Wave
from game.invaders.model.design import Design
from game.invaders.model.enemy import Runner, Saucer, Shard
from game.invaders.model.fleet import Fleet
from game.invaders.model.flight import PATHS, Flight
from game.invaders.model.giant import Giant, Joint, Part, Wreck
from game.invaders.model.giants import GIANTS, Claw, Foundry, Gatekeeper
from game.invaders.model.invader import Invader
from game.invaders.model.player import LifePod, Player
from game.invaders.model.power_up import PowerUp
from game.invaders.model.run import Run
from game.invaders.model.score import StreakScore
from game.invaders.model.ship import Ship
from game.invaders.model.ships import Pulse
from game.invaders.model.upgrades import Drone
from game.invaders.model.weapons import SpreadGun
from game.invaders.model.world import Actor, Team, World
from game.knight.model.knight import Knight
from game.nim.model.stick import Stick
from game.puzzle.model.token import Token
from game.rectangula.model.region import Note, Region
from solvers.rectangula.board import Rect

# In ROWS_WITH_A_GUEST, this letter means an invader of the class that the user chose. Those rows
# are used if DEFAULT_ROWS has no invader of that class.
GUEST = "?"
DEFAULT_ROWS = ("sDsDsDs", "wBwXwBw", "g.A.A.g")
ROWS_WITH_A_GUEST = ("sDsDsDs", "w?w?w?w", "g.A.A.g")
FLEET_WAVE = Wave(
    "",
    DEFAULT_ROWS,
    top=44,
    pace=0.6,
    reload=75,
    shot_speed=1.3,
    colours=("cyan", "magenta", "yellow"),
)
FLEET_SECTOR = 0  # the invaders are drawn on the background of the game's first group of levels
MIDDLE = WIDTH / 2
BOARD_ROWS = BOARD_COLUMNS = 6
# These classes are not complete bosses. If the user chooses one, show the boss next to it here.
BOSS_FOR: Mapping[type[Entity], type[Boss]] = {
    Boss: Flagship,
    Giant: Gatekeeper,
    Claw: Gatekeeper,
    Joint: Gatekeeper,
    Part: Foundry,
}


def make_pieces() -> list[Piece]:
    """Return one puzzle piece of each class, placed on a small board."""
    stick = Stick(4.5, 1.5, height=1.7)
    boxes = Region(Rect(3, 0, 3, 2), "tile0"), Note(Rect(3, 4, 2, 2))
    return [Knight(0.5, 1.5), Token((1, 2), "Q"), stick, *boxes]


class ExhibitFleet(Fleet):
    """A group of invaders in which the next one to fire can be set, so the user need not wait."""

    next_to_fire: Entity | None = None

    def _choose_gunner(self, world: World) -> Invader:
        wanted, self.next_to_fire = self.next_to_fire, None
        return next(
            (each for each in self.invaders if each is wanted), super()._choose_gunner(world)
        )


class ExhibitBot(Bot):
    """A computer player that shoots first at objects of the class that the user chose.

    If that class is an `Invader`, the bot plays normally, because it soon hits invaders anyway.
    """

    def _rate_target(self, enemy: Actor, ship: Ship, world: Run) -> float:
        is_chosen = isinstance(world, Exhibit) and type(enemy) is world.kind
        if is_chosen and not isinstance(enemy, Invader):
            return -math.inf
        return super()._rate_target(enemy, ship, world)


class Exhibit(Run):
    """A small, endless game of Invaders that contains objects of one chosen class, `kind`."""

    fleet: ExhibitFleet

    def __init__(self, design: Design, kind: type[Entity]) -> None:
        self.kind, self._rows = kind, DEFAULT_ROWS
        self._boss = BOSS_FOR.get(kind, kind if issubclass(kind, Boss) else None)
        default_kinds = {design.kinds[letter] for letter in "".join(DEFAULT_ROWS).replace(".", "")}
        if issubclass(kind, Invader) and kind not in default_kinds:
            design = design._replace(kinds={**design.kinds, GUEST: kind})
            self._rows = ROWS_WITH_A_GUEST
        players = 2 if kind is LifePod else 1
        normal = design.difficulties["normal"]
        super().__init__(design._replace(custom=()), normal, seed=1, players=players)
        self.add_example()

    def _make_player(self, index: int, x: float) -> Player:
        ship = self.kind if issubclass(self.kind, Ship) else Ship
        return Player(index, 2, x, ship, StreakScore())

    def _make_fleet(self, rows: Sequence[str]) -> Fleet:
        return ExhibitFleet(self, self.design, rows)

    def _start(self, number: int) -> None:
        for actor in self.actors:
            actor.alive = actor.team is Team.SHIP
        sector, wave = FLEET_SECTOR, FLEET_WAVE._replace(rows=self._rows)
        boss: Boss | None = None
        if self._boss is Flagship:
            wave = self.design.wave(BOSS_EVERY, self.difficulty)._replace(rows=())
            boss = Flagship(wave)
        for index, each in enumerate(self.design.sectors):
            if (giant := GIANTS[each.giant.boss]) is self._boss:
                sector, wave, boss = index, each.giant, giant(each.giant)
                self.actors.add(*boss.parts, *boss.joints)
        self.wave_number = sector * BOSS_EVERY + 1
        self._begin(wave, boss, banner_steps=1)

    def _continue_after_wave(self) -> None:
        self._start(1)

    def _land(self) -> None:
        self._start(1)

    def _move_actors(self) -> None:
        self.players[0].lives = 2
        super()._move_actors()

    def add_example(self) -> None:
        """Add an object of the chosen class, unless the game will soon create one by itself."""
        if self.kind in MAKERS and self.fleet.invaders:
            self.add_scenery(MAKERS[self.kind](self.fleet.invaders[0], self.players[0].ship))
        elif issubclass(self.kind, Effect):
            saucer = _make_low_saucer()
            saucer.killer = self.players[0]
            saucer.die(self)  # a saucer's explosion creates every kind of effect
        elif self.kind is LifePod:
            partner = self.players[1]
            partner.lives, self._rescuable = 1, [partner]
            partner.ship.die(self)
        elif issubclass(self.kind, Invader | Part | Joint) and self.steps:
            self._start(1)


def _make_volley(ship: Ship) -> bullets.Volley:
    return bullets.Volley(ship.player, aimed=False)


def _make_low_saucer() -> Saucer:
    saucer = Saucer(1, 100)
    saucer.jump_to(MIDDLE / 2, 130)
    return saucer


def _make_runner() -> Runner:
    flight = Flight.along(min(PATHS), (WIDTH + 16, 40), delay=0, steps=250, mirrored=False)
    return Runner(flight, "green")


# A function that creates an object of each class that the small game rarely or never creates. Its
# arguments are an invader and a ship from the game.
MAKERS: Mapping[type[Entity], Callable[[Invader, Ship], Actor]] = {
    Saucer: lambda invader, ship: _make_low_saucer(),
    Shard: lambda invader, ship: Shard(invader.x, invader.y, "magenta", 1),
    Runner: lambda invader, ship: _make_runner(),
    Wreck: lambda invader, ship: Wreck(_make_low_saucer(), 120),
    PowerUp: lambda invader, ship: PowerUp(MIDDLE, 110, SpreadGun()),
    Pulse: lambda invader, ship: Pulse(ship),
    Drone: lambda invader, ship: Drone(ship, 1, is_upgraded=False),
    shots.Shot: lambda invader, ship: shots.Bolt(invader.x, invader.y + 6, 1),
    shots.Bolt: lambda invader, ship: shots.Bolt(invader.x, invader.y + 6, 1),
    shots.Weaver: lambda invader, ship: shots.Weaver(invader.x, invader.y + 6, 1),
    shots.Dart: lambda invader, ship: shots.Dart(invader.x, invader.y + 6, 1),
    shots.Orb: lambda invader, ship: shots.Orb(invader.x, invader.y + 6, 1, 0),
    shots.Shell: lambda invader, ship: shots.Shell(invader.x, invader.y + 6, 1),
    bullets.Bullet: lambda invader, ship: bullets.Bullet(ship.x, ship.y - 6, _make_volley(ship)),
    bullets.Laser: lambda invader, ship: bullets.Laser(ship.x, ship.y - 6, _make_volley(ship)),
    bullets.Bomb: lambda invader, ship: bullets.Bomb(ship.x, ship.y - 6, _make_volley(ship)),
    scenery.Rock: lambda invader, ship: scenery.Rock(MIDDLE, 150, 2, 0.3),
    scenery.Prism: lambda invader, ship: scenery.Prism(),
    scenery.Conveyor: lambda invader, ship: scenery.Conveyor(),
    scenery.Cloud: lambda invader, ship: scenery.Cloud(),
    scenery.Well: lambda invader, ship: scenery.Well(),
    warnings.WarningMark: lambda invader, ship: warnings.WarningMark(
        MIDDLE, SHIP_Y, 26, 11, Look("target", "red")
    ),
    warnings.Beam: lambda invader, ship: warnings.Beam(invader),
    warnings.Lightning: lambda invader, ship: warnings.Lightning(invader, Team.SHIP),
    warnings.Flare: lambda invader, ship: warnings.Flare(invader),
    warnings.Sight: lambda invader, ship: warnings.Sight(invader, 0.4, 60),
    warnings.Crosshair: lambda invader, ship: warnings.Crosshair(ship),
    warnings.Gap: lambda invader, ship: warnings.Gap(MIDDLE),
    attacks.BurstMark: lambda invader, ship: attacks.BurstMark(invader, ship.x),
    attacks.Hose: lambda invader, ship: attacks.Hose(invader, 1),
}
