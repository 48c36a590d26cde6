"""The options dialog of the title screen."""

from functools import partial
from typing import Protocol

from game.engine.model.words import count
from game.engine.ui import actions
from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.widgets.buttons import Button, Choice
from game.invaders.model.design import Design
from game.invaders.saves import DIFFICULTY
from game.invaders.ui.guide import GuideDialog
from game.invaders.ui.key_settings import open_settings
from game.invaders.ui.pixel_dialog import PixelDialog


class Title(Protocol):
    """The part of the title screen that the options dialog uses."""

    design: Design
    players: int


class OptionsDialog(PixelDialog):
    """The dialog for choosing the number of ships and the difficulty."""

    title = "Options"
    width = 620

    def __init__(self, app: App, title: Title) -> None:
        super().__init__(app)
        self._title = title
        self.form.focus = "players"

    def draw_body(self, canvas: Canvas, room: Box) -> Box:
        app, title = self.app, self._title
        ships = {number: count(number, "ship") for number in (1, 2)}
        players = Choice("players", ships, title.players, partial(setattr, title, "players"))
        names = {name: name.title() for name in title.design.difficulties}
        choose = partial(app.change_setting, DIFFICULTY)
        room = self.row(canvas, room, "", players)
        room = self.row(
            canvas, room, "", Choice("difficulty", names, app.settings[DIFFICULTY], choose)
        )
        guide = Button("The invaders", lambda: app.scenes.push(GuideDialog(app, title.design)))
        room = self.row(canvas, room, "", guide, Button("Settings", partial(open_settings, app)))
        return self.row(canvas, room, "", self.button("Back", actions.BACK))
