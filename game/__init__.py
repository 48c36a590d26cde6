"""The games. Importing this package opens no window, and does not import pygame.

The names in `__all__` are public. Everything else is internal, and may change.
"""

from game.api import OopyInvaders, playRectangula

__all__ = ["OopyInvaders", "playRectangula"]
