"""The pause menu, and the game over."""

from functools import partial
from typing import TYPE_CHECKING

from game.engine.ui import actions
from game.engine.ui.actions import Commands
from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.dialogs.dialog import Dialog
from game.engine.ui.geometry import Box
from game.engine.ui.theme import DISPLAY, HEADING, KICKER
from game.engine.ui.widgets.buttons import Button
from game.engine.ui.widgets.fields import Initials
from game.invaders.saves import INITIALS, SCORES
from game.invaders.ui.key_settings import open_settings
from game.invaders.ui.layout import draw_scores

if TYPE_CHECKING:
    from game.invaders.ui.play import PlayScene


class PauseDialog(Dialog):
    title = "Paused"
    width = 380

    def __init__(self, app: App, run: "PlayScene") -> None:
        super().__init__(app)
        self.run = run
        self.form.focus = actions.PAUSE.name

    def commands(self) -> Commands:
        return {actions.BACK: self.close, actions.PAUSE: self.close}

    def draw_body(self, canvas: Canvas, room: Box) -> Box:
        for button in (
            self.button("Resume", actions.PAUSE, "cyan"),
            Button("Start again", self.closing(self.run.play_again)),
            Button("Settings", partial(open_settings, self.app)),
            Button("Help", self.app.show_help, "F1"),
            Button("Leave the game", self.closing(self.run.close)),
        ):
            room = self.row(canvas, room, "", button)
        return room


class GameOverDialog(Dialog):
    width = 680

    def __init__(self, app: App, run: "PlayScene") -> None:
        super().__init__(app)
        self.run = run
        self.title = "Game over: they landed" if run.world.landed else "Game over"
        self.initials = Initials(app.settings[INITIALS], self._sign, self._signed)
        self.form.focus = self.initials.name if self._rank else actions.CONFIRM.name

    @property
    def _rank(self) -> int | None:
        table = self.app.store.load(SCORES).table(self.run.world.difficulty.name)
        return next(
            (rank for rank, score in enumerate(table, 1) if score.game == self.run.game_id), None
        )

    def _sign(self, initials: str) -> None:
        self.app.change_setting(INITIALS, initials)
        self.run.enter_score()

    def _signed(self) -> None:
        self.form.focus = actions.CONFIRM.name

    def commands(self) -> Commands:
        return {
            actions.BACK: self.closing(self.run.close),
            actions.CONFIRM: self.closing(self.run.play_again),
        }

    def draw_body(self, canvas: Canvas, room: Box) -> Box:
        world, rank = self.run.world, self._rank
        results, table = room.cut_left(330, gap=48)
        score, results = results.cut_top(76)
        facts, results = results.cut_top(64, gap=20)
        for box, name, value, style in (
            (score, "SCORE", f"{world.score.points:,}", DISPLAY),
            (facts.columns(2)[0], "WAVE", str(world.wave_number), HEADING),
            (facts.columns(2)[1], "ACCURACY", f"{world.score.accuracy:.0%}", HEADING),
        ):
            heading, box = box.cut_top(20, gap=0)
            canvas.text(name, heading.mid_left, KICKER, "dim")
            canvas.text(value, box.mid_left, style, fit=box.w)
        if rank:
            praise = "A new best!" if rank == 1 else f"Number {rank}!"
            if self.form.focus == self.initials.name:
                praise += " Type your initials, then Enter."
            results = self.note(canvas, results, praise, "yellow")
            self.form.show(canvas, self.initials, results._replace(w=210, h=84))
        heading, table = table.cut_top(20, gap=4)
        canvas.text(f"BEST ON {world.difficulty.name.upper()}", heading.mid_left, KICKER, "dim")
        table = draw_scores(
            canvas,
            table,
            self.app.store.load(SCORES).table(world.difficulty.name),
            self.run.game_id,
        )
        buttons = (
            self.button("Leave", actions.BACK),
            self.button("Play again", actions.CONFIRM, "cyan"),
        )
        return self.row(canvas, room._replace(y=table.y + 22), "", *buttons)
