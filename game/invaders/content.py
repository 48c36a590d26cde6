"""Reads `assets/invaders/` into plain data."""

import textwrap
from collections.abc import Mapping, Sequence
from functools import cache
from types import MappingProxyType
from typing import Any, TypeAlias

from game.engine.content import asset_tables, asset_text
from game.invaders.model import kinds
from game.invaders.model.data import Difficulty, Sector, Wave
from game.invaders.model.design import Design

FOLDER = "invaders"
Drawing: TypeAlias = tuple[str, ...]
Row: TypeAlias = dict[str, Any]


def _drawings(name: str) -> Mapping[str, tuple[Drawing, ...]]:
    """Each heading of a file of pixel art, with the drawings that stand side by side below it."""
    sheets = {}
    for section in asset_text(FOLDER, name).split("\n[")[1:]:
        heading, *lines = section.strip().splitlines()
        sheets[heading.removesuffix("]")] = tuple(zip(*map(str.split, lines), strict=True))
    return MappingProxyType(sheets)


def drawing_of(text: str) -> Drawing:
    """A student's own, with its rows made even."""
    rows = [row.rstrip() for row in textwrap.dedent(text).strip("\n").rstrip().splitlines()]
    return tuple(row.replace(" ", ".").ljust(max(map(len, rows)), ".") for row in rows)


@cache
def sprites() -> Mapping[str, tuple[Drawing, ...]]:
    return _drawings("sprites.txt")


@cache
def pixel_font() -> Mapping[str, Drawing]:
    font: dict[str, Drawing] = {}
    for letters, glyphs in _drawings("font.txt").items():
        font.update(zip(letters, glyphs, strict=True))
    return MappingProxyType(font)


@cache
def invaders_design() -> Design:
    tables = asset_tables(FOLDER, "design.toml")
    return Design(
        kinds={letter: getattr(kinds, name) for letter, name in tables["kinds"].items()},
        waves=[Wave(**row) for row in tables["waves"]],
        difficulties={
            name: Difficulty(name, **row) for name, row in tables["difficulties"].items()
        },
        shield=tables["shield"],
        sectors=[_sector(**row) for row in asset_tables(FOLDER, "campaign.toml")["sectors"]],
    )


def _sector(usual: Row, pool: list[Row], giant: Row, **rest: str) -> Sector:
    return Sector(pool=[_wave(**usual | row) for row in pool], giant=_wave(**usual | giant), **rest)


def _wave(fleets: Sequence[str] = ("",), **rest: Any) -> Wave:
    rows, *reserves = (fleet.split() for fleet in fleets)
    return Wave(rows=rows, reserves=reserves, **rest)
