"""The conversion of keyboard, gamepad and mouse input into each ship's `Controls`."""

import pygame

from game.engine.content import HelpPage
from game.engine.ui import actions
from game.engine.ui.actions import PRIMARY, SECONDARY, Phase, Pointer
from game.engine.ui.input import Input
from game.invaders.model.data import Controls
from game.invaders.model.ship import Ship
from game.invaders.saves import Keys

ARROW_KEYS = {pygame.KSCAN_LEFT: "left", pygame.KSCAN_RIGHT: "right", pygame.KSCAN_DOWN: "special"}
SECOND_FIRE_KEYS = (pygame.KSCAN_RETURN, pygame.KSCAN_RSHIFT, pygame.KSCAN_RCTRL, pygame.KSCAN_UP)
PAD_CONTROLS = {
    actions.LEFT: "left",
    actions.RIGHT: "right",
    actions.CONFIRM: "fire",
    actions.SELECT: "special",
    actions.NEXT_WIDGET: "special",  # this is the gamepad's right shoulder button
}


def read_controls(devices: Input, keys: Keys, players: int) -> list[Controls]:
    """Return each player's controls for one step.

    With two players, the arrow keys and the last gamepad belong to the second player. A single
    player can use the arrow keys and every gamepad.
    """
    down = devices.take_keys()
    chosen = {control for control, (place, _) in keys.items() if place in down}
    free = down - {place for place, _ in keys.values()}
    arrows = {control for place, control in ARROW_KEYS.items() if place in free}
    pads = devices.gamepads.plugged_in

    def read_pads(some: list[int]) -> set[str]:
        return {PAD_CONTROLS.get(action, "") for action in devices.gamepads.held_on(some)}

    if players == 1:
        return [_make_controls(chosen | arrows | read_pads(pads))]
    if free.intersection(SECOND_FIRE_KEYS):
        arrows.add("fire")
    return [
        _make_controls(chosen | read_pads(pads[:-1])),
        _make_controls(arrows | read_pads(pads[-1:])),
    ]


def _make_controls(held: set[str]) -> Controls:
    move = 0
    if "left" in held:
        move -= 1
    if "right" in held:
        move += 1
    return Controls(move, "fire" in held, "special" in held)


def fill_in_keys(page: HelpPage, keys: Keys) -> HelpPage:
    """Return the help page with the player's keys in it: "{fire}" may become "Space"."""
    names = {control: name for control, (_, name) in keys.items()}
    return page._replace(keys=[(key.format(**names), meaning) for key, meaning in page.keys])


class MouseSteering:
    """Lets the first player control their ship with the mouse.

    After a click, the ship follows the mouse pointer until a key or a gamepad moves the ship.
    """

    def __init__(self) -> None:
        self._goal: float | None = None  # the x that the ship moves towards: the mouse pointer's x
        self._is_down = self._was_clicked = self._wants_special = False

    def point(self, event: Pointer, x: float) -> None:
        """Record a mouse event. `x` is the pointer's position on the playfield."""
        if event.button == PRIMARY:
            self._is_down = event.phase is Phase.DOWN
            self._was_clicked = self._was_clicked or self._is_down
        self._wants_special |= event.button == SECONDARY and event.phase is Phase.DOWN
        if self._is_down or self._goal is not None:
            self._goal = x

    def release(self) -> None:
        self._is_down = self._was_clicked = self._wants_special = False

    def add_to(self, held: Controls, ship: Ship) -> Controls:
        """Return `held` (the keyboard and gamepad input) combined with the mouse's input."""
        fire, self._was_clicked = held.fire or self._is_down or self._was_clicked, False
        special, self._wants_special = held.special or self._wants_special, False
        if held.move:
            self._goal = None
        if self._goal is None or abs(self._goal - ship.x) < ship.speed:
            return Controls(held.move, fire, special)
        return Controls(1 if self._goal > ship.x else -1, fire, special)
