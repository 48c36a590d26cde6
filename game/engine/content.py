"""Reads `assets/`, which has a folder for each game and for each shared part."""

import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

ASSETS = Path(__file__).parents[2] / "assets"  # not imported, as a student may use that name


class HelpPage(NamedTuple):
    title: str
    rules: Sequence[str]
    keys: Sequence[Sequence[str]]  # each is a key, and what it does
    prompt: str = ""  # one line for a first visit


def asset_text(folder: str, name: str) -> str:
    return (ASSETS / folder / name).read_text("utf-8")


def asset_tables(folder: str, name: str) -> dict[str, Any]:
    return tomllib.loads(asset_text(folder, name))


def sound(folder: str, name: str) -> bytes:
    return (ASSETS / folder / "sounds" / f"{name}.wav").read_bytes()


def music(folder: str, name: str) -> bytes:
    return (ASSETS / folder / "music" / f"{name}.ogg").read_bytes()


def picture(folder: str, name: str) -> bytes | None:
    path = ASSETS / folder / "pictures" / f"{name}.png"
    return path.read_bytes() if path.is_file() else None


def help_page(topic: str) -> HelpPage:
    """`topic` is a folder and a heading of its help.toml, such as "shell/home"."""
    folder, heading = topic.split("/")
    return HelpPage(**asset_tables(folder, "help.toml")[heading])
