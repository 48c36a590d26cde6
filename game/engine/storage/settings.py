"""The player's settings."""

from dataclasses import asdict, dataclass, field
from typing import Any

from game.engine.storage.fields import amount, typed, whole
from game.engine.storage.store import Document


def usual_keys() -> dict[str, tuple[int, str]]:
    """For each control of Invaders, a key's place on the keyboard (its scancode) and its name."""
    return {"left": (4, "A"), "right": (7, "D"), "fire": (44, "Space")}


@dataclass
class Settings:
    volume: float = 0.8
    muted: bool = False
    full_screen: bool = False
    light_theme: bool = False
    reduced_motion: bool = False
    onward_counts: bool = False
    knight_mode: str = "Watch"
    difficulty: str = "normal"
    initials: str = "AAA"
    keys: dict[str, tuple[int, str]] = field(default_factory=usual_keys)
    visited: list[str] = field(default_factory=list)  # the screens that have given their prompt


def _parse(data: Any) -> Settings:
    """A missing setting has its usual value."""
    settings = Settings()
    for name, usual in asdict(settings).items():
        if name in data and name != "volume":
            setattr(settings, name, typed(data[name], type(usual)))
    settings.volume = amount(data.get("volume", settings.volume), most=1)
    keys = settings.keys
    settings.keys = {
        name: (whole(keys[name][0]), typed(keys[name][1], str)) for name in usual_keys()
    }
    settings.visited = [typed(name, str) for name in settings.visited]
    if len(settings.initials) != 3:
        raise ValueError("initials are three characters")
    return settings


SETTINGS = Document("settings", Settings, _parse, asdict)
