"""What the home screen can open."""

from game.engine.ui.screens import Screens
from game.knight.records import table
from game.knight.ui.play import KnightScene
from game.knight.ui.preview import KnightPreview

SCREENS = Screens(KnightScene, KnightPreview, records=table)
