"""Reads `assets/`, and the player's puzzle files, into plain data."""

import tomllib
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple, TypeAlias

from game.invaders.model.data import Design, Difficulty, Kind, Wave
from solvers.rectangula.board import Board
from solvers.rectangula.formats import MAX_BYTES, read_puzzle

Drawing: TypeAlias = tuple[str, ...]


class HelpPage(NamedTuple):
    title: str
    rules: list[str]
    keys: list[list[str]]
    prompt: str = ""  # one line for a first visit


def _text(name: str) -> str:
    return files("assets").joinpath(name).read_text("utf-8")


def _drawings(name: str) -> dict[str, list[Drawing]]:
    """Each heading of a file of pixel art, with the drawings that stand side by side below it."""
    sheets = {}
    for section in _text(name).split("\n[")[1:]:
        heading, *lines = section.strip().splitlines()
        sheets[heading.removesuffix("]")] = list(zip(*map(str.split, lines), strict=True))
    return sheets


def sprites() -> dict[str, list[Drawing]]:
    return _drawings("sprites.txt")


def pixel_font() -> dict[str, Drawing]:
    sheets = _drawings("font.txt").items()
    return {
        letter: glyph
        for letters, glyphs in sheets
        for letter, glyph in zip(letters, glyphs, strict=True)
    }


def sound(name: str) -> bytes:
    return files("assets").joinpath("sounds").joinpath(f"{name}.wav").read_bytes()


def invaders_design() -> Design:
    tables = tomllib.loads(_text("invaders.toml"))
    return Design(
        kinds={letter: Kind(**row) for letter, row in tables["kinds"].items()},
        waves=[Wave(**row) for row in tables["waves"]],
        difficulties={
            name: Difficulty(name, **row) for name, row in tables["difficulties"].items()
        },
        shield=tables["shield"],
    )


def starter_boards() -> dict[str, Board]:
    return {
        row["name"]: read_puzzle(row["id"]) for row in tomllib.loads(_text("boards.toml"))["boards"]
    }


def help_page(name: str) -> HelpPage:
    return HelpPage(**tomllib.loads(_text("help.toml"))[name])


def read_puzzle_file(path: Path) -> Board:
    try:
        with path.open("rb") as file:
            return read_puzzle(file.read(MAX_BYTES + 1))
    except OSError as error:
        raise ValueError(f"cannot read {path.name or path}: {error.strerror}") from error
