"""What the home screen can open."""

from game.engine.ui.app import App
from game.engine.ui.screens import Screens
from game.invaders.oopy_invaders import OopyInvaders
from game.invaders.records import table
from game.invaders.ui.hooks import GameHooks
from game.invaders.ui.key_settings import KeySettings
from game.invaders.ui.preview import InvadersPreview
from game.invaders.ui.title import TitleScene


def title_scene(app: App) -> TitleScene:
    return TitleScene(app, GameHooks(on_game=lambda: OopyInvaders(app.seed)))  # which counts it


SCREENS = Screens(title_scene, lambda app: InvadersPreview(app, title_scene), table, KeySettings)
