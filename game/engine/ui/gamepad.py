"""Gamepad input. A gamepad may be plugged in or unplugged at any time."""

import contextlib
from collections.abc import Container
from typing import Any

import pygame
from pygame._sdl2 import controller

from game.engine.ui import actions
from game.engine.ui.actions import Action, Away, Event, Press

# The action for each button of a gamepad that the SDL library recognises.
CONTROLLER_BUTTONS = {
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
# The action for each button number of any other gamepad. These numbers are a guess.
JOYSTICK_BUTTONS = {
    0: actions.CONFIRM, 1: actions.BACK, 2: actions.SELECT, 3: actions.HELP,
    4: actions.PREVIOUS_WIDGET, 5: actions.NEXT_WIDGET,
    6: actions.MENU, 7: actions.MENU, 9: actions.MENU,  # the Start button of common gamepads
    11: actions.UP, 12: actions.DOWN, 13: actions.LEFT, 14: actions.RIGHT,
}  # fmt: skip
AXES = {0: (actions.LEFT, actions.RIGHT), 1: (actions.UP, actions.DOWN)}
NAMES = {2: "pad-x", 3: "pad-y"}  # button names that an `Action` may list among its keys
# The seconds before a direction that is kept pressed first repeats, and between later repeats.
FIRST_REPEAT, LATER_REPEATS = 0.35, 0.09
# A stick is pushed when it is tilted past 0.55, and released when it returns below 0.35. With only
# one limit, a stick that shakes near that limit would count as pushed many times.
PUSHED, RELEASED = 0.55, 0.35


class Gamepads:
    """All the connected gamepads. Turns their buttons and sticks into `Press` events."""

    def __init__(self) -> None:
        self._devices: dict[int, Any] = {}
        # The action of each button, stick or direction pad that the player is pressing now.
        self._held: dict[tuple[Any, ...], Action] = {}
        # The ids of the gamepads that SDL recognises. These send both CONTROLLER and JOY events.
        self._recognised: set[int] = set()
        self._repeat_in = FIRST_REPEAT

    def start(self) -> None:
        pygame.joystick.init()
        controller.init()

    def _plug_in(self, index: int) -> None:
        with contextlib.suppress(RuntimeError):  # the gamepad may already be unplugged again
            joystick = pygame.joystick.Joystick(index)
            pad = joystick.get_instance_id()
            self._devices[pad] = joystick
            if controller.is_controller(index):
                self._devices[pad] = joystick, controller.Controller(index)
                self._recognised.add(pad)

    def repeat_held(self, seconds: float) -> list[Event]:
        """Return a repeated `Press` event if a direction has been kept pressed for long enough."""
        held = [action for action in self._held.values() if action in actions.ARROWS]
        self._repeat_in -= seconds
        if not held or self._repeat_in > 0:
            return []
        self._repeat_in = LATER_REPEATS
        return [Press(held[-1], repeated=True)]

    @property
    def plugged_in(self) -> list[int]:
        """The ids of the connected gamepads, in order."""
        return sorted({*self._devices, *(pad for pad, *_ in self._held)})

    def held_on(self, pads: Container[int]) -> set[Action]:
        """Return the actions that are held down on the gamepads with these ids."""
        return {action for (pad, *_), action in self._held.items() if pad in pads}

    def release_all(self) -> None:
        self._held.clear()

    def translate(self, raw: pygame.event.Event) -> list[Event]:
        """Convert a pygame event into our events. Return [] if it is not a gamepad event."""
        pad = getattr(raw, "instance_id", 0)
        match raw.type:
            case pygame.JOYDEVICEADDED:
                self._plug_in(raw.device_index)
            case pygame.JOYDEVICEREMOVED:
                self._devices.pop(pad, None)
                self._held = {
                    source: held for source, held in self._held.items() if source[0] != pad
                }
                return [Away()]
            case pygame.CONTROLLERBUTTONDOWN:
                action = CONTROLLER_BUTTONS.get(raw.button)
                return self._hold((pad, "button", raw.button), action, NAMES.get(raw.button, ""))
            case pygame.CONTROLLERBUTTONUP:
                return self._hold((pad, "button", raw.button), None)
            case pygame.CONTROLLERAXISMOTION:
                return self._move_stick(pad, raw.axis, raw.value / 32768)
            case _ if pad in self._recognised:
                pass  # skip JOY events that repeat this gamepad's CONTROLLER events
            case pygame.JOYBUTTONDOWN:
                action = JOYSTICK_BUTTONS.get(raw.button)
                return self._hold((pad, "button", raw.button), action, NAMES.get(raw.button, ""))
            case pygame.JOYBUTTONUP:
                return self._hold((pad, "button", raw.button), None)
            case pygame.JOYAXISMOTION:
                return self._move_stick(pad, raw.axis, raw.value)
            case pygame.JOYHATMOTION:
                hat, (x, y) = (pad, "hat"), raw.value
                return self._set_direction(hat, 0, x) + self._set_direction(hat, 1, -y)
        return []

    def _move_stick(self, pad: int, axis: int, value: float) -> list[Event]:
        if axis not in AXES or RELEASED < abs(value) < PUSHED:
            return []
        return self._set_direction((pad, "axis"), axis, value if abs(value) >= PUSHED else 0)

    def _set_direction(self, part: tuple[int, str], axis: int, value: float) -> list[Event]:
        """Record the direction that is pressed on an axis. A `value` of 0 means released.

        On axis 0, for example, a negative `value` is left and a positive `value` is right.
        """
        backwards, forwards = AXES[axis]
        action = forwards if value > 0 else backwards
        return self._hold((*part, axis), action if value else None)

    def _hold(self, source: tuple[Any, ...], action: Action | None, name: str = "") -> list[Event]:
        """Record which action the button or stick `source` is pressing (None if released).

        Return a `Press` event if `source` was not already pressing that action.
        """
        before = self._held.pop(source, None)
        if action is None:
            return []
        self._held[source] = action
        if action is before:
            return []
        self._repeat_in = FIRST_REPEAT
        return [Press(action, spellings=(name,))]
