"""The title screen: who is worth what, with a bot playing behind."""

from functools import partial

from game.engine.content import HelpPage
from game.engine.model.words import count
from game.engine.storage.settings import REDUCED_MOTION
from game.engine.ui import actions
from game.engine.ui.actions import Action, Commands
from game.engine.ui.app import App
from game.engine.ui.canvas import CENTRE, Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.scene import Scene
from game.engine.ui.theme import BODY, BUTTON_HEIGHT, KICKER, Style
from game.engine.ui.widgets.buttons import Button, Choice
from game.engine.ui.widgets.widget import Widget
from game.invaders.content import FOLDER
from game.invaders.custom import CustomInvaderError, Guard
from game.invaders.model import kinds as kinds_module
from game.invaders.model.checkpoint import Checkpoint
from game.invaders.model.classic import Classic
from game.invaders.model.data import Difficulty
from game.invaders.model.invader import Invader
from game.invaders.saves import DIFFICULTY, KEYS, PROGRESS, SCORES, TableKey
from game.invaders.ui.campaign import campaign_from, new_seed
from game.invaders.ui.demo import Demo
from game.invaders.ui.dialogs import CustomErrorDialog
from game.invaders.ui.hooks import GameHooks
from game.invaders.ui.key_settings import open_settings
from game.invaders.ui.layout import draw_field, draw_scores, help_with_keys
from game.invaders.ui.pixel_canvas import PixelCanvas
from game.invaders.ui.play import PlayScene
from game.invaders.ui.starts import RunsDialog, SectorsDialog

RESUME = Action("RESUME", "r")
PRACTISE = Action("PRACTISE", "s")
CLASSIC = Action("CLASSIC", "c")

LEGEND_COLOURS = ("yellow", "magenta", "cyan")
LOGO_BANDS = ((240, 255, 255), (140, 235, 245), (79, 214, 232), (53, 150, 224))


class TitleScene(Scene):
    is_menu = fills_window = True
    help = "invaders/invaders"

    def __init__(self, app: App, hooks: GameHooks) -> None:
        super().__init__(app)
        self.hooks, self.design = hooks, hooks.design
        self.demo = Demo()
        self.players = 1
        self.form.focus = actions.CONFIRM.name
        self.on_top()

    def on_top(self) -> None:
        self._runs = {} if self.hooks.custom else dict(self.app.store.reload(PROGRESS).runs)

    @property
    def _difficulty(self) -> Difficulty:
        return self.design.difficulties[self.app.settings[DIFFICULTY]]

    def help_page(self) -> HelpPage:
        return help_with_keys(super().help_page(), self.app.settings[KEYS])

    def music(self) -> tuple[str, str]:
        return FOLDER, "title"

    def campaign(self) -> Scene:
        start = Checkpoint.first(self._difficulty, new_seed(self.app), self.players)
        return campaign_from(self.app, self.hooks, start)

    def practice(self, wave: int) -> Scene:
        start = Checkpoint.first(self._difficulty, new_seed(self.app), self.players, wave)
        again = partial(self.practice, wave)
        return campaign_from(self.app, self.hooks, start._replace(practice=True), again=again)

    def resumed(self, game: str) -> Scene:
        if game not in self._runs:  # another window has ended it
            return self.campaign()
        return campaign_from(self.app, self.hooks, self._runs[game], game)

    def classic(self) -> Scene:
        world = Guard(self.hooks.custom).run(
            lambda: Classic(self.design, self._difficulty, self.app.seed, players=self.players)
        )
        if isinstance(world, CustomInvaderError):
            return CustomErrorDialog(self.app, world, lambda: None)
        return PlayScene(self.app, self.hooks, world, self.classic)

    def _resume(self) -> None:
        push = self.app.scenes.push
        if len(self._runs) == 1:
            push(self.resumed(*self._runs))
        else:
            push(RunsDialog(self.app, lambda game: push(self.resumed(game))))

    def commands(self) -> Commands:
        push = self.app.scenes.push
        return {
            **super().commands(),
            actions.CONFIRM: lambda: push(self.campaign()),
            RESUME: self._resume if self._runs else None,
            PRACTISE: lambda: push(
                SectorsDialog(self.app, self.design, lambda wave: push(self.practice(wave)))
            ),
            CLASSIC: lambda: push(self.classic()),
        }

    @property
    def moving(self) -> bool:
        return self.app.input.focused and not self.app.settings[REDUCED_MOTION]

    def update(self, seconds: float) -> None:
        if self.moving:
            self.demo.update(seconds)

    def draw(self, canvas: Canvas) -> None:
        canvas = PixelCanvas.over(canvas)
        left, field, right = draw_field(canvas, self.demo.field)
        self._draw_menu(canvas, Box.around((field.centre[0], field.centre[1] + 50), 520, 440))
        back, left = left.cut_top(BUTTON_HEIGHT, gap=16)
        self.form.show(canvas, self.button("Back", actions.BACK), back.inset(-8, 0))
        self._draw_legend(canvas, left)
        buttons, right = right.cut_bottom(2 * BUTTON_HEIGHT + 12)
        for mode, room in zip(("campaign", "classic"), right.rows(2, gap=0), strict=True):
            heading, room = room.cut_top(24, gap=4)
            canvas.text(f"{mode} {self.players}P", heading.mid_left, KICKER, "cyan", fit=heading.w)
            table = TableKey(mode, self._difficulty.name, self.players)
            draw_scores(canvas, room, self.app.store.load(SCORES).table(table))
        self.form.show(
            canvas, Button("Settings", partial(open_settings, self.app)), buttons.rows(2)[0]
        )
        self.form.show(canvas, Button("Help", self.app.show_help, "F1"), buttons.rows(2)[1])

    def _draw_menu(self, canvas: PixelCanvas, panel: Box) -> None:
        canvas.panel(panel)
        logo, room = panel.inset(26, 22).cut_top(112, gap=14)
        canvas.text("O O P Y", (logo.centre[0], logo.y + 16), Style(35), "magenta", CENTRE)
        letters = Box(logo.x, logo.y + 38, logo.w, 80)
        for band, colour in zip(letters.rows(len(LOGO_BANDS), gap=0), LOGO_BANDS, strict=True):
            with canvas.clipped(band):
                canvas.text(
                    "INVADERS", (logo.centre[0], logo.y + 76), Style(78), colour, CENTRE, logo.w
                )
        names = {name: name.title() for name in self.design.difficulties}
        choose = partial(self.app.change_setting, DIFFICULTY)
        ships = {number: count(number, "ship") for number in (1, 2)}
        resume = [self.button("Resume", RESUME, "green")] if self._runs else []
        rows: list[list[Widget]] = [
            [Choice("players", ships, self.players, partial(setattr, self, "players"))],
            [Choice("difficulty", names, self._difficulty.name, choose)],
            [self.button("Campaign", actions.CONFIRM, "yellow"), *resume],
            [self.button("Practice", PRACTISE), self.button("Classic", CLASSIC)],
        ]
        keys, room = room.cut_bottom(52, gap=8)
        for widgets, row in zip(rows, room.rows(len(rows)), strict=True):
            self.form.show_row(canvas, row, *widgets)
        for line, row in zip(self._key_lines(), keys.rows(2, gap=0), strict=True):
            canvas.text(line, row.centre, BODY, "dim", CENTRE, row.w)

    def _key_lines(self) -> tuple[str, str]:
        left, right, fire = (name for _, name in self.app.settings[KEYS].values())
        if self.players == 1:
            return f"Arrows or {left} and {right} move", f"{fire} fires. Or use the mouse"
        return f"1UP: {left}, {right} and {fire}", "2UP: arrows and Enter"

    def _draw_legend(self, canvas: PixelCanvas, room: Box) -> None:
        kinds = [*self.design.custom, *self.design.kinds.values()][:13]
        frame = self.demo.world.steps // 30
        widest = max(canvas.measure(_about(kind), BODY) for kind in kinds)
        for index, (kind, row) in enumerate(zip(kinds, room.rows(len(kinds), gap=0), strict=True)):
            picture, words = row.cut_left(42, gap=10)
            canvas.sprite(
                kind.sprite,
                picture.centre,
                kind.colour or LEGEND_COLOURS[index % 3],
                2.8,
                frame,
            )
            x, y = words.mid_left
            canvas.text(str(kind.points), (x, y - 10), BODY, fit=words.w)
            share = canvas.measure(_about(kind), BODY) / widest  # so that all shrink alike
            canvas.text(_about(kind), (x, y + 10), BODY, "dim", fit=share * (words.w + 16))


def _about(kind: type[Invader]) -> str:
    is_ours = kind.__module__ == kinds_module.__name__
    return str(kind.__doc__).removesuffix(".") if is_ours else kind.__name__
