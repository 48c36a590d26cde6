"""Rectangula's page of the settings."""

from game.engine.storage.settings import HIDE_TIMER
from game.engine.ui.app import App
from game.engine.ui.dialogs.settings import Section
from game.rectangula.saves import HIDE_ERRORS

SWITCHES = (
    ("Timer", HIDE_TIMER, "Shown", "Hidden"),
    ("Broken rules", HIDE_ERRORS, "Marked at once", "Only on Check"),
)


def section(app: App) -> Section:
    return Section(app, "Rectangula", SWITCHES)
