"""Every colour, and the sizes that the screens share.

Sizes are layout units. The canvas turns them into pixels, and one unit is a pixel at 1280 x 800.
"""

from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

Rgb: TypeAlias = tuple[int, int, int]
Paint: TypeAlias = str | Rgb  # a name in the theme, or a colour mixed from those
Theme: TypeAlias = Mapping[str, Rgb]

MARGIN, GAP, PADDING = 24, 12, 22
HEADER_HEIGHT, SIDE_WIDTH, BUTTON_HEIGHT = 80, 344, 42
PANEL_RADIUS, BUTTON_RADIUS = 16, 10


class Style(NamedTuple):
    size: float
    weight: str = "Regular"

    @property
    def line_height(self) -> float:
        return self.size * 1.36


DISPLAY = Style(44, "Bold")
HEADING = Style(29, "Bold")
TITLE = Style(23, "Semibold")
LABEL = Style(18, "Semibold")
BODY = Style(17)
SMALL = Style(15)
KEY = Style(14, "Semibold")
KICKER = Style(14, "Bold")

# name: dark, light
_COLOURS = {
    "ground": ("0E1220", "E9ECF5"),
    "panel": ("171C30", "FFFFFF"),
    "cell": ("1F2640", "D3D9EC"),
    "button": ("222A47", "D8DEEF"),
    "line": ("2E3759", "B9C2DE"),
    "grid": ("606B9C", "838DB0"),
    "ink": ("EEF1FA", "151A2E"),
    "dim": ("9FA9CB", "454E6E"),
    "on_accent": ("0E1220", "FFFFFF"),
    "cyan": ("4FD6E8", "04667A"),
    "magenta": ("E879D9", "9C2190"),
    "yellow": ("FFD166", "7D5200"),
    "green": ("6EE7A8", "0B6638"),
    "red": ("FF7A7A", "AD1F28"),
    "place": ("6EE7A8", "0B6638"),
    "undo": ("FF7A7A", "AD1F28"),
    "wood": ("D9B88A", "B98A4A"),
    "match": ("FF7A7A", "D8434B"),
    "heat": ("C2410C", "FF9A4D"),
    "wrong": ("5A2635", "F6C4C4"),
    "supposed": ("47294F", "F7DDF4"),
    "steel": ("AEB8D6", "AEB8D6"),
    "space": ("070913", "070913"),
    "gold": ("FFD166", "B87900"),
    "region0": ("1C6FB0", "A5D8FA"),
    "region1": ("6F48C4", "D3BFFA"),
    "region2": ("117A58", "A6E8C4"),
    "region3": ("9C3A9E", "F0BDF2"),
    "region4": ("3F55C8", "B6C4FC"),
    "region5": ("B03672", "FCBCD8"),
    "region6": ("0C7684", "9CE6E6"),
    "region7": ("4B3A9C", "FDE3A0"),
}


def _theme(column: int) -> Theme:
    codes = {name: bytes.fromhex(pair[column]) for name, pair in _COLOURS.items()}
    return {name: (red, green, blue) for name, (red, green, blue) in codes.items()}


DARK, LIGHT = _theme(0), _theme(1)


def blend(start: Rgb, end: Rgb, share: float) -> Rgb:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue
