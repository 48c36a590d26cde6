"""The search player, and the screens and views that the puzzles build on."""

import game.engine.ui  # noqa: F401  # first, so that pygame prints no greeting
