"""The invader that each sector of the campaign brings."""

from typing import TYPE_CHECKING

from game.invaders.model.events import Cue
from game.invaders.model.invader import Invader
from game.invaders.model.shots import Dart, Shell, Shot

if TYPE_CHECKING:
    from game.invaders.model.run import World


class Dodger(Invader):
    """It hops out of the way of a shot, and then needs a rest."""

    HOP, REST_STEPS = 10, 200
    _hopped_at = -REST_STEPS
    _side = 0

    def act(self) -> None:
        since = self.age - self._hopped_at
        if since < 4:
            self.move(self._side * self.HOP / 3)
        elif 40 <= since < 60:
            self.move(-self._side * self.HOP / 20)
        elif since >= self.REST_STEPS:
            ships = self.world.ships
            for shot in (s for ship in ships for volley in ship.volleys for s in volley.shots):
                if shot.alive and 0 < shot.y - self.y < 45 and abs(shot.x - self.x) < 8:
                    self._hopped_at, self._side = self.age, 1 if shot.x < self.x else -1


class Bomber(Invader):
    """Its shot bursts."""

    def shot(self, world: "World") -> Shot:
        return Shell(self.x, self.y + 6, world.wave.shot_speed)


class Welder(Invader):
    """It builds a new invader in a gap beside it, but has parts for only two."""

    BUILD_STEPS = 200
    _parts = 2

    def act(self) -> None:
        if self._parts and self.age % self.BUILD_STEPS == 0 and self.world.fleet.fill_gap(self):
            self._parts -= 1
            self.world.report(Cue.MEND)


class Phantom(Invader):
    """It fades away for a while, and then shots pass through it."""

    CYCLE, FADED_STEPS = 200, 80

    def act(self) -> None:
        moment = (self.age + 37 * self.col) % self.CYCLE
        self.solid = moment >= self.FADED_STEPS
        self.look.opacity = min(1, (self.CYCLE - moment) / 20 + 0.3) if self.solid else 0.22


class Mirror(Invader):
    """The first shot to hit it breaks its mirror, and is thrown back."""

    def hurt(self) -> None:
        self.look.name = f"{self.kind.sprite}_broken"
        ship = self.world.ship_nearest(self.x)
        self.world.actors.add(Dart(self.x, self.y + 9, self.world.wave.shot_speed, ship))
