"""The loading of sprites, the font and the waves from `assets/invaders/`."""

import textwrap
from collections.abc import Mapping, Sequence
from functools import cache
from types import MappingProxyType
from typing import Any, TypeAlias

from game.engine.content import read_asset_tables, read_asset_text
from game.invaders.model import kinds
from game.invaders.model.data import Difficulty, Sector, Wave
from game.invaders.model.design import Design

FOLDER = "invaders"
Drawing: TypeAlias = tuple[str, ...]
Row: TypeAlias = dict[str, Any]


def _read_drawings(name: str) -> Mapping[str, tuple[Drawing, ...]]:
    """Parse a file of pixel art. Return the list of drawings under each [heading]."""
    sheets = {}
    for section in read_asset_text(FOLDER, name).split("\n[")[1:]:
        heading, *lines = section.strip().splitlines()
        sheets[heading.removesuffix("]")] = tuple(zip(*map(str.split, lines), strict=True))
    return MappingProxyType(sheets)


def parse_drawing(text: str) -> Drawing:
    """Parse a student's drawing into rows of equal length, with "." for an empty dot."""
    rows = [row.rstrip() for row in textwrap.dedent(text).strip("\n").rstrip().splitlines()]
    return tuple(row.replace(" ", ".").ljust(max(map(len, rows)), ".") for row in rows)


@cache
def load_sprites() -> Mapping[str, tuple[Drawing, ...]]:
    """Return the animation frames of each small sprite, by name."""
    return _read_drawings("sprites.txt")


@cache
def load_pixel_font() -> Mapping[str, Drawing]:
    """Return the drawing of each character."""
    font: dict[str, Drawing] = {}
    for letters, glyphs in _read_drawings("font.txt").items():
        font.update(zip(letters, glyphs, strict=True))
    return MappingProxyType(font)


@cache
def load_design() -> Design:
    tables = read_asset_tables(FOLDER, "design.toml")
    return Design(
        kinds={letter: getattr(kinds, name) for letter, name in tables["kinds"].items()},
        waves=[Wave(**row) for row in tables["waves"]],
        difficulties={
            name: Difficulty(name, **row) for name, row in tables["difficulties"].items()
        },
        bunker_shape=tables["bunker_shape"],
        sectors=[
            _parse_sector(**row) for row in read_asset_tables(FOLDER, "campaign.toml")["sectors"]
        ],
    )


def _parse_sector(usual: Row, pool: list[Row], giant: Row, **rest: str) -> Sector:
    """Build a sector (five campaign waves) from TOML. `usual` has the waves' default values."""
    return Sector(
        pool=[_parse_wave(**usual | row) for row in pool],
        giant=_parse_wave(**usual | giant),
        **rest,
    )


def _parse_wave(fleets: Sequence[str] = ("",), **rest: Any) -> Wave:
    """Build a campaign wave from TOML. Each of `fleets` is rows of letters, such as "ss gg"."""
    rows, *reserves = (fleet.split() for fleet in fleets)
    return Wave(rows=rows, reserves=reserves, **rest)
