"""The moving background behind the playfield."""

import math
from random import Random

import pygame

from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box, Viewport
from game.invaders.model.data import HEIGHT, WIDTH
from game.invaders.ui import pixel_art

STEPS_PER_PICTURE = 12  # the background's slow layers are drawn again after this many game steps
SIDE_SHADE = (120, 120, 130)  # this darkens the area beside the playfield, to show its edges
# The (x, y) of the background's planet in each sector (a group of waves that ends with a boss).
PLANETS = {
    "orbit": (10, 196),
    "belt": (206, 84),
    "foundry": (268, 150),
    "storm": (26, 70),
    "hive": (236, 60),
}
# The stars are dim, so that the player does not confuse them with shots.
FAR_STAR, NEAR_STAR = (72, 78, 112), (96, 104, 140)
FAR_STARS, NEAR_STARS = 170, 26


class Backdrop:
    """The background of the playfield: coloured clouds, a planet, floating shapes, land and stars.

    Each layer moves at its own speed. All layers except the near stars move rarely, so they are
    cached as one picture.
    """

    def __init__(self, *, shaded: bool = True) -> None:
        self._shaded = shaded
        rng = Random(1)
        self._far = [(rng.random(), rng.random()) for _ in range(FAR_STARS)]
        self._near = [
            (rng.random(), rng.random(), rng.uniform(0.15, 0.6)) for _ in range(NEAR_STARS)
        ]
        self._cached: tuple[object, pygame.Surface] | None = None

    def draw(
        self, canvas: Canvas, room: Box, view: Viewport, key: str, steps: float, warp: float = 0
    ) -> None:
        """Fill `room` with the background named `key`, such as "orbit", after `steps` game steps.

        `view` is the position of the playfield. `warp`, from 0 to 1, stretches the stars into
        lines.
        """
        moment, target = int(steps) // STEPS_PER_PICTURE, canvas.pixels(room)
        wanted = key, moment, tuple(target), view
        if self._cached is None or self._cached[0] != wanted:
            dots = self._compose(canvas, room, view, key, moment)
            size = [math.ceil(side * view.unit * canvas.scale) for side in dots.get_size()]
            if self._cached and list(self._cached[1].get_size()) == size:
                surface = self._cached[1]
            else:
                surface = pygame.Surface(size, 0, dots)
            self._cached = wanted, pygame.transform.scale(dots, size, surface)
        canvas.surface.blit(self._cached[1], target, (0, 0, *target.size))
        dot = max(1, round(view.unit * canvas.scale))
        for x, y, speed in self._near:
            top = (y * target.h + steps * speed * dot) % target.h
            star = target.x + x * target.w, target.y + top, dot, dot * (1 + 60 * warp * speed)
            canvas.surface.fill(NEAR_STAR, pygame.Rect(star).clip(target))

    def _compose(
        self, canvas: Canvas, room: Box, view: Viewport, key: str, moment: int
    ) -> pygame.Surface:
        """Return one picture of all layers except the near stars, before it is enlarged."""
        width, height = math.ceil(room.w / view.unit), math.ceil(room.h / view.unit)
        left, top = round((view.x - room.x) / view.unit), round((view.y - room.y) / view.unit)
        dots = pygame.Surface((width, height), 0, canvas.surface)
        sky, planet, drift, land = (
            pixel_art.load_picture(canvas.surfaces, f"{key}_{layer}")
            for layer in ("sky", "planet", "drift", "land")
        )
        _tile(dots, sky, left - 90, top + moment // 3)
        for x, y in self._far:
            dots.set_at((int(x * width), int(y * height + moment / 2) % height), FAR_STAR)
        _tile(dots, drift, left - moment // 4, top + moment)
        x, y = PLANETS[key]
        sway = round(16 * math.sin(moment / 160))
        dots.blit(planet, planet.get_rect(center=(left + x, top + y + sway)))
        land_width, land_height = land.get_size()
        for x in range(-(moment // 2) % land_width - land_width, width, land_width):
            dots.blit(land, (x, top + HEIGHT + 8 - land_height))
        dots.fill(land.get_at((0, land_height - 1)), (0, top + HEIGHT + 8, width, height))
        if self._shaded:
            dots.fill(SIDE_SHADE, (0, 0, left, height), pygame.BLEND_RGB_MULT)
            dots.fill(SIDE_SHADE, (left + WIDTH, 0, width, height), pygame.BLEND_RGB_MULT)
        return dots


def _tile(onto: pygame.Surface, tile: pygame.Surface, x: int, y: int) -> None:
    """Cover `onto` with copies of `tile`, one of which has its corner at (x, y)."""
    width, height = tile.get_size()
    for left in range(x % width - width, onto.get_width(), width):
        for top in range(y % height - height, onto.get_height(), height):
            onto.blit(tile, (left, top))
