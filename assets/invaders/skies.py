"""The code that paints each sector's backdrop.

All layers are dark, so that shots are easy to see.
"""

import math
from collections.abc import Callable
from itertools import product
from random import Random
from typing import TypeAlias

from PIL import Image

from assets.invaders.sculpting import Ramp, dither

SKY, LAND, DRIFT = (448, 288), (448, 44), (448, 288)  # the size of each layer, in pixels
Shader: TypeAlias = Callable[[int, int], str | None]


class Noise:
    """A smooth random function of (x, y), with values from 0 to 1.

    It repeats every 1 in x and y.
    """

    def __init__(self, seed: int, cells: int) -> None:
        rng = Random(seed)
        sides = [cells * 2**octave for octave in range(4)]
        self._grids = [[[rng.random() for _ in range(n)] for _ in range(n)] for n in sides]

    def __call__(self, x: float, y: float) -> float:
        total = 0.0
        for octave, grid in enumerate(self._grids):
            side = len(grid)
            (col, across), (row, down) = divmod(x * side, 1), divmod(y * side, 1)
            across, down = across**2 * (3 - 2 * across), down**2 * (3 - 2 * down)
            upper, lower = (
                line[int(col) % side] * (1 - across) + line[int(col + 1) % side] * across
                for line in (grid[int(row) % side], grid[int(row + 1) % side])
            )
            total += (upper * (1 - down) + lower * down) / 2**octave
        return total / 1.875


def paint_image(size: tuple[int, int], shader: Shader) -> Image.Image:
    """Return an image in which `shader` gives the colour of each pixel, or None for transparent."""
    image = Image.new("RGBA", size)
    for x, y in product(range(size[0]), range(size[1])):
        if colour := shader(x, y):
            image.putpixel((x, y), (*bytes.fromhex(colour), 255))
    return image


def paint_nebula(seed: int, ramp: Ramp, thickness: float) -> Image.Image:
    clouds, swirl = Noise(seed, 3), Noise(seed + 1, 4)

    def shader(x: int, y: int) -> str:
        u, v = x / SKY[0], y / SKY[1]
        bend = swirl(u, v) * 0.22
        return dither(ramp, (clouds(u + bend, v + bend) - 0.62 + thickness) * 2.6, x, y)

    return paint_image(SKY, shader)


def paint_planet(
    radius: int, surface: Callable[[float, float], tuple[Ramp, float]], rim: str, ring: Ramp = ()
) -> Image.Image:
    """Paint a planet. `surface` returns the colours and brightness at (x, y), both from -1 to 1."""
    width, height = radius * (4 if ring else 2) + 8, radius * 2 + 8

    def shader(x: int, y: int) -> str | None:
        u, v = (x - width / 2) / radius, (y - height / 2) / radius
        out, along, above = math.hypot(u, v), u * 0.94 + v * 0.34, v * 0.94 - u * 0.34
        orbit = math.hypot(along, above * 4.2)
        if ring and 1.3 < orbit < 1.95 and not 1.58 < orbit < 1.65 and (out > 1 or above > 0):
            return dither(ring, 0.55 - 0.2 * along + 0.15 * math.sin(orbit * 34), x, y)
        if out > 1:
            return rim if out < 1 + 3 / radius and u + v < 0 and (x + y) % 2 else None
        bulge = 1 / (0.6 + 0.4 * math.sqrt(1 - out**2))
        ramp, tone = surface(along * bulge, above * bulge)
        light = 0.3 - 0.55 * u - 0.4 * v + 0.45 * math.sqrt(1 - out**2)
        return dither(ramp, light * tone, x, y)

    return paint_image((width, height), shader)


def paint_land(ramp: Ramp, height: Callable[[int], float], lamp: str = "") -> Image.Image:
    """Paint a strip of land whose height at each x is `height(x)`.

    `lamp` is the colour of lights.
    """
    rng = Random(3)

    def shader(x: int, y: int) -> str | None:
        depth = y - (LAND[1] - round(height(x)))
        if depth < 0:
            return None
        if lamp and depth > 2 and x % 3 == y % 3 == 0 and rng.random() < 0.2:
            return lamp
        return ramp[-1] if depth == 0 else dither(ramp[:-1], 1 - depth / 16, x, y)

    return paint_image(LAND, shader)


def paint_drift(seed: int, ramp: Ramp, cells: int, cover: float) -> Image.Image:
    """Paint shapes that are lit from above. Small shapes look like rocks, and large like clouds."""
    lumps = Noise(seed, cells)

    def shader(x: int, y: int) -> str | None:
        here = lumps(x / DRIFT[0], y / DRIFT[1])
        if here < 1 - cover:
            return None
        slope = here - lumps((x - 2) / DRIFT[0], (y - 3) / DRIFT[1])
        return dither(ramp, 0.35 + slope * 90 / cells, x, y)

    return paint_image(DRIFT, shader)


def _make_skyline(seed: int, block: int, low: int, high: int) -> Callable[[int], float]:
    return lambda x: Random(seed + x // block).randint(low, high)


def _make_hills(seed: int, cells: int, low: int, rise: int) -> Callable[[int], float]:
    hills = Noise(seed, cells)
    return lambda x: low + rise * hills(x / LAND[0], 0)


def paint_skies() -> dict[str, Image.Image]:
    """Return every layer of every backdrop, by the name of its file."""
    marks = Noise(7, 4)

    def shade_earth(u: float, v: float) -> tuple[Ramp, float]:
        if marks(u / 3 + 0.4, v / 1.1) > 0.63:
            return ("080C1C", "182644", "34486C", "4C6084"), 0.95
        if marks(u / 3, v / 3) > 0.53:
            return ("060C18", "0C2A2A", "174A38", "2C6240"), 1
        return ("060A1C", "0B1E4A", "123A78", "1C56A0"), 1

    def shade_craters(u: float, v: float) -> tuple[Ramp, float]:
        return ("0E0A0E", "2A1C1A", "4A3226", "6A4C34"), 0.5 + marks(u / 1.6, v / 1.6)

    def make_band_shader(ramp: Ramp, bands: float) -> Callable[[float, float], tuple[Ramp, float]]:
        return lambda u, v: (ramp, 0.8 + 0.25 * math.sin(v * bands + 7 * marks(u / 5, v / 2)))

    def shade_honeycomb(u: float, v: float) -> tuple[Ramp, float]:
        cell = sum(math.cos(19 * (u * math.cos(a) + v * math.sin(a))) for a in (0, 1.047, 2.094))
        if cell < -0.95:
            return ("0C0612", "241034", "3A1650", "4A1C5E"), 1
        return ("0A050C", "1C0C1C", "2A1028", "38142E"), 0.55 + cell / 7

    return {
        "orbit_sky": paint_nebula(11, ("05060F", "080D20", "0C1834", "12284C", "183A60"), 0.2),
        "orbit_planet": paint_planet(92, shade_earth, "1C56A0"),
        "orbit_drift": paint_drift(5, ("0A1226", "101C38", "18284A"), 5, 0.27),
        "orbit_land": paint_land(
            ("060812", "0C1226", "1E2C52"), _make_skyline(1, 7, 20, 38), "5C5230"
        ),
        "belt_sky": paint_nebula(23, ("08060A", "160C10", "2A1414", "422018", "5A301A"), 0.2),
        "belt_planet": paint_planet(46, shade_craters, "2A1C1A"),
        "belt_drift": paint_drift(9, ("0E0A0C", "20161A", "382826"), 14, 0.29),
        "belt_land": paint_land(("0A0709", "1C1212", "463024"), _make_hills(2, 9, 12, 32)),
        "foundry_sky": paint_nebula(37, ("06050E", "0E0A22", "1C1038", "34144A", "4C1854"), 0.24),
        "foundry_planet": paint_planet(
            70,
            make_band_shader(("120A20", "3A1838", "68283E", "86423E"), 11),
            "3A1838",
            ("1A1228", "3A2644", "543858"),
        ),
        "foundry_drift": paint_drift(13, ("0C0818", "160E2A", "221440"), 4, 0.27),
        "foundry_land": paint_land(
            ("08060F", "140E24", "34224E"), _make_skyline(8, 14, 20, 42), "74361C"
        ),
        "storm_sky": paint_nebula(41, ("04080C", "06161E", "0A2830", "0E3E44", "145656"), 0.3),
        "storm_planet": paint_planet(
            60, make_band_shader(("060E1C", "142C4C", "24487A", "3C5C8C"), 7), "24487A"
        ),
        "storm_drift": paint_drift(17, ("050C12", "0C1E28", "1A3A46"), 3, 0.42),
        "storm_land": paint_land(
            ("050A10", "0E2230", "2C5670"),
            lambda x: 20 + abs(x % 28 - 14) * _make_skyline(4, 28, 3, 16)(x) / 10,
        ),
        "hive_sky": paint_nebula(59, ("08040A", "18061A", "300A24", "440C26", "561424"), 0.1),
        "hive_planet": paint_planet(104, shade_honeycomb, "661828"),
        "hive_drift": paint_drift(21, ("10060F", "200A1C", "38122A"), 8, 0.29),
        "hive_land": paint_land(
            ("0A050C", "1E0C20", "4E1E44"),
            lambda x: 20 + 16 * abs(math.sin(x * math.pi / 32)),
            "5E4A12",
        ),
    }
