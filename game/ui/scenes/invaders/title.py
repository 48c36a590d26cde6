"""The title screen: who is worth what, with a bot playing behind."""

from functools import partial
from typing import TYPE_CHECKING

from game.model.invaders.enemy import Saucer
from game.storage.records import SCORES
from game.ui.actions import Action
from game.ui.canvas import CENTRE, Canvas
from game.ui.geometry import Box
from game.ui.scene import Commands, Scene
from game.ui.scenes.invaders.demo import Demo
from game.ui.scenes.invaders.layout import draw_field, draw_scores
from game.ui.scenes.invaders.play import PlayScene
from game.ui.scenes.settings import SettingsDialog
from game.ui.theme import BUTTON_HEIGHT, DARK, KICKER, LABEL, PANEL_RADIUS, SMALL
from game.ui.widgets.buttons import Button, Choice

if TYPE_CHECKING:
    from game.ui.app import App

LEGEND_COLOURS = ("yellow", "magenta", "cyan")


class TitleScene(Scene):
    is_menu = True
    help = "invaders"

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.demo = Demo(app)
        self.form.focus = Action.CONFIRM.name

    @property
    def _difficulty(self) -> str:
        chosen = self.app.settings.difficulty
        return chosen if chosen in self.demo.design.difficulties else "normal"

    def commands(self) -> Commands:
        design = self.demo.design
        return {
            **super().commands(),
            Action.CONFIRM: lambda: self.app.scenes.push(
                PlayScene(self.app, design, design.difficulties[self._difficulty])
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
        panel = Box.around(field.centre, 520, 520)
        canvas.rounded(panel, "ground", PANEL_RADIUS, opacity=0.93)
        canvas.rounded(panel, "line", PANEL_RADIUS, border=1)
        logo, room = panel.inset(32, 28).cut_top(112, gap=14)
        for word, colour, size, y in (("OOPY", "magenta", 5, 20), ("INVADERS", "cyan", 9, 80)):
            canvas.stamp(
                self.app.art.words(word, canvas.colour(colour), round(size * canvas.scale)),
                (logo.centre[0], logo.y + y),
            )
        start, room = room.cut_bottom(52)
        levels, room = room.cut_bottom(44, gap=16)
        self._draw_legend(canvas, room)
        names = {name: name.title() for name in self.demo.design.difficulties}
        self.form.show(
            canvas,
            Choice(
                "difficulty",
                names,
                self._difficulty,
                partial(self.app.change_setting, "difficulty"),
            ),
            levels,
        )
        self.form.show(canvas, self.button("Start", Action.CONFIRM, "yellow"), start)

        self.form.show(canvas, self.button("Back", Action.BACK), left.cut_top(BUTTON_HEIGHT)[0])
        settings, help_box = left.cut_bottom(2 * BUTTON_HEIGHT + 12)[0].rows(2)
        self.form.show(
            canvas,
            Button("Settings", lambda: self.app.scenes.push(SettingsDialog(self.app))),
            settings,
        )
        self.form.show(canvas, Button("Help", self.app.show_help, "F1"), help_box)
        heading, right = right.inset(0, 60).cut_top(24, gap=4)
        canvas.text(f"BEST ON {self._difficulty.upper()}", heading.mid_left, KICKER, "dim")
        draw_scores(canvas, right, self.app.store.load(SCORES).table(self._difficulty))

    def _draw_legend(self, canvas: Canvas, room: Box) -> None:
        kinds = self.demo.design.kinds.values()
        entries = [
            (kind.sprite, LEGEND_COLOURS[n % 3], str(kind.points), kind.about)
            for n, kind in enumerate(kinds)
        ]
        entries.append(("saucer", "red", "?", f"{min(Saucer.PRIZES)} to {max(Saucer.PRIZES)}"))
        rows = -(-len(entries) // 2)
        places = [box for column in room.columns(2, gap=16) for box in column.rows(rows, gap=6)]
        frame = self.demo.field.world.steps // 30
        for (sprite, colour, points, about), box in zip(entries, places, strict=False):
            picture, box = box.cut_left(62, gap=6)
            canvas.rounded(picture, "space", 8)
            canvas.stamp(
                self.app.art.sprite(sprite, frame, DARK[colour], max(1, round(3 * canvas.scale))),
                picture.centre,
            )
            number, box = box.cut_left(30, gap=6)
            canvas.text(points, number.centre, LABEL, "ink", CENTRE)
            canvas.text(about, box.mid_left, SMALL, "dim", fit=box.w)
