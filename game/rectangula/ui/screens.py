"""What the home screen can open."""

from game.engine.ui.actions import Dropped
from game.engine.ui.app import App
from game.engine.ui.screens import Screens
from game.rectangula.results import times_table
from game.rectangula.ui.exchange import receive
from game.rectangula.ui.front import FrontScene
from game.rectangula.ui.play import playing
from game.rectangula.ui.preview import RectangulaPreview
from game.rectangula.ui.settings import section


def _play_received(app: App, dropped: Dropped | None) -> None:
    receive(app, lambda board: app.scenes.push(playing(app, board)), dropped)


SCREENS = Screens(FrontScene, RectangulaPreview, times_table, section, _play_received)
