"""The fleet: the grid of invaders that marches from side to side."""

from collections.abc import Sequence

from game.invaders.model.data import LANDING_Y, MARGIN, WIDTH
from game.invaders.model.design import Design
from game.invaders.model.events import Beat, Cue
from game.invaders.model.invader import Invader
from game.invaders.model.world import World

COLUMN_GAP, ROW_GAP = 18, 15
STRIDE, DROP = 2, 8  # an invader moves 2 pixels sideways. At an edge, it moves 8 pixels down.
MIN_RIPPLE_STEPS = 1.6  # this limits the fleet's speed, so that the last invader can be hit
MIN_BEAT_STEPS = 7  # the minimum time between two beats of the marching sound
CUSTOM_EVERY = 3  # a student's own invaders take every third place


class Fleet:
    """A grid of invaders that marches and fires.

    The invaders move one at a time. A *ripple* is one round in which every invader moves once. With
    fewer invaders a ripple is shorter, so the fleet gets faster.
    """

    def __init__(self, world: World, design: Design, rows: Sequence[str]) -> None:
        self.world, self.check = world, design.check
        self.wave = wave = world.wave
        # The invaders in the order in which they move, starting at the bottom left.
        self.invaders: list[Invader] = []
        self._places: set[tuple[int, int]] = set()
        kinds, custom = design.kinds, design.custom
        for row, letters in reversed(list(enumerate(rows))):
            for col, letter in enumerate(letters):
                if letter == ".":
                    continue
                turn, rest = divmod(len(self.invaders), CUSTOM_EVERY)
                kind = custom[turn % len(custom)] if custom and not rest else kinds[letter]
                x = WIDTH / 2 + (col - (len(letters) - 1) / 2) * COLUMN_GAP
                self._add(kind, row, col, x, wave.top + row * ROW_GAP)
        self.direction = 1
        self._hurry = 1.0  # the marching speed is multiplied by this
        self._dropping = False
        # The invaders move one at a time. These must still move before any invader moves again.
        self._to_move: list[Invader] = []
        self._moves_due = 0.0
        self._reload = wave.reload
        self._beats = self._since_beat = 0

    def _add(self, kind: type[Invader], row: int, col: int, x: float, y: float) -> Invader:
        invader = kind()
        invader.join_fleet(self, row, col, x, y)
        self.invaders.append(invader)
        self._places.add((row, col))
        return invader

    def fill_gap(self, builder: Invader) -> bool:
        gaps = self._places - {(each.row, each.col) for each in self.invaders if each.alive}
        for down, across in ((1, 0), (0, -1), (0, 1)):
            row, col = builder.row + down, builder.col + across
            if (row, col) in gaps:
                x, y = builder.home_x + across * COLUMN_GAP, builder.home_y + down * ROW_GAP
                new = self._add(Invader, row, col, x, y)
                if builder in self._to_move:
                    self._to_move.insert(0, new)
                self.world.actors.add(new)
                return True
        return False

    def throw_back(self, height: float) -> None:
        """Move the whole fleet up by `height` pixels."""
        for invader in self.invaders:
            invader.home_y -= height

    @property
    def ripple_steps(self) -> float:
        """The number of steps that it takes for every invader to move once."""
        return max(MIN_RIPPLE_STEPS, len(self.invaders) / self.wave.pace / self._hurry)

    @property
    def landed(self) -> bool:
        return any(invader.home_y >= LANDING_Y for invader in self.invaders if invader.alive)

    def step(self) -> None:
        self.invaders = [invader for invader in self.invaders if invader.alive]
        if self.invaders:
            self._march()
            self._reload -= 1
            if self._reload <= 0:
                self._reload = self.wave.reload * self.world.rng.uniform(0.6, 1.4)
                self._fire_from(self._choose_gunner(self.world))

    def _fire_from(self, gunner: Invader) -> None:
        gunner.shoot()
        self.world.report(Cue.ENEMY_FIRE)

    def _march(self) -> None:
        """Move the next invaders in order, and play the marching sound."""
        self._moves_due += len(self.invaders) / self.ripple_steps
        while self._moves_due >= 1:
            self._move_one()
        self._since_beat += 1
        if self._since_beat >= max(MIN_BEAT_STEPS, self.ripple_steps):
            self._beats, self._since_beat = self._beats + 1, 0
            self.world.report(Beat(self._beats % 4))

    def _move_one(self) -> None:
        """Move the next invader.

        When every invader has moved once, and the fleet is at an edge, it moves down and turns.
        """
        if not self._to_move:
            self._to_move = self.invaders[::-1]
            lead = max(self.direction * (invader.home_x - WIDTH / 2) for invader in self.invaders)
            self._dropping = lead + STRIDE > WIDTH / 2 - MARGIN - 6
            if self._dropping:
                self.direction = -self.direction
        invader = self._to_move.pop()
        if invader.alive:
            self._moves_due -= 1
            invader.home_x += 0 if self._dropping else STRIDE * self.direction
            invader.home_y += DROP if self._dropping else 0
            invader.look.frame += 1

    def _choose_gunner(self, world: World) -> Invader:
        """Choose the invader that fires next.

        Any invader may be chosen, but usually it is the lowest one in a column. The column above a
        ship is chosen more often than the others.
        """
        rng = world.rng
        if rng.random() < 0.3:
            return rng.choice(self.invaders)
        chosen = rng.choice(self.invaders)
        if rng.random() < 0.4:
            ship = world.pick_ship()
            chosen = min(self.invaders, key=lambda invader: abs(invader.x - ship.x))
        return next(invader for invader in self.invaders if invader.col == chosen.col)
