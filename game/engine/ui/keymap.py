"""How keys are spelled in actions. Commands go by the letter, or by the place if there is none."""

import string
import sys

import pygame

from game.engine.ui.actions import Action

COMMAND_NAME = "Cmd" if sys.platform == "darwin" else "Ctrl"
COMMAND = pygame.KMOD_CTRL | (pygame.KMOD_META if sys.platform == "darwin" else 0)

TWINS = {"enter": "return", "backspace": "delete", "=": "+"}
SHORT_NAMES = {"return": "Enter", "escape": "Esc", "delete": "Del", "ctrl": COMMAND_NAME}
SHIFTED_SOMEWHERE = "+-123456789,."  # on many layouts these need Shift


# What each place says on a US keyboard, for layouts on which it says nothing that we use.
US_KEYS = {
    **dict(enumerate(string.ascii_lowercase, pygame.KSCAN_A)),
    pygame.KSCAN_MINUS: "-",
    pygame.KSCAN_EQUALS: "+",
    pygame.KSCAN_COMMA: ",",
    pygame.KSCAN_PERIOD: ".",
}


def spellings(key: int, modifiers: int, text: str, place: int) -> tuple[str, ...]:
    name = pygame.key.name(key)
    name = name[1] if len(name) == 3 and name.startswith("[") else name  # [1] is the keypad's 1
    name = TWINS.get(name, name)
    is_known = name.isascii() and (name.isalnum() or name in ("+", "-", ",", "."))
    if not is_known and len(name) <= 1:
        name = US_KEYS.get(place, name)
    if name == "6" and modifiers & COMMAND:  # AZERTY has its minus there
        name = "-"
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
