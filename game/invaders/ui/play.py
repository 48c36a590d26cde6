"""A run of OopyInvaders."""

import secrets
from collections.abc import Callable
from typing import NamedTuple

from game.engine.content import HelpPage
from game.engine.ui import actions
from game.engine.ui.actions import Away, Commands, Event
from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.scene import Scene
from game.engine.ui.theme import BUTTON_HEIGHT
from game.invaders.content import FOLDER
from game.invaders.model import events
from game.invaders.model.data import Design, Difficulty
from game.invaders.model.world import World
from game.invaders.saves import INITIALS, KEYS, SCORES, HighScore
from game.invaders.ui import hud
from game.invaders.ui.controls import read_controls
from game.invaders.ui.dialogs import GameOverDialog, PauseDialog
from game.invaders.ui.layout import draw_field, help_with_keys
from game.invaders.ui.playfield import Playfield

SAVE_SCORE_SECONDS = 3  # so that even a process that is killed keeps nearly all of it
GAME_OVER_SECONDS = 1.5  # the last explosion plays out, and a held fire key is let go


def sound_of(event: events.Event) -> str:
    match event:
        case events.Cue():
            return event.value
        case events.Beat(note):
            return f"beat_{note}"
        case events.Killed():
            return "big_kill" if event.big else "killed"
        case events.Gained(what=what):
            return "life" if what == "life" else "power"
        case events.Hit():
            return "hit"
        case events.Deflected():
            return "deflected"
        case events.Blast():
            return "blast"
        case events.ShipLost():
            return "ship_lost"
        case events.WaveBegan():
            return "wave"


class Cabinet(NamedTuple):
    """How whoever opened the title screen hears of the games that are played."""

    on_game: Callable[[], object]
    on_score: Callable[[int], object] = lambda score: None


class PlayScene(Scene):
    help = "invaders/invaders"

    def __init__(self, app: App, cabinet: Cabinet, design: Design, difficulty: Difficulty) -> None:
        super().__init__(app)
        self.cabinet = cabinet
        self.world = World(design, difficulty, app.seed)
        self.field = Playfield(self.world, lambda: read_controls(app.input, app.settings[KEYS]))
        self.game_id = secrets.token_hex(6)
        self._over_for = 0.0
        self._entered: HighScore | None = None
        self._since_entered = 0.0
        self._announced = False

    def on_top(self) -> None:
        self.app.input.forget_taps()
        if not self._announced:  # only now has any game before this one closed
            self._announced = True
            self.cabinet.on_game()

    def help_page(self) -> HelpPage:
        return help_with_keys(super().help_page(), self.app.settings[KEYS])

    def commands(self) -> Commands:
        return dict.fromkeys(
            (actions.PAUSE, actions.BACK), None if self.world.over else self._pause
        )

    def handle(self, event: Event) -> bool:
        if isinstance(event, Away):
            return self.perform(actions.PAUSE)
        return super().handle(event)

    def _pause(self) -> None:
        self.enter_score()
        self.app.scenes.push(PauseDialog(self.app, self))

    def play_again(self) -> None:
        self.app.scenes.replace(
            PlayScene(self.app, self.cabinet, self.world.design, self.world.difficulty)
        )

    def enter_score(self) -> None:
        """Entering the same game again replaces its entry."""
        world, initials = self.world, self.app.settings[INITIALS]
        entry = HighScore(world.score.points, world.wave_number, initials, self.game_id)
        if entry.points and entry != self._entered:
            self.app.store.change(SCORES, lambda scores: scores.enter(world.difficulty.name, entry))
        self._entered, self._since_entered = entry, 0

    def on_close(self) -> None:
        self.cabinet.on_score(self.world.score.points)
        self.enter_score()

    @property
    def moving(self) -> bool:
        return True

    def update(self, seconds: float) -> None:
        for sound in dict.fromkeys(map(sound_of, self.field.advance(seconds))):
            self.app.audio.play(sound, FOLDER)
        self._since_entered += seconds
        if self._since_entered > SAVE_SCORE_SECONDS:
            self.enter_score()
        if self.world.over:
            self._over_for += seconds
        if self._over_for > GAME_OVER_SECONDS:
            self.field.banners = False
            self.enter_score()
            self.app.scenes.push(GameOverDialog(self.app, self))

    def draw(self, canvas: Canvas) -> None:
        left, _, right = draw_field(canvas, self.field)
        best = self.app.store.load(SCORES).best(self.world.difficulty.name)
        hud.draw_left(canvas, left, self.world, best)
        hud.draw_right(canvas, right, self.world)
        self.form.show(
            canvas, self.button("Pause", actions.PAUSE), right.cut_bottom(BUTTON_HEIGHT)[0]
        )
