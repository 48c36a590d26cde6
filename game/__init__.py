"""The games of Oopy Arcade. Importing this package opens no window, and does not import pygame.

The names in `__all__` are public. Everything else is internal, and may change.
"""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from game.api import Invader, OopyInvaders, playRectangula, watch

__all__ = ["Invader", "OopyInvaders", "playRectangula", "watch"]


def __getattr__(name: str) -> Any:
    """Import a public name when it is first used, so that the `oopy` command starts quickly."""
    if name not in __all__:
        raise AttributeError(f"module 'game' has no attribute {name!r}")
    from game.own_modules import import_ours

    return getattr(import_ours("game.api"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
