"""The screen that plays a search, and the views that it draws."""

import game.engine.ui  # noqa: F401  # first, so that pygame prints no greeting
