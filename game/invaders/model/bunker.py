"""The bunkers that the ships can hide under."""

import math
from collections.abc import Sequence

from game.engine.model.entity import Look
from game.invaders.model.data import BUNKER_Y
from game.invaders.model.events import Hit
from game.invaders.model.world import Actor, Body, Team, World

CRATER_RADIUS = 3


class Bunker(Body):
    """A wall that stops shots, and is destroyed pixel by pixel."""

    team = Team.COVER

    def __init__(self, x: float, drawing: Sequence[str], colour: str) -> None:
        # Each row is an integer, with one bit for each pixel that is still there.
        self.rows = [
            sum(1 << col for col, dot in enumerate(line) if dot != ".") for line in drawing
        ]
        look = Look("bitmap", colour, pixels=self.rows)
        super().__init__(x, BUNKER_Y, len(drawing[0]), len(drawing), look)

    def find_contact(self, striker: Actor) -> float | None:
        """Return when `striker` first touches a remaining pixel in this step (0 to 1), or None.

        The striker is followed pixel by pixel, because it may pass through a hole.
        """
        when = super().find_contact(striker)
        if when is None:
            return None
        dx, dy = striker.x - striker.last_x, striker.y - striker.last_y
        stride = 1 / max(1, math.ceil(math.hypot(dx, dy)))
        while True:
            rows, columns = self._find_covered(
                striker, striker.last_x + dx * when, striker.last_y + dy * when
            )
            if any(self.rows[row] & columns for row in rows):
                return when
            if when >= 1:
                return None
            when = min(1, when + stride)

    def take_hit(self, striker: Actor, world: World, damage: int = 1) -> None:
        """Remove the pixels that `striker` touches, and a rough hole around its tip."""
        self.scrape(striker)
        tip_y = striker.y + math.copysign(striker.height / 2, striker.dy)
        centre_col = striker.x - self.x + self.width / 2
        centre_row = tip_y - self.y + self.height / 2
        cols = range(max(0, int(centre_col) - CRATER_RADIUS), int(centre_col) + CRATER_RADIUS + 1)
        reach = CRATER_RADIUS + 1
        for row in range(len(self.rows)):
            for col in cols:
                distance = math.hypot(col + 0.5 - centre_col, row + 0.5 - centre_row)
                if distance < reach and distance < world.rng.uniform(1.5, reach):
                    self.rows[row] &= ~(1 << col)
        world.report(Hit(striker.x, tip_y, self.look.colour))

    def scrape(self, actor: Actor) -> None:
        """Remove the pixels that `actor` covers."""
        rows, columns = self._find_covered(actor, actor.x, actor.y)
        for row in rows:
            self.rows[row] &= ~columns

    def _find_covered(self, actor: Actor, x: float, y: float) -> tuple[range, int]:
        """Return the rows, and a bit mask of the columns, that `actor` would cover at (x, y)."""
        left = x - actor.width / 2 - (self.x - self.width / 2)
        top = y - actor.height / 2 - (self.y - self.height / 2)
        first, end = max(0, math.floor(left)), max(0, math.ceil(left + actor.width))
        rows = range(max(0, math.floor(top)), min(len(self.rows), math.ceil(top + actor.height)))
        return rows, (1 << end) - (1 << first)
