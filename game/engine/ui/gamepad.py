"""Gamepads, which may come and go at any time."""

import contextlib
from typing import Any

import pygame

from game.engine.ui.actions import Action, Away, Event, Press

BUTTONS = {
    0: Action.CONFIRM, 1: Action.BACK, 2: Action.SELECT, 3: Action.HELP,
    4: Action.PREVIOUS_WIDGET, 5: Action.NEXT_WIDGET,
    6: Action.PAUSE, 7: Action.PAUSE, 9: Action.PAUSE,  # Start, on the usual makes
    11: Action.UP, 12: Action.DOWN, 13: Action.LEFT, 14: Action.RIGHT,
}  # fmt: skip
AXES = {0: (Action.LEFT, Action.RIGHT), 1: (Action.UP, Action.DOWN)}
PUSHED, RELEASED = 0.55, 0.35  # apart, so that a trembling stick does not press twice


class Gamepads:
    def __init__(self) -> None:
        self._open: dict[int, Any] = {}
        self._held: dict[tuple[Any, ...], Action] = {}  # by the button, axis or hat that holds it

    def holds(self, *actions: Action) -> bool:
        return any(action in actions for action in self._held.values())

    def release_all(self) -> None:
        self._held.clear()

    def translate(self, raw: pygame.event.Event) -> list[Event]:
        match raw.type:
            case pygame.JOYDEVICEADDED:
                with contextlib.suppress(pygame.error):  # it may be gone again already
                    pad = pygame.joystick.Joystick(raw.device_index)
                    self._open[pad.get_instance_id()] = pad
            case pygame.JOYDEVICEREMOVED:
                self._open.pop(raw.instance_id, None)
                self.release_all()
                return [Away()]
            case pygame.JOYBUTTONDOWN:
                return self._hold(("button", raw.button), BUTTONS.get(raw.button))
            case pygame.JOYBUTTONUP:
                return self._hold(("button", raw.button), None)
            case pygame.JOYAXISMOTION if (
                raw.axis in AXES and not RELEASED < abs(raw.value) < PUSHED
            ):
                return self._lean("axis", raw.axis, raw.value if abs(raw.value) >= PUSHED else 0)
            case pygame.JOYHATMOTION:
                return self._lean("hat", 0, raw.value[0]) + self._lean("hat", 1, -raw.value[1])
        return []

    def _lean(self, part: str, axis: int, value: float) -> list[Event]:
        return self._hold((part, axis), AXES[axis][value > 0] if value else None)

    def _hold(self, source: tuple[Any, ...], action: Action | None) -> list[Event]:
        before = self._held.pop(source, None)
        if action is None:
            return []
        self._held[source] = action
        return [] if action is before else [Press(action)]
