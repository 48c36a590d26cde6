"""Gamepads, which may come and go at any time."""

import contextlib
from collections.abc import Container
from typing import Any

import pygame
from pygame._sdl2 import controller

from game.engine.ui import actions
from game.engine.ui.actions import Action, Away, Event, Press

# As SDL names them, on any pad that it knows.
NAMED_BUTTONS = {
    pygame.CONTROLLER_BUTTON_A: actions.CONFIRM,
    pygame.CONTROLLER_BUTTON_B: actions.BACK,
    pygame.CONTROLLER_BUTTON_X: actions.SELECT,
    pygame.CONTROLLER_BUTTON_Y: actions.HELP,
    pygame.CONTROLLER_BUTTON_BACK: actions.HELP,
    pygame.CONTROLLER_BUTTON_START: actions.MENU,
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: actions.PREVIOUS_WIDGET,
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: actions.NEXT_WIDGET,
    pygame.CONTROLLER_BUTTON_DPAD_UP: actions.UP,
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: actions.DOWN,
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: actions.LEFT,
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: actions.RIGHT,
}
# A guess, for any other.
BUTTONS = {
    0: actions.CONFIRM, 1: actions.BACK, 2: actions.SELECT, 3: actions.HELP,
    4: actions.PREVIOUS_WIDGET, 5: actions.NEXT_WIDGET,
    6: actions.MENU, 7: actions.MENU, 9: actions.MENU,  # Start, on the usual makes
    11: actions.UP, 12: actions.DOWN, 13: actions.LEFT, 14: actions.RIGHT,
}  # fmt: skip
AXES = {0: (actions.LEFT, actions.RIGHT), 1: (actions.UP, actions.DOWN)}
NAMES = {2: "pad-x", 3: "pad-y"}  # a scene's own actions may have these among their keys
FIRST_REPEAT, LATER_REPEATS = 0.35, 0.09  # seconds, for a direction that is held
PUSHED, RELEASED = 0.55, 0.35  # apart, so that a trembling stick does not press twice


class Gamepads:
    def __init__(self) -> None:
        self._open: dict[int, Any] = {}
        self._held: dict[tuple[Any, ...], Action] = {}  # by the button, axis or hat that holds it

        self._named: set[int] = set()  # the pads that SDL knows. They send both kinds of event
        self._repeat_in = FIRST_REPEAT

    def start(self) -> None:
        pygame.joystick.init()
        controller.init()

    def _plug_in(self, index: int) -> None:
        with contextlib.suppress(RuntimeError):  # it may be gone again already
            pad = pygame.joystick.Joystick(index)
            which = pad.get_instance_id()
            self._open[which] = pad
            if controller.is_controller(index):
                self._open[which] = pad, controller.Controller(index)
                self._named.add(which)

    def repeats(self, seconds: float) -> list[Event]:
        """A direction that is held is pressed again and again, as a key is."""
        held = [action for action in self._held.values() if action in actions.ARROWS]
        self._repeat_in -= seconds
        if not held or self._repeat_in > 0:
            return []
        self._repeat_in = LATER_REPEATS
        return [Press(held[-1], repeated=True)]

    @property
    def plugged_in(self) -> list[int]:
        return sorted({*self._open, *(pad for pad, *_ in self._held)})

    def held_on(self, pads: Container[int]) -> set[Action]:
        return {action for (pad, *_), action in self._held.items() if pad in pads}

    def release_all(self) -> None:
        self._held.clear()

    def translate(self, raw: pygame.event.Event) -> list[Event]:
        which = getattr(raw, "instance_id", 0)
        match raw.type:
            case pygame.JOYDEVICEADDED:
                self._plug_in(raw.device_index)
            case pygame.JOYDEVICEREMOVED:
                self._open.pop(which, None)
                self._held = {
                    source: held for source, held in self._held.items() if source[0] != which
                }
                return [Away()]
            case pygame.CONTROLLERBUTTONDOWN:
                action = NAMED_BUTTONS.get(raw.button)
                return self._hold((which, "button", raw.button), action, NAMES.get(raw.button, ""))
            case pygame.CONTROLLERBUTTONUP:
                return self._hold((which, "button", raw.button), None)
            case pygame.CONTROLLERAXISMOTION:
                return self._move_stick(which, raw.axis, raw.value / 32768)
            case _ if which in self._named:
                pass
            case pygame.JOYBUTTONDOWN:
                return self._hold(
                    (which, "button", raw.button),
                    BUTTONS.get(raw.button),
                    NAMES.get(raw.button, ""),
                )
            case pygame.JOYBUTTONUP:
                return self._hold((which, "button", raw.button), None)
            case pygame.JOYAXISMOTION:
                return self._move_stick(which, raw.axis, raw.value)
            case pygame.JOYHATMOTION:
                return self._lean((which, "hat"), 0, raw.value[0]) + self._lean(
                    (which, "hat"), 1, -raw.value[1]
                )
        return []

    def _move_stick(self, which: int, axis: int, value: float) -> list[Event]:
        if axis not in AXES or RELEASED < abs(value) < PUSHED:
            return []
        return self._lean((which, "axis"), axis, value if abs(value) >= PUSHED else 0)

    def _lean(self, part: tuple[int, str], axis: int, value: float) -> list[Event]:
        backwards, forwards = AXES[axis]
        action = forwards if value > 0 else backwards
        return self._hold((*part, axis), action if value else None)

    def _hold(self, source: tuple[Any, ...], action: Action | None, name: str = "") -> list[Event]:
        before = self._held.pop(source, None)
        if action is None:
            return []
        self._held[source] = action
        if action is before:
            return []
        self._repeat_in = FIRST_REPEAT
        return [Press(action, spellings=(name,))]
