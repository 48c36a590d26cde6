"""The title screen of OopyInvaders."""

import sys
from collections.abc import Callable
from datetime import date
from functools import partial

from game.engine.content import HelpPage
from game.engine.model.words import count
from game.engine.storage.settings import REDUCED_MOTION
from game.engine.ui import actions
from game.engine.ui.actions import Action, Commands, Event, Press
from game.engine.ui.app import App
from game.engine.ui.canvas import CENTRE, Canvas
from game.engine.ui.geometry import Box, Point, Viewport
from game.engine.ui.scene import Scene
from game.engine.ui.theme import BODY, BUTTON_HEIGHT, TITLE, Style
from game.engine.ui.widgets.buttons import Button, Stepper
from game.invaders.content import FOLDER
from game.invaders.guard import CustomInvaderError, Guard
from game.invaders.model.checkpoint import Checkpoint
from game.invaders.model.classic import Classic
from game.invaders.model.data import HEIGHT, WIDTH, Difficulty
from game.invaders.model.near_misses import find_near_misses
from game.invaders.model.ship import Ship
from game.invaders.model.ships import SHIPS
from game.invaders.saves import DIFFICULTY, KEYS, PROGRESS, SCORES, SHIP, TableKey
from game.invaders.ui.backdrop import Backdrop
from game.invaders.ui.campaign import make_seed, open_campaign
from game.invaders.ui.controls import fill_in_keys
from game.invaders.ui.dialogs import CustomErrorDialog
from game.invaders.ui.guide import COLOURS
from game.invaders.ui.hooks import GameHooks
from game.invaders.ui.options import OptionsDialog
from game.invaders.ui.pixel_canvas import PixelCanvas
from game.invaders.ui.play import PlayScene
from game.invaders.ui.starts import RunsDialog, SectorsDialog

NEW_RUN = Action("NEW_RUN", "n")
SAVED_RUNS = Action("SAVED_RUNS", "r")
DAILY = Action("DAILY", "d")
PRACTISE = Action("PRACTISE", "s")
CLASSIC = Action("CLASSIC", "c")
OPTIONS = Action("OPTIONS", "o")
CLASSES = Action("CLASSES", "i")

LOGO_BANDS = ((240, 255, 255), (140, 235, 245), (79, 214, 232), (53, 150, 224))


class ShipPicker(Stepper):
    """The widget that shows one ship, with arrows for choosing another."""

    def __init__(self, ship: type[Ship], turn: Callable[[int], object], how_to_earn: str) -> None:
        super().__init__("ship", "", partial(turn, -1), partial(turn, 1))
        self._ship, self._how_to_earn = ship, how_to_earn

    def press(self, press: Press) -> bool:
        return press.action is not actions.CONFIRM and super().press(press)

    def draw(self, canvas: Canvas, pointer: Point | None) -> None:
        canvas, ship, (x, y) = PixelCanvas.over(canvas), self._ship, self.box.centre
        is_locked = bool(self._how_to_earn)
        canvas.draw_sprite(
            ship.name, (x, y - 30), "grid" if is_locked else "ink", 7, flat=is_locked
        )
        for sign, side in (("<", -1), (">", 1)):
            canvas.draw_text(
                sign, (x + 130 * side, y - 30), Style(35), "ink" if pointer else "dim", CENTRE
            )
        canvas.draw_text(ship.name, (x, y + 28), TITLE, "dim" if is_locked else "ink", CENTRE)
        about = self._how_to_earn or ship.about
        canvas.draw_text(
            about, (x, y + 56), BODY, "yellow" if is_locked else "steel", CENTRE, self.box.w
        )


class TitleScene(Scene):
    """The title screen, where the player chooses a ship and a game mode."""

    is_menu = fills_window = True
    help = "invaders/invaders"

    def __init__(self, app: App, hooks: GameHooks) -> None:
        super().__init__(app)
        self.hooks, self.design = hooks, hooks.design
        self._backdrop, self._age = Backdrop(shaded=False), 0.0
        self.players = 1
        self._shown_ship = SHIPS[app.settings[SHIP]]  # the player may not have earned this yet
        self._last_choices = self._choices
        self.form.focus = actions.CONFIRM.name
        self.on_top()
        self._warn_of_near_misses()

    def _warn_of_near_misses(self) -> None:
        """Warn about misspelt names in a student's invaders, on screen and in the terminal."""
        misses = (miss for kind in self.hooks.custom for miss in find_near_misses(kind))
        if texts := list(dict.fromkeys(miss.text for miss in misses)):
            print(*texts, sep="\n", file=sys.stderr)
            more = f" Classes shows {len(texts) - 1} more." if texts[1:] else ""
            self.app.notify(texts[0] + more, problem=True)

    def on_top(self) -> None:
        progress = self.app.store.reload(PROGRESS)
        self._runs = {} if self.hooks.custom else progress.list_runs()
        self._latest: str = progress.find_run_to_resume()
        self._earned = [s for s in SHIPS.values() if progress.furthest_wave >= s.EARNED_AT_WAVE]

    @property
    def _difficulty(self) -> Difficulty:
        return self.design.difficulties[self.app.settings[DIFFICULTY]]

    @property
    def _choices(self) -> tuple[str, str, int]:
        return self.app.settings[DIFFICULTY], self.app.settings[SHIP], self.players

    @property
    def _unfinished(self) -> str:
        """The id of the saved game that the Enter key resumes. It is "" if Enter starts a new game.

        A game saved in wave 1 is not resumed if the options or the random seed have changed.
        """
        run = self._runs.get(self._latest)
        if run is None or run.wave > 1 or run.day:
            return self._latest
        is_as_asked = self._choices == self._last_choices and self.app.seed in (None, run.seed)
        return self._latest if is_as_asked else ""

    def help_page(self) -> HelpPage:
        return fill_in_keys(super().help_page(), self.app.settings[KEYS])

    def music(self) -> tuple[str, str]:
        return FOLDER, "title"

    def _make_checkpoint(self, wave: int = 1) -> Checkpoint:
        """Return the starting state of a new game at `wave`, with the player's chosen options."""
        self._last_choices, chosen = self._choices, SHIPS[self.app.settings[SHIP]]
        ship = chosen if chosen in self._earned else self._earned[0]
        return Checkpoint.first(
            self._difficulty, make_seed(self.app), self.players, wave, ship.name
        )

    def make_campaign(self) -> Scene:
        return open_campaign(self.app, self.hooks, self._make_checkpoint())

    def make_daily(self) -> Scene:
        """Return the scene for the daily game, whose waves depend on today's date.

        The difficulty is always Normal, so that the game is the same for everyone.
        """
        ship, normal = self._make_checkpoint().pilots[0].ship, self.design.difficulties["normal"]
        start = Checkpoint.first(normal, 0, self.players, 1, ship)
        return open_campaign(self.app, self.hooks, start.make_daily(date.today().isoformat()))

    def make_practice(self, wave: int) -> Scene:
        start, again = (
            self._make_checkpoint(wave)._replace(practice=True),
            partial(self.make_practice, wave),
        )
        return open_campaign(self.app, self.hooks, start, again=again)

    def make_resumed(self, game: str) -> Scene:
        """Return the scene for the saved game `game`. If it is missing, start a new game."""
        if game not in self._runs:
            return self.make_campaign()
        return open_campaign(self.app, self.hooks, self._runs[game], game)

    def make_classic(self) -> Scene:
        world = Guard(self.hooks.custom).run(
            lambda: Classic(self.design, self._difficulty, self.app.seed, players=self.players)
        )
        if isinstance(world, CustomInvaderError):
            return CustomErrorDialog(self.app, world, lambda: None)
        return PlayScene(self.app, self.hooks, world, self.make_classic)

    def _change_ship(self, direction: int) -> None:
        """Show the next ship (1) or the previous ship (-1), and select it if it is available."""
        ships = list(SHIPS.values())
        self._shown_ship = ships[(ships.index(self._shown_ship) + direction) % len(ships)]
        if self._shown_ship in self._earned:
            self.app.change_setting(SHIP, self._shown_ship.name)

    def commands(self) -> Commands:
        app, push = self.app, self.app.scenes.push
        runs = partial(RunsDialog, app, self._runs, lambda game: push(self.make_resumed(game)))
        sectors = partial(
            SectorsDialog, app, self.design, lambda wave: push(self.make_practice(wave))
        )
        return {
            **super().commands(),
            actions.CONFIRM: lambda: push(self.make_resumed(self._unfinished)),
            NEW_RUN: lambda: push(self.make_campaign()),
            SAVED_RUNS: (lambda: push(runs())) if self._runs else None,
            DAILY: lambda: push(self.make_daily()),
            PRACTISE: lambda: push(sectors()),
            CLASSIC: lambda: push(self.make_classic()),
            CLASSES: lambda: push(self.hooks.make_classes_scene(app, self.hooks.custom)),
            **dict.fromkeys((OPTIONS, actions.MENU), lambda: push(OptionsDialog(app, self))),
        }

    def handle(self, event: Event) -> bool:
        is_on_play = self.form.focus == actions.CONFIRM.name
        sideways = actions.LEFT, actions.RIGHT
        if is_on_play and isinstance(event, Press) and event.action in sideways:
            self._change_ship(1 if event.action is actions.RIGHT else -1)
            return True
        return super().handle(event)

    @property
    def moving(self) -> bool:
        return self.app.input.focused and not self.app.settings[REDUCED_MOTION]

    def update(self, seconds: float) -> None:
        if self.moving:
            self._age += seconds

    def draw(self, canvas: Canvas) -> None:
        canvas = PixelCanvas.over(canvas)
        view = Viewport.fit_into(canvas.box, WIDTH, HEIGHT)
        self._backdrop.draw(canvas, canvas.box, view, "orbit", self._age * 60)
        room = Box.around(canvas.box.centre, 660, 700)
        logo, room = room.cut_top(190, gap=6)
        _draw_logo(canvas, logo)
        self._draw_parade(canvas, logo)
        best, room = room.cut_top(26, gap=14)
        canvas.draw_text(self._format_best_scores(), best.centre, BODY, "yellow", CENTRE, best.w)
        picker, room = room.cut_top(160, gap=18)
        play, room = room.cut_top(64, gap=16)
        run = self._runs.get(self._unfinished)
        label = f"Resume at {run.place}" if run else "Play"
        self.form.show(canvas, self.button(label, actions.CONFIRM, "yellow"), play.inset(110, 0))
        giant = self.design.sector_of(self._shown_ship.EARNED_AT_WAVE - 1).giant.name
        how_to_earn = "" if self._shown_ship in self._earned else f"Beat {giant} to earn it."
        self.form.show(canvas, ShipPicker(self._shown_ship, self._change_ship, how_to_earn), picker)
        modes = [("Daily run", DAILY), ("Practice", PRACTISE), ("Classic", CLASSIC)]
        saved = [("New run", NEW_RUN)] if run else []
        if self._runs:
            saved.append(("Saved runs", SAVED_RUNS))
        for names in filter(None, (saved, modes)):
            row, room = room.cut_top(BUTTON_HEIGHT)
            buttons = [self.button(*each) for each in names]
            self.form.show_row(canvas, row.inset(110 * (3 - len(names)), 0), *buttons)
        canvas.draw_text(
            self._describe_keys(), room.cut_top(44)[0].centre, BODY, "steel", CENTRE, 900
        )
        self._draw_corners(canvas)

    def _draw_parade(self, canvas: PixelCanvas, logo: Box) -> None:
        """Draw invaders that march on both sides of the word "OOPY" in the logo."""
        beat = int(self._age * 2)
        kinds = [*self.design.custom, *self.design.kinds.values()]
        for kind, place, colour in zip(kinds, (-5, -4, -3, 3, 4, 5), COLOURS * 2, strict=False):
            at = logo.centre[0] + 58 * place + 6 * (abs(beat % 8 - 4) - 2), logo.y + 30
            canvas.draw_sprite(kind.sprite, at, kind.colour or colour, 3, beat)

    def _draw_corners(self, canvas: PixelCanvas) -> None:
        room = canvas.box.inset(20)
        top, bottom = room.cut_top(BUTTON_HEIGHT)[0], room.cut_bottom(BUTTON_HEIGHT)[0]
        setting = f"{count(self.players, 'ship')}, {self._difficulty.name}"
        self.form.show(canvas, self.button("Back", actions.BACK, "bare"), top.cut_left(150)[0])
        options, bottom = bottom.cut_left(250)
        self.form.show(canvas, self.button(setting, OPTIONS), options)
        self.form.show(canvas, self.button("Classes", CLASSES), bottom.cut_left(190)[0])
        help_button = Button("Help", self.app.show_help, "F1", "bare")
        self.form.show(canvas, help_button, top.cut_right(130)[0])

    def _format_best_scores(self) -> str:
        scores = self.app.store.load(SCORES)
        tables = {
            "Best": TableKey("campaign", self._difficulty.name, self.players),
            "Today": TableKey(f"daily-{date.today()}", "normal", self.players),
        }
        return "    ".join(
            f"{n} {scores.best(key)}" for n, key in tables.items() if scores.best(key)
        )

    def _describe_keys(self) -> str:
        left, right, fire, special = (name for _, name in self.app.settings[KEYS].values())
        if self.players == 1:
            move = self._shown_ship.special
            return f"{left} and {right} move. {fire} fires. {special} is your {move}"
        return f"1UP: {left}, {right}, {fire} and {special}.   2UP: arrows and Enter"


def _draw_logo(canvas: PixelCanvas, box: Box) -> None:
    canvas.draw_text("O O P Y", (box.centre[0], box.y + 30), Style(52), "magenta", CENTRE)
    letters = Box(box.x - 60, box.y + 72, box.w + 120, 112)
    for band, colour in zip(letters.rows(len(LOGO_BANDS), gap=0), LOGO_BANDS, strict=True):
        with canvas.clip_to(band):
            canvas.draw_text(
                "INVADERS", (box.centre[0], box.y + 122), Style(120), colour, CENTRE, letters.w
            )
