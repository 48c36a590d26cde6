"""From the keys and gamepads that are held to the ship's controls."""

import pygame

from game.engine.ui import actions
from game.engine.ui.input import Input
from game.invaders.model.data import Controls
from game.invaders.saves import Keys


def read_controls(devices: Input, keys: Keys) -> Controls:
    """The controls for one step. The arrows work too, unless they were given another job."""
    down = devices.take_keys()
    held = {control for control, (place, _) in keys.items() if place in down}
    free = down - {place for place, _ in keys.values()}
    pads = devices.gamepads
    move = 0
    if "left" in held or pygame.KSCAN_LEFT in free or pads.holds(actions.LEFT):
        move -= 1
    if "right" in held or pygame.KSCAN_RIGHT in free or pads.holds(actions.RIGHT):
        move += 1
    return Controls(move, "fire" in held or pads.holds(actions.CONFIRM, actions.SELECT))
