"""The screen on which a game is played."""

import secrets
from collections.abc import Callable, Mapping
from typing import Generic, TypeVar

from game.engine.content import HelpPage
from game.engine.ui import actions
from game.engine.ui.actions import Away, Commands, Event, Pointer, Press
from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box, Viewport
from game.engine.ui.scene import Scene
from game.engine.ui.theme import BUTTON_HEIGHT
from game.invaders.content import FOLDER
from game.invaders.guard import CustomInvaderError, Guard
from game.invaders.model import events
from game.invaders.model.data import HEIGHT, WIDTH, Controls
from game.invaders.model.run import Run
from game.invaders.saves import INITIALS, KEYS, SCORES, HighScore, TableKey
from game.invaders.ui import hud
from game.invaders.ui.controls import MouseSteering, fill_in_keys, read_controls
from game.invaders.ui.dialogs import CustomErrorDialog, PauseDialog
from game.invaders.ui.hooks import GameHooks
from game.invaders.ui.pixel_canvas import PixelCanvas
from game.invaders.ui.playfield import Playfield
from game.invaders.ui.results_dialog import Results, ResultsDialog
from game.invaders.ui.sounds import choose_sound

W = TypeVar("W", bound=Run)

SAVE_SCORE_SECONDS = 3  # the score is saved this often, in case the program crashes
# The results appear this long after a game over, so that the player has time to stop firing.
GAME_OVER_SECONDS = 1.5
MIN_PANEL_WIDTH, MAX_PANEL_WIDTH = 180, 250  # the limits on the width of each side panel


class PlayScene(Scene, Generic[W]):
    """The screen on which a game is played. Classic mode uses it; the campaign uses a subclass."""

    help = "invaders/invaders"
    fills_window = is_action = True
    leaving_note = ""  # the pause menu shows this, to say what happens if the player leaves

    def __init__(self, app: App, hooks: GameHooks, world: W, again: Callable[[], Scene]) -> None:
        super().__init__(app)
        self.hooks, self.world, self._again = hooks, world, again
        self.field = Playfield(world, self._read_controls)
        self._mouse, self._field_box = MouseSteering(), Box(0, 0, WIDTH, HEIGHT)
        self.game_id = secrets.token_hex(6)
        self.guard = Guard(hooks.custom)
        self._over_for = self._since_entered = 0.0
        self._entered: HighScore | None = None
        self._announced = False

    @property
    def mode(self) -> str:
        return "classic"

    @property
    def table(self) -> TableKey:
        return TableKey(self.mode, self.world.difficulty.name, len(self.world.players))

    def _read_controls(self) -> list[Controls]:
        players = self.world.players
        first, *others = read_controls(self.app.input, self.app.settings[KEYS], len(players))
        return [self._mouse.add_to(first, players[0].ship), *others]

    def on_top(self) -> None:
        self._mouse.release()
        self.app.input.forget_taps()
        # Call `on_game` here and not in `__init__`, because the previous game has now closed.
        if not self._announced:
            self._announced = True
            self.hooks.on_game()

    def help_page(self) -> HelpPage:
        return fill_in_keys(super().help_page(), self.app.settings[KEYS])

    def commands(self) -> Commands:
        return dict.fromkeys((actions.MENU, actions.BACK), None if self.world.over else self.pause)

    def handle(self, event: Event) -> bool:
        if isinstance(event, Away):
            return self.perform(actions.MENU)
        if isinstance(event, Press) and not event.key and event.action is actions.NEXT_WIDGET:
            # This gamepad button makes the ship's special move. It must not also select Pause.
            return True
        if super().handle(event):
            return True
        if isinstance(event, Pointer):
            x, _ = Viewport.fit_into(self._field_box, WIDTH, HEIGHT).back(event.at)
            self._mouse.point(event, x)
            return True
        return False

    def pause(self) -> None:
        self.enter_score()
        self.app.scenes.push(PauseDialog(self.app, self.play_again, self.close, self.leaving_note))

    def play_again(self) -> None:
        self.app.scenes.replace(self._again())

    def enter_score(self) -> None:
        """Save the current score in the high-score table, replacing this game's earlier score."""
        world, initials, table = self.world, self.app.settings[INITIALS], self.table
        entry = HighScore(world.points, world.wave_number, initials, self.game_id)
        # A resumed game with 0 points may already be in the table. If so, save the initials.
        has_an_entry = any(
            each.game == entry.game for each in self.app.store.load(SCORES).table(table)
        )
        if (entry.points or has_an_entry) and entry != self._entered and not self.hooks.custom:
            self.app.store.change(SCORES, lambda scores: scores.enter(table, entry))
        self._entered, self._since_entered = entry, 0

    def on_close(self) -> None:
        super().on_close()
        self.hooks.on_score(self.world.points)
        self.enter_score()

    @property
    def moving(self) -> bool:
        return True

    def run_guarded(self, work: Callable[[], object]) -> None:
        """Call `work`, and show a dialog if a student's invader raises an error."""
        if isinstance(error := self.guard.run(work), CustomInvaderError):
            self.app.scenes.push(CustomErrorDialog(self.app, error, self.close))

    def play_sounds(self, happened: list[events.Event]) -> None:
        """Play the sounds of the events, each sound only once."""
        for sound in dict.fromkeys(map(choose_sound, happened)):
            self.app.audio.play(sound, FOLDER)

    def update(self, seconds: float) -> None:
        self.run_guarded(lambda: self.play_sounds(self.field.advance(seconds)))
        self._since_entered += seconds
        if self._since_entered > SAVE_SCORE_SECONDS:
            self.enter_score()
        if self.world.over:
            self._over_for += seconds
        if self._over_for > GAME_OVER_SECONDS:
            self.show_game_over("Game over: they landed" if self.world.landed else "Game over")

    def show_game_over(self, title: str) -> None:
        self.show_results(title, {"Play again": self.play_again})

    def show_results(
        self, title: str, choices: Mapping[str, Callable[[], object]], note: str = ""
    ) -> None:
        self.field.banners = False
        self.enter_score()
        world, scores = self.world, [player.score for player in self.world.players]
        accuracies = [f"{each.accuracy:.0%}" if each.hits + each.misses else "–" for each in scores]
        results = Results(
            title,
            self.game_id,
            self.table,
            world.points,
            world.wave_number,
            accuracies,
            choices,
            note,
        )
        self.app.scenes.push(ResultsDialog(self.app, results, self.enter_score, self.close))

    def draw(self, canvas: Canvas) -> None:
        canvas, world = PixelCanvas.over(canvas), self.world
        left, self._field_box, right = draw_field(canvas, self.field)
        for player, side in zip(world.players, (left, right), strict=False):
            key = "Down" if player.index else self.app.settings[KEYS]["special"][1]
            hud.draw_player(canvas, side, player, key)
        if len(world.players) == 1:
            hud.draw_best(
                canvas, right, max(world.points, self.app.store.load(SCORES).best(self.table))
            )
        hud.draw_progress(canvas, left, world)
        pause = self.button("Pause", actions.MENU, "bare")
        self.form.show(canvas, pause, right.cut_bottom(BUTTON_HEIGHT)[0].cut_left(124)[0])


def draw_field(canvas: PixelCanvas, field: Playfield) -> tuple[Box, Box, Box]:
    """Draw the playfield, and return three boxes: the left panel, the field, the right panel."""
    box = field.draw(canvas, canvas.box, spare=MIN_PANEL_WIDTH)
    width, height = min(MAX_PANEL_WIDTH, box.x) - 40, max(box.h - 32, 736)
    left = Box.around((box.x - 16 - width / 2, box.centre[1]), width, height)
    return left, box, left._replace(x=box.right + 24)
