"""The dialog that shows the results when the player has lost or won the game."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from game.engine.ui import actions
from game.engine.ui.actions import Commands
from game.engine.ui.app import App
from game.engine.ui.canvas import RIGHT, Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.theme import BODY, DISPLAY, HEADING, KICKER, LABEL, SMALL
from game.engine.ui.widgets.buttons import Button
from game.engine.ui.widgets.fields import Initials
from game.invaders.saves import BEST_SHOWN, INITIALS, SCORES, HighScore, TableKey
from game.invaders.ui.pixel_dialog import DialogAfterAFight

SCORE_ROW_HEIGHT = 28


class Results(NamedTuple):
    """The data that the results dialog shows, copied when the game ended."""

    title: str
    game_id: str
    table: TableKey
    points: int
    wave: int
    accuracies: list[str]  # for each player, the percentage of shots that hit, such as "75%"
    # The label and the function of each button except Leave. The Enter key presses the last button.
    choices: Mapping[str, Callable[[], object]]
    note: str


class ResultsDialog(DialogAfterAFight):
    """The dialog with the final score, the high scores, and a field for the player's initials."""

    width = 760

    def __init__(
        self,
        app: App,
        results: Results,
        enter_score: Callable[[], object],
        leave: Callable[[], object],
    ) -> None:
        super().__init__(app)
        self.title, self._results = results.title, results
        self._enter_score, self._leave = enter_score, leave
        self._read_table()
        self.initials = Initials(app.settings[INITIALS], self._sign, self._finish_signing)
        self.form.focus = self.initials.name if self._rank else actions.CONFIRM.name

    def _read_table(self) -> None:
        """Load the high scores, and find this game's rank among them."""
        self._scores = self.app.store.load(SCORES).table(self._results.table)
        games = [score.game for score in self._scores]
        game = self._results.game_id
        self._rank = games.index(game) + 1 if game in games else None

    def _sign(self, initials: str) -> None:
        """Save `initials`, and put them on this game's score."""
        self.app.change_setting(INITIALS, initials)
        self._enter_score()
        self._read_table()

    def _finish_signing(self) -> None:
        self.form.focus = actions.CONFIRM.name

    def commands(self) -> Commands:
        *_, usual = self._results.choices.values()
        return {actions.BACK: self.close_then(self._leave), actions.CONFIRM: self.close_then(usual)}

    def draw_body(self, canvas: Canvas, room: Box) -> Box:
        results = self._results
        figures, table = room.cut_left(380, gap=48)
        figures_bottom = self._draw_figures(canvas, figures)
        heading, table = table.cut_top(20, gap=4)
        name = f"{results.table.name}, {results.table.difficulty}"
        canvas.draw_text(name.upper(), heading.mid_left, KICKER, "dim", fit=heading.w)
        scores_bottom = _draw_scores(canvas, table, self._scores, results.game_id).y
        room = room._replace(y=max(figures_bottom + 8, scores_bottom + 24))
        if results.note:
            room = self.note(canvas, room, results.note, "steel")
        *others, (usual, _) = results.choices.items()
        buttons = (
            self.button("Leave", actions.BACK),
            *(Button(label, self.close_then(way)) for label, way in others),
            self.button(usual, actions.CONFIRM, "yellow"),
        )
        if self.form.focus == self.initials.name:
            buttons[-1].key = ""  # hide "Enter", because that key now confirms the initials
        buttons[-1].share = 1.3  # make this button wider, so that the word "Enter" fits
        return self.row(canvas, room, "", *buttons)

    def _draw_figures(self, canvas: Canvas, room: Box) -> float:
        """Draw the score and the field for initials, and return the y of their bottom edge."""
        shares = self._results.accuracies
        accuracy = shares[0] if len(shares) == 1 else f"1UP {shares[0]}  2UP {shares[1]}"
        score, room = room.cut_top(76)
        facts, room = room.cut_top(64, gap=20)
        wave, aim = facts.cut_left(90)
        for box, name, value, style in (
            (score, "SCORE", str(self._results.points), DISPLAY),
            (wave, "WAVE", str(self._results.wave), HEADING),
            (aim, "ACCURACY", accuracy, HEADING),
        ):
            heading, box = box.cut_top(20, gap=0)
            canvas.draw_text(name, heading.mid_left, KICKER, "dim")
            canvas.draw_text(value, box.mid_left, style, fit=box.w)
        if self._rank:
            praise = "A new best!" if self._rank == 1 else f"Number {self._rank}!"
            if (earlier := self._scores[self._rank - 1].points) > self._results.points:
                praise = f"You had {earlier} before you resumed. {praise}"
            if self.form.focus == self.initials.name:
                praise += " Type your initials, then Enter."
            room = self.note(canvas, room, praise, "yellow")
            self.form.show(canvas, self.initials, room._replace(w=210, h=84))
            return self.initials.box.bottom
        return room.y


def _draw_scores(canvas: Canvas, room: Box, table: Sequence[HighScore], highlight: str) -> Box:
    """Draw the high scores, and return the space that is left.

    `highlight` is the id of the game whose score is drawn in yellow.
    """
    for rank in range(BEST_SHOWN):
        row, room = room.cut_top(SCORE_ROW_HEIGHT, gap=0)
        y = row.centre[1]
        canvas.draw_text(str(rank + 1), (row.x + 22, y), SMALL, "dim", RIGHT)
        if rank >= len(table):
            canvas.draw_text("–", row.mid_right, BODY, "dim", RIGHT)
            continue
        paint = "yellow" if table[rank].game == highlight else "ink"
        canvas.draw_text(table[rank].initials, (row.x + 30, y), LABEL, paint, fit=44)
        canvas.draw_text(str(table[rank].points), row.mid_right, BODY, paint, RIGHT, fit=row.w - 78)
    return room
