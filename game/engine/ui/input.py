"""Keyboard, mouse and gamepad input."""

import sys
from pathlib import Path

import pygame

from game.engine.ui import keymap
from game.engine.ui.actions import Away, Device, Dropped, Event, Key, Phase, Pointer, Press, Wheel
from game.engine.ui.gamepad import Gamepads
from game.engine.ui.geometry import NOWHERE

# The key positions (scancodes) for key events that have none, as from some on-screen keyboards.
DEFAULT_SCANCODES = {
    pygame.K_LEFT: pygame.KSCAN_LEFT, pygame.K_RIGHT: pygame.KSCAN_RIGHT,
    pygame.K_RETURN: pygame.KSCAN_RETURN, pygame.K_DOWN: pygame.KSCAN_DOWN,
    pygame.K_s: pygame.KSCAN_S, pygame.K_LSHIFT: pygame.KSCAN_LSHIFT,
    pygame.K_a: pygame.KSCAN_A, pygame.K_d: pygame.KSCAN_D, pygame.K_SPACE: pygame.KSCAN_SPACE,
}  # fmt: skip
# Only these keys show that the player is playing by keyboard. A player who uses the mouse also
# presses other keys, such as H for a hint.
MOVE_KEYS = (
    pygame.K_LEFT,
    pygame.K_RIGHT,
    pygame.K_UP,
    pygame.K_DOWN,
    pygame.K_SPACE,
    pygame.K_RETURN,
)

# With Num Lock off, each number pad key acts as another key: (its key code, its position).
KEYPAD = {
    pygame.K_KP8: (pygame.K_UP, pygame.KSCAN_UP),
    pygame.K_KP2: (pygame.K_DOWN, pygame.KSCAN_DOWN),
    pygame.K_KP4: (pygame.K_LEFT, pygame.KSCAN_LEFT),
    pygame.K_KP6: (pygame.K_RIGHT, pygame.KSCAN_RIGHT),
    pygame.K_KP7: (pygame.K_HOME, pygame.KSCAN_HOME),
    pygame.K_KP1: (pygame.K_END, pygame.KSCAN_END),
    pygame.K_KP_PERIOD: (pygame.K_DELETE, pygame.KSCAN_DELETE),
}


class Input:
    """Converts pygame's events into the events that scenes use, and tracks which keys are down.

    A *scancode* is a key's physical position, which is the same in every keyboard layout.
    """

    def __init__(self) -> None:
        self.pointer = NOWHERE
        self.focused = True
        # The last device that the player used; instructions on the screen are written for it.
        self.device = Device.MOUSE
        self.gamepads = Gamepads()
        self._held: set[int] = set()  # the scancodes of the keys that are down now
        self._tapped: set[int] = set()  # the keys that were pressed since the last `take_keys`

    def translate(self, raw: pygame.event.Event, scale: float) -> list[Event]:
        """Convert one pygame event into our events. `scale` is pixels per layout unit."""
        match raw.type:
            case pygame.KEYDOWN:
                return self._handle_key_down(_translate_keypad(raw))
            case pygame.KEYUP:
                self._held -= {_scancode_of(raw), _scancode_of(_translate_keypad(raw))}
            case pygame.MOUSEMOTION | pygame.MOUSEBUTTONDOWN | pygame.MOUSEBUTTONUP:
                self.pointer = raw.pos[0] / scale, raw.pos[1] / scale
                self.device = Device.MOUSE
                if raw.type == pygame.MOUSEMOTION:
                    return [Pointer(Phase.MOVE, self.pointer)]
                if raw.button <= 3:  # pygame also reports the wheel as buttons 4 and up
                    phase = Phase.DOWN if raw.type == pygame.MOUSEBUTTONDOWN else Phase.UP
                    return [Pointer(phase, self.pointer, raw.button)]
            case pygame.MOUSEWHEEL:
                return [Wheel(self.pointer, raw.y)]
            case pygame.WINDOWLEAVE:
                self.pointer = NOWHERE
            case pygame.WINDOWFOCUSLOST | pygame.WINDOWMINIMIZED:
                self.focused = False
                self._held.clear()
                self.forget_taps()
                self.gamepads.release_all()
                return [Away()]
            case pygame.WINDOWFOCUSGAINED | pygame.WINDOWRESTORED:
                self.focused = True
            case pygame.DROPFILE:
                return [Dropped(Path(raw.file))]
            case pygame.DROPTEXT:
                return [Dropped(raw.text)]
        events = self.gamepads.translate(raw)
        if any(isinstance(event, Press) for event in events):
            self.device = Device.PAD
        return events

    @property
    def holds_shift(self) -> bool:
        return not self._held.isdisjoint((pygame.KSCAN_LSHIFT, pygame.KSCAN_RSHIFT))

    def forget_taps(self) -> None:
        self._tapped.clear()

    def take_keys(self) -> set[int]:
        """Return the scancodes of the keys that are down, or were pressed since the last call."""
        down = self._held | self._tapped
        self.forget_taps()
        return down

    def _handle_key_down(self, raw: pygame.event.Event) -> list[Event]:
        text, modifiers = getattr(raw, "unicode", ""), getattr(raw, "mod", 0)
        scancode = _scancode_of(raw)
        repeated = scancode in self._held and hasattr(raw, "window")
        self._held.add(scancode)
        if raw.key in MOVE_KEYS:
            self.device = Device.KEYBOARD
        if not repeated:
            self._tapped.add(scancode)
        typed = text if text.isprintable() and not modifiers & keymap.COMMAND else ""
        key = Key(scancode, keymap.key_name(raw.key))
        spellings = keymap.list_spellings(raw.key, modifiers, text, scancode)
        return [Press(None, typed, key, spellings, repeated)]


def _translate_keypad(raw: pygame.event.Event) -> pygame.event.Event:
    """Turn a keypad key into an arrow, Home, End or Delete if Num Lock is off."""
    has_num_lock = getattr(raw, "mod", 0) & pygame.KMOD_NUM or sys.platform == "darwin"
    if raw.key not in KEYPAD or has_num_lock:
        return raw
    key, scancode = KEYPAD[raw.key]
    return pygame.event.Event(
        raw.type, {**raw.dict, "key": key, "scancode": scancode, "unicode": ""}
    )


def _scancode_of(raw: pygame.event.Event) -> int:
    scancode: int = getattr(raw, "scancode", 0) or DEFAULT_SCANCODES.get(raw.key, -raw.key)
    return scancode
