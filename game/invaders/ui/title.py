"""The title screen: who is worth what, with a bot playing behind."""

from functools import partial

import pygame

from game.engine.content import HelpPage
from game.engine.ui import actions
from game.engine.ui.actions import Commands
from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.scene import Scene
from game.engine.ui.theme import BUTTON_HEIGHT, DARK, KICKER, LABEL, PANEL_RADIUS, SMALL
from game.engine.ui.widgets.buttons import Button, Choice
from game.invaders.model.enemy import Saucer
from game.invaders.saves import DIFFICULTY, KEYS, SCORES
from game.invaders.ui import pixel_art
from game.invaders.ui.demo import Demo
from game.invaders.ui.key_settings import open_settings
from game.invaders.ui.layout import draw_field, draw_scores, help_with_keys
from game.invaders.ui.play import Cabinet, PlayScene

LEGEND_COLOURS = ("yellow", "magenta", "cyan")


class TitleScene(Scene):
    is_menu = True
    help = "invaders/invaders"

    def __init__(self, app: App, cabinet: Cabinet) -> None:
        super().__init__(app)
        self.cabinet = cabinet
        self.demo = Demo()
        self.form.focus = actions.CONFIRM.name

    @property
    def _difficulty(self) -> str:
        return self.app.settings[DIFFICULTY]

    def help_page(self) -> HelpPage:
        return help_with_keys(super().help_page(), self.app.settings[KEYS])

    def commands(self) -> Commands:
        design = self.demo.design
        return {
            **super().commands(),
            actions.CONFIRM: lambda: self.app.scenes.push(
                PlayScene(self.app, self.cabinet, design, design.difficulties[self._difficulty])
            ),
        }

    @property
    def moving(self) -> bool:
        return self.app.input.focused

    def update(self, seconds: float) -> None:
        if self.moving:
            self.demo.update(seconds)

    def draw(self, canvas: Canvas) -> None:
        left, field, right = draw_field(canvas, self.demo.field)
        self._draw_menu(canvas, Box.around((field.centre[0], field.y + field.h * 0.595), 470, 238))

        back, left = left.cut_top(BUTTON_HEIGHT, gap=24)
        self.form.show(canvas, self.button("Back", actions.BACK), back)
        self._draw_legend(canvas, left)

        buttons, right = right.cut_bottom(2 * BUTTON_HEIGHT + 12)
        heading, right = right.cut_top(BUTTON_HEIGHT, gap=24)[1].cut_top(24, gap=4)
        canvas.text(f"BEST ON {self._difficulty.upper()}", heading.mid_left, KICKER, "dim")
        draw_scores(canvas, right, self.app.store.load(SCORES).table(self._difficulty))
        settings = Button("Settings", partial(open_settings, self.app))
        self.form.show(canvas, settings, buttons.rows(2)[0])
        self.form.show(canvas, Button("Help", self.app.show_help, "F1"), buttons.rows(2)[1])

    def _draw_menu(self, canvas: Canvas, panel: Box) -> None:
        canvas.rounded(panel, "ground", PANEL_RADIUS)
        canvas.rounded(panel, "line", PANEL_RADIUS, border=1)
        logo, room = panel.inset(28, 24).cut_top(74)
        canvas.stamp(self._word(canvas, "OOPY", "magenta", 3), (logo.centre[0], logo.y + 7))
        canvas.stamp(self._word(canvas, "INVADERS", "cyan", 6), (logo.centre[0], logo.y + 48))
        levels, start = room.cut_top(44)
        names = {name: name.title() for name in self.demo.design.difficulties}
        choose = partial(self.app.change_setting, DIFFICULTY)
        self.form.show(canvas, Choice("difficulty", names, self._difficulty, choose), levels)
        self.form.show(canvas, self.button("Start", actions.CONFIRM, "yellow"), start)

    def _word(self, canvas: Canvas, word: str, colour: str, dot: int) -> pygame.Surface:
        return pixel_art.words(
            canvas.stamps, word, canvas.colour(colour), max(1, round(dot * canvas.scale))
        )

    def _draw_legend(self, canvas: Canvas, room: Box) -> None:
        entries = [
            (kind.sprite, LEGEND_COLOURS[index % 3], str(kind.points), kind.about)
            for index, kind in enumerate(self.demo.design.kinds.values())
        ]
        entries.append(
            ("saucer", "red", f"{min(Saucer.PRIZES)} to {max(Saucer.PRIZES)}", "flies past")
        )
        heading, room = room.cut_top(24, gap=8)
        canvas.text("POINTS", heading.mid_left, KICKER, "dim")
        frame, dot = self.demo.field.world.steps // 30, max(1, round(2.6 * canvas.scale))
        rows = room._replace(h=min(room.h, 62 * len(entries))).rows(len(entries))
        for (sprite, colour, points, about), row in zip(entries, rows, strict=True):
            picture, words = row.cut_left(54, gap=10)
            canvas.rounded(picture, "space", 8)
            canvas.stamp(
                pixel_art.sprite(canvas.stamps, sprite, frame, DARK[colour], dot), picture.centre
            )
            upper, lower = words.inset(0, 4).rows(2, gap=0)
            canvas.text(points, upper.mid_left, LABEL)
            canvas.text(about, lower.mid_left, SMALL, "dim", fit=lower.w + 16)
