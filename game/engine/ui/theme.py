"""The colours, text styles and sizes that all screens share.

Sizes are in *layout units*. In a window of 1280 x 800, one unit is one pixel.
"""

from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

Rgb: TypeAlias = tuple[int, int, int]
Paint: TypeAlias = str | Rgb  # the name of a colour in the theme, or an RGB colour
Theme: TypeAlias = Mapping[str, Rgb]

MARGIN, GAP, PADDING, PANEL_GAP = 24, 12, 24, 16
HEADER_HEIGHT, SIDE_WIDTH, BUTTON_HEIGHT = 78, 356, 44
PANEL_RADIUS, BUTTON_RADIUS = 14, 10


class Style(NamedTuple):
    """The size and the weight of some text. The weight "Mono" selects the font for code."""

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
CODE = Style(17, "Mono")

# In every puzzle and search animation, each colour has one meaning:
#   red      a broken rule, or a failure         yellow   look here now
#   green    solved, or a win                    cyan     the current path; the main button
#   magenta  an assumption ("what if...")        tiles    no meaning; neighbours just differ
_COLOURS = {  # each name has a colour for the dark theme and one for the light theme
    "ground": ("0E1220", "EDF0F8"),
    "panel": ("171C30", "FFFFFF"),
    "cell": ("222A47", "E3E8F5"),
    "button": ("222A47", "FFFFFF"),
    "button_edge": ("222A47", "B9C2DE"),
    "line": ("2E3759", "C5CDE6"),
    "grid": ("606B9C", "838DB0"),
    "ink": ("EEF1FA", "151A2E"),
    "dim": ("9FA9CB", "4D5678"),
    "on_accent": ("0E1220", "FFFFFF"),
    "cyan": ("4FD6E8", "00708F"),
    "magenta": ("E879D9", "A3219A"),
    "yellow": ("FFD166", "995700"),
    "yellow_tint": ("FFD166", "FFC21A"),
    "green": ("6EE7A8", "0A7340"),
    "red": ("FF7A7A", "C01F2E"),
    "violet": ("B69CFF", "6A3FD0"),
    "wood": ("D9B88A", "85591D"),
    "heat": ("C2410C", "FF9A4D"),
    "steel": ("AEB8D6", "AEB8D6"),
    "space": ("070913", "070913"),
    "tile0": ("5B8DEF", "3F78E6"),
    "tile1": ("A78BFA", "8B68F2"),
    "tile2": ("35ADA8", "1FA39E"),
    "tile3": ("8E9CC2", "6F7FAD"),
    "tile4": ("6A62F0", "5148E0"),
    "tile5": ("3E9BD6", "2A9BE0"),
    "tile6": ("B58AD6", "AC74D9"),
    "tile7": ("5F93A6", "4A8CA3"),
}


def _make_theme(column: int) -> Theme:
    codes = {name: bytes.fromhex(pair[column]) for name, pair in _COLOURS.items()}
    return {name: (red, green, blue) for name, (red, green, blue) in codes.items()}


DARK, LIGHT = _make_theme(0), _make_theme(1)


def blend(start: Rgb, end: Rgb, share: float) -> Rgb:
    """Return a colour between two colours. A `share` of 0 gives `start`, and 1 gives `end`."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue
