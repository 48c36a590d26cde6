"""Turns pygame's events into the scenes' own, and remembers which keys are held."""

import sys
from pathlib import Path

import pygame

from game.engine.ui import keymap
from game.engine.ui.actions import Away, Device, Dropped, Event, Key, Phase, Pointer, Press, Wheel
from game.engine.ui.gamepad import Gamepads
from game.engine.ui.geometry import NOWHERE

# For events that come without a scancode, as those of some on-screen keyboards do.
USUAL_PLACES = {
    pygame.K_LEFT: pygame.KSCAN_LEFT, pygame.K_RIGHT: pygame.KSCAN_RIGHT,
    pygame.K_RETURN: pygame.KSCAN_RETURN, pygame.K_DOWN: pygame.KSCAN_DOWN,
    pygame.K_s: pygame.KSCAN_S, pygame.K_LSHIFT: pygame.KSCAN_LSHIFT,
    pygame.K_a: pygame.KSCAN_A, pygame.K_d: pygame.KSCAN_D, pygame.K_SPACE: pygame.KSCAN_SPACE,
}  # fmt: skip
# A player with a mouse presses other keys too, such as H for a hint.
MOVE_KEYS = (
    pygame.K_LEFT,
    pygame.K_RIGHT,
    pygame.K_UP,
    pygame.K_DOWN,
    pygame.K_SPACE,
    pygame.K_RETURN,
)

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
    def __init__(self) -> None:
        self.pointer = NOWHERE
        self.focused = True
        self.device = Device.MOUSE  # the one that was last used, for instructions to match
        self.gamepads = Gamepads()
        self._held: set[int] = set()  # scancodes: places on the keyboard, whatever its layout
        self._tapped: set[int] = set()  # went down since the last step, however briefly

    def translate(self, raw: pygame.event.Event, scale: float) -> list[Event]:
        match raw.type:
            case pygame.KEYDOWN:
                return self._key_down(_without_num_lock(raw))
            case pygame.KEYUP:
                self._held -= {_place_of(raw), _place_of(_without_num_lock(raw))}
            case pygame.MOUSEMOTION | pygame.MOUSEBUTTONDOWN | pygame.MOUSEBUTTONUP:
                self.pointer = raw.pos[0] / scale, raw.pos[1] / scale
                self.device = Device.MOUSE
                if raw.type == pygame.MOUSEMOTION:
                    return [Pointer(Phase.MOVE, self.pointer)]
                if raw.button <= 3:  # the higher ones are the wheel again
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
        """The places of the keys that are down, or have been since the last call."""
        down = self._held | self._tapped
        self.forget_taps()
        return down

    def _key_down(self, raw: pygame.event.Event) -> list[Event]:
        text, modifiers, place = getattr(raw, "unicode", ""), getattr(raw, "mod", 0), _place_of(raw)
        repeated = place in self._held and hasattr(raw, "window")
        self._held.add(place)
        if raw.key in MOVE_KEYS:
            self.device = Device.KEYBOARD
        if not repeated:
            self._tapped.add(place)
        typed = text if text.isprintable() and not modifiers & keymap.COMMAND else ""
        key = Key(place, keymap.key_name(raw.key))
        return [
            Press(None, typed, key, keymap.spellings(raw.key, modifiers, text, place), repeated)
        ]


def _without_num_lock(raw: pygame.event.Event) -> pygame.event.Event:
    """With Num Lock off, the keypad's keys are the ones that are printed below their digits."""
    has_num_lock = getattr(raw, "mod", 0) & pygame.KMOD_NUM or sys.platform == "darwin"
    if raw.key not in KEYPAD or has_num_lock:
        return raw
    key, place = KEYPAD[raw.key]
    return pygame.event.Event(raw.type, {**raw.dict, "key": key, "scancode": place, "unicode": ""})


def _place_of(raw: pygame.event.Event) -> int:
    place: int = getattr(raw, "scancode", 0) or USUAL_PLACES.get(raw.key, -raw.key)
    return place
