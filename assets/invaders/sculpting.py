"""Tools that draw shaded pixel art from simple 3D shapes, lit from the top left."""

import math
from collections.abc import Callable
from itertools import pairwise, product
from typing import TypeAlias

from PIL import Image

Ramp: TypeAlias = tuple[str, ...]  # hexadecimal colours, from dark to light
Spot: TypeAlias = tuple[float, float]

STEEL: Ramp = ("14172B", "2A3152", "465280", "6F7DB0", "AEB8D6", "EEF1FA")
PINK: Ramp = ("2B0B2E", "5C1A5A", "96308C", "D055BC", "F28FE0", "FFD9F6")
RED: Ramp = ("2E0A18", "661A2C", "A8323A", "E0603F", "FF9E6B", "FFE0B8")
GOLD: Ramp = ("3A1E0A", "7A4410", "BF7E1E", "F0B33C", "FFD166", "FFF6CF")
GREEN: Ramp = ("08221F", "10483A", "1C7A52", "3DB46C", "86E89A", "E2FFD6")
ICE: Ramp = ("0A1B3A", "12407A", "1F78B8", "35B6E0", "8CEBF5", "F0FFFF")
VIOLET: Ramp = ("160C30", "2F1A5E", "50309A", "7C55D0", "AE8DF0", "E6DAFF")
STONE: Ramp = ("1C1418", "3A2B2C", "5E4840", "8A6F58", "B99C78", "E3CFA6")
DARK: Ramp = ("05050C", "0B0A18")

# The 4 x 4 pattern for dithering, which mixes two colours to suggest a shade between them.
BAYER = ((0, 8, 2, 10), (12, 4, 14, 6), (3, 11, 1, 9), (15, 7, 13, 5))


def dither(ramp: Ramp, light: float, x: int, y: int) -> str:
    """Return the colour in `ramp` for the brightness `light` (0 to 1) at pixel (x, y).

    For a brightness between two colours, a fixed pattern chooses one of the two.
    """
    level = light * (len(ramp) - 1) + (BAYER[y % 4][x % 4] + 0.5) / 16
    return ramp[max(0, min(len(ramp) - 1, math.floor(level)))]


def compute_light(across: float, down: float) -> float:
    """Return the brightness of a point on a ball. Both coordinates are from -1 to 1."""
    towards = math.sqrt(max(0.0, 1 - across**2 - down**2))
    facing = max(0.0, -0.38 * across - 0.66 * down + 0.65 * towards)
    return 0.14 + 0.6 * facing + 0.2 * facing**14


class Sheet:
    """A picture that is built from shaded shapes. x is measured from the middle, and y from the
    top. With `pair`, a method also draws the mirror image of its shape.
    """

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.dots: dict[tuple[int, int], str] = {}

    def _paint(self, ramp: Ramp, light: Callable[[float, float], float | None], pair: bool) -> None:
        """Draw one shape. `light` returns the brightness at a point, or None outside the shape."""
        for side in (1, -1) if pair else (1,):
            solid = {}
            for x, y in product(range(self.width), range(self.height)):
                if (amount := light(side * (x + 0.5 - self.width / 2), y + 0.5)) is not None:
                    solid[x, y] = dither(ramp, amount - (0.05 if side > 0 and pair else 0), x, y)
            for x, y in solid:  # a dark outline separates the shape from the shapes behind
                for near in ((x + 1, y), (x - 1, y), (x, y + 1)):
                    if near in self.dots:
                        self.dots[near] = ramp[0]
            self.dots |= solid

    def draw_ball(
        self,
        ramp: Ramp,
        at: Spot,
        radii: Spot,
        *,
        square: float = 2,
        glow: float = 0,
        pair: bool = False,
    ) -> None:
        """Draw an ellipse.

        A larger `square` makes it more like a box, and `glow` lights its centre.
        """

        def light(x: float, y: float) -> float | None:
            across, down = (x - at[0]) / radii[0], (y - at[1]) / radii[1]
            out: float = (abs(across) ** square + abs(down) ** square) ** (1 / square)
            if out > 1:
                return None
            pull = out / (math.hypot(across, down) or 1)
            return (
                glow * (1.15 - 0.75 * out**2) if glow else compute_light(across * pull, down * pull)
            )

        self._paint(ramp, light, pair)

    def draw_limb(
        self, ramp: Ramp, *joints: tuple[float, float, float], pair: bool = False
    ) -> None:
        """Draw a tube through `joints`, each of which is (x, y, radius)."""

        def light(x: float, y: float) -> float | None:
            nearest = (1.0, 0.0, 0.0)
            for (x1, y1, r1), (x2, y2, r2) in pairwise(joints):
                length = math.dist((x1, y1), (x2, y2))
                along = ((x - x1) * (x2 - x1) + (y - y1) * (y2 - y1)) / length**2
                along = max(0.0, min(1.0, along))
                radius = r1 + (r2 - r1) * along
                across = (x - x1 - (x2 - x1) * along) / radius
                down = (y - y1 - (y2 - y1) * along) / radius
                nearest = min(nearest, (math.hypot(across, down), across, down))
            return compute_light(*nearest[1:]) + 0.06 if nearest[0] < 1 else None

        self._paint(ramp, light, pair)

    def draw_dent(self, ramp: Ramp, at: Spot, radius: float) -> None:
        """Draw a crater, which is dark on the side nearest the light and bright on the other."""
        for x, y in self.dots:
            across, down = (x + 0.5 - self.width / 2 - at[0]) / radius, (y + 0.5 - at[1]) / radius
            if math.hypot(across, down) < 1:
                self.dots[x, y] = dither(ramp, 0.36 + 0.16 * across + 0.24 * down, x, y)

    def make_image(self) -> Image.Image:
        image = Image.new("RGBA", (self.width, self.height))
        for place, colour in self.dots.items():
            image.putpixel(place, (*bytes.fromhex(colour), 255))
        return image
