"""Rectangula's page of the settings."""

from game.engine.ui.app import App
from game.engine.ui.dialogs.settings import Section
from game.rectangula.saves import HIDE_ERRORS, HIDE_TIMER

SWITCHES = (
    ("Timer", HIDE_TIMER, "Shown", "Hidden"),
    ("Broken rules", HIDE_ERRORS, "Marked at once", "Only on Check"),
)


def section(app: App) -> Section:
    return Section(app, "Rectangula", SWITCHES)
