"""What the home screen can open."""

from game.engine.ui.screens import Screens
from game.nim.records import table
from game.nim.ui.play import NimScene
from game.nim.ui.preview import NimPreview

SCREENS = Screens(NimScene, NimPreview, records=table)
