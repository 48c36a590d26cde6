"""The names of keys, as `Action.keys` writes them and as buttons show them."""

import string
import sys

import pygame

from game.engine.ui.actions import Action

COMMAND_NAME = "Cmd" if sys.platform == "darwin" else "Ctrl"
COMMAND = pygame.KMOD_CTRL | (pygame.KMOD_META if sys.platform == "darwin" else 0)

# Keys that act as another key. For example, "=" acts as "+".
ALIASES = {"enter": "return", "backspace": "delete", "=": "+"}
SHORT_NAMES = {"return": "Enter", "escape": "Esc", "delete": "Del", "ctrl": COMMAND_NAME}
OFTEN_SHIFTED = "+-123456789,."  # many keyboard layouts need Shift to type these


# The character at each key position (scancode) on a US keyboard. This is used for a key whose own
# character the app does not know, such as a Cyrillic letter.
US_KEYS = {
    **dict(enumerate(string.ascii_lowercase, pygame.KSCAN_A)),
    pygame.KSCAN_MINUS: "-",
    pygame.KSCAN_EQUALS: "+",
    pygame.KSCAN_COMMA: ",",
    pygame.KSCAN_PERIOD: ".",
}


def list_spellings(key: int, modifiers: int, text: str, scancode: int) -> tuple[str, ...]:
    """Return the names that a key press may have in `Action.keys`, the most exact first.

    For example, Shift+Tab gives ("shift+tab", "tab").
    """
    name = pygame.key.name(key)
    name = name[1] if len(name) == 3 and name.startswith("[") else name  # "[1]" is the keypad's 1
    name = ALIASES.get(name, name)
    is_known = name.isascii() and (name.isalnum() or name in ("+", "-", ",", "."))
    if not is_known and len(name) <= 1:
        name = US_KEYS.get(scancode, name)
    if name == "6" and modifiers & COMMAND:  # a French (AZERTY) keyboard has "-" on the 6 key
        name = "-"
    names = (f"shift+{name}", name) if modifiers & pygame.KMOD_SHIFT else (name,)
    if modifiers & COMMAND and not modifiers & pygame.KMOD_ALT:  # Windows reports AltGr as Ctrl+Alt
        return tuple(f"ctrl+{name}" for name in names)
    if modifiers & pygame.KMOD_LALT:
        return ()
    return (text,) if len(text) == 1 and text in OFTEN_SHIFTED else names


def key_name(key: int) -> str:
    return _format_name(pygame.key.name(key))


def label_of(action: Action) -> str:
    """Return the first key of an action as a button shows it, such as "Ctrl+Z"."""
    first, _, _ = action.keys.partition(" ")
    return "+".join(map(_format_name, first.split("+")))


def _format_name(name: str) -> str:
    return SHORT_NAMES.get(name, name.title())
