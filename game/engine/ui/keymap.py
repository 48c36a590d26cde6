"""Which key means which action. Letter commands go by the letter, on any keyboard layout."""

import sys

import pygame

from game.engine.ui.actions import Action

COMMAND_NAME = "Cmd" if sys.platform == "darwin" else "Ctrl"
COMMAND = pygame.KMOD_CTRL | (pygame.KMOD_META if sys.platform == "darwin" else 0)

# The first key of an action is the one that its button shows.
PLAIN = {
    pygame.K_UP: Action.UP,
    pygame.K_DOWN: Action.DOWN,
    pygame.K_LEFT: Action.LEFT,
    pygame.K_RIGHT: Action.RIGHT,
    pygame.K_SPACE: Action.SELECT,
    pygame.K_RETURN: Action.CONFIRM,
    pygame.K_KP_ENTER: Action.CONFIRM,
    pygame.K_ESCAPE: Action.BACK,
    pygame.K_TAB: Action.NEXT_WIDGET,
    pygame.K_F1: Action.HELP,
    pygame.K_F11: Action.FULL_SCREEN,
    pygame.K_m: Action.MUTE,
    pygame.K_p: Action.PAUSE,
    pygame.K_1: Action.OPEN_1,
    pygame.K_2: Action.OPEN_2,
    pygame.K_3: Action.OPEN_3,
    pygame.K_4: Action.OPEN_4,
    pygame.K_KP1: Action.OPEN_1,
    pygame.K_KP2: Action.OPEN_2,
    pygame.K_KP3: Action.OPEN_3,
    pygame.K_KP4: Action.OPEN_4,
    pygame.K_h: Action.HINT,
    pygame.K_s: Action.SOLVE,
    pygame.K_u: Action.UNDO,
    pygame.K_r: Action.REDO,
    pygame.K_n: Action.NEW,
    pygame.K_c: Action.CHECK,
    pygame.K_e: Action.EDIT,
    pygame.K_DELETE: Action.DELETE,
    pygame.K_BACKSPACE: Action.DELETE,
    pygame.K_COMMA: Action.EARLIER,
    pygame.K_PERIOD: Action.LATER,
    pygame.K_t: Action.STRATEGY,
    pygame.K_k: Action.KEEP,
    pygame.K_HOME: Action.FIRST,
    pygame.K_END: Action.LAST,
    pygame.K_PLUS: Action.MORE,
    pygame.K_EQUALS: Action.MORE,
    pygame.K_KP_PLUS: Action.MORE,
    pygame.K_MINUS: Action.LESS,
    pygame.K_KP_MINUS: Action.LESS,
}
WITH_SHIFT = {
    pygame.K_TAB: Action.PREVIOUS_WIDGET,
    pygame.K_UP: Action.SHORTER,
    pygame.K_DOWN: Action.TALLER,
    pygame.K_LEFT: Action.NARROWER,
    pygame.K_RIGHT: Action.WIDER,
}
WITH_COMMAND = {
    pygame.K_z: Action.UNDO,
    pygame.K_y: Action.REDO,
    pygame.K_r: Action.RESTART,
    pygame.K_c: Action.COPY,
    pygame.K_v: Action.PASTE,
    pygame.K_PLUS: Action.ZOOM_IN,
    pygame.K_EQUALS: Action.ZOOM_IN,
    pygame.K_KP_PLUS: Action.ZOOM_IN,
    pygame.K_MINUS: Action.ZOOM_OUT,
    pygame.K_KP_MINUS: Action.ZOOM_OUT,
    pygame.K_0: Action.ZOOM_FIT,
    pygame.K_KP0: Action.ZOOM_FIT,
    pygame.K_UP: Action.PAN_UP,
    pygame.K_DOWN: Action.PAN_DOWN,
    pygame.K_LEFT: Action.PAN_LEFT,
    pygame.K_RIGHT: Action.PAN_RIGHT,
}
SHORT_NAMES = {"return": "Enter", "escape": "Esc", "delete": "Del"}

# These repeat while their key is held.
REPEATING = frozenset(
    {
        Action.UP,
        Action.DOWN,
        Action.LEFT,
        Action.RIGHT,
        Action.NEXT_WIDGET,
        Action.PREVIOUS_WIDGET,
        Action.UNDO,
        Action.REDO,
        Action.MORE,
        Action.LESS,
    }
    | {
        Action.WIDER,
        Action.NARROWER,
        Action.TALLER,
        Action.SHORTER,
        Action.ZOOM_IN,
        Action.ZOOM_OUT,
    }
    | {Action.PAN_UP, Action.PAN_DOWN, Action.PAN_LEFT, Action.PAN_RIGHT}
)


def action_for(key: int, modifiers: int, text: str) -> Action | None:
    shift = modifiers & pygame.KMOD_SHIFT
    if modifiers & COMMAND and not modifiers & pygame.KMOD_ALT:  # Windows gives AltGr as both
        return Action.REDO if shift and key == pygame.K_z else WITH_COMMAND.get(key)
    if modifiers & pygame.KMOD_LALT:
        return None
    if len(text) == 1 and text in "+-1234,.":  # on many layouts these need Shift
        return PLAIN[ord(text)]
    return (WITH_SHIFT.get(key) if shift else None) or PLAIN.get(key)


def key_name(key: int) -> str:
    name = pygame.key.name(key)
    return SHORT_NAMES.get(name, name.title())


def label_of(action: Action) -> str:
    for prefix, table in (("", PLAIN), (f"{COMMAND_NAME}+", WITH_COMMAND)):
        for key, bound in table.items():
            if bound is action:
                return prefix + key_name(key)
    return ""
