"""How keys are spelled in actions. Letter commands go by the letter, on any keyboard layout."""

import sys

import pygame

from game.engine.ui.actions import Action

COMMAND_NAME = "Cmd" if sys.platform == "darwin" else "Ctrl"
COMMAND = pygame.KMOD_CTRL | (pygame.KMOD_META if sys.platform == "darwin" else 0)

TWINS = {"enter": "return", "backspace": "delete", "=": "+"}
SHORT_NAMES = {"return": "Enter", "escape": "Esc", "delete": "Del", "ctrl": COMMAND_NAME}
SHIFTED_SOMEWHERE = "+-123456789,."  # on many layouts these need Shift


def spellings(key: int, modifiers: int, text: str) -> tuple[str, ...]:
    name = pygame.key.name(key)
    name = name[1] if len(name) == 3 and name.startswith("[") else name  # [1] is the keypad's 1
    name = TWINS.get(name, name)
    names = (f"shift+{name}", name) if modifiers & pygame.KMOD_SHIFT else (name,)
    if modifiers & COMMAND and not modifiers & pygame.KMOD_ALT:  # Windows gives AltGr as both
        return tuple(f"ctrl+{name}" for name in names)
    if modifiers & pygame.KMOD_LALT:
        return ()
    return (text,) if len(text) == 1 and text in SHIFTED_SOMEWHERE else names


def key_name(key: int) -> str:
    return _for_people(pygame.key.name(key))


def label_of(action: Action) -> str:
    first, _, _ = action.keys.partition(" ")
    return "+".join(map(_for_people, first.split("+")))


def _for_people(name: str) -> str:
    return SHORT_NAMES.get(name, name.title())
