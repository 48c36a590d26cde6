"""Functions that read the files in `assets/`, which has one folder for each part of the app."""

import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

# The folder is found by path, because a student may have a module that is also called `assets`.
ASSETS = Path(__file__).parents[2] / "assets"


class HelpPage(NamedTuple):
    """The help that F1 shows for one screen."""

    title: str
    rules: Sequence[str]
    keys: Sequence[Sequence[str]]  # pairs of a key and what the key does
    prompt: str = ""  # a notice that is shown on the first visit to the screen


def read_asset_text(folder: str, name: str) -> str:
    return (ASSETS / folder / name).read_text("utf-8")


def read_asset_tables(folder: str, name: str) -> dict[str, Any]:
    return tomllib.loads(read_asset_text(folder, name))


def sound(folder: str, name: str) -> bytes:
    return (ASSETS / folder / "sounds" / f"{name}.wav").read_bytes()


def music(folder: str, name: str) -> bytes:
    return (ASSETS / folder / "music" / f"{name}.ogg").read_bytes()


def picture(folder: str, name: str) -> bytes | None:
    """Return the bytes of a PNG file, or None if there is no such file."""
    path = ASSETS / folder / "pictures" / f"{name}.png"
    return path.read_bytes() if path.is_file() else None


def help_page(topic: str) -> HelpPage:
    """Load a help page. The `topic` "shell/home" means [home] in assets/shell/help.toml."""
    folder, heading = topic.split("/")
    return HelpPage(**read_asset_tables(folder, "help.toml")[heading])
