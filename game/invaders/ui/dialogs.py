"""The pause menu, the game over, and an error in a student's class."""

import sys
from collections.abc import Callable
from functools import partial
from typing import Protocol

from game.engine.ui import actions
from game.engine.ui.actions import Commands
from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.dialogs.dialog import Dialog
from game.engine.ui.geometry import Box
from game.engine.ui.theme import DISPLAY, HEADING, KICKER
from game.engine.ui.widgets.buttons import Button
from game.engine.ui.widgets.fields import Initials
from game.invaders.guard import CustomInvaderError
from game.invaders.model.run import Run
from game.invaders.saves import INITIALS, SCORES, TableKey
from game.invaders.ui.key_settings import open_settings
from game.invaders.ui.pixel_dialog import DialogAfterAFight, PixelDialog
from game.invaders.ui.score_table import draw_scores


class Playing(Protocol):
    """What the dialogs know of the screen that is under them."""

    game_id: str

    @property
    def world(self) -> Run: ...

    @property
    def small_print(self) -> str: ...

    @property
    def table(self) -> TableKey: ...

    def game_over_choices(self) -> dict[str, Callable[[], object]]: ...

    def play_again(self) -> None: ...

    def enter_score(self) -> None: ...

    def close(self) -> None: ...


class CustomErrorDialog(Dialog):
    """It is in the usual type, since code has small letters."""

    title = "An error in your invader"
    width = 820

    def __init__(self, app: App, error: CustomInvaderError, leave: Callable[[], object]) -> None:
        super().__init__(app)
        self.error, self._leave = error, leave
        self.form.focus = actions.BACK.name
        print(*error, sep="\n", file=sys.stderr)

    def commands(self) -> Commands:
        return {actions.BACK: self.closing(self._leave)}

    def draw_body(self, canvas: Canvas, room: Box) -> Box:
        for text, paint in zip(self.error, ("red", "dim", "ink"), strict=True):
            room = self.note(canvas, room, text, paint)
        return self.row(canvas, room, "", self.button("Leave the game", actions.BACK, "cyan"))


class PauseDialog(PixelDialog):
    title = "Paused"
    width = 380

    def __init__(self, app: App, scene: Playing) -> None:
        super().__init__(app)
        self.scene = scene
        self.form.focus = actions.PAUSE.name

    def commands(self) -> Commands:
        return {actions.BACK: self.close, actions.PAUSE: self.close}

    def draw_body(self, canvas: Canvas, room: Box) -> Box:
        for button in (
            self.button("Resume", actions.PAUSE, "cyan"),
            Button("Start again", self.closing(self.scene.play_again)),
            Button("Settings", partial(open_settings, self.app)),
            Button("Help", self.app.show_help, "F1"),
            Button("Leave the game", self.closing(self.scene.close)),
        ):
            room = self.row(canvas, room, "", button)
        return room


class GameOverDialog(DialogAfterAFight):
    width = 760

    def __init__(self, app: App, scene: Playing, title: str) -> None:
        super().__init__(app)
        self.scene, self.title = scene, title
        self.initials = Initials(app.settings[INITIALS], self._sign, self._signed)
        self.form.focus = self.initials.name if self._rank else actions.CONFIRM.name

    @property
    def _rank(self) -> int | None:
        table = self.app.store.load(SCORES).table(self.scene.table)
        return next(
            (rank for rank, score in enumerate(table, 1) if score.game == self.scene.game_id), None
        )

    def _sign(self, initials: str) -> None:
        self.app.change_setting(INITIALS, initials)
        self.scene.enter_score()

    def _signed(self) -> None:
        self.form.focus = actions.CONFIRM.name

    def commands(self) -> Commands:
        return {
            actions.BACK: self.closing(self.scene.close),
            actions.CONFIRM: self.closing(list(self.scene.game_over_choices().values())[-1]),
        }

    def draw_body(self, canvas: Canvas, room: Box) -> Box:
        world, rank = self.scene.world, self._rank
        results, table = room.cut_left(380, gap=48)
        shares = [f"{player.score.accuracy:.0%}" for player in world.players]
        accuracy = shares[0] if len(shares) == 1 else f"1UP {shares[0]}  2UP {shares[1]}"
        score, results = results.cut_top(76)
        facts, results = results.cut_top(64, gap=20)
        wave, aim = facts.cut_left(90)
        for box, name, value, style in (
            (score, "SCORE", str(world.points), DISPLAY),
            (wave, "WAVE", str(world.wave_number), HEADING),
            (aim, "ACCURACY", accuracy, HEADING),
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
        name = f"{self.scene.table.name}, {world.difficulty.name}"
        canvas.text(name.upper(), heading.mid_left, KICKER, "dim", fit=heading.w)
        scores = self.app.store.load(SCORES).table(self.scene.table)
        table = draw_scores(canvas, table, scores, self.scene.game_id)
        *others, (usual, _) = self.scene.game_over_choices().items()
        buttons = (
            self.button("Leave", actions.BACK),
            *(Button(label, self.closing(way)) for label, way in others),
            self.button(usual, actions.CONFIRM, "yellow"),
        )
        if self.form.focus == self.initials.name:
            buttons[-1].key = ""  # for now, Enter belongs to the initials
        buttons[-1].share = 1.3  # its key has a long name
        room = room._replace(y=table.y + 24)
        if self.scene.small_print:
            room = self.note(canvas, room, self.scene.small_print, "steel")
        return self.row(canvas, room, "", *buttons)
