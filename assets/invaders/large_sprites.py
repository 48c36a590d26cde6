"""The code that draws the giants and the scenery, which are too large to draw as text."""

import math
from random import Random

from PIL import Image

from assets.invaders.sculpting import (
    DARK,
    GOLD,
    GREEN,
    ICE,
    PINK,
    RED,
    STEEL,
    STONE,
    VIOLET,
    Ramp,
    Sheet,
)


def draw_eye(
    sheet: Sheet, x: float, y: float, radius: float, ramp: Ramp, *, pair: bool = False
) -> None:
    sheet.draw_ball(ramp, (x, y), (radius, radius), glow=1, pair=pair)
    sheet.draw_ball(DARK, (x, y), (max(1, radius / 4), radius * 0.8), pair=pair)


def draw_gatekeeper() -> Sheet:
    sheet = Sheet(92, 54)
    for n in range(3):
        sheet.draw_limb(
            RED,
            (20, 28 + 3 * n, 3),
            (37 - 5 * n, 28 + 7 * n, 2.4),
            (43 - 8 * n, 42 + 5 * n, 0.9),
            pair=True,
        )
    for x, y in ((27, 9), (18, 5)):
        sheet.draw_limb(GOLD, (x - 5, 20, 4), (x, y, 0.8), pair=True)
    sheet.draw_ball(STEEL, (0, 35), (21, 10))
    sheet.draw_ball(RED, (0, 26), (33, 15), square=2.3)
    sheet.draw_ball(RED, (20, 24), (9, 8), pair=True)
    sheet.draw_ball(RED, (0, 22), (13, 10))
    for x, y in ((14, 33), (22, 31), (28, 27)):
        sheet.draw_ball(GOLD, (x, y), (2, 2), glow=0.9, pair=True)
    sheet.draw_limb(STEEL, (6, 20, 2), (8, 9, 1.6), pair=True)
    draw_eye(sheet, 8, 8, 5, ICE, pair=True)
    sheet.draw_ball(DARK, (0, 36), (10, 6))
    sheet.draw_ball(GOLD, (0, 37), (5, 3), glow=1)
    sheet.draw_limb(STEEL, (10, 33, 2.6), (9, 42, 2.2), (3, 47, 0.8), pair=True)
    return sheet


def draw_claw() -> Sheet:
    sheet = Sheet(28, 34)
    sheet.draw_limb(RED, (6, 14, 5), (9, 23, 3.6), (3, 32, 0.9))
    sheet.draw_limb(GOLD, (-6, 14, 4), (-9, 22, 2.8), (-4, 29, 0.9))
    for y in (21, 25):
        sheet.draw_limb(STEEL, (6, y, 1.6), (2, y + 1, 0.7))
    sheet.draw_ball(RED, (0, 10), (12, 10))
    sheet.draw_ball(ICE, (0, 11), (3, 3), glow=1)
    return sheet


def draw_wyrm() -> Sheet:
    sheet = Sheet(54, 50)
    for x, y in ((25, 16), (24, 26), (19, 34)):
        sheet.draw_limb(PINK, (8, 22, 5), (x, y, 0.9), pair=True)
    sheet.draw_limb(GOLD, (8, 16, 3.6), (15, 8, 2.4), (13, 1, 0.8), pair=True)
    sheet.draw_ball(RED, (0, 38), (8, 8), glow=0.8)
    sheet.draw_limb(STEEL, (7, 35, 2.4), (6, 47, 0.8), pair=True)
    sheet.draw_ball(GREEN, (0, 22), (15, 13))
    sheet.draw_ball(GREEN, (0, 31), (10, 8), square=2.6)
    sheet.draw_ball(DARK, (3, 34), (1.2, 1.4), pair=True)
    draw_eye(sheet, 8, 23, 4, GOLD, pair=True)
    sheet.draw_limb(GREEN, (3, 22, 1.6), (13, 16, 2.4), pair=True)
    for y in (11, 15, 19):
        sheet.draw_ball(GOLD, (0, y), (2, 2))
    return sheet


def draw_segment() -> Sheet:
    sheet = Sheet(28, 26)
    sheet.draw_limb(PINK, (0, 10, 4), (0, 1, 0.8))
    sheet.draw_limb(PINK, (4, 13, 4), (13, 8, 0.8), pair=True)
    sheet.draw_ball(GREEN, (0, 14), (10, 10))
    sheet.draw_ball(GOLD, (0, 19), (6, 4))
    sheet.draw_ball(GREEN, (4, 12), (2.4, 2), pair=True)
    return sheet


def draw_foundry(*, shut: bool) -> Sheet:
    sheet = Sheet(68, 66)
    for x, top in ((9, 1), (16, 5), (23, 10)):
        sheet.draw_ball(STEEL, (x, top + 12), (2.6, 12), square=6, pair=True)
        sheet.draw_ball(RED, (x, top + 1.5), (2, 1.5), glow=1, pair=True)
    sheet.draw_ball(STEEL, (28, 32), (6, 8), square=3, pair=True)
    for x in (7, 13, 19):
        sheet.draw_ball(STEEL, (x, 56 - x / 5), (2.2, 5), square=5, pair=True)
    sheet.draw_ball(GOLD, (0, 57), (4, 6), square=4)
    sheet.draw_ball(STEEL, (0, 34), (28, 21), square=3)
    for x in range(2, 16, 5):
        sheet.draw_ball(GOLD, (x + 0.5, 50), (1.6, 1.6), square=6, glow=0.85, pair=True)
    for y in (22, 44):
        sheet.draw_ball(STEEL, (21, y), (1.8, 1.8), pair=True)
    sheet.draw_ball(PINK, (0, 33), (20, 12.5))
    if shut:
        sheet.draw_ball(RED, (0, 33), (16, 4), glow=1)
        sheet.draw_ball(STEEL, (0, 27), (16, 5.5))
        sheet.draw_ball(STEEL, (0, 39), (15, 4.5))
    else:
        sheet.draw_ball(DARK, (0, 33), (11, 10))
        draw_eye(sheet, 0, 33, 9, RED)
    return sheet


def draw_cannon() -> Sheet:
    sheet = Sheet(26, 32)
    sheet.draw_ball(STEEL, (5, 24), (2.4, 8), square=6, pair=True)
    sheet.draw_ball(GOLD, (5, 29), (3, 1.6), square=6, pair=True)
    sheet.draw_ball(STEEL, (0, 11), (12, 10), square=3.4)
    sheet.draw_ball(GOLD, (0, 12), (4.6, 4.6), glow=1)
    return sheet


def draw_tempest() -> Sheet:
    sheet = Sheet(62, 62)
    for n in range(8):
        angle, reach = n * math.tau / 8, 30 if n % 2 == 0 else 26
        sheet.draw_limb(
            ICE, (0, 31, 9), (reach * math.sin(angle), 31 + reach * math.cos(angle), 0.8)
        )
    sheet.draw_ball(VIOLET, (0, 31), (20, 20))
    for n in range(12):
        angle = n * math.tau / 12
        sheet.draw_ball(
            GOLD, (16.5 * math.sin(angle), 31 + 16.5 * math.cos(angle)), (1.7, 1.7), glow=1
        )
    sheet.draw_ball(DARK, (0, 31), (13.5, 13.5))
    sheet.draw_ball(ICE, (0, 31), (12, 12), glow=0.95)
    sheet.draw_limb(VIOLET, (3, 23, 1), (-3, 31, 2), (3, 31, 2), (-3, 39, 1))
    return sheet


def draw_coil() -> Sheet:
    sheet = Sheet(18, 24)
    sheet.draw_ball(STEEL, (0, 12), (4, 10), square=4)
    for y, radius in ((14, 6), (10, 8), (6, 7)):
        sheet.draw_ball(GOLD, (0, y), (radius, 2.3))
    sheet.draw_ball(ICE, (0, 19), (4.4, 4.4), glow=1)
    return sheet


def draw_queen() -> Sheet:
    sheet = Sheet(76, 92)
    for n in range(3):
        sheet.draw_limb(
            VIOLET,
            (8, 44 + 4 * n, 2.8),
            (27 - 3 * n, 44 + 8 * n, 2.2),
            (35 - 7 * n, 60 + 10 * n, 0.8),
            pair=True,
        )
    sheet.draw_limb(STEEL, (0, 76, 4), (0, 91, 0.8))
    for n in reversed(range(5)):
        sheet.draw_ball(GOLD if n % 2 == 0 else VIOLET, (0, 56 + 5 * n), (17 - n * n * 0.6, 7))
    sheet.draw_ball(VIOLET, (0, 44), (16, 13))
    sheet.draw_ball(PINK, (15, 38), (7, 5), pair=True)
    sheet.draw_ball(DARK, (0, 49), (8.5, 8.5))
    sheet.draw_ball(RED, (0, 49), (7, 7), glow=1)
    for x, y in ((20, 9), (11, 3)):
        sheet.draw_limb(GOLD, (x / 2.5, 19, 3.4), (x, y, 1), pair=True)
        sheet.draw_ball(PINK, (x, y), (2.2, 2.2), glow=1, pair=True)
    sheet.draw_limb(GOLD, (0, 18, 4), (0, 1, 1))
    sheet.draw_limb(STEEL, (8, 30, 2.4), (7, 37, 1.8), (2, 41, 0.8), pair=True)
    sheet.draw_ball(VIOLET, (0, 25), (13, 10))
    sheet.draw_limb(GREEN, (4, 28, 2), (10, 23, 4.2), pair=True)
    sheet.draw_ball(PINK, (0, 19), (2.5, 2.5), glow=1)
    return sheet


def draw_wing() -> Sheet:
    sheet = Sheet(64, 46)
    for x, y, radius in ((2, 38, 6), (19, 28, 7.5), (23, 11, 8.5)):
        sheet.draw_limb(PINK, (-29, 28, 2), (x, y, radius))
        sheet.draw_limb(VIOLET, (-29, 28, 1.4), (x - 5, y + (28 - y) / 9, 1))
        sheet.draw_ball(ICE, (x + 1, y), (radius / 2, radius / 2), glow=1)
    sheet.draw_limb(GOLD, (-30, 27, 2.4), (-4, 11, 1.8), (24, 2, 1.2))
    return sheet


def draw_egg() -> Sheet:
    sheet = Sheet(18, 22)
    sheet.draw_ball(GREEN, (0, 12), (8, 10), glow=0.8)
    sheet.draw_ball(DARK, (0, 13), (3.5, 4))
    sheet.draw_ball(RED, (1.5, 13), (1, 1), glow=1, pair=True)
    sheet.draw_ball(VIOLET, (0, 3), (6, 3))
    return sheet


def draw_joint(ramp: Ramp) -> Sheet:
    sheet = Sheet(10, 10)
    sheet.draw_ball(ramp, (0, 5), (4.6, 4.6))
    return sheet


def draw_rock(width: int, height: int) -> Sheet:
    sheet, rng = Sheet(width + 2, height + 2), Random(width)
    for x, y, size in ((0.18, 0.4, 0.32), (-0.2, 0.6, 0.3), (0.02, 0.55, 0.42)):
        sheet.draw_ball(
            STONE, (x * width, y * height + 1), (size * width, size * height * 1.1), square=1.7
        )
    for _ in range(width // 6):
        at = rng.uniform(-0.25, 0.25) * width, rng.uniform(0.35, 0.75) * height
        sheet.draw_dent(STONE, at, rng.uniform(1.8, width / 6))
    return sheet


def draw_cloud(ramp: Ramp) -> Sheet:
    sheet = Sheet(52, 22)
    for x, y, size in ((8, 8, 7), (-7, 8, 8), (18, 13, 6), (-18, 13, 6), (8, 15, 6), (-5, 15, 7)):
        sheet.draw_ball(ramp, (x, y), (size * 1.25, size * 0.9))
    return sheet


def draw_well(turn: float) -> Sheet:
    """Draw one frame of the black hole. `turn` rotates it, and 1 is a third of a circle."""
    sheet = Sheet(44, 44)
    for arm in range(3):
        angles = [(turn + arm) * math.tau / 3 + n * 0.42 for n in range(8)]
        points = [
            ((7 + 2 * n) * math.sin(angle), 22 + (7 + 2 * n) * math.cos(angle), 3 - 0.32 * n)
            for n, angle in enumerate(angles)
        ]
        sheet.draw_limb(VIOLET[:4], *points)
    sheet.draw_ball(VIOLET, (0, 22), (8.5, 8.5), glow=1.8)
    sheet.draw_ball(DARK[:1], (0, 22), (7, 7))
    return sheet


def draw_fireball(age: int) -> Sheet:
    """Draw frame `age` (0 to 5) of an explosion."""
    sheet, rng = Sheet(36, 36), Random(4)
    for _ in range(11):
        angle, reach = rng.uniform(0, math.tau), rng.uniform(0.3, 1) * (4 + 2.2 * age)
        radius = rng.uniform(0.7, 1.1) * (4, 6.5, 6.5, 5, 3.2, 1.8)[age]
        at = reach * math.sin(angle), 18 + reach * math.cos(angle)
        sheet.draw_ball(
            ("A8323A", *RED[3:5], *GOLD[4:]), at, (radius, radius), glow=1.25 - 0.19 * age
        )
    return sheet


def draw_large_sprites() -> dict[str, list[Image.Image]]:
    """Return the animation frames of each large sprite, by name."""
    sheets = {
        "gatekeeper": [draw_gatekeeper()], "claw_right": [draw_claw()],
        "shell_joint": [draw_joint(RED)],
        "wyrm": [draw_wyrm()], "segment": [draw_segment()],
        "foundry": [draw_foundry(shut=False)], "foundry_shut": [draw_foundry(shut=True)],
        "cannon": [draw_cannon()], "joint": [draw_joint(STEEL)],
        "tempest": [draw_tempest()], "coil": [draw_coil()],
        "queen": [draw_queen()], "wing_right": [draw_wing()], "egg": [draw_egg()],
        "rock_0": [draw_rock(14, 12)], "rock_1": [draw_rock(22, 17)], "rock_2": [draw_rock(30, 22)],
        "cloud": [draw_cloud(STEEL[:5])], "cloud_lit": [draw_cloud(ICE)],
        "well": [draw_well(-n / 4) for n in range(4)],
        "fireball": [draw_fireball(n) for n in range(6)],
    }  # fmt: skip
    frames = {name: [sheet.make_image() for sheet in each] for name, each in sheets.items()}
    for name in ("claw", "wing"):
        frames[f"{name}_left"] = [
            frames[f"{name}_right"][0].transpose(Image.Transpose.FLIP_LEFT_RIGHT)
        ]
    return frames
