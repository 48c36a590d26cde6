"""Reads `assets/invaders/` into plain data."""

from collections.abc import Mapping
from functools import cache
from types import MappingProxyType
from typing import TypeAlias

from game.engine.content import asset_tables, asset_text
from game.invaders.model.data import Design, Difficulty, Kind, Wave

FOLDER = "invaders"
Drawing: TypeAlias = tuple[str, ...]


def _drawings(name: str) -> Mapping[str, tuple[Drawing, ...]]:
    """Each heading of a file of pixel art, with the drawings that stand side by side below it."""
    sheets = {}
    for section in asset_text(FOLDER, name).split("\n[")[1:]:
        heading, *lines = section.strip().splitlines()
        sheets[heading.removesuffix("]")] = tuple(zip(*map(str.split, lines), strict=True))
    return MappingProxyType(sheets)


@cache
def sprites() -> Mapping[str, tuple[Drawing, ...]]:
    return _drawings("sprites.txt")


@cache
def pixel_font() -> Mapping[str, Drawing]:
    font: dict[str, Drawing] = {}
    for letters, glyphs in _drawings("font.txt").items():
        font.update(zip(letters, glyphs, strict=True))
    return MappingProxyType(font)


def invaders_design() -> Design:
    tables = asset_tables(FOLDER, "design.toml")
    return Design(
        kinds={letter: Kind(**row) for letter, row in tables["kinds"].items()},
        waves=[Wave(**row) for row in tables["waves"]],
        difficulties={
            name: Difficulty(name, **row) for name, row in tables["difficulties"].items()
        },
        shield=tables["shield"],
    )
