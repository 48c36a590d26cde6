"""The player's settings. Each is checked separately, so one bad value does not reset the others."""

import contextlib
import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from game.engine.storage.document import DAMAGE, Document
from game.engine.storage.fields import Data, read_amount, read_flag, read_texts
from game.engine.storage.store import Store

T = TypeVar("T")
AFTER_A_VALUE = re.compile(r"\s*[,}]")


@dataclass(frozen=True, eq=False)
class Setting(Generic[T]):
    """One entry of settings.json. A game defines its own settings in its `saves.py`."""

    name: str
    usual: T
    parse: Callable[[Any], T]


VOLUME = Setting("volume", 0.8, lambda value: read_amount(value, most=1))
MUSIC_VOLUME = Setting("music_volume", 0.5, lambda value: read_amount(value, most=1))
MUTED = Setting("muted", False, read_flag)
FULL_SCREEN = Setting("full_screen", False, read_flag)
LIGHT_THEME = Setting("light_theme", False, read_flag)
REDUCED_MOTION = Setting("reduced_motion", False, read_flag)
HIDE_TIMER = Setting("hide_timer", False, read_flag)
# The names of the screens that the player has opened at least once.
VISITED: Setting[tuple[str, ...]] = Setting("visited", (), read_texts)


def _recover_settings(text: str) -> Data:
    """Return every `"name": value` pair that can still be read from text that is not valid JSON."""
    found, read_up_to = {}, 0
    for name in re.finditer(r'"(\w+)"\s*:\s*', text):
        if name.start() >= read_up_to:
            with contextlib.suppress(*DAMAGE):
                value, end = json.JSONDecoder().raw_decode(text, name.end())
                if AFTER_A_VALUE.match(text, end):  # skip a value that lost its closing quote
                    found[name[1]], read_up_to = value, end
    found.pop("version", None)
    return found


SETTINGS: Document[Data] = Document("settings", dict, dict, dict, recover=_recover_settings)


class Settings:
    """The values of all the settings. Read or write one as `settings[VOLUME]`."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def __getitem__(self, setting: Setting[T]) -> T:
        """Return a setting's value. If the saved value is invalid, reset it and tell the player."""
        saved = self._store.load(SETTINGS)
        if setting.name not in saved:
            return setting.usual
        try:
            return setting.parse(saved[setting.name])
        except DAMAGE:
            wrong = json.dumps(saved[setting.name])
            self._store.tell(
                f'In settings.json, "{setting.name}" cannot be {wrong:.60}. '
                "That one setting is reset."
            )
            self._store.change(SETTINGS, lambda saved: saved.pop(setting.name, None))
            return setting.usual

    def __setitem__(self, setting: Setting[T], value: T) -> None:
        as_saved = json.loads(json.dumps(value))
        self._store.change(SETTINGS, lambda saved: saved.update({setting.name: as_saved}))
