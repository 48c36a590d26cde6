"""The screens that play a search, and the widgets that they draw."""

import game.engine.ui  # noqa: F401  # imported before pygame, to hide pygame's start-up message
